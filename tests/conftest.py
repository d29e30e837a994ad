import json
import os
import shutil
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell ignores SIGINT in what it starts in the background, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Idle threads of BLAS spin, and would take time from the tests that run beside them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Some tests run pytest themselves, and read what it prints.
os.environ.pop("PYTEST_ADDOPTS", None)


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="write tests/snapshots again")


@pytest.fixture
def check(tmp_path):
    """Run the real command, by default in an empty folder. `.json()` parses what it printed."""

    def run(*arguments, cwd=tmp_path, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "checker", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"} | (env or {}),
            capture_output=True,
            **{"encoding": "utf-8", "errors": "replace"} | options,
        )
        sys.stderr.write(done.stderr)  # which pytest shows if the test fails
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        done.json = lambda: json.loads(done.stdout)
        return done

    return run


@pytest.fixture(scope="session")
def sandbox_option():
    """For `grade`, which must be told where there is none."""
    from checker.system.sandbox import why_unavailable

    return "--no-sandbox" if why_unavailable() else "--sandbox"


@pytest.fixture
def need_pandas_3():
    def skip_if_older():
        if version("pandas").startswith("2."):
            pytest.skip("pandas 2 accepts this code")

    return skip_if_older


@pytest.fixture
def snapshot(request):
    """Compare text with tests/snapshots/NAME.txt."""

    def compare(name, text):
        path = ROOT / "tests" / "snapshots" / f"{name}.txt"
        if request.config.getoption("--update-snapshots"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        assert text == path.read_text(encoding="utf-8")

    return compare


@pytest.fixture
def course_copy(tmp_path):
    """The shipped course, in a folder where a test may change it."""
    for part in ("stages", "solution", "fixtures"):
        shutil.copytree(ROOT / part, tmp_path / "course" / part, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path / "course"


@pytest.fixture(scope="session")
def judge():
    """Check a path as `watch` and `grade` do, with real workers forked from one warm launcher."""
    from checker.course.fixtures import fixtures_of
    from checker.course.layout import load_course
    from checker.judge.check import check, result_of
    from checker.run.launcher import Launcher
    from checker.run.preloading import for_many
    from checker.run.session import Session
    from checker.submission.find import read_submission

    course = load_course(ROOT)
    with Launcher(course, for_many(course)) as launcher:

        def judge(path, stages):
            submission, fixtures = read_submission(path, course), map(fixtures_of, course.select(str(stages)))
            with Session(launcher, submission, list(fixtures)) as session:
                return result_of(course, submission, check(session))

        yield judge
