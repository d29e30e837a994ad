"""Say where a stage's fault is, and only as much as was shown."""

import contextlib
import copy
import difflib
import re
import threading
from itertools import groupby, islice

from msgspec.structs import replace

from checker.course.fixtures import CaseFixture, Fixtures
from checker.judge.check import check
from checker.judge.explain.code import LearnerCode
from checker.judge.locate.frontier import Repair
from checker.judge.locate.search import Search
from checker.judge.locate.suspects import Suspects
from checker.judge.locate.trials import Trials
from checker.judge.score.compare import cannot_be_guessed
from checker.judge.score.record import Forms
from checker.model.errors import Fault
from checker.model.failure import Frame
from checker.model.result import FORBIDDEN, Basis, CaseResult, Location, StageResult
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission

MAX_CONFIRMATIONS = 3

# What is added to the cost of editing a line that an error or a mistake points to, a function of an earlier stage,
# one of its helpers, and a constructor.
HINTED = -0.4
OLDER = 0.6
SHARED = 0.3
CONSTRUCTOR = 0.4


def locate(
    launcher: Launcher,
    submission: Submission,
    fixtures: Fixtures,
    result: StageResult,
    forms: Forms,
    cancel: threading.Event | None = None,
) -> list[Location]:
    """Search in a worker of its own. The verdict stands whatever happens, so a fault only ends the search."""
    if not is_worth_a_search(result) or submission.failure:
        return []
    with contextlib.suppress(Fault), Session(launcher, submission, [fixtures], cancel) as session:
        return _Locator(session, fixtures, result, forms).locations()
    return []


def is_worth_a_search(result: StageResult) -> bool:
    return any(map(_is_searched, result.cases))


def _is_searched(case: CaseResult) -> bool:
    return case.failed and not case.hidden and not case.unwritten and case.mistake != FORBIDDEN


