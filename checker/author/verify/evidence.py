"""The reference agrees with the oracles and the published values in a stage's `evidence.py`."""

import contextlib
import io
from pathlib import Path

from checker.author.differences import brief, place
from checker.author.solutions import import_author_only, where
from checker.author.verify.step import Step
from checker.cases import Wrong
from checker.course.fixtures import CaseFixture
from checker.course.layout import Course, Stage
from checker.course.modules import course_fault
from checker.errors import Fault
from checker.evidence import Evidence
from checker.judge.compare import difference, leaves
from checker.worker.plain import plain


def verify_evidence(course: Course, stage: Stage, step: Step) -> None:
    path = stage.folder / "evidence.py"
    if not path.exists():
        return
    module = import_author_only(course, stage, "evidence")
    pieces = [value for value in vars(module).values() if isinstance(value, Evidence)]
    if not pieces:
        raise Fault(f"{path} holds no evidence. Mark a function with @evidence, or delete the file.")
    step.count(len(pieces), "piece of evidence", "pieces of evidence")
    for piece in pieces:
        with step.collecting():
            _require(piece, path, course)


def _require(piece: Evidence, path: Path, course: Course) -> None:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            pair = piece.pair()
        values = [plain(value) for value in pair] if isinstance(pair, tuple) else []
    except (Exception, SystemExit, Wrong) as error:
        raise course_fault(error, path, course.root) from None
    if len(values) != 2 or not leaves(values[1]):
        raise Fault(f"{where(piece.pair)}: return two things: the reference's value, and the outside one.")
    ours, theirs = values
    if found := difference(CaseFixture("", "", 0, 0, within=piece.within), theirs, ours):
        raise Fault(
            f"{where(piece.pair)}: the reference disagrees with its evidence: {piece.source}\n"
            f"    reference{place(found)}  {brief(found.got)}\n"
            f"    evidence{place(found)}   {brief(found.expected)}  (allowed: ±{piece.within:g})\n"
            "Mend whichever is wrong."
        )
