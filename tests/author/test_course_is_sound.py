"""The shipped course and the example pass `verify`. That includes their published values and oracles."""

from pathlib import Path

import pytest

from checker.course.layout import load_course

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("stage", [stage.name for stage in load_course(ROOT).stages])
def test_stage(check, stage):
    done = check("author", "verify", stage, "--seeds", 2, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


def test_example(check, snapshot):
    done = check("author", "verify", "--seeds", 2, "--mutants", cwd=ROOT / "examples" / "k-means")
    snapshot("verify-k-means", done.stdout)
    assert done.returncode == 0
