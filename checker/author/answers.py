"""Fill a stage's fixtures by running the reference, its variants and its mistakes."""

import ast
import itertools
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from checker.author.bans import require_known_bans
from checker.author.changes import Alteration, altered, read_changes
from checker.author.guards import emptied, may_test_a_setting
from checker.author.memo import original_frame
from checker.author.outdated import outdated
from checker.author.questions import draft, draft_again
from checker.author.rounding import unstable_cases
from checker.author.runner import AuthorRunner
from checker.author.seeds import secret_of
from checker.author.solutions import as_submission, reference_sources
from checker.course.fixtures import PLAIN, CaseFixture, Fixtures, MistakeFixture, WrongAnswer
from checker.course.layout import DATA, Stage
from checker.judge.collect.program import broken_ban
from checker.judge.explain.failures import describe_failure
from checker.judge.explain.goals import shortfall
from checker.judge.score import printed
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import difference
from checker.judge.score.lines import lines_of
from checker.model.errors import Fault
from checker.model.failure import Failure
from checker.run.session import Session
from checker.submission.model import Submission
from checker.submission.syntax import tree_of
from checker.worker.messages import Answer


class StageAnswers:
    """What a stage's fixtures should be today, in memory. The mistakes are run only on request."""

    def __init__(
        self, runner: AuthorRunner, stage: Stage, seed: int, program: bool = True, secret: int = 0
    ) -> None:
        self.runner = runner
        self.course = course = runner.course
        self.stage = stage
        self.seed = seed
        require_known_bans(stage)
        self.secret = secret or secret_of(stage)
        self.mistakes, variants = read_changes(course, stage)
        self.ways = combinations(variants)
        # The visible cases, then any hidden ones and the hidden draw. Here the answers are not yet rounded.
        self.exact = [visible := draft(course, stage, False, seed)]
        if visible.hidden_part:
            self.exact.append(draft(course, stage, True, seed))
        if course.settings.hidden_draw and visible.tables:
            self.exact.append(draft_again(visible, seed, self.secret))
        self.sources = reference_sources(course, _script_of(self.exact))
        self.outdated = outdated(self.sources, [*variants, *self.mistakes])
        if any(variant.declared in self.outdated for variant in variants):
            raise Fault("\n".join(self.outdated.values()))
        if not program:
            self.exact = [each.only_calls for each in self.exact]
        for fixtures in self.exact:
            self._record_reference(fixtures)
        if program:
            self._mark_guards()
        self.fixtures = [
            each.with_cases(list(map(_rounded_case, each.expected.cases))) for each in self.exact
        ]
        visible, *others = self.fixtures
        visible.hidden_part = next((each for each in others if not each.redrawn), None)
        visible.hidden_draw = next((each for each in others if each.redrawn), None)

    def submission(self, mistake: Alteration | None = None, variant: str = PLAIN) -> Submission:
        if mistake and mistake.declared in self.outdated:
            raise Fault(self.outdated[mistake.declared])
        sources = altered(self.sources, mistake, self.ways[variant])
        try:
            return as_submission(self.course, sources)
        except Fault as fault:
            raise (
                Fault(f"{mistake.where}: {mistake.slug} is not Python. {fault}") if mistake else fault
            ) from None

    def record_mistakes(self) -> None:
        for fixtures in self.fixtures:
            jobs = [self.runner.threads.submit(self._record, fixtures, each) for each in self.mistakes]
            fixtures.mistakes = [job.result() for job in jobs]

    def blank_record(self, mistake: Alteration) -> MistakeFixture:
        # Learners have only the functions that a task asks for, and none of the reference's own.
        inside = mistake.inside if str(mistake.inside).rpartition(".")[2] in self.course.interface() else None
        return MistakeFixture(
            mistake.slug, mistake.says, {}, inside, mistake.look_for, mistake.shown_by, mistake.lacks
        )

    def _record(self, fixtures: Fixtures, mistake: Alteration) -> MistakeFixture:
        cases, record = cases_for(mistake, fixtures), self.blank_record(mistake)
        for variant in self.ways if any(case.variants for case in cases) else [PLAIN]:
            attempts = self._ask(self.submission(mistake, variant), fixtures, cases)
            if variant == PLAIN:  # which is the first
                unstable = self.unstable(mistake, fixtures, attempts)
            record.answers[variant] = wrong_answers(attempts, variant, unstable)
        return record

    def unstable(self, mistake: Alteration | None, fixtures: Fixtures, attempts: list[Attempt]) -> list[str]:
        """The cases to which rounding can change these answers."""
        return unstable_cases(
            altered(self.sources, mistake, []),
            [attempt for attempt in attempts if not attempt.stopped_by("forbidden")],
            # The code that disturbs the numbers is not held to the bans.
            lambda sources, cases: self._ask(as_submission(self.course, sources), fixtures, cases, False),
        )

    def require_stable_reference(self) -> None:
        faults = []
        for fixtures in self.exact:
            attempts = [Attempt(case, Answer(case.expected)) for case in fixtures.expected.cases]
            faults += [
                f"{fixtures.source}: rounding can change the reference's answer to {case}{_on_draw(fixtures)}, "
                "so right code would fail on another machine. Keep the inputs clear of ties and of unstable "
                "fits, or loosen `within`."
                for case in self.unstable(None, fixtures, attempts)
            ]
        if faults:
            raise Fault("\n".join(faults))

    def _mark_guards(self) -> None:
        """Mark the cases that empty code passes, unless no visible case would be left to earn points."""
        runs = [case for fixtures in self.exact for case in fixtures.calls if case.weight and case.run]
        idle = [case for case in runs if any(map(Attempt(case, Answer("")).right, self.ways))]
        sources = emptied(self.sources, self.stage)
        for fixtures in self.exact if sources else []:
            cases = [case for case in fixtures.calls if case.weight and not case.guard and not case.run]
            attempts = self._ask(as_submission(self.course, sources or {}), fixtures, cases)
            passed = [each for each in attempts if any(map(each.right, self.ways))]
            idle += [each.case for each in passed if not may_test_a_setting(self.course, self.stage, each)]
        first = self.exact[0].expected.cases or self.exact[1].expected.cases
        if any(case.weight and not case.guard and case not in idle for case in first):
            for case in idle:
                case.guard = True

    def _ask(
        self, submission: Submission, fixtures: Fixtures, cases: list[CaseFixture], with_bans: bool = True
    ) -> list[Attempt]:
        with self.runner.session(submission, fixtures) as session:
            session.with_bans = with_bans
            attempts = [ask(session, fixtures, case) for case in cases]
        for attempt in attempts:
            if failure := attempt.failure:
                frames = [original_frame(frame, session.submission) for frame in failure.frames]
                attempt.failure = replace(failure, frames=frames)
        return attempts

    def _record_reference(self, fixtures: Fixtures) -> None:
        fixtures.expected.variants = list(self.ways)
        submissions = {variant: self.submission(None, variant) for variant in self.ways}
        jobs = {
            variant: self.runner.threads.submit(self._ask, each, fixtures, fixtures.expected.cases)
            for variant, each in submissions.items()
        }
        for variant, attempts in [(variant, job.result()) for variant, job in jobs.items()]:
            for attempt in attempts:
                case, value = attempt.case, attempt.answer.value
                if attempt.failure:
                    raise self._failure(fixtures, variant, case, attempt.failure)
                if variant == PLAIN:
                    case.expected = value
                if case.goal and not attempt.right(variant):
                    missing = Failure("wrong", "\n".join(shortfall(case, value)))
                    raise self._failure(fixtures, variant, case, missing)
                if (
                    variant != PLAIN
                    and not case.goal
                    and difference(case, rounded(case.expected, case.digits), value)
                ):
                    case.variants[variant] = value

    def _failure(self, fixtures: Fixtures, variant: str, case: CaseFixture, failure: Failure) -> Fault:
        where = failure.in_course or fixtures.source
        tip = []
        if failure.error == "KeyError" and any(
            each.goal and each.goal.measure for each in fixtures.expected.cases
        ):
            tip = ["A column that `accuracy` or `rmse` names is kept from every case of the file."]
        if self.runner.sandbox and failure.error == "PermissionError":
            tip = [f"As in `grade`, it ran in the sandbox. A file that is read in a run belongs in {DATA}/."]
        if failure.kind == "exception" and not failure.frames:
            return Fault("\n".join([f"{where}: {failure.error}: {failure.text}{_on_draw(fixtures)}", *tip]))
        why = describe_failure(failure, self.submission(None, variant), self.course).lines
        who = "the reference" if variant == PLAIN else f"the variant {variant}"
        place = self.course.solution / (_script_of(self.exact) or "")
        heading = f"{where}: {who} in {place} fails '{case.name}'{_on_draw(fixtures)}."
        return Fault("\n".join([heading, *(f"    {line}" for line in why), *tip]))


