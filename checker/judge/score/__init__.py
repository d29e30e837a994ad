"""From a record and the fixtures to verdicts and points. Nothing here starts a process."""