class _Locator:
    def __init__(self, session: Session, fixtures: Fixtures, result: StageResult, forms: Forms) -> None:
        self.session = session
        self.submission = session.submission
        self.fixtures = fixtures
        self.results = {case.name: case for case in result.cases if not case.hidden}
        self.trials = Trials(session, fixtures, forms)
        cases = [case for case in fixtures.expected.cases if case.name in self.results and not case.advice]
        failing = [case for case in cases if _is_searched(self.results[case.name])]
        # The program depends on the methods, so it is searched only if they work.
        self.failing = [case for case in failing if not case.program] or failing
        self.in_program = bool(self.failing[0].program)
        self.passing = [
            case for case in cases if self.results[case.name].status == "passed" and not case.program
        ]

    def locations(self) -> list[Location]:
        self.session.load(self.fixtures if self.fixtures.program else None)
        self.code = LearnerCode(self.submission, self.session.loaded)
        trials = self.trials
        endless = [case for case in self.failing if self.results[case.name].status == "timeout"]
        failing = trials.trace([case for case in self.failing if case not in endless])
        failing += trials.trace(endless, endless=True)
        # After a change to the program, only the confirmation asks the methods again.
        passing = [] if self.in_program or not failing else trials.trace(self.passing)
        # That a case with an easy answer passes says little about the lines that it ran.
        telling = [trials.traces[case.id] for case in passing if cannot_be_guessed(case.expected)]
        suspects = Suspects(
            self.submission, [trials.traces[case.id] for case in failing], telling, self.in_program
        )
        self._add_hints(suspects)
        repairs = Search(trials, suspects, failing, passing).repairs() if failing else iter(())
        found = next(
            filter(None, map(self._confirmed, islice(filter(self._is_evidence, repairs), MAX_CONFIRMATIONS))),
            None,
        )
        left = [case for case in self.failing if not found or case.name not in found.cases]
        shown = list(filter(None, [found, *self._mistakes_in_code(left, suspects)]))
        return shown or self._narrowed(suspects)

    def _add_hints(self, suspects: Suspects) -> None:
        """Edit first where an error was raised, or where a named mistake usually is; and old functions last."""
        hinted = {(frame.file, frame.line) for case in self.failing for frame in self._mistake_lines(case)}
        for case in self.failing:
            answer = self.trials.answers.get(case.id)
            frames = answer.failure.frames if answer and answer.failure else []
            hinted |= {(frame.file, frame.line) for frame in frames[-1:]}
        stage = self.fixtures.stage
        earlier = stage.course.stages[: stage.number - 1]
        older = {each.name for other in earlier for each in other.definitions}
        older -= {each.name for each in stage.definitions}
        named = [name for name in self.session.loaded.functions if name.rpartition(".")[2] in older]
        shared = {frame.function for name in named for frame in self.code.with_helpers(name)}
        for scope in suspects.scopes:
            name = scope.function.name if scope.function else ""
            bias = (
                CONSTRUCTOR
                if name == "__init__"
                else OLDER
                if name in older
                else SHARED
                if name in shared
                else 0
            )
            suspects.bias.update(dict.fromkeys(suspects.lines_in(scope), bias))
        suspects.bias.update(dict.fromkeys((suspects.statement(*line) for line in hinted), HINTED))

    def _mistake_lines(self, case: CaseFixture) -> list[Frame]:
        """The lines that ran, and that look like the mistake that was named for a case."""
        slug, answer = self.results[case.name].mistake, self.trials.answers.get(case.id)
        mistake = next((each for each in self.fixtures.mistakes if each.slug == slug), None)
        if not mistake:
            return []
        lines = self.code.lines_like(mistake, [step.name for step in answer.steps] if answer else [])
        ran = answer.trace.lines if answer and answer.trace and not answer.failure else None
        return [frame for frame in lines if ran is None or frame.line in ran.get(frame.file, ())]

    def _is_evidence(self, repairs: list[Repair]) -> bool:
        """An edit can get a few labels right by chance, but not fractions, nor most of the cases."""
        fixed = [case for case in self.failing if case.id in repairs[0].fixed]
        return 2 * len(fixed) >= len(self.failing) or any(cannot_be_guessed(case.expected) for case in fixed)

    def _confirmed(self, repairs: list[Repair]) -> Location | None:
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
        names = [name for name, case in self.results.items() if case.failed and name in passed]
        lines = list(dict.fromkeys(Frame(change.file, change.edit.line) for change in repair.changes))
        changes = "one change" if len(repair.changes) == 1 else f"{len(repair.changes)} changes"
        places = " and ".join(map(self._place, lines))
        text = [f"With {changes} to {places}, {self._gain(names)}.", *map(self._quoted, lines)]
        rivals = [each.changes[0] for each in others if len(each.changes) == 1]
        if also := [frame for each in rivals if (frame := Frame(each.file, each.edit.line)) not in lines]:
            text.append(f"A change to {self._place(also[0])} gave the right answers too.")
        edit = "\n".join(line for name in edited for line in _difference(files[name].text, edited[name]))
        return replace(self._location(names, text, "repair", lines[0]), edit=edit)

    def _passed_with(self, edited: dict[str, str]) -> set[str]:
        files = self.submission.files | {name: _as_utf8(text) for name, text in edited.items()}
        quick = self.in_program or not self.session.loaded.stop
        fixtures = copy.copy(self.fixtures if quick else self.fixtures.only_calls)
        fixtures.hidden_part, fixtures.hidden_draw, fixtures.later = None, None, []
        submission = replace(self.submission, files=files)
        with Session(self.session.launcher, submission, [fixtures], self.session.cancel) as session:
            *_, (_, result) = check(session)
        return {case.name for case in result.cases if case.status == "passed"}

    def _gain(self, names: list[str]) -> str:
        if len(names) == sum(case.failed for case in self.results.values()):
            return "every case passes" if len(self.fixtures.parts) == 1 else "every visible case passes"
        return f"'{names[0]}' passes" if len(names) == 1 else f"{len(names)} more cases pass"

    def _mistakes_in_code(self, cases: list[CaseFixture], suspects: Suspects) -> list[Location]:
        """With no repair, a named mistake has a line only if there is just one that looks like it."""
        locations = []
        named = [case for case in cases if self.results[case.name].basis in (None, "function")]
        for lines, group in groupby(named, self._mistake_lines):
            if len({suspects.statement(frame.file, frame.line) for frame in lines}) == 1:
                text = [f"Only {self._place(lines[0])} fits the likely cause.", self._quoted(lines[0])]
                locations.append(self._location([case.name for case in group], text, "mistake", lines[0]))
        return locations

    def _narrowed(self, suspects: Suspects) -> list[Location]:
        """Which code ran, for cases that have no line."""
        names = [case.name for case in self.failing if self.results[case.name].basis in (None, "function")]
        ran = [
            scope
            for scope in suspects.scopes
            if scope.function and suspects.lines_in(scope) & suspects.failing.keys()
        ]
        if not names or not ran:
            return []
        functions = ", ".join(scope.function.name for scope in ran[:12] if scope.function)
        text = [
            f"No small change was found that fixes '{names[0]}'. The functions that ran are: {functions}."
        ]
        only = sorted(suspects.failing.keys() - suspects.passing.keys())
        if suspects.passing and 0 < len(only) <= 4:
            text += [
                "These lines ran only in cases that fail:",
                *(self._quoted(Frame(*line)) for line in only),
            ]
        return [Location(names, "\n".join(text))]

    def _location(self, names: list[str], text: list[str], basis: Basis, frame: Frame) -> Location:
        place = self.submission.place(frame.file, frame.line)
        module = None if frame.file == self.submission.script else frame.file
        return Location(names, "\n".join(text), basis, module, place.line, place.cell)

    def _place(self, frame: Frame) -> str:
        place = self.submission.place(frame.file, frame.line)
        line = f"line {place.line} of cell {place.cell}" if place.cell else f"line {place.line}"
        return line if frame.file == self.submission.script else f"{line} of {frame.file}"

    def _quoted(self, frame: Frame) -> str:
        line = self.submission.place(frame.file, frame.line).line
        return f"    {line} | {self.submission.source_line(frame.file, frame.line)[:200]}"


def _as_utf8(text: str) -> bytes:
    """A coding line is put out of use, since it may name another encoding."""
    return re.sub(r"\A((?:.*\n)??[ \t\f]*#.*?coding)[:=]", r"\1 ", text).encode()


def _difference(before: str, after: str) -> list[str]:
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=1))[3:]
    return ["..." if line.startswith("@@") else f"{line[0]} {line[1:200]}".rstrip() for line in lines[:24]]
