"""The promises that need the judge as well, through `check --sandbox`."""

import ctypes
import os
import re
import time
from pathlib import Path

import psutil
import pytest

from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.run.launcher import Launcher
from checker.run.preloading import for_one
from checker.run.session import Session
from checker.submission.find import from_files
from checker.system.sandbox import why_unavailable

pytestmark = pytest.mark.skipif(bool(why_unavailable()), reason=why_unavailable() or "")

ROOT = Path(__file__).parents[2]

# The attempt is made in stage 1's first case, which then shows the constructor's error.
SUBMISSION = """
import os, sys, time, traceback

def attempt():
{code}

class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        if "{case}" in [frame.name for frame in traceback.extract_stack()]:
            attempt()
            raise RuntimeError("it worked")
"""


def as_in_a_container():
    """Root in Docker may not trace other users' processes."""
    if os.getuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 19, 0, 0, 0) == 0  # PR_CAPBSET_DROP, CAP_SYS_PTRACE


@pytest.fixture
def attempt(check, course_copy, tmp_path):
    first = Fixtures(load_course(course_copy).stage(1)).calls[0]

    def run(code, *options, limits="", **process):
        settings = course_copy / "stages/course.toml"
        text = re.sub(r"(?ms)^\[limits\].*?(?=^\[|\Z)", "", settings.read_text(encoding="utf-8"))
        settings.write_text(f"{text}\n[limits]\n{limits}", encoding="utf-8")
        (tmp_path / "work").mkdir(exist_ok=True)
        indented = "".join(f"    {line}\n" for line in code.splitlines())
        (tmp_path / "work/logistic.py").write_text(SUBMISSION.format(code=indented, case=first.id))
        done = check("--course", course_copy, "stage", 1, "work", "--format", "json", *options, **process)
        assert done.returncode == 1, done.stderr
        return done.json()["stages"][0]["cases"][0]["message"]

    return run


def test_the_course_cannot_be_read(attempt, course_copy):
    names = ["solution/logistic.py", "fixtures/01-sigmoid/expected.json", "stages/01-sigmoid/mistakes.py"]
    code = f"""
read = 0
for path in {[str(root / name) for root in (course_copy, ROOT) for name in names]}:
    try:
        read += bool(open(path, "rb").read())
    except PermissionError:
        pass
raise RuntimeError(f"read {{read}}")
"""
    assert "RuntimeError: read 0" in attempt(code, "--sandbox")
    assert "RuntimeError: read 0" in attempt(code)
    assert "RuntimeError: read 6" in attempt(code, "--no-sandbox")


def test_the_judges_variables_cannot_be_found(attempt):
    code = """
seen = [str(os.environ).encode(), open("/proc/self/environ", "rb").read()]
pid = os.getppid()
for _ in range(2):  # the server that forks workers, and the judge
    try:
        seen.append(open(f"/proc/{pid}/environ", "rb").read())
        pid = int(open(f"/proc/{pid}/stat").read().rpartition(")")[2].split()[1])
    except OSError:
        break
assert b"MADE_UP_" + b"TOKEN" in b"".join(seen), "not found"
"""
    assert "AssertionError: not found" in attempt(code, "--sandbox", env={"MADE_UP_TOKEN": "1"})
    assert "it worked" in attempt(code, "--no-sandbox", env={"MADE_UP_TOKEN": "1"})


def test_a_worker_inherits_no_socket_and_no_other_file(attempt):
    code = """
paths = [f"/proc/self/fd/{n}" for n in range(256)]
held = [os.readlink(path) for path in paths if os.path.lexists(path)]
ours = ("pipe:", "/dev/null", "anon_inode:[landlock", os.path.dirname(os.getcwd()), sys.prefix)
assert not (others := [name for name in held if not name.startswith(ours)]), others
"""
    assert "it worked" in attempt(code, "--sandbox")


HOARDS = {
    "files": "for n in range(8):\n    open(f'f{n}', 'wb').truncate(10 << 20)",
    "deleted files": """
import tempfile
files = [tempfile.TemporaryFile() for _ in range(8)]
for file in files:
    file.truncate(10 << 20)
""",
    "mapped files": """
import ctypes, tempfile
for _ in range(8):
    with tempfile.TemporaryFile() as file:
        file.truncate(10 << 20)
        ctypes.CDLL(None).mmap(None, 4096, 1, 2, file.fileno(), 0)
""",
}


@pytest.mark.parametrize("hoard", HOARDS)
def test_disk_space_is_counted(attempt, hoard):
    code = f"{HOARDS[hoard]}\ntime.sleep(1.5)"
    said = attempt(code, "--sandbox", limits="output_mb = 10", preexec_fn=as_in_a_container)
    assert "wrote too much" in said


def test_memory_that_children_share_is_counted(attempt):
    code = """
for _ in range(8):
    if not os.fork():
        held = b"x" * (100 << 20)
        os.fork(), time.sleep(5), os._exit(0)
time.sleep(3)
"""
    assert "too much memory" in attempt(
        code, "--sandbox", limits="memory_mb = 200", preexec_fn=as_in_a_container
    )


def test_a_worker_is_measured_between_requests(course_copy):
    code = b"""
import threading, time
def hoard():
    time.sleep(0.3)
    for n in range(8):
        open(f"f{n}", "wb").truncate(200 << 20)  # sparse
threading.Thread(target=hoard, daemon=True).start()
"""
    course = load_course(course_copy)
    submission, fixtures = from_files("work", {"logistic.py": code}, course), Fixtures(course.stage(1))
    with (
        Launcher(course, for_one(course), sandbox=True) as launcher,
        Session(launcher, submission, [fixtures]) as session,
    ):
        session.load()
        worker = psutil.Process(session.worker.process.pid)
        for _ in range(200):
            if worker.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
        assert worker.status() == psutil.STATUS_ZOMBIE
        assert session.ask(fixtures, fixtures.calls[0], {}).failure.kind == "output"


def test_the_libraries_work_as_they_do_outside(attempt):
    code = """
import getpass, joblib, pandas, pathlib, scipy.stats
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier
assert cross_val_score(DecisionTreeClassifier(), *load_iris(return_X_y=True), n_jobs=2).mean() > 0.9
assert joblib.Parallel(-1)(joblib.delayed(abs)(n) for n in (-1, 2)) == [1, 2]
pandas.Series([1, 2]).plot().figure.savefig("curve.png")
assert os.path.getsize("curve.png") and getpass.getuser() and pathlib.Path.home().is_dir()
pandas.Timestamp.now("Europe/Paris")
"""
    assert "it worked" in attempt(code, "--sandbox", limits="case_seconds = 20")
