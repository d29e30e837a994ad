"""Which lines the failing cases ran, and the edits of those lines from the likeliest to the least likely."""

import ast
import contextlib
import math
from collections import Counter
from collections.abc import Iterator
from functools import cache

from checker.edits.candidates import GROUPS
from checker.edits.scope import Scope, scopes
from checker.edits.text import CodeFile, Edit, last_line
from checker.judge.locate.trials import Change
from checker.submission.model import Submission
from checker.submission.script import MAX_CODE
from checker.worker.messages import Trace

Line = tuple[str, int]

# The number of edits grows with the square of a function's length.
MAX_NODES = 2500


class Suspects:
    def __init__(
        self, submission: Submission, failing: list[Trace], passing: list[Trace], program: bool
    ) -> None:
        self.scopes: dict[Scope, str] = {}
        self._statements: dict[Line, Line] = {}  # for each line, the first of its statement
        for name in sorted({name for trace in failing for name in trace.lines} & submission.files.keys()):
            if len(text := submission.text(name)) <= MAX_CODE and (not program or name == submission.script):
                with contextlib.suppress(SyntaxError, RecursionError):
                    self._read(name, CodeFile(text), program)
        self.failing = Counter(line for trace in failing for line in self.lines(trace))
        self.passing = Counter(line for trace in passing for line in self.lines(trace))
        self.bias: Counter[Line] = Counter()  # in tenths, added to the cost of each edit of a statement
        self._most = max(map(self._suspicion, self.failing), default=1)
        self.changes = cache(self._changes)

    def statement(self, file: str, line: int) -> Line:
        return self._statements.get((file, line), (file, line))

    def lines(self, trace: Trace) -> set[Line]:
        return {self.statement(file, line) for file, lines in trace.lines.items() for line in lines}

    def lines_in(self, scope: Scope) -> set[Line]:
        return {self.statement(self.scopes[scope], node.lineno) for node, _ in scope.nodes}

    def cost(self, change: Change) -> float:
        line = self.statement(change.file, change.edit.line)
        return change.edit.cost + self.bias[line] / 10 + 1 - (self._suspicion(line) / self._most or 0.7)

    def _suspicion(self, line: Line) -> float:
        """Ochiai's measure: a line is suspect if the failing cases ran it, and the passing ones did not."""
        return self.failing[line] / math.sqrt(self.failing[line] + self.passing[line] or 1)

    def _changes(self, group: int) -> list[Change]:
        ran = [scope for scope in self.scopes if not self.lines_in(scope).isdisjoint(self.failing)]
        changes = [Change(self.scopes[scope], scope, edit) for scope in ran for edit in _edits(scope, group)]
        return sorted(changes, key=self.cost)

    def _read(self, name: str, file: CodeFile, program: bool) -> None:
        for scope in [*scopes(file), *([Scope(file, None, None)] if program else [])]:
            if len(scope.nodes) <= MAX_NODES:
                self.scopes[scope] = name
        for node in ast.walk(file.tree):  # outer statements come first, and are overwritten by inner ones
            if isinstance(node, ast.stmt):
                lines = range(node.lineno, last_line(node) + 1)
                self._statements.update({(name, line): (name, node.lineno) for line in lines})


def _edits(scope: Scope, group: int) -> Iterator[Edit]:
    cheapest: dict[object, Edit] = {}
    for edit in sorted(GROUPS[group](scope), reverse=True):
        cheapest[edit.splices] = edit
    return reversed(cheapest.values())
