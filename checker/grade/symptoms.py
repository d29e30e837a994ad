"""How each case failed, in a form that is equal for two submissions which fail in the same way."""

import ast
import hashlib
import re
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from checker.grade.copying import variables_in
from checker.judge.check import Report
from checker.judge.explain.contrast import show
from checker.judge.explain.failures import why_unset
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import leaves
from checker.judge.score.record import Record
from checker.judge.score.verdict import CaseVerdict
from checker.model.containers import untagged
from checker.model.failure import OUT_OF_TIME, SYNTAX_ERRORS, Failure
from checker.model.result import FORBIDDEN, NEAR_NAME, CaseResult
from checker.submission.model import Submission
from checker.submission.syntax import parse

# Fractions that agree to this many significant digits are the same.
DIGITS = 4
EXPRESSIONS: dict[type, str] = {
    ast.Subscript: "indexing",
    ast.BinOp: "arithmetic",
    ast.AugAssign: "arithmetic",
    ast.Compare: "a comparison",
    ast.Import: "an import",
    ast.ImportFrom: "an import",
    ast.Assign: "an assignment",
}
STOPS = {
    **dict.fromkeys(OUT_OF_TIME, "Runs out of time"),
    "memory": "Uses too much memory",
    "output": "Prints too much",
    "processes": "Starts too many processes",
    "died": "Ends the Python process",
    "exit": "Calls exit",
    "prompt": "Waits for input",
}
LEADS = {"missing": "Missing", "signature": "Cannot be called as the task says"}


class Symptom(Struct, array_like=True):
    stage: int
    case: str  # its name
    kind: Literal["mistake", "unwritten", "error", "answer"]
    title: str  # for a mistake, its slug
    detail: str = ""  # a digest of the wrong answer, or the place of the error
    call: str = ""  # if the case is one short call: that, with what it gave


def symptoms_of(report: Report, submission: Submission) -> Iterator[Symptom]:
    """Hidden cases count only where the visible ones pass, and the program only where the functions work."""
    verdicts = {
        shown.name: case
        for case in reversed(report.verdict.cases)
        if not case.earned
        for shown in case.attempt.case.as_shown
    }
    failed = [case for case in report.result.cases if case.failed]
    if submission.failure:
        if submission.failure.kind == "syntax":
            error = _masked(submission.failure.text.rpartition("\n")[2], set())
            yield from (Symptom(report.result.number, case.name, "error", error) for case in failed[:1])
        return
    for case in [case for case in failed if not case.hidden] or failed:
        if not (verdict := verdicts.get(case.name)):
            continue
        if verdict is not report.verdict.program or report.verdict.calls_passed or verdict.attempt.failure:
            yield _symptom(report, case, verdict, submission)


def _symptom(report: Report, case: CaseResult, verdict: CaseVerdict, submission: Submission) -> Symptom:
    stage, attempt = report.result.number, verdict.redrawn or verdict.attempt
    called, failure = (
        " and ".join(sorted(attempt.called)[:3])[:200],
        _first_failure(attempt, report.verdict.record),
    )
    if case.mistake and case.mistake not in (NEAR_NAME, FORBIDDEN):
        return Symptom(stage, case.name, "mistake", case.mistake)
    if case.unwritten and not attempt.stopped_by("signature"):
        name = failure.text[:200] if failure and failure.kind == "missing" else called
        return Symptom(stage, case.name, "unwritten", f"Missing or not written: {name}")
    steps = attempt.answer.steps
    call = steps[0].text if len(steps) == 1 and len(steps[0].text) <= 60 else ""
    if failure:
        place = f"{case.file}:{case.cell}:{case.line}" if failure.kind == "exception" else ""
        return Symptom(stage, case.name, "error", _error(failure, submission), place, call)
    parts = attempt.wrong_parts(verdict.variant)
    wrong = [attempt.case.id, *parts, *map(_rounded, leaves(parts))]
    digest = hashlib.sha256(ascii(wrong).encode()).hexdigest()[:12]
    title = f"The same wrong answers from {called}" if called else "The same wrong answers"
    if attempt.case.program or attempt.case.run:
        printed = attempt.answer.value is not None
        title, call = f"The program prints {'the same wrong' if printed else 'no'} result", ""
    elif call:
        call += f" gives {show(untagged(attempt.answer.value), attempt.case.digits)[:60]}"
    return Symptom(stage, case.name, "answer", title, digest, call)


def _first_failure(attempt: Attempt, record: Record) -> Failure | None:
    """A name may be missing, or a notebook may print no result, only because an earlier statement failed."""
    if attempt.failure:
        origin = why_unset(attempt.failure, record.loaded.abandoned)
        return origin[1] if origin else attempt.failure
    if attempt.case.program and record.printout and not record.printout.result:
        return next(iter(record.printout.failed_cells), None)
    return None


def _error(failure: Failure, submission: Submission) -> str:
    if failure.kind in STOPS:
        return STOPS[failure.kind]
    frames = [frame for frame in failure.frames if frame.file in submission.files]
    tree = parse(submission.text(frames[-1].file)) if frames else None
    text = _masked(failure.text, variables_in(tree) if tree else set())
    if failure.kind != "exception":
        return ": ".join(filter(None, [LEADS.get(failure.kind), text])) or failure.kind
    if failure.error == "RecursionError":  # it is stopped on whichever line it has reached
        return failure.error
    error = ": ".join(filter(None, [failure.error[:80], text]))
    place = _kind_of(frames[-1].expression) if frames and failure.error not in SYNTAX_ERRORS else ""
    return f"{error}, in {place}" if place else error


def _masked(message: str, variables: set[str]) -> str:
    """A message less what differs from one learner to the next: numbers, and the names of their variables."""
    message = message.strip().partition("\n")[0][:200]
    message = re.sub(r"^\w+ (?=index out of range)", "", message)  # of a list or of a tuple
    message = re.sub(
        r"(?<=name |able )'(\w+)'", lambda name: "'…'" if name[1] in variables else name[0], message
    )
    return re.sub(r"(?<![\w-])-?(?:0x[0-9a-f]+|\d+(?:\.\d+)?)\b", "N", message)


def _kind_of(expression: str) -> str:
    tree = parse(expression)
    node: ast.AST | None = tree.body[0] if tree and tree.body else None
    match node.value if isinstance(node, ast.Expr) else node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return f"a call of {name[:80]}"
        case other:
            return EXPRESSIONS.get(type(other), "")


def _rounded(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    value = round(value, 8)
    return int(value) if value.is_integer() else f"{value:.{DIGITS}g}"
