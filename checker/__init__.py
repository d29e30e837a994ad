"""A stage-based autograder."""
