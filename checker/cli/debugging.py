"""Carry out `check debug`: find the case and its calling forms as a check does, and then run it in the foreground."""

from dataclasses import dataclass

import click
from msgspec.structs import replace

from checker.cli.console import console_text
from checker.course.fixtures import CaseFixture, Fixtures, fixtures_of
from checker.course.layout import Stage
from checker.judge.check import Report, check
from checker.judge.explain.contrast import steps_shown
from checker.judge.score.verdict import CaseVerdict
from checker.model.errors import UsageError
from checker.render.text import harmless
from checker.run.foreground import run_in_foreground
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.mentions import is_code
from checker.submission.model import Submission
from checker.worker.messages import Answer, Ask, Debug

INTERRUPTED = 130


@dataclass
class Debugging:
    launcher: Launcher
    submission: Submission
    stage: Stage

    def run(self, wanted: str | None, pdb: bool) -> int:
        """Returns the exit code: 1 if the case fails."""
        fixtures, text = _visible(fixtures_of(self.stage)), console_text()
        cases = self._matching(fixtures, wanted)
        report = self._check(fixtures, cases)
        if self.submission.failure:
            click.echo("\n".join(text.wrapped(self.submission.failure.text)))
            return 1
        verdict = self._chosen(fixtures, report, cases) or (_of(report, cases)[0] if wanted else None)
        if not verdict:
            click.echo(f"No case fails that you can see.{self._hidden()} To run one, name it with --case:")
            click.echo(_listed(cases))
            return 0
        case = verdict.attempt.case
        names = [each.name for each in case.as_shown]
        results = [each for each in report.result.cases if each.name in names]
        last = self.stage.course.stages[-1].number
        click.echo(text.heading(self.stage.number, self.stage.title, last, self.submission.title) + "\n")
        # Where the cause was told for a case that is not shown, it is told here.
        results = [each if each.same_as in names else replace(each, same_as=None) for each in results]
        if lines := text.cases(results):
            click.echo("\n".join(lines).rstrip() + "\n")
        if any(each.unwritten for each in results):
            return 1
        order = self._order(fixtures, report, verdict, pdb)
        click.echo(text.style("Running it now:", bold=True) + "\n")
        code = run_in_foreground(self.launcher, self.submission, order)
        if code == INTERRUPTED:
            return code
        if code:
            click.echo(
                f"The Python process ended with {f'signal {-code}' if code < 0 else f'exit code {code}'}."
            )
        return 0 if verdict.earned and not code else 1

    def _matching(self, fixtures: Fixtures, wanted: str | None) -> list[CaseFixture]:
        """A case's whole name counts before a part of another's."""
        cases = fixtures.expected.cases
        if not cases:
            raise UsageError(
                f"All the cases of stage {self.stage.number} are hidden, so none can be debugged."
            )
        if wanted is None:
            return [case for case in cases if not case.advice]
        names = {case.id: [each.name.casefold() for each in (case, *case.as_shown)] for case in cases}
        exact = [case for case in cases if wanted.casefold() in names[case.id]]
        partly = [case for case in cases if any(wanted.casefold() in name for name in names[case.id])]
        if not partly:
            raise UsageError(
                f"Stage {self.stage.number} has no visible case with '{wanted}' in its name.{self._hidden()} "
                f"It has:\n{_listed(cases)}"
            )
        return exact or partly

    def _hidden(self) -> str:
        return " Hidden cases cannot be debugged." if len(fixtures_of(self.stage).parts) > 1 else ""

    def _session(self, fixtures: Fixtures) -> Session:
        """A breakpoint must not change which case fails first, nor its calling forms."""
        session = Session(self.launcher, self.submission, [fixtures])
        session.skips_breakpoints = True
        return session

    def _check(self, fixtures: Fixtures, cases: list[CaseFixture]) -> Report:
        """The program is slow, so it is waited for only if it may be the case to debug."""
        with self._session(fixtures) as session:
            for report in check(session):
                if fixtures.program not in cases or not all(each.earned for each in _of(report, cases)):
                    break
        return report

    def _chosen(self, fixtures: Fixtures, report: Report, cases: list[CaseFixture]) -> CaseVerdict | None:
        """The first case that fails. If none does, the first that a check fails for reaching a breakpoint."""
        if failed := [each for each in _of(report, cases) if not each.earned]:
            return failed[0]
        code = b"".join(content for name, content in self.submission.files.items() if is_code(name))
        if b"breakpoint" not in code and b"set_trace" not in code:
            return None
        with Session(self.launcher, self.submission, [fixtures]) as session:
            *_, strict = check(session)
        stopped = [each.attempt.case for each in _of(strict, cases) if each.attempt.stopped_by("prompt")]
        return next(iter(_of(report, stopped)), None)

    def _order(self, fixtures: Fixtures, report: Report, verdict: CaseVerdict, pdb: bool) -> Debug:
        """Also shows the case's inputs."""
        case, steps = verdict.attempt.case, verdict.attempt.answer.steps
        forms = {name: form.names for name, form in report.verdict.record.forms.items()}
        seconds = case.seconds or self.stage.course.settings.limits.case_seconds
        ask = Ask(self.stage.name, case.id, forms, seconds)
        shown = steps_shown(verdict.attempt, verdict.variant)
        places = [at for at, step in enumerate(steps) if any(step is each for each in shown)]
        whole: list[str] = []
        with self._session(fixtures) as session:
            if case.program or case.run:
                job = session.job(fixtures, case, seconds)
                _show_block("Its input:", (job.stdin or "").rstrip("\n"))
            else:
                session.load(
                    fixtures if fixtures.program else None
                )  # which finds the statements to leave out
                job = session.job(fixtures, fixtures.program)
            if places:
                answer = session.request(replace(ask, transcript=True), Answer, seconds)
                whole = (
                    [step.text for step in answer.steps[: places[-1] + 1]]
                    if isinstance(answer, Answer)
                    else []
                )
        _show_block("To repeat it, paste this below your code:", "\n".join(whole))
        # Of the calls behind the failure, the last is the one that gave the answer or the error.
        stops = [at for at in places if steps[at].called] or places[:1]
        calls = [text.rpartition("\n")[2] for text in whole]
        return Debug(str(self.stage.course.root), job, ask, pdb, max(stops, default=None), calls)


def _visible(fixtures: Fixtures) -> Fixtures:
    visible = fixtures.on_disk()
    visible.hidden_part = visible.hidden_draw = None
    return visible


def _of(report: Report, cases: list[CaseFixture]) -> list[CaseVerdict]:
    ids = {case.id for case in cases}
    return [each for each in report.verdict.cases if each.attempt.case.id in ids]


def _listed(cases: list[CaseFixture]) -> str:
    return "\n".join(f"    {case.name}" for case in cases)


def _show_block(title: str, block: str) -> None:
    """With no margin, so that it can be copied from the screen."""
    if block:
        click.echo(f"{console_text().style(title, bold=True)}\n\n{harmless(block)}\n")
