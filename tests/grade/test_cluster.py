"""A real scheduler and real workers, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import msgspec.inspect
import psutil
import pytest

from checker.grade.bundle import CourseBundle
from checker.grade.grader import Task
from checker.grade.store import Checked

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:

        def dask(*arguments):
            command = [
                sys.executable,
                "-m",
                "dask",
                *map(str, arguments),
                "--host",
                "127.0.0.1",
                "--no-dashboard",
            ]
            command += ["--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", 0, "--scheduler-file", tmp_path / "scheduler.json")
        address = until(lambda: json.loads((tmp_path / "scheduler.json").read_text())["address"])
        options = ["--nthreads", 1, "--no-nanny", "--local-directory"]
        workers = [dask("worker", address, *options, tmp_path / name) for name in ("w1", "w2")]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


def until(ready):
    for _ in range(1200):
        with suppress(OSError, ValueError):
            if found := ready():
                return found
        time.sleep(0.05)
    raise TimeoutError


def test_the_same_grades_though_a_worker_is_killed(room, cluster):
    address, (doomed, survivor) = cluster
    source = room.mixed(90)
    reference = room.course / "solution/sums.py"
    room.write("class", {"thief.py": f"exec(open({str(reference)!r}).read())"})
    room.grade(source)
    expected = room.rows()

    room.out = room.folder / "far"
    with room.start(source, "--cluster", address) as run:
        until(lambda: len(list(room.folder.glob("w?/**/course-*/fixtures"))) == 2)
        room.pause_once_stored(run, 5)
        doomed.kill()
        finished, sent = (room.out / "grades.csv").exists(), list(room.folder.glob("w?/**/solution"))
        psutil.Process(run.pid).resume()
        assert (finished, sent) == (False, [])
        assert run.wait() == 0, run.stdout.read()
    assert room.rows() == expected
    # Once the run is over, a worker keeps neither the course nor a fork server.
    until(
        lambda: not psutil.Process(survivor.pid).children() and not list(room.folder.glob("w2/**/course-*"))
    )


def test_a_wrong_address_is_named(room):
    done = room.grade(room.write("class", {"a.py": room.right}), "--cluster", "pigeon://loft", code=2)
    assert "No Dask scheduler answers at pigeon://loft" in done.stderr


def test_no_path_object_is_sent_to_a_worker():
    """Its system may have another class of them."""
    for message in (CourseBundle, Task, Checked):
        assert "pathlib" not in repr(msgspec.inspect.type_info(message))
