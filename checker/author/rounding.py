"""Find answers that rounding can change, and that another machine would therefore not give."""

import ast
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from msgspec.structs import replace

from checker.course.fixtures import PLAIN, CaseFixture
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import ABSOLUTE_DRIFT, difference, leaves
from checker.model.failure import OUT_OF_TIME
from checker.submission.syntax import parse
from checker.worker.statements import names_in

AskCases = Callable[[dict[str, str], list[CaseFixture]], list[Attempt]]


def unstable_cases(sources: dict[str, str], attempts: list[Attempt], run: AskCases) -> list[str]:
    """The ids of the cases to which rounding can change the answer of these sources.

    Nearly every answer is cleared by one run on disturbed inputs. One that changes may still be an exact tie
    between typed numbers, such as a test of `x >= 0.7` at 0.7, which every machine decides alike. So it counts
    only if it changes in a new way each time, or if it also changes when only computed numbers are disturbed.
    """
    runs = {attempt.case.id: [attempt] for attempt in attempts}

    def changed_by(mode: str, asked: list[Attempt]) -> list[Attempt]:
        again = run(disturbed(sources, mode), [attempt.case for attempt in asked]) if asked else []
        for first, other in zip(asked, again, strict=True):
            # Disturbed code is slower, so running out of time shows nothing.
            runs[first.case.id].append(first if other.stopped_by(*OUT_OF_TIME) else other)
        return [first for first in asked if _changed(first, runs[first.case.id][-1])]

    suspects = changed_by("inputs_down", [each for each in attempts if not each.stopped_by(*OUT_OF_TIME)])
    # A case that reads the source text sees that it was rewritten, even where no number is changed.
    for each in changed_by("nothing", suspects):
        if not _changed(*runs[each.case.id][1:]):
            suspects.remove(each)
    for each in suspects:
        runs[each.case.id].pop()
    changed_by("inputs_up", suspects)
    unstable = [each for each in suspects if _differs_in_every_run(runs[each.case.id])]
    for mode in ("results_down", "results_up"):
        unstable += changed_by(mode, [each for each in suspects if each not in unstable])
    return [each.case.id for each in attempts if each in unstable]


def _changed(one: Attempt, other: Attempt) -> bool:
    if one.case.goal and one.right(PLAIN) and other.right(PLAIN):
        return False
    if one.failure and other.failure:
        return (one.failure.kind, one.failure.error) != (other.failure.kind, other.failure.error)
    return bool(one.failure or other.failure) or _differ(one.case, one.answer.value, other.answer.value)


def _differ(case: CaseFixture, one: Any, other: Any) -> bool:
    if case.within is not None and case.within < ABSOLUTE_DRIFT:  # the disturbance itself would exceed it
        case = replace(case, within=None)
    return difference(case, one, other) is not None


def _differs_in_every_run(runs: list[Attempt]) -> bool:
    """Whether some fraction has another value in each of three runs. A tie has only two sides."""
    case = runs[0].case
    return any(
        all(isinstance(number, float) and number != round(number, 2) for number in (a, b, c))
        and _differ(case, a, b)
        and _differ(case, a, c)
        and _differ(case, b, c)
        for a, b, c in zip(*(leaves(each.answer.value) for each in runs), strict=False)
    )


def disturbed(sources: dict[str, str], mode: str) -> dict[str, str]:
    """The sources, with their floats passed through the function of this name in last_bits.py."""
    changed = dict(sources)
    for name, text in sources.items():
        if tree := parse(text):
            tree = _Disturb(arithmetic=mode.startswith("results")).visit(tree)
            futures = [
                at for at, node in enumerate(tree.body, 1) if getattr(node, "module", "") == "__future__"
            ]
            added = ast.ImportFrom("_last_bits", [ast.alias(mode, "_disturbed")], 0)
            tree.body.insert(max(futures, default=0), added)
            changed[name] = ast.unparse(ast.fix_missing_locations(tree))
    return changed | {"_last_bits.py": (files("checker.author") / "last_bits.py").read_text("utf-8")}


class _Disturb(ast.NodeTransformer):
    """Inputs are a function's arguments and what its calls return, such as data that a library loads."""

    def __init__(self, arithmetic: bool) -> None:
        self.arithmetic = arithmetic

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        names = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg) and each.arg != "self"]
        own = [name for name in names if name in names_in(node)]
        at = 0 if ast.get_docstring(node) is None else 1
        node.body[at:at] = [
            ast.Assign([ast.Name(name, ast.Store())], _passed(ast.Name(name, ast.Load()))) for name in own
        ]
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        return _passed(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return _passed(node) if self.arithmetic else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if self.arithmetic and isinstance(node.target, ast.Name):
            return [node, ast.Assign([node.target], _passed(ast.Name(node.target.id, ast.Load())))]
        return node


def _passed(value: ast.expr) -> ast.Call:
    return ast.Call(ast.Name("_disturbed", ast.Load()), [value], [])
