"""Search for the smallest edit, or chain of edits, that makes the failing cases pass and breaks no other."""

import heapq
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from checker.course.fixtures import CaseFixture
from checker.edits.candidates import GROUPS
from checker.judge.locate.suspects import Line, Suspects
from checker.judge.locate.trials import Candidate, Change, Trials

MAX_CHAIN = 3
MAX_BATCH = 64

# After the first repair, edits that cost up to this much more are still tried, to see if another line would do.
RIVAL_COST = 0.35
RIVAL_BATCHES = 4


@dataclass(frozen=True)
class Repair:
    changes: Candidate
    fixed: frozenset[str]  # the ids of the failing cases that it makes pass
    cost: float


class Search:
    """`failing` starts with the case that is quickest to run. `ran` gives the lines that each case ran."""

    def __init__(
        self,
        trials: Trials,
        suspects: Suspects,
        failing: list[CaseFixture],
        passing: list[CaseFixture],
        ran: dict[str, set[Line]],
    ) -> None:
        self.trials = trials
        self.suspects = suspects
        self.failing = failing
        self.passing = passing
        self.ran = ran

    def repairs(self) -> list[Repair]:
        """The best first. Those that leave some cases failing are given only if none fixes them all."""
        nothing, order = Repair((), frozenset(), 0), itertools.count()
        # Each step tries one group of edits on one case, on top of the edits that have been kept.
        steps = [(0.0, next(order), nothing, self.failing[0], 0)]
        others = {frozenset(self.ran[case.id]): case for case in reversed(self.failing[1:])}
        steps += [(1.6, next(order), nothing, case, 0) for case in list(others.values())[::-1][:2]]
        partial: list[Repair] = []
        while steps and not self.trials.exhausted:
            priority, _, kept, probe, group = heapq.heappop(steps)
            found = sorted(self._step(kept, probe, group), key=_rank)
            if complete := [repair for repair in found if len(repair.fixed) == len(self.failing)]:
                return complete
            partial += found
            if group + 1 < len(GROUPS):
                heapq.heappush(steps, (priority + 1, next(order), kept, probe, group + 1))
            for repair in found[: 2 if len(kept.changes) + 1 < MAX_CHAIN else 0]:
                left = next(case for case in self.failing if case.id not in repair.fixed)
                heapq.heappush(steps, (priority + 1.5, next(order), repair, left, 0))
        return sorted(partial, key=_rank)

    def _step(self, kept: Repair, probe: CaseFixture, group: int) -> list[Repair]:
        changes = self._changes(kept, probe, group)
        found: list[Repair] = []
        limit, batches = float("inf"), RIVAL_BATCHES
        while batches and not self.trials.exhausted:
            size = min(2 + self.trials.candidates // 2, MAX_BATCH)  # few at first, in case each is slow
            batch = [each for each in itertools.islice(changes, size) if self.suspects.cost(each) <= limit]
            if not batch:
                break
            self.trials.candidates += len(batch)
            found += self._tested(kept, probe, [(*kept.changes, change) for change in batch])
            if costs := [each.cost - kept.cost for each in found if len(each.fixed) == len(self.failing)]:
                limit, batches = min(costs) + RIVAL_COST, batches - 1
        return found

    def _changes(self, kept: Repair, probe: CaseFixture, group: int) -> Iterator[Change]:
        ran = self.ran[probe.id]
        scopes = {scope for scope in self.suspects.scopes if self.suspects.lines_in(scope) & ran}
        for change in self.suspects.changes(group):
            edit, function = change.edit, change.scope.function
            adds = edit.splices[-1].start == edit.splices[-1].end
            in_signature = function and edit.line < function.body[0].lineno
            # A kept edit may lead to lines that did not run before.
            reached = (
                kept.changes or adds or in_signature or self.suspects.statement(change.file, edit.line) in ran
            )
            clashes = any(other.file == change.file and other.edit.overlaps(edit) for other in kept.changes)
            if change.scope in scopes and reached and not clashes:
                yield change

    def _tested(self, kept: Repair, probe: CaseFixture, candidates: list[Candidate]) -> list[Repair]:
        """Of these candidates, those that fix the probe and break nothing."""
        fixed = [case for case in self.failing if case.id in kept.fixed]
        for case in (probe, *fixed, *self.passing):
            candidates = self.trials.passing(case, candidates)
        left = [case for case in self.failing if case is not probe and case not in fixed]
        passing = {case.id: self.trials.passing(case, candidates) for case in left}
        return [
            Repair(
                candidate,
                kept.fixed | {probe.id, *(key for key in passing if candidate in passing[key])},
                kept.cost + self.suspects.cost(candidate[-1]),
            )
            for candidate in candidates
        ]


def _rank(repair: Repair) -> tuple[int, float]:
    return -len(repair.fixed), repair.cost