def ask(session: Session, fixtures: Fixtures, case: CaseFixture) -> Attempt:
    """Make the calls just as the task states them."""
    answer = _printout(session, fixtures) if case.program else session.ask(fixtures, case, {})
    if case.run and case.run.compare == "result" and case.expected is None and not answer.failure:
        answer = _last_line("\n".join(lines_of(answer.value)))
    return Attempt(case, answer)


def _script_of(parts: list[Fixtures]) -> str | None:
    programs = (case.program or case.run for part in parts for case in part.expected.cases)
    scripts = sorted({program.script for program in programs if program})
    if len(scripts) > 1:
        raise Fault(
            f"{parts[0].source}: the Programs of this stage name {' and '.join(scripts)}. A learner has one "
            "script, so they must all name the same."
        )
    return next(iter(scripts), None)


def combinations(variants: Sequence[Alteration]) -> dict[str, list[Alteration]]:
    """Every way to be right, by name."""
    picks = (pick for size in range(len(variants) + 1) for pick in itertools.combinations(variants, size))
    return {"+".join(variant.slug for variant in pick) or PLAIN: list(pick) for pick in picks}


def cases_for(mistake: Alteration, fixtures: Fixtures) -> list[CaseFixture]:
    """A mistake in a class is told by the class cases, which are quick; one in the program, by the program."""
    cases = fixtures.expected.cases
    if mistake.shown_by:
        return [case for case in cases if case.id == mistake.shown_by]
    in_program = mistake.in_program or not fixtures.calls
    return [case for case in cases if (case.run or bool(case.program) == in_program) and not case.advice]


