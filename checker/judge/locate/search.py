"""Search for the smallest edit, or chain of edits, that makes the failing cases pass and breaks no other."""

import math
from collections import Counter
from collections.abc import Iterator

from checker.course.fixtures import CaseFixture
from checker.judge.locate.frontier import Frontier, Repair
from checker.judge.locate.screening import Screen
from checker.judge.locate.suspects import Line, Suspects
from checker.judge.locate.trials import Candidate, Change, Trials
from checker.judge.score.compare import cannot_be_guessed

MAX_CHAIN = 3
MAX_SUCCESSORS = 3  # partial repairs that one frontier builds on
MAX_OTHER_CASES = 2

# A batch is about this much work, and no more edits than this.
BATCH_WORK = 20_000
MAX_BATCH = 48
SCREENED = 250
SLOW_WORK = 2000

# How much later than the first the other frontiers get their turn.
OTHER_CASE = 0.9
NEXT_EDIT = 0.6

# After the first repair, edits that cost up to this much more are still tried, to see if another line would do.
RIVAL_COST = 0.4
RIVAL_BATCHES = 4

# This many edits of a statement are tried on so many passing cases, to see if those depend on the statement.
SURVEY_EDITS = 2
SURVEY_CASES = 4


class Search:
    """`failing` and `passing` start with the cases that are quickest to run."""

    def __init__(
        self, trials: Trials, suspects: Suspects, failing: list[CaseFixture], passing: list[CaseFixture]
    ) -> None:
        self.trials = trials
        self.suspects = suspects
        self.failing = failing
        self.passing = passing
        self.ran = {key: suspects.lines(trace) for key, trace in trials.traces.items()}
        self.frontiers: list[Frontier] = []
        self.tried: Counter[Line] = Counter()  # edits that gave another answer
        self._surveyed: Counter[Line] = Counter()
        self._screens: dict[str, Screen] = {}  # by case

    def repairs(self) -> Iterator[list[Repair]]:
        """Repairs that fix every case, each with its rivals, as they are found. Last come those that fix some."""
        others = {frozenset(self.ran[case.id]): case for case in reversed(self.failing)}
        for case in sorted(others.values(), key=self.failing.index)[: 1 + MAX_OTHER_CASES]:
            self._open(case, Repair((), frozenset(), 0), 0 if case is self.failing[0] else OTHER_CASE)
        partial: list[Repair] = []
        while self.frontiers and not self.trials.exhausted:
            frontier = min(self.frontiers, key=lambda each: each.delay + each.level())
            if frontier.level() == math.inf:
                break
            found = self._step(frontier, frontier.level() + 0.3)
            if complete := list(filter(self._is_complete, found)):
                yield self._with_rivals(frontier, complete)
            partial += [repair for repair in found if not self._is_complete(repair)]
            self._build_on(frontier, [repair for repair in found if not self._is_complete(repair)])
        for fixed in dict.fromkeys(repair.fixed for repair in sorted(partial, key=_rank)):
            yield sorted((repair for repair in partial if repair.fixed == fixed), key=_rank)

    def _open(self, case: CaseFixture, kept: Repair, delay: float) -> None:
        if case.id not in self._screens:
            self._screens[case.id] = Screen(self.trials, case)
            self.trials.observe(case, self.suspects.scopes_of(self.ran[case.id]))
        slowness = math.log10(self.trials.work(case) / self.trials.work(self.failing[0]))
        self.frontiers.append(Frontier(self.suspects, case, self.ran[case.id], kept, delay + slowness))

    def _build_on(self, frontier: Frontier, partial: list[Repair]) -> None:
        for repair in sorted(partial, key=_rank):
            is_new = not any(each.kept.fixed >= repair.fixed for each in self.frontiers)
            if is_new and frontier.successors < MAX_SUCCESSORS and len(repair.changes) < MAX_CHAIN:
                frontier.successors += 1
                left = next(case for case in self.failing if case.id not in repair.fixed)
                self._open(left, repair, NEXT_EDIT * len(repair.changes))

    def _with_rivals(self, frontier: Frontier, found: list[Repair]) -> list[Repair]:
        limit = min(repair.cost for repair in found) - frontier.kept.cost + RIVAL_COST
        for _ in range(RIVAL_BATCHES):
            for repair in found:
                frontier.drop(frontier.line(repair.changes[-1]))
            if frontier.level() <= limit and not self.trials.exhausted:
                found += filter(self._is_complete, self._step(frontier, limit))
        return sorted(found, key=_rank)

    def _step(self, frontier: Frontier, limit: float) -> list[Repair]:
        """Try a batch of edits. Gives those that fix the frontier's case and break nothing."""
        case, kept = frontier.case, frontier.kept
        changes = self._next_batch(frontier, limit)
        self.trials.candidates += len(changes)
        outcomes = self.trials.outcomes(case, [(*kept.changes, change) for change in changes])
        right = []
        for change, outcome in zip(changes, outcomes, strict=False):
            frontier.learn(change, outcome)
            if outcome == "right":
                right.append((*kept.changes, change))
            elif outcome == "different" and not kept.changes:
                self.tried[frontier.line(change)] += 1
                self._survey(frontier.line(change), change, case)
        checks = [*(each for each in self.failing if each.id in kept.fixed), *self.passing]
        if self.trials.work(case) > SLOW_WORK and not cannot_be_guessed(case.expected):
            checks += [each for each in self.failing if each is not case][
                :1
            ]  # too slow to follow up lucky hits
        for other in checks:
            right = self.trials.passing(other, right)
        return [
            Repair(candidate, fixed | kept.fixed | {case.id}, kept.cost + frontier.cost(candidate[-1]))
            for candidate, fixed in self._also_fixed(right, kept.fixed | {case.id}).items()
        ]

    def _next_batch(self, frontier: Frontier, limit: float) -> list[Change]:
        case = frontier.case
        size = max(2, min(BATCH_WORK // self.trials.work(case), MAX_BATCH))
        if not frontier.kept.changes:
            screen = self._screens[case.id]
            changes = frontier.take(size, limit)
            if screen.seen.issuperset(changes):
                return changes
            changes += frontier.take(SCREENED, limit + 0.3)
            frontier.put_back(screen.repriced(changes))
        return frontier.take(size, limit)

    def _also_fixed(
        self, candidates: list[Candidate], known: frozenset[str]
    ) -> dict[Candidate, frozenset[str]]:
        left = [case for case in self.failing if case.id not in known]
        passing = {case.id: self.trials.passing(case, candidates) for case in left}
        return {each: frozenset(key for key in passing if each in passing[key]) for each in candidates}

    def _survey(self, line: Line, change: Change, probe: CaseFixture) -> None:
        """A passing case may run a statement and yet not depend on it, as when a penalty is zero."""
        if line not in self.suspects.passing or self._surveyed[line] >= SURVEY_EDITS:
            return
        quick = (case for case in self.passing if self.trials.work(case) <= 5 * self.trials.work(probe))
        cases = [case for case in quick if line in self.ran[case.id] and cannot_be_guessed(case.expected)]
        cases = cases[:SURVEY_CASES]
        if cases:
            noticed = not all(self.trials.passing(case, [(change,)]) for case in cases)
            self._surveyed[line] += 1 if noticed else SURVEY_EDITS
            if self._surveyed[line] >= SURVEY_EDITS:
                self.suspects.tested[line] = noticed

    def _is_complete(self, repair: Repair) -> bool:
        return len(repair.fixed) == len(self.failing)


def _rank(repair: Repair) -> tuple[int, float]:
    return -len(repair.fixed), repair.cost
