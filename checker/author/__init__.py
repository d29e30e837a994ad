"""What an instructor runs. Only this package loads the reference."""
