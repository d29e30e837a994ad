"""A course so small that grading it costs little besides what is being tested."""

import csv
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

# Past the memory limit. Wine enforces none, so on Windows it is more than any machine has.
TOO_MUCH = 2**33 if sys.platform == "linux" else 2**60

RIGHT = "def double(x):\n    return 2 * x\n\n\ndef square(x):\n    return x * x\n"
CASES = '''
from checker.cases import case

@case
def two(code):
    """{0} of two"""
    return code.{0}(2)

@case
def five(code):
    """{0} of five"""
    return code.{0}(5)
'''
COURSE = {
    "solution/sums.py": RIGHT,
    "stages/course.toml": 'title = "Sums"\nscript = "sums.py"\n[limits]\ncase_seconds = 0.1\n',
    "stages/01-double/task.md": "# Doubling\n\n```python stubs\ndef double(x): ...\n```\n",
    "stages/01-double/cases.py": CASES.format("double"),
    "stages/01-double/mistakes.py": "from checker.mistakes import Edit\n\nclass AddsTwo(Edit):\n"
    '    """It adds two, and should multiply."""\n    old, new = "2 * x", "2 + x"\n',
    "stages/02-square/task.md": "# Squaring\n\n```python stubs\ndef square(x): ...\n```\n",
    "stages/02-square/cases.py": CASES.format("square"),
    "stages/02-square/mistakes.py": "",
}


def write(path, files):
    """Make a folder, or a zip if it is named so."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.fixture(scope="session")
def built_course(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("sums"), COURSE)
    subprocess.run([sys.executable, "-m", "checker", "--course", root, "author", "build"], check=True)
    return root


class Classroom:
    right = RIGHT  # 20 of 20
    wrong = RIGHT.replace("2 * x", "2 + x")  # 15
    endless = RIGHT.replace("return x * x", "while x == 5: pass\n    return 4")  # 15

    def __init__(self, check, folder, course, sandbox):
        self.check = check
        self.folder = folder
        self.course = Path(shutil.copytree(course, folder / "course"))
        self.out = folder / "out"
        self.sandbox = sandbox

    def write(self, name, files):
        return write(self.folder / name, files)

    def arguments(self, source, *options):
        return ["--course", self.course, "grade", source, "--out", self.out, self.sandbox, *options]

    def grade(self, source, *options, code=0):
        done = self.check(*self.arguments(source, *options))
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def start(self, source, *options):
        command = [sys.executable, "-m", "checker", *self.arguments(source, *options)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def rows(self):
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["submission"]: row for row in csv.DictReader(file)}

    def column(self, *names):
        return {key: " ".join(row[name] for name in names) for key, row in self.rows().items()}

    def mixed(self, count):
        """A class with every tenth submission damaged or runaway."""
        bad = [
            ("py", self.endless),
            ("zip", b"PK\x03\x04 cut short"),
            ("py", RIGHT.replace("return x * x", "import os; os._exit(0)")),
            ("ipynb", '{"cells": [{"cell_type": "co'),
            ("py", RIGHT.replace("return x * x", f"return bytearray({TOO_MUCH})")),
            ("py", "def double(x:\n"),
        ]
        files = {}
        for at in range(count):
            suffix, content = bad[at // 10 % 6] if at % 10 == 9 else ("py", RIGHT if at % 3 else self.wrong)
            files[f"learner-{at:03}.{suffix}"] = content
        return self.write("class", files)

    def pause_once_stored(self, run, results):
        """Stop a run midway. Each result adds two or three pages to SQLite's log."""
        log = self.out / "results.db-wal"
        while not (log.exists() and log.stat().st_size > (results + 5) * 3 * 4096):
            assert run.poll() is None, run.stdout.read()
            time.sleep(0.02)
        psutil.Process(run.pid).suspend()


@pytest.fixture
def room(check, tmp_path, built_course, sandbox_option):
    return Classroom(check, tmp_path, built_course, sandbox_option)
