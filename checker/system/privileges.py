"""Takes from a worker its user, its capabilities and the means to raise its limits."""

import ctypes
import os
import resource
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from checker.system.process import MAX_OPEN_FILES, MAX_TASKS

# From linux/prctl.h, capability.h, securebits.h and sched.h.
_SET_PDEATHSIG, _GET_PDEATHSIG, _SET_DUMPABLE, _SET_SECUREBITS = 1, 2, 4, 28
_SET_NO_NEW_PRIVS, _CAP_AMBIENT, _AMBIENT_RAISE = 38, 47, 2
_CHOWN, _DAC_OVERRIDE, _KILL, _SETGID, _SETUID, _SETPCAP = 0, 1, 5, 6, 7, 8
_CAPABILITY_VERSION, _NO_SETUID_FIXUP, _CLONE_NEWUSER = 0x20080522, 1 << 2, 0x10000000

# Ids that no account has. The second range is for containers that have only 65,536.
_SPARE = (range(0x7000_0000, 0x7FFE_0000), range(60_600, 61_100))

_libc = ctypes.CDLL(None, use_errno=True)


def prctl(option: int, *arguments: int) -> None:
    _check(_libc.prctl(option, *map(ctypes.c_ulong, (*arguments, 0, 0, 0, 0)[:4])), f"prctl {option}")


def is_real_root() -> bool:
    """Root of a rootless container is an ordinary user to the kernel."""
    return os.getuid() == 0 and any(inside == outside == 0 for inside, outside, _ in _id_map())


def spare_users() -> range:
    """The user ids that workers can be given: none, unless we are root."""
    effective = _capabilities()[0]
    if all(effective >> bit & 1 for bit in (_CHOWN, _DAC_OVERRIDE, _KILL, _SETGID, _SETUID, _SETPCAP)):
        for ids in _SPARE:
            if any(first <= ids.start and ids.stop <= first + count for first, _, count in _id_map()):
                return ids
    return range(0)


def drop(users: range, scratch: Path, *, keep_file_access: bool) -> None:
    """Become one of `users`, if there are any, and give up all else.

    `keep_file_access` is for when Landlock guards the files: Python may be installed under /root.
    """
    parent_death = ctypes.c_int()
    prctl(_GET_PDEATHSIG, ctypes.addressof(parent_death))

    # RLIMIT_NPROC counts the tasks of a user in a user namespace, so a worker gets a new one of either.
    others = 0
    if users:
        _become(secrets.choice(users), scratch)
    elif not _counts_by_namespace() or _libc.unshare(_CLONE_NEWUSER) != 0:
        others = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
    _limit(resource.RLIMIT_NPROC, others + MAX_TASKS)
    _limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    _limit(resource.RLIMIT_FSIZE)
    for kind in (resource.RLIMIT_CORE, resource.RLIMIT_NICE, resource.RLIMIT_RTPRIO):
        _limit(kind, 0)
    # Address space that is only read is not data, but it costs page tables.
    _, data = resource.getrlimit(resource.RLIMIT_DATA)
    _limit(resource.RLIMIT_AS, (1 << 40 if data == resource.RLIM_INFINITY else data) + (32 << 30))

    kept = 1 << _DAC_OVERRIDE if users and keep_file_access else 0
    _set_capabilities(kept, kept, kept)
    if kept:
        prctl(_CAP_AMBIENT, _AMBIENT_RAISE, _DAC_OVERRIDE)  # for a child Python too
    prctl(_SET_NO_NEW_PRIVS, 1)
    # A change of user resets these two.
    prctl(_SET_DUMPABLE, 1)
    prctl(_SET_PDEATHSIG, parent_death.value)


@contextmanager
def as_owner_of(pid: int) -> Iterator[None]:
    """Lets this thread look into a worker's /proc folder, which root in a container otherwise may not."""
    user = Path(f"/proc/{pid}").stat().st_uid
    if os.geteuid() != 0 or user == 0:
        yield
        return
    held = _capabilities()
    group_before, user_before = _libc.setfsgid(user), _libc.setfsuid(user)
    try:
        _set_capabilities(*held)
        yield
    finally:
        _libc.setfsuid(user_before)
        _libc.setfsgid(group_before)


def _become(user: int, scratch: Path) -> None:
    scratch.chmod(0o700)
    for folder, _, files in os.walk(scratch):
        for path in (folder, *(f"{folder}/{name}" for name in files)):
            os.lchown(path, user, user)
    prctl(_SET_SECUREBITS, _NO_SETUID_FIXUP)  # the capabilities are dropped afterwards, by name
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)


def _counts_by_namespace() -> bool:
    major, minor = os.uname().release.split(".")[:2]
    return (int(major), int(minor.partition("-")[0])) >= (5, 14)


def _limit(kind: int, most: int = sys.maxsize) -> None:
    """Lower a limit to `most`, and make it hard."""
    soft = resource.getrlimit(kind)[0]
    limit = most if soft == resource.RLIM_INFINITY else min(soft, most)
    resource.setrlimit(kind, (limit, limit))


def _id_map() -> list[list[int]]:
    """Rows of: first id in here, first id outside, how many."""
    try:
        return [[*map(int, line.split())] for line in Path("/proc/self/uid_map").read_text().splitlines()]
    except FileNotFoundError:  # a kernel without user namespaces
        return [[0, 0, 2**32 - 1]]


def _capabilities() -> list[int]:
    """Effective, permitted, inheritable."""
    words = (ctypes.c_uint32 * 6)()
    _check(_libc.capget((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), words), "capget")
    return [words[n] | words[n + 3] << 32 for n in range(3)]


def _set_capabilities(*sets: int) -> None:
    words = (ctypes.c_uint32 * 6)(*sets, *(bits >> 32 for bits in sets))
    _check(_libc.capset((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), words), "capset")


def _check(status: int, call: str) -> None:
    if status < 0:
        raise OSError(ctypes.get_errno(), f"{call}: {os.strerror(ctypes.get_errno())}")
