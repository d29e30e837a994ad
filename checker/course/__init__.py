"""A course on disk: its settings, its stages and their fixtures."""
