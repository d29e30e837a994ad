"""Search for the smallest edit, or chain of edits, that makes the failing cases pass and breaks no other."""

import math
from collections import Counter
from collections.abc import Iterator

from checker.course.fixtures import CaseFixture
from checker.judge.locate import clues
from checker.judge.locate.frontier import Frontier, Repair
from checker.judge.locate.screening import Screen
from checker.judge.locate.suspects import Line, Suspects, only_discards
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
SLOWER = 5

# How much later than the first the other frontiers get their turn.
OTHER_CASE = 0.9
NEXT_EDIT = 0.6

# After the first repair, edits of nearby lines are tried up to this much more cost, to see if one would do too.
RIVAL_COST = 0.3
RIVAL_FLOOR = 1.7
RIVAL_WORK = 400_000

# An edit of this cost or less undoes a slip that beginners often make.
COMMON_SLIP = 1.4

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
        # Much slower cases are asked only when a repair is confirmed.
        most = max(SLOWER * trials.work(failing[0]), SLOWER * SLOW_WORK) if failing else 0
        self.failing = [case for case in failing if trials.work(case) <= most]
        self.passing = [case for case in passing if trials.work(case) <= most]
        self.ran = {key: suspects.lines(trace) for key, trace in trials.traces.items()}
        self.frontiers: list[Frontier] = []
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
            elif found and not partial:
                found = self._with_rivals(frontier, found)
            partial += (found := [repair for repair in found if not self._is_complete(repair)])
            self._build_on(frontier, found)
        for fixed in dict.fromkeys(repair.fixed for repair in sorted(partial, key=_rank)):
            yield sorted((repair for repair in partial if repair.fixed == fixed), key=_rank)

    def is_no_accident(self, repairs: list[Repair]) -> bool:
        """Whether edits that leave some cases failing point to a fault. They may fit only the numbers of a few."""
        best = repairs[0]
        if self._is_complete(best):
            return True
        fixed = [case for case in self.failing if case.id in best.fixed]
        if 2 * len(fixed) < len(self.failing) and not any(cannot_be_guessed(case.expected) for case in fixed):
            return False
        lines, *others = ({self.frontiers[0].line(change) for change in each.changes} for each in repairs)
        if any(
            other != lines and each.cost < best.cost + RIVAL_COST
            for other, each in zip(others, repairs[1:], strict=True)
        ):
            return False
        ran = set().union(*(self.ran[case.id] for case in fixed))
        left = [self.ran[case.id] for case in self.failing if case not in fixed]
        # A second fault would be in code that the fixed cases did not run.
        return _are_common(best) or all(each - ran or not each & lines for each in left)

    def _open(self, case: CaseFixture, kept: Repair, delay: float) -> None:
        if case.id not in self._screens:
            self._screens[case.id] = Screen(self.trials, case)
            self.trials.observe(case, self.suspects.scopes_of(self.ran[case.id]))
            clues.favour_odd_values(self.suspects)
        slowness = math.log10(self.trials.work(case) / self.trials.work(self.failing[0]))
        self.frontiers.append(Frontier(self.suspects, case, self.ran[case.id], kept, delay + slowness))

    def _build_on(self, frontier: Frontier, partial: list[Repair]) -> None:
        for repair in sorted(partial, key=_rank):
            is_new = not any(each.kept.fixed >= repair.fixed for each in self.frontiers)
            # The more edits, the likelier that they pass by accident, so a long chain must be of common slips.
            is_short = len(repair.changes) == 1 or (len(repair.changes) < MAX_CHAIN and _are_common(repair))
            if is_new and is_short and frontier.successors < MAX_SUCCESSORS:
                frontier.successors += 1
                left = next(case for case in self.failing if case.id not in repair.fixed)
                self._open(left, repair, NEXT_EDIT * len(repair.changes))

    def _with_rivals(self, frontier: Frontier, found: list[Repair]) -> list[Repair]:
        best = min(found, key=_rank)
        rivals, limit = (
            frontier.rivals(best.changes[-1]),
            max(best.changes[-1].edit.cost + RIVAL_COST, RIVAL_FLOOR),
        )
        end = self.trials.candidates + RIVAL_WORK // self.trials.work(frontier.case)
        while rivals.level() <= limit and self.trials.candidates < end and not self.trials.in_overtime:
            found += (repair for repair in self._step(rivals, limit) if repair.fixed == best.fixed)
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
            if outcome == "right" and not only_discards(change):
                right.append((*kept.changes, change))
                frontier.put_back([] if kept.changes else self._screens[case.id].twins_of_right(change))
            elif outcome == "different" and not kept.changes:
                self._survey(frontier.line(change), change, case)
        checks = [*(each for each in self.failing if each.id in kept.fixed), *self.passing]
        # With a slow case, there is no time to follow up each lucky hit.
        if self.trials.work(case) > SLOW_WORK and not cannot_be_guessed(case.expected):
            checks += [each for each in self.failing if each is not case][:1]
        for other in checks:
            right = self.trials.passing(other, right)
        return [
            Repair(candidate, fixed | kept.fixed | {case.id}, kept.cost + self.suspects.doubt(candidate[-1]))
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
        quick = (case for case in self.passing if self.trials.work(case) <= SLOWER * self.trials.work(probe))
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


def _are_common(repair: Repair) -> bool:
    return all(change.edit.cost <= COMMON_SLIP for change in repair.changes)
