"""Small edits to Python code. They repair a learner's file in the search, and break the reference in `verify`."""
