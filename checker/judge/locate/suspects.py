"""The statements that the failing cases ran, and how likely each is to hold the fault."""

import ast
import contextlib
import re
from collections import Counter, defaultdict
from functools import cache

from checker.edits.candidates import GROUPS
from checker.edits.scope import Scope, scopes, variable
from checker.edits.text import CodeFile, Edit, last_line
from checker.judge.locate.trials import Change
from checker.submission.model import Submission
from checker.submission.script import MAX_CODE
from checker.worker.messages import Trace

# A statement, by its file and its first line.
Line = tuple[str, int]

# The number of edits grows with the square of a function's length.
MAX_NODES = 2500
MAX_PAIRS = 15_000  # of a value and a variable; a function with more gets only the first group of edits

# What is added to the cost of each edit of a statement. One unit makes it about ten times less likely.
NOT_IN_ALL_FAILURES = 1.0
RAN_IN_AN_EASY_PASS = 0.15  # a case whose answer wrong code may hit too
RAN_IN_A_PASS = 0.5
TESTED_BY_A_PASS = 0.75

# The learner made each variable for a reason.
LEAVES_UNUSED = 0.7


class Suspects:
    def __init__(self, submission: Submission, failing: list[Trace], program: bool) -> None:
        self.scopes: dict[Scope, str] = {}  # with their files
        self._statements: dict[Line, Line] = {}  # for each line, the first of its statement
        for name in sorted({name for trace in failing for name in trace.lines} & submission.files.keys()):
            if len(text := submission.text(name)) <= MAX_CODE and (not program or name == submission.script):
                with contextlib.suppress(SyntaxError, RecursionError):
                    self._read(name, CodeFile(text), program)
        self.failing = Counter(line for trace in failing for line in self.lines(trace))
        self.passing: dict[Line, float] = {}
        self._failures = len(failing)
        self.bias: dict[Line, float] = {}  # from what else is known of a statement
        self.tested: dict[Line, bool] = {}  # whether a passing case notices when it is changed
        self.changes = cache(self._changes)
        self.lines_in = cache(self._lines_in)

    def statement(self, file: str, line: int) -> Line:
        return self._statements.get((file, line), (file, line))

    def lines(self, trace: Trace) -> set[Line]:
        ran = ((file, line) for file, lines in trace.lines.items() for line in lines)
        return {self._statements[line] for line in ran if line in self._statements}

    def add_pass(self, trace: Trace, easy: bool) -> None:
        for line in self.lines(trace):
            self.passing[line] = max(
                self.passing.get(line, 0), RAN_IN_AN_EASY_PASS if easy else RAN_IN_A_PASS
            )

    def scopes_of(self, lines: set[Line]) -> dict[Scope, str]:
        return {scope: file for scope, file in self.scopes.items() if self.lines_in(scope) & lines}

    def cost(self, line: Line) -> float:
        cost = self.bias.get(line, 0) + NOT_IN_ALL_FAILURES * (
            1 - (self.failing[line] / self._failures or 0.7)
        )
        if line in self.tested:
            return cost + (TESTED_BY_A_PASS if self.tested[line] else 0)
        return cost + self.passing.get(line, 0)

    def neighbours(self, start: Line, steps: int) -> set[Line]:
        """The statements within some steps of one in the flow of values, and the calls of its function."""
        if not (scope := next(iter(self.scopes_of({start})), None)):
            return set()
        sets: dict[Line, set[str]] = defaultdict(set)
        reads: dict[Line, set[str]] = defaultdict(set)
        calls = set()
        for other, file in self.scopes.items():
            for node, parent in other.nodes:
                line, name = self.statement(file, node.lineno), variable(node)
                if name and scope.function and name.removeprefix("self.") == scope.function.name:
                    calls.add(line)
                elif name and name != "self" and (other is scope or "." in name):
                    is_set = any(isinstance(getattr(each, "ctx", None), ast.Store) for each in (node, parent))
                    (sets if is_set else reads)[line].add(name)
        before = after = {start}
        for _ in range(steps):
            before = before | {line for line in list(sets) for each in before if sets[line] & reads[each]}
            after = after | {line for line in list(reads) for each in after if reads[line] & sets[each]}
        return (before | after | calls) - {start}

    def doubt(self, change: Change) -> float:
        """How unlikely a change that works is to be the one that the learner needs."""
        bias = self.bias.get(self.statement(change.file, change.edit.line), 0)
        return change.edit.cost + bias / 2 + (LEAVES_UNUSED if _leaves_unused(change) else 0)

    def _lines_in(self, scope: Scope) -> set[Line]:
        return {self.statement(self.scopes[scope], node.lineno) for node, _ in scope.nodes}

    def _changes(self, scope: Scope, group: int) -> list[Change]:
        if group and len(scope.values) * len(scope.variables) > MAX_PAIRS:
            return []
        cheapest: dict[object, Edit] = {}
        for edit in sorted(GROUPS[group][1](scope)):
            cheapest.setdefault(edit.splices, edit)
        return [Change(self.scopes[scope], scope, edit) for edit in cheapest.values()]

    def _read(self, name: str, file: CodeFile, program: bool) -> None:
        for scope in [*scopes(file), *([Scope(file, None, None)] if program else [])]:
            if len(scope.nodes) <= MAX_NODES:
                self.scopes[scope] = name
        for node in ast.walk(file.tree):  # outer statements come first, and are overwritten by inner ones
            # An entry of a dict counts as a statement, since it is right or wrong by itself.
            parts = (
                node.values if isinstance(node, ast.Dict) else [node] if isinstance(node, ast.stmt) else []
            )
            for part in parts:
                lines = range(part.lineno, last_line(part) + 1)
                self._statements.update({(name, line): (name, part.lineno) for line in lines})


def only_discards(change: Change) -> bool:
    """Code can be made to pass by no longer using the value that is wrong, but its fault is then elsewhere."""
    before, after = _names(change)
    return not after - before and _leaves_unused(change)


def _leaves_unused(change: Change) -> bool:
    before, after = _names(change)
    scope = change.scope
    return any(
        count == scope.reads[name] for name, count in (before - after).items() if name in scope.variables
    )


def _names(change: Change) -> list[Counter[str]]:
    """Those in the text that a change takes out, and in the text that it puts in."""
    splices, text = change.edit.splices, change.scope.file.text
    sides = [text[each.start : each.end] for each in splices], [each.text for each in splices]
    return [Counter(re.findall(r"(?<![\w.])\w+", " ".join(side))) for side in sides]
