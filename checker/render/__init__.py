"""A result, as a terminal, a page or another program wants it."""
