"""Which files a sandboxed worker may touch, enforced by Landlock."""

import ctypes
import os
import site
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from landlock import FSAccess, Ruleset, plumbing

import checker

SCOPES_SIGNALS = 6  # the version of Landlock that came with Linux 6.12

Rule = tuple[str, FSAccess]

READABLE = FSAccess.READ_FILE | FSAccess.READ_DIR
WRITABLE = FSAccess.all() & ~FSAccess.EXECUTE

# What Python and its libraries need of the system: shared libraries, a shell, fonts, time zones, core counts.
_SYSTEM = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib
    /usr/share/fonts /usr/local/share/fonts /usr/share/zoneinfo
    /etc/fonts /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/random /dev/urandom
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup
"""


def landlock_version() -> int:
    """0 where the kernel has none."""
    # The library's own call parses the kernel's name when it fails, and not every name parses.
    return max(0, int(ctypes.CDLL(None).syscall(plumbing.SYSCALL_CREATE_RULESET, None, 0, 1)))


def shipped_courses() -> list[Path]:
    """The wheel's copy of the course is private whichever course is being checked."""
    return [course for folder in _package_folders() if (course := folder / "stagecheck_course").exists()]


class FileRules:
    """A worker may open only what both of two rule sets allow.

    Keeping out `private` can take a rule for each installed package, so that set is made once, for all the
    workers. Each adds a short one, which keeps it out of the others' folders in `scratches`, and their /proc.
    """

    def __init__(self, private: Sequence[Path], scratches: Path, shared: str | None) -> None:
        self._scoped = landlock_version() >= SCOPES_SIGNALS
        writable = [(os.devnull, FSAccess.READ_FILE | FSAccess.WRITE_FILE)]
        writable += [(shared, WRITABLE)] if shared else []
        self._own = [*_readable([scratches]), *writable, ("/proc/self", READABLE)]
        self._common = _allowing(
            Ruleset, [*_readable(private), *writable, ("/proc", READABLE), (str(scratches), WRITABLE)]
        )

    def confine(self, scratch: Path) -> None:
        own = _allowing(_ScopedRuleset if self._scoped else Ruleset, [*self._own, (str(scratch), WRITABLE)])
        for ruleset in (self._common, own):
            ruleset.apply()
            os.close(ruleset._fd)  # with which the learner's code could add rules for the next worker


def needed_folders() -> list[Path]:
    """No worker can do without these, and each may be on a file system of its own."""
    folders = [Path(sysconfig.get_path("stdlib")), Path(checker.__file__).parent, *sorted(_package_folders())]
    return [folder for folder in folders if os.access(folder, os.F_OK)]


class _ScopedRuleset(Ruleset):  # type: ignore[misc]
    """Also keeps signals among this process and those that it starts, which the library cannot yet ask."""

    def __post_init__(self) -> None:
        ports, signals = 0, 1 << 1
        handled = (ctypes.c_uint64 * 3)(self.restrict_rules, ports, signals)
        pointer = ctypes.cast(handled, ctypes.POINTER(plumbing.RulesetAttr))
        object.__setattr__(self, "_fd", plumbing.get_create_ruleset()(pointer, ctypes.sizeof(handled), 0))


def _allowing(kind: type[Ruleset], rules: Sequence[Rule]) -> Ruleset:
    ctypes.set_errno(0)  # the library takes a stale errno for a failure
    ruleset = kind()
    for path, access in rules:
        with suppress(FileNotFoundError):
            ruleset.allow(path, rules=access)
    return ruleset


def _readable(private: Sequence[Path]) -> list[Rule]:
    """The Python installation and the checker, less `private`. Of two nested paths the inner one decides.

    sys.path is not trusted whole: an editable install puts a checkout on it, reference and all.
    """
    roots = [*map(Path, _SYSTEM.split()), *_package_folders(), Path(checker.__file__).parent]
    roots += [Path(sysconfig.get_path("stdlib")), Path(sys.executable)]
    for prefix in (sys.prefix, sys.base_prefix):
        roots += [Path(prefix, name) for name in ("bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo")]
    found = {root.resolve() for root in roots if os.access(root, os.F_OK)}
    return sorted({rule for root in found for rule in _around(root, private)})


def _package_folders() -> set[Path]:
    on_path = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    return set(map(Path, on_path + site.getsitepackages([sys.prefix, sys.base_prefix])))


def _around(path: Path, private: Sequence[Path]) -> Iterator[Rule]:
    """Landlock can only allow, so a folder that holds something private is allowed entry by entry."""
    if path in private:
        return
    if not path.is_dir():
        yield str(path), FSAccess.READ_FILE | FSAccess.EXECUTE
    elif not any(secret.is_relative_to(path) for secret in private):
        yield str(path), FSAccess.READ_FILE | FSAccess.EXECUTE | FSAccess.READ_DIR
    else:
        yield str(path), FSAccess.READ_DIR  # import lists a folder before it opens anything there
        for entry in path.iterdir():
            if not entry.is_symlink():  # a rule on a link would open up its target
                yield from _around(entry, private)
