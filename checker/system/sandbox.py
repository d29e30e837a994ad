"""Confines a worker. docs/security.md says what is promised, and which part keeps each promise.

The parts need Linux, so they are imported only once it is known to be there.
"""

import errno
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from checker.model.errors import Fault, UsageError

# The machine is short of something, and the next worker may do better.
SHORTAGES = (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOSPC)
OR_ELSE = "Or, if you trust the code, give --no-sandbox."


def why_unavailable() -> str | None:
    """The reason that this machine offers no sandbox, or None if it does."""
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    from checker.system import files, privileges

    try:
        from checker.system import syscalls
    except RuntimeError:
        return "the sandbox needs the library libseccomp (on Debian or Ubuntu: apt install libseccomp2)"
    if not syscalls.can_filter():
        return "the sandbox needs seccomp filters, and this kernel has none"
    if not privileges.spare_users():
        if privileges.is_real_root():
            return (
                "no limit on processes binds root, and this root lacks the capabilities to become "
                "another user; run as an ordinary user"
            )
        if not files.landlock_version():
            return "the sandbox needs Landlock (Linux 5.13 or later, with it switched on), or else root"
    return None


class Sandbox:
    """Prepared once, then entered by each worker. Nothing in `private` can be read from inside.

    Each worker's scratch folder is somewhere in `scratches`.
    """

    def __init__(self, private: Sequence[Path], scratches: Path, shared: str | None = None) -> None:
        if reason := why_unavailable():
            raise Fault(f"No sandbox can be had here: {reason}.")
        from checker.system import files, privileges, syscalls

        self._landlock = files.landlock_version()
        self._private = [path.resolve() for path in (*private, *files.shipped_courses())]
        self._files = files.FileRules(self._private, scratches, shared) if self._landlock else None
        self._needed = files.needed_folders()
        self._users = privileges.spare_users()
        self._filter = syscalls.compile_filter()
        self._signal_filter = syscalls.compile_signal_filter(self._landlock >= files.SCOPES_SIGNALS)

    def enter(self, scratch: Path) -> None:
        """Confine this process and all that it starts, for good. It may write in `scratch` and `shared`.

        Raises UsageError if the sandbox cannot work on this machine. That ends the command at its first worker.
        """
        try:
            self._confine(scratch)
        except OSError as error:
            if error.errno in SHORTAGES:
                raise
            raise UsageError(
                f"The sandbox cannot work here: the kernel refused a step in setting it up ({error.strerror}). "
                "A kernel that only imitates Linux, such as gVisor, does that. "
                f"Use a virtual machine or an ordinary container. {OR_ELSE}"
            ) from None
        if self._landlock:
            _require_access([*self._needed, scratch])

    def _confine(self, scratch: Path) -> None:
        from checker.system import privileges, syscalls

        if len(list(Path("/proc/self/task").iterdir())) > 1:
            raise Fault("A library started a thread before the sandbox was entered, and it would stay free.")
        privileges.drop(self._users, scratch, keep_file_access=bool(self._landlock))
        if self._files:
            self._files.confine(scratch)
        else:
            self._trust_permissions(scratch)
        syscalls.load_for_this_process(self._signal_filter)
        syscalls.load(self._filter)

    def _trust_permissions(self, scratch: Path) -> None:
        """With no Landlock, file permissions are all that there is: refuse unless they are enough."""
        lacking = "This kernel has no Landlock, so submissions run as an unprivileged user"
        if exposed := [str(path) for path in self._private if _is_open(path)]:
            raise Fault(f"{lacking}, to whom private files are open. Run: chmod o-rwx {shlex.join(exposed)}")
        for needed in (os.__file__, sys.prefix, __file__, scratch):
            if not os.access(needed, os.R_OK):
                raise Fault(f"{lacking}, who cannot read {needed}. Keep it where every user can.")


def _require_access(folders: Sequence[Path]) -> None:
    """On some file systems Landlock accepts a rule and then ignores it. The learner's imports would fail."""
    for folder in folders:
        try:
            os.close(os.open(folder, os.O_RDONLY))
        except PermissionError:
            raise UsageError(
                f"The sandbox cannot work here: it allows {folder}, and the kernel still denies it. "
                "That happens on a Windows drive under WSL2, such as /mnt/c. Keep Python, its virtual "
                f"environment, stagecheck and TMPDIR on a Linux disk, such as your home folder. {OR_ELSE}"
            ) from None


def _is_open(path: Path) -> bool:
    """A folder that cannot be listed still gives up a file whose name is known."""
    return os.access(path, os.R_OK) or os.access(path, os.W_OK) or os.access(f"{path}/.", os.X_OK)
