"""Find where a failed stage's fault is: search for a repair, confirm it, and else fall back on weaker evidence."""

import contextlib
import copy
import re
import threading
from collections import defaultdict
from itertools import islice

from msgspec.structs import replace

from checker.course.fixtures import CaseFixture, Fixtures, MistakeFixture
from checker.judge.check import check
from checker.judge.explain.code import LearnerCode
from checker.judge.locate import clues
from checker.judge.locate.frontier import Repair
from checker.judge.locate.search import Search
from checker.judge.locate.suspects import Suspects
from checker.judge.locate.trials import Trials, runs_script
from checker.judge.locate.wording import Wording, difference
from checker.judge.score.compare import cannot_be_guessed
from checker.judge.score.record import Forms
from checker.model.errors import Fault
from checker.model.failure import Frame
from checker.model.result import FORBIDDEN, CaseResult, Location, StageResult
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission

MAX_CONFIRMATIONS = 3


def locate(
    launcher: Launcher,
    submission: Submission,
    fixtures: Fixtures,
    result: StageResult,
    forms: Forms,
    cancel: threading.Event | None = None,
) -> list[Location]:
    """Search in a worker of its own. The verdict stands whatever happens, so a fault only ends the search."""
    if not is_worth_a_search(result) or submission.failure or _awaits_functions(result, fixtures):
        return []
    with (
        contextlib.suppress(Fault, RecursionError),
        Session(launcher, submission, [fixtures], cancel) as session,
    ):
        return list(map(result.for_keys, _Locator(session, fixtures, result.joined(), forms).locations()))
    return []


def is_worth_a_search(result: StageResult) -> bool:
    return any(map(_is_searched, result.cases))


def _awaits_functions(result: StageResult, fixtures: Fixtures) -> bool:
    """Whether only the program is left to search, while a function that it needs is not written yet."""
    calls = {case.name for case in fixtures.calls if not case.run}
    cases = [case for case in result.cases if case.name in calls]
    return any(case.unwritten for case in cases) and not any(map(_is_searched, cases))


def _is_searched(case: CaseResult) -> bool:
    return case.failed and not case.hidden and not case.unwritten and case.mistake != FORBIDDEN


