"""Find the faulty line, by searching for small edits to the learner's code that make the failing cases pass."""
