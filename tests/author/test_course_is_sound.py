"""The shipped course and the examples pass `verify`. That includes their published values and oracles."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from checker.course.layout import load_course

ROOT = Path(__file__).parents[2]


# Stages that share their training, or their imports, are quicker together.
@pytest.mark.parametrize("stages", ["1-4", "5-8", f"9-{len(load_course(ROOT).stages)}"])
def test_stages(check, stages):
    done = check("author", "verify", stages, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


def test_k_means(check, snapshot):
    done = check("author", "verify", "--seeds", 2, "--mutants", cwd=ROOT / "examples" / "k-means")
    snapshot("verify-k-means", done.stdout)
    assert done.returncode == 0


@pytest.mark.parametrize("name", ["linear-regression", "first-programs", "torch-basics"])
def test_example(check, name):
    if name == "torch-basics" and not find_spec("torch"):
        pytest.skip("PyTorch is not installed")
    done = check("author", "verify", cwd=ROOT / "examples" / name)
    assert done.returncode == 0, done.stdout + done.stderr
