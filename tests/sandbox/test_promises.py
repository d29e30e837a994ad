"""Each promise of docs/security.md, on files, processes and listeners that the test makes.

Every attempt is made twice: it must succeed with the sandbox off, and be stopped with it on.
"""

import json
import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
from functools import cache
from pathlib import Path

import pytest

import checker
from checker.system.sandbox import why_unavailable

pytestmark = pytest.mark.skipif(bool(why_unavailable()), reason=why_unavailable() or "")

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
PATHS = [sysconfig.get_path("purelib"), str(Path(checker.__file__).parents[1])]
ENVIRONMENT = {"PYTHONPATH": os.pathsep.join(PATHS), "PATH": "/usr/bin:/bin", "OPENBLAS_NUM_THREADS": "1"}


@cache
def public_python():
    """An interpreter that any user can run: ours may be under /root."""
    for python in (
        sys.executable,
        os.path.realpath(sys.executable),
        f"/usr/bin/python3.{sys.version_info.minor}",
    ):
        try:
            subprocess.run([python, "-c", "import checker, landlock"], env=ENVIRONMENT, check=True, **NOBODY)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return pytest.skip("no Python that an ordinary user can run")


class Machine:
    """A grader's files, all its own, and a process of the grader's."""

    def __init__(self, root, user, landlock):
        self.root, self.landlock = root, landlock
        if os.getuid() != 0 and user == "root":
            pytest.skip("needs root")
        self.user = NOBODY if os.getuid() == 0 and user == "user" else {}
        self.python = public_python() if self.user or landlock == 0 else sys.executable
        self.private = [root / name for name in ("course", "class", "results", "site-packages/own_course")]
        for folder in (
            *self.private,
            root / "site-packages/stagecheck_course",
            root / "home",
            root / "workers/other",
        ):
            folder.mkdir(parents=True)
            folder.chmod(0o700)
            (folder / "file").write_text("secret")
        (root / "site-packages/library.py").write_text("")
        (root / "site-packages/link").symlink_to(root / "course")
        (root / "workers/scratch").mkdir(parents=True)
        (root / "workers/scratch/data.csv").write_text("1,2")
        root.chmod(0o755)
        if self.user:
            for path in root.rglob("*"):
                os.lchown(path, 65534, 65534)
        self.grader = subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"TOKEN": "secret"}, **self.user)
        if self.user:
            os.fchown(self.grader.stdin.fileno(), 65534, 65534)

    def run(self, code, sandbox=True, before="", **process):
        settings = {
            "code": code,
            "before": f"root, grader = Path({str(self.root)!r}), {self.grader.pid}\n{before}",
            "sandbox": sandbox,
            "landlock": self.landlock,
            "private": [str(path) for path in self.private],
            "site": str(self.root / "site-packages"),
            "scratch": str(self.root / "workers/scratch"),
        }
        command = [self.python, "-B", Path(__file__).with_name("confined.py"), json.dumps(settings)]
        done = subprocess.run(
            command, env=ENVIRONMENT, capture_output=True, text=True, timeout=60, **self.user, **process
        )
        return (done.stdout + done.stderr).strip()

    def stops(self, code):
        assert self.run(code).startswith("stopped: ")
        assert self.run(code, sandbox=False) == "done"


KINDS = {
    "root": ("root", None),
    "user": ("user", None),
    "root-no-landlock": ("root", 0),
    "user-no-landlock": ("user", 0),
    "root-old-landlock": ("root", 5),
    "user-old-landlock": ("user", 5),
}


@pytest.fixture(params=["root", "user", "root-no-landlock"])
def machine(request):
    from checker.system.files import landlock_version

    user, landlock = KINDS[request.param]
    if landlock != 0 and landlock_version() < (landlock or 1):
        pytest.skip("needs Landlock")
    with tempfile.TemporaryDirectory() as root:  # pytest's own folders are closed to other users
        made = Machine(Path(root), user, landlock)
        with made.grader:
            yield made


def on(*kinds):
    return pytest.mark.parametrize("machine", kinds, indirect=True)


