"""Every call that only some systems have. `process` can be imported anywhere."""
