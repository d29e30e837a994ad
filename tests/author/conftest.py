import csv
import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "k-means"


@pytest.fixture
def kmeans(tmp_path):
    """The example course, in a folder where a test may change it."""
    return shutil.copytree(EXAMPLE, tmp_path / "k-means", ignore=shutil.ignore_patterns("__pycache__"))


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
def graded(check, tmp_path):
    """Grade the folder `class`, and give each submission's score."""

    def scores(course):
        done = check("--course", course, "grade", "class", "--out", "graded", "--no-locate")
        assert done.returncode == 0, done.stderr
        rows = csv.DictReader((tmp_path / "graded/grades.csv").read_text(encoding="utf-8-sig").splitlines())
        return {row["submission"]: int(row["score"]) for row in rows}

    return scores
