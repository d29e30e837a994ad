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
