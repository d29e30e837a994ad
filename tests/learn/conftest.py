"""A course of three stages that needs no library, so that a check takes a fraction of a second."""

import shutil
import subprocess
import sys

import pytest

REFERENCE = '''\
import math

TWO = 2


class Sums:
    """Small sums."""

    def double(self, x):
        return TWO * x

    def root(self, x):
        return self._checked(math.sqrt(self.double(x) / 2))

    # A helper of stage 2 alone.
    def _checked(self, x):
        return float(x)


if __name__ == "__main__":
    print([Sums().double(x) for x in (1.5, 2.5, 3.5)])
'''

COURSE = {
    "stages/course.toml": 'title = "Sums"\nscript = "sums.py"\n',
    "stages/starter/sums.py": "class Sums:\n    def double(self, x): ...\n",
    "stages/01-double/task.md": """\
# Doubling

Return $2x$.

```python stubs
class Sums:
    def double(self, x):
        ...
```
""",
    "stages/01-double/hints.md": "1. Multiply.\n2. `double` is one line.\n",
    "stages/01-double/cases.py": """\
from checker.cases import case

@case
def doubles(code):
    "double"
    return [code.Sums().double(x) for x in (3, 4.5)]
""",
    "stages/02-root/task.md": "# Roots\n\n```python stubs\n    def root(self, x):\n        ...\n```\n",
    "stages/02-root/cases.py": """\
from checker.cases import case

@case
def roots(code):
    "root"
    return {"roots": [code.Sums().root(x) for x in (4, 9)]}
""",
    "stages/02-root/hidden.py": """\
from checker.cases import case

@case
def secret(code):
    "a large root"
    return code.Sums().root(7654321 ** 2)
""",
    "stages/02-root/plots.py": """\
from checker.plots import EXPECTED, YOURS, plot

@plot
def picture(figure, roots):
    "Two roots."
    axes = figure.subplots()
    axes.plot(roots.expected["roots"], **EXPECTED)
    axes.plot(roots.got["roots"], **YOURS)
""",
    "stages/03-print/task.md": "# Printing\n\nPrint three doubles.\n",
    "stages/03-print/cases.py": """\
from checker.cases import Program

printout = Program("the program prints", "sums.py")
""",
    "solution/sums.py": REFERENCE,
}


class Desk:
    """A workspace of that course, with the files that a learner might save in it."""

    first = "class Sums:\n    def double(self, x):\n        return 2 * x\n"
    second = first + "\n    def root(self, x):\n        return x ** 0.5\n"
    whole = second + "\nprint([3.0, 5.0, 7.0])\n"

    def __init__(self, root, course, run):
        self.root, self.course, self.run = root, course, run
        self.script = root / "sums.py"
        self.progress = root / ".stagecheck" / "progress.json"

    def check(self, *arguments, **options):
        return self.run(*arguments, **{"cwd": self.root} | options)

    def save(self, text):
        self.script.write_text(text)

    def marks(self):
        """What `check list` shows for each stage: ✓, ✗ or a space."""
        return "".join(line[2] for line in self.check("list").stdout.splitlines()[2:5])


@pytest.fixture(scope="session")
def sums(tmp_path_factory):
    root = tmp_path_factory.mktemp("sums").resolve()
    for name, text in COURSE.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    subprocess.run(
        [sys.executable, "-m", "checker", "author", "build"], cwd=root, check=True, capture_output=True
    )
    return root


@pytest.fixture
def desk(sums, tmp_path, check):
    course = shutil.copytree(sums, tmp_path / "sums")
    assert check("--course", course, "start", "my work").returncode == 0
    return Desk(tmp_path / "my work", course, check)
