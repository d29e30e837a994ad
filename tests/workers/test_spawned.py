"""Limits and clean-up without a fork server, which is how Windows and macOS run."""

import subprocess
import sys

import psutil
import pytest

SLEEP = "[sys.executable, '-c', 'import time; time.sleep(99)']"


@pytest.fixture(scope="module")
def attempt(launch):
    with launch("spawned", statement_seconds=0.1) as attempt:
        yield attempt


def test_a_sleep_at_the_top_level_spares_the_functions(attempt):
    assert attempt("pass", before="time.sleep(600)") == ""
    # With a thread beside it, the sleep is begun, and has to be interrupted.
    thread = "import threading\nthreading.Thread(target=time.sleep, args=[600], daemon=True).start()"
    assert attempt("pass", before=f"{thread}\ntime.sleep(600)") == ""


def test_files_are_measured_while_they_are_open(attempt):
    code = """
files = [open(f"f{n}", "wb", buffering=0) for n in range(10)]
[file.write(bytes(7 << 20)) for file in files]
time.sleep(20)
"""
    assert "wrote too much" in attempt(code)


def test_a_child_ends_with_its_worker(attempt, tmp_path):
    note = tmp_path / "pid"
    start = f"open({str(note)!r}, 'w').write(str(subprocess.Popen({SLEEP}).pid))"
    assert attempt(start, before="import subprocess") == ""
    try:
        child = psutil.Process(int(note.read_text()))
        assert child.status() == psutil.STATUS_ZOMBIE or not psutil.wait_procs([child], 10)[1]
    except psutil.NoSuchProcess:
        pass


@pytest.mark.skipif(sys.platform != "win32", reason="only there is a virtual environment's Python a launcher")
def test_a_worker_is_one_process_in_its_virtual_environment(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", tmp_path], check=True
    )
    code = """
import os, sys
from checker.system.spawning import Interpreter
worker = Interpreter(["-c", "import os, sys; print(os.getpid(), sys.prefix)"], dict(os.environ), stdout=-1)
assert worker.communicate()[0].decode().strip() == f"{worker.pid} {sys.prefix}" and sys.prefix != sys.base_prefix
"""
    subprocess.run([tmp_path / "Scripts/python.exe", "-c", code], check=True)