class _Locator:
    def __init__(self, session: Session, fixtures: Fixtures, result: StageResult, forms: Forms) -> None:
        self.session = session
        self.submission = session.submission
        self.fixtures = fixtures
        self.results = {case.name: case for case in result.cases if not case.hidden}
        self.wording = Wording(session.submission)
        self.trials = Trials(session, fixtures, forms)
        cases = [case for case in fixtures.expected.cases if case.name in self.results and not case.advice]
        failing = [case for case in cases if _is_searched(self.results[case.name])]
        # A program depends on the functions, so it is searched only if they work.
        self.failing = [case for case in failing if not runs_script(case)] or failing
        self.in_program = runs_script(self.failing[0])
        self.passing = [
            case for case in cases if self.results[case.name].status == "passed" and not case.program
        ]

    def locations(self) -> list[Location]:
        self.session.load(self.fixtures if self.fixtures.program else None)
        self.code = LearnerCode(self.submission, self.session.loaded)
        search = self._search()
        repairs = islice(search.repairs(), MAX_CONFIRMATIONS)
        found = next(filter(None, (self._confirmed(each, search) for each in repairs)), None)
        left = [case for case in self.failing if not found or case.name not in found.cases]
        shown = list(filter(None, [found, *self._mistakes_in_code(left, search.suspects)]))
        return shown or self._narrowed(search)

    def _search(self) -> Search:
        trials = self.trials
        endless = [case for case in self.failing if self.results[case.name].status == "timeout"]
        failing = trials.trace([case for case in self.failing if case not in endless])
        failing += trials.trace(endless, endless=True)
        # Cases of the other kind are asked again only when a repair is confirmed.
        passing = trials.trace(
            [case for case in self.passing if failing and runs_script(case) == self.in_program]
        )
        suspects = Suspects(self.submission, [trials.traces[case.id] for case in failing], self.in_program)
        for case in passing:
            suspects.add_pass(trials.traces[case.id], easy=not cannot_be_guessed(case.expected))
        called = {step.member for case in failing for step in trials.answers[case.id].steps if step.called}
        clues.favour_new_code(suspects, self.fixtures.stage, self.code, called)
        errors = filter(None, (trials.answers[case.id].failure for case in failing))
        clues.favour_lines(suspects, [frame for error in errors for frame in error.frames[-1:]])
        for lines in dict.fromkeys(tuple(self._mistake_lines(case)) for case in failing):
            clues.favour_lines(suspects, lines)
        wrong, right = [case.name for case in failing], [case.name for case in passing]
        for case in failing:
            wrong += (parts := trials.wrong_parts(case))
            right += case.expected.keys() - parts.keys() if parts and isinstance(case.expected, dict) else ()
        clues.favour_wrong_entries(suspects, wrong, right)
        for scope in suspects.scopes:
            scope.wanted = clues.words_in(wrong)
        return Search(trials, suspects, failing, passing)

    def _mistake(self, case: CaseFixture) -> MistakeFixture | None:
        return next(
            (each for each in self.fixtures.mistakes if each.slug == self.results[case.name].mistake), None
        )

    def _mistake_lines(self, case: CaseFixture) -> list[Frame]:
        """The lines that ran, and that look like the mistake that was named for a case."""
        mistake, answer = self._mistake(case), self.trials.answers.get(case.id)
        if not mistake:
            return []
        lines = self.code.lines_like(mistake, [step.name for step in answer.steps] if answer else [])
        # The trace of a program leaves out its training.
        ran = answer.trace.lines if answer and answer.trace and not (answer.failure or case.program) else None
        return [frame for frame in lines if ran is None or frame.line in ran.get(frame.file, ())]

    def _confirmed(self, repairs: list[Repair], search: Search) -> Location | None:
        """Check the edited file as any submission is checked, since a trial may have been spoiled by an earlier one."""
        repair, *others = repairs
        fixed = [case for case in self.failing if case.id in repair.fixed]
        files = {change.file: change.scope.file for change in repair.changes}
        edited = {
            name: file.edited(file.tidied(change.edit) for change in repair.changes if change.file == name)
            for name, file in files.items()
        }
        passed = self._passed_with(edited)
        if not passed >= {case.name for case in (*fixed, *self.passing)}:
            return None
        # A real check may pass more than the trials did: it chooses calling forms again, and waits longer.
        if not passed >= {case.name for case in self.failing} and not search.is_no_accident(repairs):
            return None
        names = [name for name, case in self.results.items() if case.failed and name in passed]
        rivals = [each.changes[0] for each in others if len(each.changes) == 1]
        edit = "\n".join(line for name in edited for line in difference(files[name].text, edited[name]))
        return replace(self.wording.repair(names, repair.changes, self._gain(names), rivals), edit=edit)

    def _passed_with(self, edited: dict[str, str]) -> set[str]:
        files = self.submission.files | {name: _as_utf8(text) for name, text in edited.items()}
        quick = self.in_program or not self.session.loaded.stop
        fixtures = copy.copy(self.fixtures if quick else self.fixtures.only_calls)
        fixtures.hidden_part, fixtures.hidden_draw, fixtures.later = None, None, []
        submission = replace(self.submission, files=files)
        with Session(self.session.launcher, submission, [fixtures], self.session.cancel) as session:
            *_, (_, result) = check(session)
        return {case.name for case in result.joined().cases if case.status == "passed"}

    def _gain(self, names: list[str]) -> str:
        if len(names) == sum(case.failed for case in self.results.values()):
            return "every case passes" if len(self.fixtures.parts) == 1 else "every visible case passes"
        if len(names) > 1 and not self.in_program and all(case.name in names for case in self.failing):
            return f"the {len(names)} failed cases that call your functions pass"
        return f"'{names[0]}' passes" if len(names) == 1 else f"{len(names)} more cases pass"

    def _mistakes_in_code(self, cases: list[CaseFixture], suspects: Suspects) -> list[Location]:
        """With no repair, a named mistake has a line only if just one line looks like it."""
        names: dict[Frame, list[str]] = defaultdict(list)
        for case in filter(self._has_certain_mistake, cases):
            lines = self._mistake_lines(case)
            if len({suspects.statement(frame.file, frame.line) for frame in lines}) == 1:
                names[lines[0]].append(case.name)
        return [self.wording.mistake(group, line) for line, group in names.items()]

    def _has_certain_mistake(self, case: CaseFixture) -> bool:
        """A mistake that is known only by one case's verdict can have many causes."""
        mistake = self._mistake(case)
        return bool(mistake and not mistake.shown_by) and self.results[case.name].basis in (None, "function")

    def _narrowed(self, search: Search) -> list[Location]:
        """Which code ran, for cases that have no line."""
        unplaced = [case for case in self.failing if self.results[case.name].basis in (None, "function")]
        case = next((each for each in unplaced if each.id in search.ran), None)
        if not case:
            return []
        suspects, ran = search.suspects, search.ran[case.id]
        scopes = [] if self.in_program else suspects.scopes_of(ran)
        functions = [scope.function.name for scope in scopes if scope.function]
        all_known = all(each.id in search.ran for each in self.passing) and ran & suspects.passing.keys()
        untested = [Frame(*line) for line in sorted(ran - suspects.passing.keys())] if all_known else []
        return [self.wording.no_line([each.name for each in unplaced], case.name, functions, untested)]


def _as_utf8(text: str) -> bytes:
    """A coding line is put out of use, since it may name another encoding."""
    return re.sub(r"\A((?:.*\n)??[ \t\f]*#.*?coding)[:=]", r"\1 ", text).encode()
