"""A course with data files, whose work is a package, several modules or a notebook."""

import json
import os
import re
import sys

import pytest

from checker.course.layout import load_course
from checker.submission.find import from_files

needs_sandbox = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")

SCALE, LINE = "stats/scale.py", "stats/models/line.py"
PACKAGE = {
    "stats/__init__.py": "",
    "stats/models/__init__.py": "from stats.models.line import *\n",
    "stats/files.py": "def load():\n    return [float(line) for line in open('sets/heights.txt')]\n",
    SCALE: "from .files import load\n\nHEIGHTS = load()\n\ndef scale(x):\n    return x / max(HEIGHTS)\n",
    LINE: "from ..scale import scale\n\nclass Line:\n    def predict(self, x):\n        return scale(x) + 0.5\n",
}
STUBS = {SCALE: "def scale(x):\n    ...\n", LINE: "class Line:\n    def predict(self, x):\n        ...\n"}
HEIGHTS = "1.37\n2.93\n"
CASES = "from checker.cases import case\n\n@case\ndef values(code):\n    return [{}(x) for x in (1.1, 2.3)]\n"
MISTAKES = '''
from checker.mistakes import Edit
from stats.models import Line

class Smallest(Edit):
    """You divide by the smallest."""
    inside, old, new = "scale", "max(", "min("

class NoOffset(Line):
    """The offset is left out."""
    def predict(self, x):
        return super().predict(x) - 0.5
'''
COURSE = {
    "stages/course.toml": f'title = "Stats"\nmodules = ["{SCALE}", "{LINE}"]\n',
    "stages/data/sets/heights.txt": HEIGHTS,
    "stages/data/hidden-heights.txt": "9.99\n",
    "stages/01-scale/task.md": f"# Scale\n```python stubs\n{STUBS[SCALE]}```\n```pycon\n>>> scale(2.93)\n1.0\n```\n",
    "stages/01-scale/cases.py": CASES.format("code.scale"),
    "stages/02-line/task.md": f"# Line\n```python stubs\n{STUBS[LINE]}```\n",
    "stages/02-line/cases.py": CASES.format("code.stats.models.line.Line().predict"),
    "stages/02-line/mistakes.py": MISTAKES,
    **{f"stages/{stage}/hints.md": "1. Divide.\n" for stage in ("01-scale", "02-line")},
    **{f"solution/{name}": text for name, text in PACKAGE.items()},
    **{f"stages/starter/{name}": text for name, text in (PACKAGE | STUBS).items()},
}


