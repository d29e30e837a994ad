"""Which system calls a sandboxed worker may make, enforced by seccomp.

Calls are allowed by name, so whatever a later kernel adds is refused. A refused call reports ENOSYS, at which
the C library falls back from clone3 and openat2, whose arguments no filter can see, to calls that are listed.
"""

import ctypes
import errno
import fcntl
import mmap
import os
import socket
import struct
import tempfile
import termios
from collections.abc import Iterator

import pyseccomp
from pyseccomp import ALLOW, ERRNO, KILL_PROCESS, MASKED_EQ, NE, Arg, SyscallFilter

from checker.system.privileges import prctl
from checker.system.process import OUTSIDE_SIGNALS

# Files are Landlock's concern, and so are signals. No call here makes a link or a device.
_ALLOWED = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile
    creat close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir rename renameat renameat2 unlink unlinkat rmdir
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom shutdown getsockname getpeername getsockopt
    brk munmap mremap mprotect madvise msync mincore mbind get_mempolicy membarrier
    fork vfork execve exit exit_group wait4 waitid futex set_robust_list set_tid_address rseq arch_prctl
    kill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack pause alarm getitimer setitimer restart_syscall
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getresuid getgid getegid getresgid getgroups
    getrlimit setrlimit getpriority getcpu getrandom uname sysinfo capget
    sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_min sched_get_priority_max
"""

# Landlock does not guard these, and shutil.copy makes them. So they succeed, and do nothing.
_IGNORED = "chmod fchmod fchmodat"

# subprocess makes these on request. They do nothing either, so that every child stays in the worker's group.
_IGNORED += " setsid setpgid"

# shutil.copy2 takes this answer for a file system that has no extended attributes.
_UNSUPPORTED = "listxattr llistxattr flistxattr"

# ENOSYS would do, but "not permitted" tells a learner more.
_FORBIDDEN = "socket connect bind symlink symlinkat link linkat fallocate"

_WORKER = 0x7A5B_3C1D  # stands for the worker's process id in a compiled filter

_SET_SECCOMP, _MODE_FILTER, _SET_NAME, _GET_NAME = 22, 2, 15, 16
_NEW_NAMESPACE, _CLONE_FILES, _CLONE_PARENT, _CLONE_THREAD = 0x7E02_0000, 0x400, 0x8000, 0x10000


class _SockFprog(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def can_filter() -> bool:
    """A kernel that has filters objects to the null pointer, and one that has none to the request."""
    try:
        prctl(_SET_SECCOMP, _MODE_FILTER, 0)
    except OSError as error:
        return error.errno == errno.EFAULT
    return False


def compile_filter() -> bytes:
    rules = SyscallFilter(ERRNO(errno.ENOSYS))
    for action, names in (
        (ALLOW, _ALLOWED),
        (ERRNO(0), _IGNORED),
        (ERRNO(errno.ENOTSUP), _UNSUPPORTED),
        (ERRNO(errno.EPERM), _FORBIDDEN),
    ):
        for name in names.split():
            if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) >= 0:  # not on every architecture
                rules.add_rule(action, name)
    for name, conditions in _allowed_if():
        rules.add_rule(ALLOW, name, *conditions)
    # Setting a file's times is ignored too. Setting them to now fails, or Path.touch would make no file.
    rules.add_rule(ERRNO(0), "utimensat", Arg(2, NE, 0))
    return _compiled(rules)


def compile_signal_filter(confined: bool) -> bytes:
    """The rules on signals, for `load_for_this_process`. `confined` says whether Landlock confines signals.

    Where it does not, a worker can signal only itself, and so cannot stop its own children.
    """
    rules = SyscallFilter(ALLOW)
    for name, position, targets in (("kill", 1, (_WORKER, -_WORKER, 0, -1)), ("tgkill", 2, (_WORKER,))):
        if not confined:
            rules.add_rule(ERRNO(errno.EPERM), name, Arg(0, NE, _WORKER))
        # The judge blames these signals on the machine, so a process that sends one to its worker is ended instead.
        for target in targets if confined else [_WORKER]:
            for number in OUTSIDE_SIGNALS:
                rules.add_rule(KILL_PROCESS, name, _equal(0, target & 0xFFFF_FFFF), _equal(position, number))
    return _compiled(rules)


def load_for_this_process(compiled: bytes) -> None:
    """Put this process's id into a filter, which is far quicker than compiling one for each worker."""
    for sign in (1, -1):
        compiled = compiled.replace(struct.pack("i", sign * _WORKER), struct.pack("i", sign * os.getpid()))
    load(compiled)


def load(compiled: bytes) -> None:
    program = _SockFprog(len(compiled) // 8, compiled)
    prctl(_SET_SECCOMP, _MODE_FILTER, ctypes.addressof(program))


def _compiled(rules: SyscallFilter) -> bytes:
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def _equal(position: int, value: int, mask: int = 0xFFFF_FFFF) -> Arg:
    return Arg(position, MASKED_EQ, mask, value)


def _allowed_if() -> Iterator[tuple[str, list[Arg]]]:
    def without(position: int, bits: int) -> Arg:
        return _equal(position, 0, bits)

    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, [without(flags, os.O_TRUNC)]
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield name, [_equal(flags, mode, os.O_ACCMODE)]
    # The judge must be able to list a folder to measure it.
    yield "mkdir", [_equal(1, 0o700, 0o700)]
    yield "mkdirat", [_equal(2, 0o700, 0o700)]
    yield "umask", [without(0, 0o700)]
    # Shared anonymous memory counts against no limit.
    yield "mmap", [without(3, mmap.MAP_SHARED)]
    yield "mmap", [without(3, mmap.MAP_ANONYMOUS)]
    # A process, or a thread that shares its descriptors. Either way, one that the judge will find.
    escapes = _NEW_NAMESPACE | _CLONE_PARENT
    yield "clone", [without(0, escapes | _CLONE_THREAD)]
    yield "clone", [_equal(0, _CLONE_FILES, escapes | _CLONE_FILES)]
    # asyncio needs a pair. One of streams, unlike one of datagrams, can reach no other address.
    yield "socketpair", [_equal(0, socket.AF_UNIX), _equal(1, socket.SOCK_STREAM, 0xF)]
    # On itself only.
    yield "prlimit64", [_equal(0, 0)]
    yield "sched_setaffinity", [_equal(0, 0)]
    yield "setpriority", [_equal(0, os.PRIO_PROCESS), _equal(1, 0)]
    for option in (_SET_NAME, _GET_NAME):
        yield "prctl", [_equal(0, option)]
    # Other requests signal a process, type into a terminal or change a file's attributes.
    for request in "DUPFD DUPFD_CLOEXEC GETFD SETFD GETFL SETFL GETLK SETLK SETLKW".split():  # noqa: SIM905
        yield "fcntl", [_equal(1, getattr(fcntl, f"F_{request}"))]
    for request in ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX"):
        yield "ioctl", [_equal(1, getattr(termios, request))]
