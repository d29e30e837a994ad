import contextlib
import csv
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from checker.author.build import build as build_stage
from checker.author.runner import AuthorRunner
from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.judge.check import check as check_stages
from checker.run.launcher import Launcher
from checker.run.preloading import for_many
from checker.run.session import Session
from checker.submission.find import read_submission

EXAMPLE = Path(__file__).parents[2] / "examples" / "k-means"
RELEASED = Path(__file__).parents[1] / "released" / "course"


def copied(source, target):
    return shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))


@pytest.fixture
def kmeans(tmp_path):
    """The example course, in a folder where a test may change it."""
    return copied(EXAMPLE, tmp_path / "k-means")


@pytest.fixture
def released(tmp_path):
    """A course of one stage, as the released version built it."""
    return copied(RELEASED, tmp_path / "course")


@pytest.fixture(scope="session")
def rebuild():
    def first_stage(root):
        course = load_course(root)
        with AuthorRunner(course) as runner:
            build_stage(runner, course.stage(1))
        return root

    return first_stage


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, rebuild):
    return rebuild(copied(RELEASED, tmp_path_factory.mktemp("built") / "course"))


@pytest.fixture
def built(built_once, tmp_path):
    """The released course, built again by today's version."""
    return copied(built_once, tmp_path / "course")


@pytest.fixture
def edit():
    def replace(path, old, new):
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    return replace


@pytest.fixture
def append():
    def add(path, text):
        with path.open("a", encoding="utf-8") as file:
            file.write(text)

    return add


@pytest.fixture
def contents():
    return lambda root: {
        path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="session")
def write():
    def files(root, texts):
        for name, text in texts.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8", newline="")
        return root

    return files


@pytest.fixture
def graded(check, tmp_path, sandbox_option):
    """Grade the folder `class`, and give each submission's score."""

    def scores(course):
        done = check("--course", course, "grade", "class", "--out", "graded", "--no-locate", sandbox_option)
        assert done.returncode == 0, done.stderr
        rows = csv.DictReader((tmp_path / "graded/grades.csv").read_text(encoding="utf-8-sig").splitlines())
        return {row["submission"]: int(row["score"]) for row in rows}

    return scores


@pytest.fixture
def small_course(tmp_path, check, write):
    """Build a course of one stage. Its `cases(text)` checks a submission, and gives the results by name."""
    with contextlib.ExitStack() as stack:

        def build(reference, cases, settings="", hidden=None):
            root = Path(tempfile.mkdtemp(dir=tmp_path))
            files = {
                "stages/course.toml": f'title = "Small"\nscript = "exercise.py"\n{settings}\n',
                "stages/01-only/task.md": "# Only\n",
                "stages/01-only/cases.py": cases,
                "solution/exercise.py": reference,
            }
            write(root, files | ({"stages/01-only/hidden.py": hidden} if hidden else {}))
            built = check("--course", root, "author", "build")
            assert built.returncode == 0, built.stderr
            course = load_course(root)
            launcher = stack.enter_context(Launcher(course, for_many(course)))

            def results(text):
                path = Path(tempfile.mkdtemp(dir=tmp_path), "exercise.py")
                path.write_text(text, encoding="utf-8")
                with Session(launcher, read_submission(path, course), [Fixtures(course.stage(1))]) as session:
                    *_, report = check_stages(session)
                    small.questions = len(session.answers)
                    return {case.name: case for case in report.result.cases}

            small = SimpleNamespace(root=root, cases=results, settings=course.settings)
            return small

        yield build