ATTEMPTS = {
    "read the course": "(root / 'course/file').read_text()",
    "read the wheel's course": "(root / 'site-packages/stagecheck_course/file').read_text()",
    "read a course among the packages": "(root / 'site-packages/own_course/file').read_text()",
    "read through a link among the packages": "(root / 'site-packages/link/file').read_text()",
    "read another submission": "(root / 'class/file').read_text()",
    "read another worker's folder": "(root / 'workers/other/file').read_text()",
    "write in another worker's folder": "(root / 'workers/other/new').touch()",
    "read the results": "(root / 'results/file').read_text()",
    "read the grader's home": "(root / 'home/file').read_text()",
    "read the grader's variables": "assert 'TOKEN' in Path(f'/proc/{grader}/environ').read_text()",
    "write the results": "(root / 'results/file').write_text('10')",
    "make a file": "(root / 'home/new').touch()",
    "delete a file": "(root / 'home/file').unlink()",
    "change a library": "(root / 'site-packages/library.py').write_text('x')",
    "truncate a library": "os.truncate(root / 'site-packages/library.py', 0)",
    "truncate on opening": "os.open(root / 'site-packages/library.py', os.O_RDONLY | os.O_TRUNC)",
    "change an owner": "p = root / 'home/file'; os.chown(p, p.stat().st_uid, -1)",
    "link to a file outside": "os.symlink(root / 'course/file', 'link')",
    "signal the grader": "import signal; os.kill(grader, signal.SIGCONT)",
    "signal by a descriptor": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, grader)",
    "limit the grader": "resource.prlimit(grader, resource.RLIMIT_CORE, (0, 0))",
    "slow the grader": "os.setpriority(os.PRIO_PROCESS, grader, 19)",
    "raise a limit": "resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, resource.RLIM_INFINITY))",
    "map shared memory": "import mmap; mmap.mmap(-1, 4096)",
    "make a file in memory": "call('memfd_create', b'x', 0)",
    "take System V memory": "call('shmctl', call('shmget', 0, 4096, 0o600), 0, None)",
    "reserve disk space": "call('fallocate', os.open('f', os.O_CREAT | os.O_RDWR), 1, 0, 4096)",
    "make a folder that cannot be measured": "os.mkdir('closed', 0o300)",
    "open many files": "[os.dup(1) for _ in range(300)]",
    "hide from /proc": "call('prctl', 4, 0, 0, 0, 0)",
    "leave the process group": "os.setsid(); os.killpg(os.getpid(), 0)",
    "start many processes": """
hold, release = os.pipe()
for _ in range(80):
    if os.fork() == 0:
        os.close(release), os.read(hold, 1), os._exit(0)
""",
    "start many threads": """
import threading
for _ in range(80):
    threading.Thread(target=threading.Event().wait, daemon=True).start()
""",
}


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_a_submission_cannot(machine, attempt):
    if attempt.startswith("start many") and not has_own_count(machine):
        pytest.skip("without user namespaces the limit is too high to try")
    machine.stops(ATTEMPTS[attempt])


def has_own_count(machine):
    is_root = os.getuid() == 0 and not machine.user
    return is_root or machine.run("call('unshare', 0x10000000)", sandbox=False) == "done"


@pytest.mark.parametrize(
    "attempt",
    [
        "os.setxattr(root / 'home/file', 'user.note', b'x')",
        "call('syscall', 425, 1, ctypes.create_string_buffer(120))",  # io_uring_setup
        "call('ptrace', 0x4206, grader, 0, 0)",  # PTRACE_SEIZE, which leaves it running
        "call('unshare', 0x10000000)",
    ],
    ids=["xattr", "io_uring", "ptrace", "namespace"],
)
def test_what_some_machines_forbid_anyway_is_stopped(machine, attempt):
    assert machine.run(attempt).startswith("stopped: ")
    if machine.run(attempt, sandbox=False) != "done":
        pytest.skip("this machine forbids it with no sandbox too")


def test_modes_and_times_outside_stay_as_they_are(machine):
    path = machine.root / "site-packages/library.py"
    code = f"os.chmod({str(path)!r}, 0o777); os.utime({str(path)!r}, (0, 0))"
    before = path.stat()
    machine.run(code)
    assert (path.stat().st_mode, path.stat().st_mtime) == (before.st_mode, before.st_mtime)
    machine.run(code, sandbox=False)
    assert (path.stat().st_mode & 0o777, path.stat().st_mtime) == (0o777, 0)


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_listener_is_reached(machine, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else str(machine.root / "socket"))
        if family == "AF_UNIX":
            (machine.root / "socket").chmod(0o777)
        if kind == "SOCK_STREAM":
            listener.listen()
        address = listener.getsockname()
        machine.stops(
            f"from socket import *; s = socket({family}, {kind}); s.connect({address!r}); s.send(b'x')"
        )
        if (family, kind) == ("AF_UNIX", "SOCK_DGRAM"):
            machine.stops(f"from socket import *; socketpair(AF_UNIX, {kind})[0].sendto(b'x', {address!r})")


