"""The ways in which a command ends without a verdict. A submission's failure is a result, not an error."""


class CheckError(Exception):
    """Its message is written for the user, and is shown with no traceback."""

    exit_code = 3


class UsageError(CheckError):
    """The command was wrong, or there is nothing to check."""

    exit_code = 2


class Fault(CheckError):
    """The course or the checker is broken. It never counts against a learner."""


class WorkerKilled(Fault):
    """Something outside the check ended a worker, so the check is worth another try."""


class Cancelled(Exception):
    """The caller stopped a check that it no longer needs."""
