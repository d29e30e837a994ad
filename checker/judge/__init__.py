"""Check a submission: collect a record, score it, and explain the verdicts. None of its code runs here."""
