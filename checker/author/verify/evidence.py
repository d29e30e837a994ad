"""The reference agrees with the oracles and the published values in a stage's `evidence.py`."""

import __future__

import ast
import contextlib
import importlib.util
import io
import sys
from types import ModuleType
from typing import Any

from checker.author.differences import place
from checker.author.needs import parse
from checker.author.solutions import reference_in_reach, where
from checker.author.verify.section import Section
from checker.cases import Wrong
from checker.course.fixtures import CaseFixture
from checker.course.layout import Course, Stage
from checker.course.modules import course_fault, import_from_course
from checker.evidence import Evidence
from checker.judge.score.compare import difference, leaves
from checker.model.errors import Fault
from checker.worker.plain import brief, plain
from checker.worker.statements import names_set


def verify_evidence(course: Course, stage: Stage, section: Section) -> None:
    path = stage.folder / "evidence.py"
    if not path.exists():
        return
    file = _EvidenceFile(course, stage)
    pieces = [value for value in file.names.values() if isinstance(value, Evidence)]
    if not pieces and not file.lacking:
        raise Fault(f"{path} holds no evidence. Mark a function with @evidence, or delete the file.")
    skipped: dict[str, str] = {}
    for piece in pieces:
        with section.collecting():
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    pair = piece.pair()
                values = [plain(value) for value in pair] if isinstance(pair, tuple) else []
            except (Exception, SystemExit, Wrong) as error:
                skipped[f"the evidence from {piece.source}"] = file.missing_module(error)
            else:
                _require(piece, values)
    section.count(len(pieces) - len(skipped), "piece of evidence", "pieces of evidence")
    # A statement that was left out may itself have defined or imported some evidence.
    skipped |= {
        f"part of {path}": module for module in file.lacking.values() if module not in skipped.values()
    }
    section.notes += [
        f"Skipped {what}, because the module {module} is not installed. "
        f"Install the package that has it, usually with: pip install {module}"
        for what, module in skipped.items()
    ]


class _EvidenceFile:
    """Run one statement at a time, so that a module that is not installed costs only what needs it."""

    def __init__(self, course: Course, stage: Stage) -> None:
        self.root, self.path = course.root, stage.folder / "evidence.py"
        self.lacking: dict[str, str] = {}  # for each name that could not be defined, the module that it needs
        package = f"stages.{stage.name}"
        module = ModuleType(f"{package}.evidence")
        with reference_in_reach(course):
            import_from_course(course.root, stage.name)
            sys.modules[module.__name__] = module
            self.names = vars(module)
            self.names.update(__file__=str(self.path), __package__=package)
            flags = 0
            for statement in parse(course, f"stages/{stage.name}/evidence.py").body:
                try:
                    code = compile(ast.Module([statement], []), self.path, "exec", flags)
                    flags |= code.co_flags & __future__.annotations.compiler_flag
                    exec(code, self.names)
                except (Exception, SystemExit) as error:
                    self.lacking |= dict.fromkeys(names_set(statement), self.missing_module(error))

    def missing_module(self, error: BaseException) -> str:
        """The module whose absence caused an error. Any other error is a fault of the course."""
        if isinstance(error, NameError) and (
            module := self.lacking.get(str(error.name)) or self.lacking.get("*")
        ):
            return module
        module = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else ""
        if module and not sys.modules.get(module) and not importlib.util.find_spec(module):
            return module
        raise course_fault(error, self.path, self.root) from None


def _require(piece: Evidence, values: list[Any]) -> None:
    if len(values) != 2 or not leaves(values[1]):
        raise Fault(f"{where(piece.pair)}: return two things: the reference's value, and the outside one.")
    ours, theirs = values
    if found := difference(CaseFixture("", "", 0, 0, within=piece.within), theirs, ours):
        raise Fault(
            f"{where(piece.pair)}: the reference disagrees with its evidence: {piece.source}\n"
            f"    reference{place(found)}  {brief(found.got, 12)}\n"
            f"    evidence{place(found)}   {brief(found.expected, 12)}  (allowed: ±{piece.within:g})\n"
            "Fix whichever is wrong."
        )
