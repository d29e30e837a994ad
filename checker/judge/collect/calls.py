"""Ask the cases that call the learner's code, and find for each method the calling form that suits it best."""

from msgspec.structs import replace

from checker.course.fixtures import CaseFixture, Fixtures
from checker.judge.collect.forms import Candidates, Choice, Form
from checker.judge.score.attempt import Attempt
from checker.judge.score.choice import merit, worth_another_form
from checker.judge.score.record import Forms
from checker.model.failure import OUT_OF_TIME, RUNAWAY
from checker.run.session import Session

# Once one case has run out of time the stage is failed, and the others' limits are divided by this.
TIME_DIVISOR = 4

# A form for one method can take a case on to the next method, which the next round looks at.
MOST_ROUNDS = 12

# The failures that are raised at a line of the learner's, and that cost nothing to repeat.
TRACED = ("exception", "exit", "prompt")

# How far a case got before its error: in calls, then in lines run, and then within the last line.
Distance = tuple[int, ...]


def ask_all(session: Session, fixtures: Fixtures, forms: Forms) -> list[Attempt]:
    attempts: list[Attempt] = []
    for case in fixtures.calls:
        slow = any(attempt.stopped_by(*OUT_OF_TIME) and not attempt.case.advice for attempt in attempts)
        answer = session.ask(fixtures, case, forms, TIME_DIVISOR if slow else 1)
        if slow and answer.failure and answer.failure.pace == "slow":
            answer.failure.pace = None  # it might have finished in its full time
        attempts.append(Attempt(case, answer))
    return attempts


def ask_in_best_forms(session: Session, fixtures: Fixtures) -> tuple[list[Attempt], Forms]:
    """One form serves all of a method's cases, so that a wrong method cannot pass by mixing them."""
    attempts = ask_all(session, fixtures, {})
    if not worth_another_form(attempts, None, fixtures):
        return attempts, {}
    search = _Search(session, fixtures, attempts)
    for _ in range(MOST_ROUNDS):
        if not (search.past_errors() or search.one_at_a_time() or search.together()):
            break
    search.simplify()
    return [_with_notes(each, search.chosen) for each in search.best], _forms(search.chosen)


def _with_notes(attempt: Attempt, chosen: Choice) -> Attempt:
    """Say beside each call in which form it was made, or the learner could not repeat a failure."""
    steps = []
    for step in attempt.answer.steps:
        form = chosen.get(step.member, Form())
        passed = Form(form.own, tuple(each for each in form.conversions if each[0] in step.arguments))
        steps.append(replace(step, text=f"{step.text}  # form: {passed.title}") if passed else step)
    return Attempt(attempt.case, replace(attempt.answer, steps=steps))


