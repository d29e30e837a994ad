"""The fork server of `grade` starts small, and loads a library once the class turns out to need it."""

import shutil
from pathlib import Path

import pytest

from checker.course.fixtures import fixtures_of
from checker.course.layout import load_course
from checker.run.launcher import Launcher
from checker.run.preloading import for_grading, for_one, for_spare, for_watching
from checker.run.session import Session
from checker.submission.find import from_files
from checker.system.process import can_fork

RELEASED = Path(__file__).parents[1] / "released" / "course"

# It must not name what it looks for.
LOOK = "import sys; print([name[::-1] in sys.modules for name in ('tolpyp.biltolptam', 'stats.ypics')])"


@pytest.mark.skipif(not can_fork(), reason="needs a fork server")
def test_a_library_is_loaded_when_it_is_named_and_all_when_one_comes_late(course_copy):
    course = load_course(course_copy)
    stage = fixtures_of(course.stage(1))
    with Launcher(course, for_grading(course, [1])) as launcher:

        def printed(code):
            submission = from_files("work", {"logistic.py": code.encode()}, course)
            with Session(launcher, submission, [stage]) as session:
                return session.program(stage).result().last_printed().strip()

        assert printed(LOOK) == "[False, False]"
        assert printed(f"{LOOK}; import matplotlib.pyplot") == "[True, False]"
        assert printed(f"{LOOK}; import sklearn.linear_model") == "[True, False]"
        assert printed(f"{LOOK}; __import__('etargetni.ypics'[::-1])") == "[True, False]"
        assert printed(LOOK) == "[True, True]"


def test_pandas_is_preloaded_if_there_are_tables_and_only_then(tmp_path):
    course = load_course(shutil.copytree(RELEASED, tmp_path / "course"))
    assert for_watching(course).modules == ["pandas"]
    assert (for_one(course, stages=course.stages).modules, for_one(course).modules) == (["pandas"], [])
    submission = from_files("work", {"growth.py": b"x = 1"}, course)
    assert for_spare(course, for_one(course, submission, course.stages), submission).modules == ["pandas"]
    (course.stage(1).fixtures / "hidden" / "starts.csv").unlink()
    assert for_watching(course).modules == []
