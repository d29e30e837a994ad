"""Check one submission's files. This is all that runs on a cluster's worker."""

import hashlib
from threading import Event

from msgspec import Struct

from checker.course.layout import Course, Stage
from checker.grade.store import Checked
from checker.judge.check import check
from checker.run.launcher import Launcher
from checker.submission.find import from_files, refused


class Task(Struct):
    name: str
    files: dict[str, bytes]
    refusal: str = ""  # why there are no files

    def digest(self, conditions: str) -> str:
        """Changes with anything that the result may depend on."""
        files = sorted((name, hashlib.sha256(content).digest()) for name, content in self.files.items())
        return hashlib.sha256(ascii([conditions, self.name, self.refusal, files]).encode()).hexdigest()


class Grader:
    """Threads may share one."""

    def __init__(self, course: Course, stages: list[Stage], launcher: Launcher) -> None:
        self.course = course
        self.stages = stages
        self.launcher = launcher
        self.cancel = Event()

    def grade(self, task: Task) -> Checked:
        name = task.name
        submission = (
            refused(name, task.refusal) if task.refusal else from_files(name, task.files, self.course)
        )
        result = check(self.course, self.stages, submission, self.launcher, self.cancel)
        code = sorted(
            b" ".join(content.split())
            for name, content in submission.files.items()
            if name == submission.script or name.endswith(".py")
        )
        return Checked(result, hashlib.sha256(b"\0".join(code)).hexdigest()[:32] if any(code) else "")