def wrong_answers(attempts: list[Attempt], variant: str, unstable: list[str]) -> dict[str, WrongAnswer]:
    """An unstable answer is listed even if it is right on this machine, so that all machines write the same."""
    return {
        each.case.id: WrongAnswer(unstable=True) if each.case.id in unstable else _wrong(each, variant)
        for each in attempts
        if not each.right(variant) or each.case.id in unstable
    }


def rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [rounded(item, digits) for item in value]
    if isinstance(value, dict):
        return {key: rounded(item, digits) for key, item in value.items()}
    return round(float(value), digits) + 0.0 if isinstance(value, float) else value


def _on_draw(fixtures: Fixtures) -> str:
    return " on the hidden draw" if fixtures.redrawn else ""


def _rounded_case(case: CaseFixture) -> CaseFixture:
    return replace(
        case, expected=rounded(case.expected, case.digits), variants=rounded(case.variants, case.digits)
    )


def _wrong(attempt: Attempt, variant: str) -> WrongAnswer:
    if attempt.failure:
        return WrongAnswer(
            error=attempt.failure.error if attempt.stopped_by("exception") else attempt.failure.kind
        )
    return WrongAnswer(rounded(attempt.wrong_parts(variant), attempt.case.digits))


def _printout(session: Session, fixtures: Fixtures) -> Answer:
    run = session.program(fixtures).result()
    assert fixtures.program
    if failure := run.loaded.stop or run.loaded.setup_failure or broken_ban(run.loaded, fixtures):
        return Answer(failure=failure)
    if fixtures.program.expected is not None:
        like = fixtures.program.expected
        value = next((printed.parse(text, like) for text in printed.results(run.output, like)), None)
        return (
            Answer(value) if value is not None else Answer(failure=Failure("wrong", "It prints no result."))
        )
    answer = _last_line(run.output.read_text(encoding="utf-8", errors="replace"))
    by_key = fixtures.program.program and fixtures.program.program.each_key
    if by_key and not answer.failure and not isinstance(answer.value, dict):
        return Answer(failure=Failure("wrong", "each_key=True needs a dict, and it prints none."))
    return answer


def _last_line(output: str) -> Answer:
    try:
        [line] = tree_of(output.strip().rpartition("\n")[2].strip()).body
        return Answer(ast.literal_eval(getattr(line, "value", line)))
    except (ValueError, SyntaxError):
        return Answer(
            failure=Failure("wrong", "Its last line must be a number, a list or a dict of plain numbers.")
        )