def notebook(*cells):
    code = [{"cell_type": "code", "source": text, "outputs": [], "metadata": {}} for text in cells]
    return json.dumps({"cells": code, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def within(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.fixture
def course(check, write, tmp_path):
    root = write(tmp_path / "course", COURSE)
    done = check("author", "build", cwd=root)
    assert done.returncode == 0, done.stderr
    return root


def test_a_package_is_verified_and_graded(check, course, write, graded, tmp_path, edit, sandbox_option):
    done = check("author", "verify", "--mutants", cwd=course)
    assert done.returncode == 0, done.stdout
    assert "2 mistakes" in done.stdout
    assert re.search(r"Mutants: ([3-9]) of \1 caught", done.stdout)

    beside = {
        "scale.ipynb": notebook("from stats.scale import scale", "print(scale(1))"),
        "line.ipynb": notebook("from stats.models import Line", "print(Line().predict(1))"),
    }
    handed_in = {
        "whole": within("assignment1", PACKAGE | beside),
        "flat": {"scale.py": PACKAGE[SCALE], "line.py": PACKAGE[LINE]},
        "inner": {"scale.py": PACKAGE[SCALE], "models/line.py": PACKAGE[LINE]},
        "own-data": PACKAGE | {"sets/heights.txt": "5\n"},
        "half": {SCALE: PACKAGE[SCALE]},
        "broken": PACKAGE | {LINE: "class Line(:\n"},
        "starter": PACKAGE | STUBS,
        "twice": within("a", PACKAGE) | within("b", PACKAGE | {SCALE: PACKAGE[SCALE] + "x = 1\n"}),
    }
    for name, files in handed_in.items():
        write(tmp_path / "class" / name, files)
    scores = {"whole": 20, "flat": 20, "inner": 20, "own-data": 20, "half": 10, "broken": 10}
    assert graded(course) == scores | {"starter": 0, "twice": 0}

    # No stored result outlives the data that it came from.
    edit(course / "stages/data/sets/heights.txt", "2.93", "3.93")
    done = check("--course", course, "grade", "class", "--out", "graded", sandbox_option)
    assert (done.returncode, f"stages{os.sep}data has changed" in done.stdout + done.stderr) == (3, True)


def test_a_learner_works_on_a_package(check, course, write, tmp_path, contents):
    assert check("author", "export", "student", tmp_path / "copy", cwd=course).returncode == 0
    assert not [name for name in contents(tmp_path / "copy") if "hidden" in name]
    assert check("--course", "copy", "start", "work").returncode == 0
    work = tmp_path / "work"
    assert (work / "sets/heights.txt").read_text() == HEIGHTS

    wrong = PACKAGE[LINE].replace(" + 0.5", "")
    write(work, {SCALE: PACKAGE[SCALE], LINE: wrong, "sets/heights.txt": "5\n"})
    done = check("all", "--format", "json", cwd=work)
    first, second = done.json()["stages"]
    assert [case["status"] for case in first["cases"]] == ["passed", "advice"]
    assert "Your copy of sets/heights.txt differs" in first["cases"][1]["message"]
    assert (second["cases"][0]["mistake"], second["cases"][0]["file"]) == ("no-offset", LINE)
    assert "1 of 2 stages passed" in check("list", cwd=work).stdout

    write(work, {LINE: "class Line(:\n", "sets/heights.txt": HEIGHTS.replace("\n", "\r\n")})
    said = check("stage", cwd=work).stdout
    assert f"{LINE}:1" in said
    assert "__modules__" not in said + done.stdout
    assert "Your copy" not in said


@pytest.mark.parametrize(
    ("files", "script"),
    [
        (within("hw", PACKAGE) | {"hw/try.ipynb": notebook("x = 1")}, "hw/__modules__.py"),
        ({"a.py": STUBS[SCALE] + "x = 1", "b.py": PACKAGE[LINE].partition("\n")[2]}, "__modules__.py"),
        ({"a.py": "def scale(x): 1", "b.py": "def scale(x): 2"}, ""),
    ],
)
def test_modules_are_one_solution_where_a_course_asks_for_one_file(write, tmp_path, files, script):
    root = write(tmp_path, COURSE | {"stages/course.toml": 'title = "Stats"\nscript = "work.py"\n'})
    for stub in STUBS:
        (root / "stages/starter" / stub).unlink()
    submission = from_files("hw", {name: text.encode() for name, text in files.items()}, load_course(root))
    assert (submission.script, bool(submission.failure)) == (script, not script)


@needs_sandbox
def test_a_notebook_project_and_what_only_the_sandbox_shows(check, write, graded, tmp_path, append):
    code = ["HEIGHTS = [float(line) for line in open('heights.txt')]", PACKAGE[SCALE].rpartition("\n\n")[2]]
    course = write(
        tmp_path / "course",
        {name: text for name, text in COURSE.items() if name.startswith("stages/01")}
        | {
            "stages/course.toml": 'title = "Project"\nscript = "project.ipynb"\n',
            "stages/data/heights.txt": HEIGHTS,
            "stages/starter/project.ipynb": notebook(code[0], STUBS[SCALE]),
            "solution/project.py": "\n".join(code) + "NOTES = 'notes.txt'\n",
            "solution/notes.txt": "",
        },
    )
    assert check("author", "build", cwd=course).returncode == 0
    done = check("author", "verify", cwd=course)
    assert (done.returncode, "names solution/notes.txt, which a" in done.stdout) == (0, True)
    assert check("--course", course, "start", "work").returncode == 0
    assert "scale is not written yet (project.ipynb, cell 2" in check("stage", cwd=tmp_path / "work").stdout
    write(tmp_path / "class", {"ann/project.ipynb": notebook(*code), "bob/Untitled.ipynb": notebook(*code)})
    assert graded(course) == {"ann": 10, "bob": 10}

    append(
        course / "stages/01-scale/cases.py",
        "\n@case\ndef own(code):\n    return code.scale(len(open(__file__).read()))\n",
    )
    assert check("author", "build", cwd=course).returncode == 0
    done = check("author", "verify", cwd=course)
    assert (done.returncode, "it ran in the sandbox" in done.stdout) == (3, True)
    assert check("author", "verify", "--no-sandbox", cwd=course).returncode == 0
