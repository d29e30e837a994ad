"""Fill a stage's fixtures by running the reference, its variants and its mistakes."""

import ast
import itertools
import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from checker.author.changes import Alteration, altered, read_changes
from checker.author.questions import draft
from checker.author.solutions import as_submission, reference_sources
from checker.course.fixtures import PLAIN, CaseFixture, Fixtures, MistakeFixture, WrongAnswer, has_hidden
from checker.course.layout import Course, Stage
from checker.errors import Fault
from checker.judge import printed
from checker.judge.attempt import Attempt
from checker.judge.compare import difference
from checker.judge.explain import Explainer
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission
from checker.worker.messages import Answer, Trouble


class Workshop:
    """Warm workers, threads to drive them, and the memo of the reference's training, for one command."""

    def __init__(self, course: Course) -> None:
        self.course = course

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.memo = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="stagecheck-")))
            self.threads = ThreadPoolExecutor(os.cpu_count())
            stack.callback(self.threads.shutdown, cancel_futures=True)
            self.launcher = stack.enter_context(Launcher(self.course, warm=True))
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stack.close()

    def fixtures(self, stage: Stage, seed: int, with_mistakes: bool = True) -> list[Fixtures]:
        """What the fixtures should be today, in memory: the visible ones, then any hidden ones."""
        mistakes, variants = read_changes(self.course, stage)
        ways = combinations(variants)
        built = [draft(self.course, stage, hidden, seed) for hidden in (False, True)[: 1 + has_hidden(stage)]]
        case = built[0].program
        sources = reference_sources(self.course, case.program.script if case and case.program else None)
        for fixtures in built:
            self._record_reference(fixtures, sources, ways)
            if with_mistakes:
                jobs = [
                    self.threads.submit(self._record_mistake, fixtures, sources, each, ways)
                    for each in mistakes
                ]
                fixtures.mistakes = [job.result() for job in jobs]
        return built

    def ask(self, fixtures: Fixtures, submission: Submission, cases: Sequence[CaseFixture]) -> list[Answer]:
        """The submission's answers, each call made as the task states it."""
        with Session(self.launcher, submission, [fixtures], memo=self.memo) as session:
            return [
                _printout(session, fixtures) if case.program else session.ask(fixtures, case, {})
                for case in cases
            ]

    def _record_reference(
        self, fixtures: Fixtures, sources: dict[str, str], ways: dict[str, list[Alteration]]
    ) -> None:
        cases = fixtures.expected.cases
        fixtures.expected.variants = list(ways)
        submissions = {
            name: as_submission(self.course, altered(sources, None, way)) for name, way in ways.items()
        }
        jobs = {
            name: self.threads.submit(self.ask, fixtures, each, cases) for name, each in submissions.items()
        }
        for name, answers in [(name, job.result()) for name, job in jobs.items()]:
            for case, answer in zip(cases, answers, strict=True):
                if answer.trouble:
                    why = Explainer(self.course, submissions[name]).trouble(answer.trouble).lines
                    who = "the reference" if name == PLAIN else f"the variant {name}"
                    heading = f"{fixtures.source}: {who} in {self.course.solution} fails '{case.name}'."
                    raise Fault("\n".join([heading, *(f"    {line}" for line in why)]))
                if name == PLAIN:
                    case.expected = rounded(answer.value, case.digits)
                elif difference(case, case.expected, answer.value):
                    case.variants[name] = rounded(answer.value, case.digits)

    def _record_mistake(
        self,
        fixtures: Fixtures,
        sources: dict[str, str],
        mistake: Alteration,
        ways: dict[str, list[Alteration]],
    ) -> MistakeFixture:
        cases = cases_for(mistake, fixtures)
        # Learners have only the functions that a task asks for, and none of the reference's helpers.
        inside = mistake.inside if str(mistake.inside).rpartition(".")[2] in self.course.interface() else None
        record = MistakeFixture(mistake.slug, mistake.says, {}, inside, mistake.look_for, mistake.shown_by)
        varied = any(case.variants for case in cases)
        for name, way in ways.items() if varied else [(PLAIN, [])]:
            answers = self.ask(fixtures, as_submission(self.course, altered(sources, mistake, way)), cases)
            attempts = [Attempt(case, answer) for case, answer in zip(cases, answers, strict=True)]
            record.answers[name] = {
                each.case.id: _wrong(each, name) for each in attempts if not each.right(name)
            }
        return record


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
    return [case for case in cases if bool(case.program) == in_program and not case.advice]


def rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [rounded(item, digits) for item in value]
    if isinstance(value, dict):
        return {key: rounded(item, digits) for key, item in value.items()}
    return round(float(value), digits) + 0.0 if isinstance(value, float) else value


def _wrong(attempt: Attempt, variant: str) -> WrongAnswer:
    if attempt.trouble:
        return WrongAnswer(
            error=attempt.trouble.error if attempt.stopped_by("exception") else attempt.trouble.kind
        )
    return WrongAnswer(rounded(attempt.wrong_parts(variant), attempt.case.digits))


def _printout(session: Session, fixtures: Fixtures) -> Answer:
    run = session.program(fixtures).result()
    assert fixtures.program
    if run.stop or run.objection:
        return Answer(trouble=run.stop or Trouble("wrong", run.objection or ""))
    if fixtures.program.expected is not None:
        value = printed.last_value(run.output, fixtures.program.expected)
        return (
            Answer(value) if value is not None else Answer(trouble=Trouble("wrong", "It prints no result."))
        )
    try:
        return Answer(ast.literal_eval(run.output.read_text(encoding="utf-8").strip().rpartition("\n")[2]))
    except (ValueError, SyntaxError):
        return Answer(
            trouble=Trouble("wrong", "Its last line must be a number, a list or a dict of plain numbers.")
        )
