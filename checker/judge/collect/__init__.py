"""Ask a submission the cases and run its program, to get a record of plain data."""
