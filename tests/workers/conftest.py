"""A course with one case, which passes if the submission's `attempt()` returns True."""

import contextlib
import subprocess
import sys
import textwrap

import pytest

from checker.course.fixtures import fixtures_of
from checker.course.layout import load_course
from checker.judge.check import check
from checker.run.launcher import Launcher
from checker.run.preloading import for_many, for_one
from checker.run.session import Session
from checker.submission.find import from_files
from checker.system.sandbox import why_unavailable

COURSE = {
    "solution/work.py": "def attempt():\n    return True\n",
    "stages/course.toml": 'title = "Attempts"\nscript = "work.py"\npreload = ["numpy"]\n'
    'examples = ["01-attempt/example.txt"]\n[limits]\ncase_seconds = 5\nmemory_mb = 700\noutput_mb = 8\n',
    "stages/01-attempt/task.md": "# Attempt\n\n```python stubs\ndef attempt(): ...\n```\n",
    "stages/01-attempt/cases.py": "from checker.cases import case\n\n@case\ndef works(code):\n"
    '    """it works"""\n    return code.attempt()\n',
}


@pytest.fixture(scope="session")
def attempts_course(tmp_path_factory):
    root = tmp_path_factory.mktemp("attempts")
    for name, text in COURSE.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    subprocess.run([sys.executable, "-m", "checker", "--course", root, "author", "build"], check=True)
    (root / "fixtures/01-attempt/example.txt").write_text("the course's")
    return root


class Attempts:
    def __init__(self, launcher):
        self.launcher = launcher

    def submission(self, body, before="", files=None, script="work.py"):
        code = f"import os, sys, time\n{before}\ndef attempt():\n{textwrap.indent(body, '    ')}\n    return True\n"
        return from_files("work", {script: code.encode(), **(files or {})}, self.launcher.course)

    def __call__(self, *code, **options):
        """What the learner is told, which is nothing if the attempt succeeds."""
        stages = [fixtures_of(self.launcher.course.stage(1))]
        with Session(self.launcher, self.submission(*code, **options), stages) as session:
            [(_, result)] = check(session)
        return "" if result.passed else result.cases[0].message


@pytest.fixture(scope="session")
def launch(attempts_course):
    @contextlib.contextmanager
    def launch(mode, **limits):
        """`mode` is "cold", "warm", "spawned" or "sandboxed"."""
        if mode == "sandboxed" and why_unavailable():
            pytest.skip(why_unavailable())
        course = load_course(attempts_course)
        for name, value in limits.items():
            setattr(course.settings.limits, name, value)
        with contextlib.ExitStack() as stack:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("STAGECHECK_SPAWN", "1" if mode == "spawned" else "")
                preload = for_many(course) if mode in ("warm", "sandboxed") else for_one(course)
                launcher = Launcher(course, preload, sandbox=mode == "sandboxed")
                stack.enter_context(launcher)
            yield Attempts(launcher)

    return launch
