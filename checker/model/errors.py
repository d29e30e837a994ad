"""What ends a command without a verdict.

A failure has one of three owners: the user's command (UsageError), the course or the machine (Fault), or the
submission. That last is a Failure (see failure.py), and is scored.
"""


class CheckError(Exception):
    """Its message is written for the user, and is shown with no traceback."""

    exit_code = 3


class UsageError(CheckError):
    """The command was wrong, or there is nothing to check."""

    exit_code = 2


class Fault(CheckError):
    """The course, the checker or the machine is broken. It is never scored, and never cached."""


class WorkerKilled(Fault):
    """Something outside the check ended a worker, so the check is worth another try."""


class Cancelled(Exception):
    """The caller stopped a check that it no longer needs."""
