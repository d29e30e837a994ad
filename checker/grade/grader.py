"""Check one submission's files. This is all that runs on a cluster's worker."""

import hashlib
import pickle
from threading import Event

from msgspec import Struct
from msgspec.structs import replace

from checker.course.fixtures import fixtures_of
from checker.course.layout import SETTINGS, Course
from checker.grade.bundle import CourseBundle
from checker.grade.copying import pieces_of, starter_pieces
from checker.grade.store import Checked
from checker.grade.symptoms import symptoms_of
from checker.grade.work import parts_of
from checker.judge.check import check, result_of
from checker.judge.locate.location import locate
from checker.model.errors import Fault
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.find import from_files, refused
from checker.submission.model import IMPORTER, Submission


class Task(Struct):
    name: str
    files: dict[str, bytes]
    failure_text: str = ""  # why there are no files
    checked: Checked | None = None  # its result, if the task is only to search for the faulty lines

    def digest(self, conditions: str) -> str:
        """Changes with anything that the result may depend on."""
        files = sorted((name, hashlib.sha256(content).digest()) for name, content in self.files.items())
        return hashlib.sha256(ascii([conditions, self.name, self.failure_text, files]).encode()).hexdigest()

    def work(self) -> str:
        """Changes only with what the files hold. A download may give the same file another name."""
        contents = sorted(hashlib.sha256(content).digest() for content in self.files.values())
        return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


class Grader:
    """Threads may share one."""

    def __init__(self, bundle: CourseBundle, course: Course, launcher: Launcher) -> None:
        self.origin = bundle.origin
        self.course = course
        self.stages = [fixtures_of(course.stage(number)) for number in bundle.stages]
        self.starter = starter_pieces(course)
        self.launcher = launcher
        self.cancel = Event()

    def grade(self, task: Task) -> Checked:
        name = task.name
        submission = (
            refused(name, task.failure_text)
            if task.failure_text
            else from_files(name, task.files, self.course)
        )
        if task.checked:
            return self._located(submission, task.checked)
        try:
            with Session(self.launcher, submission, self.stages, self.cancel) as session:
                reports = list(check(session))
        except Fault as fault:  # name the file to fix, and not its copy
            raise Fault(str(fault).replace(str(self.course.root), self.origin)) from None
        if not (self.course.root / SETTINGS).exists():  # hidden cases would have gone unnoticed
            raise Fault(f"Something deleted the copy of the course in {self.course.root}. Run again.")
        code = [name for name in submission.files if name == submission.script or name.endswith(".py")]
        pieces = pieces_of(submission.text(name) for name in code if not name.endswith(IMPORTER))
        others = {name: content for name, content in submission.files.items() if name != submission.script}
        exact = [submission.files.get(submission.script), submission.typed.get(submission.script), others]
        return Checked(
            result_of(self.course, submission, reports),
            hashlib.sha256(pickle.dumps(exact)).hexdigest()[:32],
            {stage.number: verdict.record.forms for verdict, stage in reports if not stage.passed},
            pieces={digest: size for digest, size in pieces.items() if digest not in self.starter},
            symptoms=[
                each for report in reports if report.verdict.final for each in symptoms_of(report, submission)
            ],
            work=parts_of(submission, task.files, self.course),
        )

    def _located(self, submission: Submission, checked: Checked) -> Checked:
        locations = {
            stage.number: locate(
                self.launcher, submission, fixtures, stage, checked.forms[stage.number], self.cancel
            )
            for fixtures, stage in zip(self.stages, checked.result.stages, strict=True)
            if not stage.passed
        }
        return replace(checked, locations=locations)
