"""What the machine does to a worker is a fault. What a submission does to itself is scored."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time

import psutil
import pytest

from checker.course.fixtures import Fixtures
from checker.course.settings import Limits
from checker.model.errors import Fault, WorkerKilled
from checker.run.session import Session
from checker.run.usage import Meter

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, /proc and tmpfs")


def ask(attempt, body, idle=None, busy=None, before="", tries=1):
    """Ask the case. `idle` and `busy` are each given the worker."""
    fixtures = Fixtures(attempt.launcher.course.stage(1))
    with Session(attempt.launcher, attempt.submission(body, before), [fixtures]) as session:
        session.tries = tries
        session.load()
        if idle:
            idle(session.worker)
        if busy:
            threading.Thread(target=once_begun, args=(busy, session.worker), daemon=True).start()
        return session.ask(fixtures, fixtures.calls[0], {})


def once_begun(action, worker):
    while not (worker.folder / "work/begun").exists():
        time.sleep(0.01)
    action(worker)


BUSY = "open('begun', 'w')\ntime.sleep({})"


@pytest.fixture(scope="module", params=["cold", "spawned", "sandboxed"])
def attempt(request, launch):
    with launch(request.param) as attempt:
        yield attempt


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.parametrize("when", ["idle", "busy", "busy with a child"])
def test_a_worker_that_is_killed_from_outside_is_a_fault(attempt, number, when):
    body = BUSY.format(20)
    if "child" in when:  # which keeps the worker's pipe open
        body = f"os.fork() or time.sleep(20)\n{body}"
    with pytest.raises(WorkerKilled, match=number.name):
        ask(attempt, body, **{when[:4]: lambda worker: os.kill(worker.process.pid, number)})


def test_a_worker_that_is_killed_once_is_replaced(attempt):
    assert ask(attempt, "", idle=lambda worker: os.kill(worker.process.pid, 9), tries=2).value is True


@pytest.mark.parametrize(
    "body",
    [
        "os.kill(os.getpid(), 9)",
        "os.killpg(0, 15)",
        "import signal; os.kill(os.getpid(), signal.SIGSTOP)",
        "import signal; signal.raise_signal(9)",
        "os.fork() or os.kill(os.getppid(), 9); time.sleep(9)",
        "os.closerange(3, 99); time.sleep(9)",
        f"os._exit({errno.ENOSPC})",
    ],
)
def test_a_worker_that_ends_itself_is_scored(attempt, body):
    assert "process ended" in attempt(body)


def test_in_the_sandbox_other_ways_to_kill_the_worker_are_scored_too(launch):
    with launch("sandboxed") as attempt:
        for call in ("kill(os.getpid(), 9)", "kill(-os.getpid(), 15)", "kill(0, 9)", "gsignal(9)"):
            assert "process ended" in attempt(f"import ctypes; ctypes.CDLL(None).{call}")
        assert "process ended" in attempt("import ctypes; ctypes.CDLL(None).pthread_exit(0)")
        assert "still here" in attempt("os.system('kill -9 $PPID'); raise ValueError('still here')")


def test_a_killed_server_is_replaced(launch):
    with launch("cold") as attempt:
        with pytest.raises(WorkerKilled):
            ask(attempt, BUSY.format(20), busy=lambda worker: attempt.launcher.server.kill())
        assert attempt("pass") == ""


def test_a_deleted_scratch_folder_is_a_fault_and_is_replaced(attempt):
    with pytest.raises(WorkerKilled, match="deleted"):
        ask(attempt, "open('example.txt')", idle=lambda worker: shutil.rmtree(worker.folder.parent))
    assert attempt("open('example.txt')") == ""


def test_time_spent_suspended_does_not_count(launch):
    def suspend(worker):
        stopped = psutil.Process(worker.process.pid)
        stopped.suspend()
        time.sleep(6)  # more than the worker allows on the clock, and more than the judge does
        stopped.resume()

    with launch("cold", case_seconds=0.2) as attempt:
        assert ask(attempt, f"{BUSY.format(0.2)}\ntime.sleep(0.1)", busy=suspend).value is True


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_child_that_takes_its_time_with_it_is_no_wait(tmp_path):
    # With SIGCHLD ignored, a child's CPU time is not added to its parent's, as on Windows.
    code = (
        "import os, signal, time\n"
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\n"
        "while not os.fork():\n"
        "    while time.process_time() < 0.3: pass\n"
        "    print(flush=True); input(); os._exit(0)\n"
        "time.sleep(60)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        try:
            parent.stdout.readline()
            meter, children = (
                Meter(parent.pid, tmp_path, Limits(), 0, 0),
                psutil.Process(parent.pid).children(),
            )
            assert meter.excess(1) is None
            os.write(parent.stdin.fileno(), b"\n")
            psutil.wait_procs(children, timeout=10)
            assert meter.excess(1) is None
        finally:
            parent.kill()


def test_running_out_of_descriptors_is_a_fault(launch):
    with launch("cold") as attempt:
        assert attempt("time.sleep(0.3)") == ""
        limits, outcomes = resource.getrlimit(resource.RLIMIT_NOFILE), set()
        held = [os.open(os.devnull, os.O_RDONLY) for _ in range(30)]  # so that none is free below them
        try:
            for spare in range(8):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(held) + 1 + spare, limits[1]))
                try:
                    outcomes.add(ask(attempt, "time.sleep(0.15)").value)
                except Fault:
                    outcomes.add("fault")
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
            for descriptor in held:
                os.close(descriptor)
        assert outcomes == {"fault", True}


def test_a_fork_that_fails_is_a_fault_and_the_server_goes_on(launch, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nfork = os.fork\ndef fail_once():\n    os.fork = fork\n"
        f"    raise OSError({errno.EAGAIN}, 'no more')\nos.fork = fail_once\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with launch("cold") as attempt:
        with pytest.raises(WorkerKilled, match="temporarily unavailable"):
            ask(attempt, "pass")
        assert ask(attempt, "pass").value is True


def test_signals_that_the_judge_ignores_or_blocks_still_reach_a_worker(launch):
    ignored = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    signal.pthread_sigmask(signal.SIG_BLOCK, ignored)
    try:
        with launch("cold", case_seconds=0.3) as attempt:
            assert ask(attempt, "while True: pass").failure.error == "Failed"  # and not ended by the judge
            pool = "import multiprocessing\nmultiprocessing.Pool(1).terminate()"
            assert ask(attempt, "pool.terminate()", before=f"{pool}\npool = multiprocessing.Pool(1)").value
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, ignored)
        for number, handler in ignored.items():
            signal.signal(number, handler)


@pytest.fixture
def small_disk(monkeypatch):
    """12 MB for scratch folders, where the course allows a submission 8."""
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=12m,nr_inodes=200", "tmpfs", folder]
        if os.getuid() or subprocess.run(mount).returncode:
            pytest.skip("needs root, to mount a small disk")
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield folder
        subprocess.run(["umount", "--lazy", folder], check=True)


def leave_free(folder, size):
    with open(f"{folder}/filler", "wb") as filler:  # noqa: PTH123
        filler.write(bytes(shutil.disk_usage(folder).free - size))


@pytest.mark.parametrize("mode", ["cold", "sandboxed"])
def test_a_full_disk_is_a_fault(small_disk, launch, mode):
    with launch(mode) as attempt:
        assert "wrote too much" in attempt(
            "with open('log', 'w') as log:\n    while True: log.write('x' * 9999)"
        )
        leave_free(small_disk, 100_000)
        assert attempt("pass") == ""
        for body, before in [
            ("pass", "#" * 200_000),  # the submission's own files
            ("pass", "print('x' * 200_000)"),
            ("pass", "os.system('head -c 200000 /dev/urandom')"),
            ("open('data', 'wb').write(bytes(200_000))", ""),
            ("import tempfile\nwith tempfile.TemporaryFile() as file: file.write(bytes(200_000))", ""),
            ("pass", "open('data', 'wb', 0).write(bytes(200_000)); print(1)"),
        ]:
            with pytest.raises(WorkerKilled, match="is full"):
                ask(attempt, body, before=before)


def test_runaway_output_past_the_limit_is_scored_on_a_disk_that_it_fills(small_disk, launch):
    body = "for name in 'abc':\n    open(name, 'wb').write(bytes(7 << 20))"
    with launch("cold") as attempt:
        assert ask(attempt, body).failure


def test_a_disk_with_no_room_for_more_files_is_a_fault(small_disk, launch):
    with launch("cold", output_mb=1) as attempt, pytest.raises(WorkerKilled, match="is full"):
        ask(attempt, "for n in range(300): open(f'f{n}', 'w')")