class _Search:
    def __init__(self, session: Session, fixtures: Fixtures, attempts: list[Attempt]) -> None:
        self.session = session
        self.fixtures = fixtures
        self.candidates = Candidates(fixtures)
        self.best = list(map(self.candidates.note, attempts))
        self.chosen: Choice = {}
        self.forms_matter = False  # until one does, their many combinations are not tried

    def past_errors(self) -> bool:
        """The simple forms that turn an error into a value. Most code needs no other, and no error is traced."""
        before = self.chosen
        # Those that raised come first. A form for them often leaves nothing to try for the others.
        raised = {step.member for each in self.best if each.failure for step in each.answer.steps[-1:]}
        for method in sorted(self.candidates.seen, key=lambda method: method not in raised):
            probe = self._probe(method)
            for form in self.candidates.for_one(method, self.chosen, probe) if probe else []:
                if not (probe and probe.failure) or form.is_combined:
                    continue
                gives_value = not self._ask(probe.case, self.chosen | {method: form}).failure
                if gives_value and self._try({method: form}, probe):
                    probe = self._probe(method)
        return self.chosen is not before

    def one_at_a_time(self) -> bool:
        before = self.chosen
        for method in list(self.candidates.seen):
            probe = self._probe(method)
            forms = self.candidates.for_one(method, self.chosen, probe) if probe else []
            # No change comes first, in case all that is needed is an array for a table that was returned.
            for change in [{}, *({method: form} for form in forms)]:
                combined = any(form.is_combined for form in change.values())
                if probe and (self.forms_matter or not combined) and self._try(change, probe):
                    probe = self._probe(method)
        return self.chosen is not before

    def together(self) -> bool:
        probe = self._probe(None)
        if not probe:
            return False
        changes = self.candidates.for_several(self.chosen, probe, pairs=self.forms_matter)
        return any(self._try(change, probe) for change in changes)

    def _probe(self, method: str | None) -> Attempt | None:
        return worth_another_form(self.best, method, self.fixtures)

    def _try(self, change: Choice, probe: Attempt) -> bool:
        trying = self.chosen | change
        again = probe if trying == self.chosen else self._ask(probe.case, trying)
        self.forms_matter = self.forms_matter or self._changes_anything(again, trying, probe)
        if self._gets_further(again, trying, probe) and self._adopt(trying):
            return True
        as_arrays = self.candidates.with_tables_as_arrays(trying, again)
        if as_arrays == trying:
            return False
        again = self._ask(probe.case, as_arrays)
        return self._gets_further(again, as_arrays, probe) and self._adopt(as_arrays)

    def simplify(self) -> None:
        """Drop each conversion that is not needed, since the advice says that it is."""
        for method in list(self.chosen):
            for conversion in self.chosen[method].conversions:
                self._adopt(self.chosen | {method: self.chosen[method].without(conversion)}, or_equal=True)

    def _adopt(self, trying: Choice, or_equal: bool = False) -> bool:
        """Ask again the cases that a change reaches. A form that breaks a right answer is given up at once."""
        changed = {method for method, form in trying.items() if form != self.chosen.get(method)}
        trial = []
        for attempt in self.best:
            if changed & attempt.touched:
                was_right = not attempt.case.advice and any(
                    map(attempt.right, self.fixtures.expected.variants)
                )
                attempt = self._ask(attempt.case, trying)
                if attempt.stopped_by(*RUNAWAY) or (attempt.failure and was_right):
                    return False
            trial.append(attempt)
        if not self.candidates.still_allow(trying):
            return False
        new, old = merit(trial, self.fixtures), merit(self.best, self.fixtures)
        if new == old:
            new, old = self._distance(trial, trying), self._distance(self.best, self.chosen)
        if new < old or (new == old and not or_equal):
            return False
        self.best, self.chosen = trial, trying
        return True

    def _gets_further(self, again: Attempt, trying: Choice, probe: Attempt) -> bool:
        """Most forms make no difference, or make things worse, and one question shows it."""
        if again.failure:
            comparable = bool(probe.failure) and not again.stopped_by(*RUNAWAY)
            return comparable and self._distance([again], trying) > self._distance([probe], self.chosen)
        value, before = again.answer.value, probe.answer.value
        if isinstance(value, dict) != isinstance(probe.case.expected, dict):
            return False  # a table where an array is wanted tells the learner less than their error does
        if probe.failure or _leaves(value) != _leaves(before):
            return True
        # The same wrong numbers in other brackets are no better.
        return value != before and any(map(again.right, self.fixtures.expected.variants))

    def _changes_anything(self, again: Attempt, trying: Choice, probe: Attempt) -> bool:
        """An error that every form either repeats or does not reach, such as a misspelt name, is not owed to the form.

        A check that the learner wrote is another matter: it may test two things, and say the same of both.
        """
        new, old = again.failure, probe.failure
        if not (new and old and old.frames):
            return True
        if old.error == "AssertionError" or old.frames[-1].expression.startswith("raise"):
            return True
        same = (new.error, new.text, new.frames) == (old.error, old.text, old.frames)
        return not same and self._distance([again], trying) >= self._distance([probe], self.chosen)

    def _distance(self, attempts: list[Attempt], choice: Choice) -> Distance:
        """Of these attempts together, which were made in the forms of `choice`."""
        calls = lines = instructions = 0
        for attempt in (each for each in attempts if not each.case.advice):
            calls += len(attempt.answer.steps)
            error = attempt.failure if attempt.stopped_by(*TRACED) and not attempt.case.run else None
            if error and (trace := self.session.trace(self.fixtures, attempt.case, _forms(choice), error)):
                lines += trace.lines_run
                instructions += trace.last_instruction
        return calls, lines, instructions

    def _ask(self, case: CaseFixture, choice: Choice) -> Attempt:
        return self.candidates.note(Attempt(case, self.session.ask(self.fixtures, case, _forms(choice))))


def _forms(choice: Choice) -> Forms:
    return {method: form.fixture for method, form in choice.items() if form}


def _leaves(value: object) -> list[object]:
    leaves, waiting = [], [value]
    while waiting:
        if isinstance(item := waiting.pop(), list):
            waiting += item
        else:
            leaves.append(item)
    return leaves
