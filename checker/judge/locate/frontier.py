"""The edits that are still to be tried on one case, in the order of their cost. The order changes with each trial."""

import copy
import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass

from checker.course.fixtures import CaseFixture
from checker.edits.candidates import GROUPS
from checker.edits.scope import Scope
from checker.judge.locate.suspects import Line, Suspects
from checker.judge.locate.trials import Candidate, Change, Outcome

# After this many edits of a statement have given no other answer, its less likely edits cost more.
IDLE_EDITS = 4
IDLE = 0.8
NEARLY = -0.3  # after an edit of it has passed this case
FATAL = 2  # after an edit of it has ended or spoiled the worker


@dataclass(frozen=True)
class Repair:
    changes: Candidate
    fixed: frozenset[str]  # the ids of the failing cases that it makes pass
    cost: float


class Frontier:
    """Each edit is made on top of `kept`, and is tried on `case`, which ran the statements in `ran`."""

    def __init__(
        self, suspects: Suspects, case: CaseFixture, ran: set[Line], kept: Repair, delay: float
    ) -> None:
        self.suspects = suspects
        self.case = case
        self.ran = ran
        self.kept = kept
        self.delay = delay  # against other frontiers
        self.successors = 0
        self._waiting: dict[Line, list[Change]] = defaultdict(list)  # the cheapest last
        self._unmade = [(scope, group) for scope in suspects.scopes_of(ran) for group in range(len(GROUPS))]
        self._only: set[Line] | None = None
        self._outcomes: Counter[tuple[Line, Outcome]] = Counter()

    def level(self) -> float:
        """The cost of the next edit; infinite if there is none."""
        while True:
            level = min(map(self._next_cost, self._waiting), default=float("inf"))
            due = min(self._unmade, key=self._floor, default=None)
            if not due or self._floor(due) > level:
                return level
            self._unmade.remove(due)
            self._add(*due)

    def take(self, count: int, limit: float) -> list[Change]:
        heads = sorted((self._next_cost(line), line) for line in self._waiting)
        taken: list[Change] = []
        while heads and len(taken) < count and heads[0][0] <= limit:
            line = heads[0][1]
            taken.append(self._waiting[line].pop())
            heapq.heapreplace(heads, (self._next_cost(line), line))
        return taken

    def put_back(self, changes: list[Change]) -> None:
        for change in changes:
            self._waiting[self.line(change)].append(change)
        for line in set(map(self.line, changes)):
            self._waiting[line].sort(key=lambda change: change.cost, reverse=True)

    def learn(self, change: Change, outcome: Outcome) -> None:
        self._outcomes[self.line(change), outcome] += 1

    def rivals(self, change: Change) -> "Frontier":
        """The edits of the lines whose values flow into a change's line, or out of it."""
        lines = self.suspects.neighbours(self.line(change), 2)
        rivals = copy.copy(self)
        rivals._only = lines
        rivals._waiting = defaultdict(list, {line: self._waiting[line] for line in lines})
        rivals._unmade = [each for each in self._unmade if self.suspects.lines_in(each[0]) & lines & self.ran]
        return rivals

    def line(self, change: Change) -> Line:
        return self.suspects.statement(change.file, change.edit.line)

    def _next_cost(self, line: Line) -> float:
        if not (changes := self._waiting[line]):
            return float("inf")
        seen, cost = self._outcomes, changes[-1].cost
        is_idle = seen[line, "same"] + seen[line, "error"] >= IDLE_EDITS and not seen[line, "different"]
        if seen[line, "right"]:
            cost += NEARLY
        elif is_idle and cost > 1.6 and self.suspects.bias.get(line, 0) >= 0:
            cost += IDLE
        return cost + self._line_cost(line) + (FATAL if seen[line, "fatal"] else 0)

    def _line_cost(self, line: Line) -> float:
        """What is known of a line helps to find a first repair. Among its rivals, every line counts the same."""
        return self.suspects.cost(line) if self._only is None else 0

    def _floor(self, unmade: tuple[Scope, int]) -> float:
        scope, group = unmade
        return GROUPS[group][0] + min(map(self._line_cost, self.suspects.lines_in(scope) & self.ran))

    def _add(self, scope: Scope, group: int) -> None:
        self.put_back([change for change in self.suspects.changes(scope, group) if self._applies(change)])

    def _applies(self, change: Change) -> bool:
        edit, function, line = change.edit, change.scope.function, self.line(change)
        # These change what runs. So may a kept edit.
        is_whole_lines = all(change.scope.file.starts_a_line(splice.start) for splice in edit.splices)
        in_signature = function and edit.line < function.body[0].lineno and edit.cost < 1.5
        reached = line in self.ran or is_whole_lines or in_signature or self.kept.changes
        clashes = any(each.file == change.file and each.edit.overlaps(edit) for each in self.kept.changes)
        return bool(reached) and not clashes and (self._only is None or line in self._only)
