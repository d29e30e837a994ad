"""Every call that only POSIX systems have. `process` can be imported anywhere."""