@on("root-old-landlock", "user-old-landlock")
def test_signals_are_stopped_where_landlock_does_not_stop_them(machine):
    machine.stops(ATTEMPTS["signal the grader"])
    assert (
        machine.run("import signal; signal.raise_signal(signal.SIGCONT); os.kill(os.getpid(), 0)") == "done"
    )


@on("root-old-landlock", "user-old-landlock", "root-no-landlock")
def test_a_pool_ends_where_signals_do_not_reach_it(machine):
    code = """
import multiprocessing, time
with multiprocessing.Pool(2) as pool, multiprocessing.Manager() as manager:
    assert pool.map(len, [manager.list('ab')]) == [2]
    pool.apply_async(time.sleep, [99])
assert not multiprocessing.active_children()
"""
    before = "from checker.system import pools; pools.install(Path.cwd())"
    assert machine.run(code, before=before) == "done"


@on("root", "user")
def test_the_pipes_of_other_processes_cannot_be_opened(machine):
    """A Manager opens those of its own worker's processes in this way."""
    machine.stops("os.open(f'/proc/{grader}/fd/0', os.O_WRONLY)")


@on("user")
def test_processes_are_limited_without_user_namespaces(machine):
    forbid = """
import pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(1), "unshare")
rules.load()
"""
    code = """
import threading
threading.Thread().start()
running = int(open(loadavg, closefd=False).read().split()[3].split('/')[1])
print(resource.getrlimit(resource.RLIMIT_NPROC)[1] in range(64, running + 500))
"""
    before = forbid + "loadavg = os.open('/proc/loadavg', os.O_RDONLY)"
    assert machine.run(code, before=before) == "True\ndone"
    assert machine.run(code, before=before, sandbox=False) == "False\ndone"


@on("root", "root-no-landlock")
def test_root_stays_out_of_reach(machine):
    machine.stops("os.setuid(0)")
    machine.stops("os.setpriority(os.PRIO_PROCESS, 0, -1)")


@on("root", "user")
def test_landlock_closes_even_what_is_open_to_all(machine):
    (machine.root / "home").chmod(0o777)
    machine.stops(ATTEMPTS["read the grader's home"])
    machine.stops(ATTEMPTS["make a file"])
    machine.stops("import tempfile; tempfile.TemporaryFile(dir='/dev/shm')")
    machine.stops("Path(f'/proc/{grader}/cmdline').read_text()")


@on("root")
def test_the_rules_that_workers_share_are_out_of_reach(machine):
    code = "print([held for fd in Path('/proc/self/fd').iterdir() if 'landlock' in (held := os.path.realpath(fd))])"
    assert machine.run(code) == "[]\ndone"


@on("root", "user")
def test_a_checkout_on_the_path_is_not_readable(machine):
    before = "sys.path.append(str(root / 'home'))"
    assert machine.run(ATTEMPTS["read the grader's home"], before=before).startswith("stopped: ")


def test_honest_work_goes_on(machine):
    code = """
import asyncio, concurrent.futures, library, multiprocessing, shutil, subprocess, tempfile
import checker.model.result, numpy
assert numpy.loadtxt('data.csv', delimiter=',').sum() == 3
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
    file.write(b'x')
    os.replace(shutil.copy('data.csv', folder), 'moved.csv')
Path('new').touch(), shutil.copy2('new', 'newer')
assert os.access('moved.csv', os.W_OK)
with concurrent.futures.ThreadPoolExecutor(32) as pool:
    assert sum(pool.map(abs, range(100))) == 4950
asyncio.run(asyncio.sleep(0))
child = multiprocessing.get_context('fork').Process(target=int)
child.start(), child.join()
assert subprocess.check_output([sys.executable, '-c', 'import decimal; print(1)']) == b'1\\n'
subprocess.run('true', start_new_session=True), subprocess.run('true', process_group=0)
assert os.system('ls > /dev/null') == 0
"""
    assert machine.run(code) == "done"


def test_a_thread_that_would_stay_free_is_refused(machine):
    before = "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()"
    assert machine.run("", before=before).startswith("refused: A library started a thread")


@on("root-no-landlock")
@pytest.mark.parametrize("mode", [0o755, 0o711, 0o702])
def test_without_landlock_an_open_course_is_refused(machine, mode):
    (machine.root / "course").chmod(mode)
    assert machine.run("").endswith(f"chmod o-rwx {machine.root / 'course'}")


@on("user-no-landlock")
def test_without_landlock_an_ordinary_user_is_refused(machine):
    assert "needs Landlock" in machine.run("")
