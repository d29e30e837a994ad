"""Say why one case failed: what went wrong, and the cause where there is evidence of one."""

from typing import Any

from checker.course.fixtures import Fixtures, MistakeFixture, ProgramFixture
from checker.judge.explain import contrast, goals, output
from checker.judge.explain.code import LearnerCode
from checker.judge.explain.failures import Finding, describe_failure, nothing_printed, traceback_lines
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import unwrapped
from checker.judge.score.diagnose import diagnose
from checker.judge.score.record import Printout
from checker.judge.score.verdict import CaseVerdict, Verdict
from checker.model.failure import RUNAWAY, Failure, Frame
from checker.submission.model import Submission


class Causes:
    def __init__(self, verdict: Verdict, submission: Submission) -> None:
        self.verdict = verdict
        self.submission = submission
        self.loaded = verdict.record.loaded
        self.code = LearnerCode(submission, self.loaded)

    def mistakes(self, cases: list[CaseVerdict], fixtures: Fixtures) -> dict[str, MistakeFixture]:
        wrong = [case for case in cases if case.status == "failed" and not case.attempt.failure]
        # No numbers can show a mistake whose answer is unstable, but what the code lacks can.
        absent = {
            case.attempt.case.id: mistake
            for case in wrong
            for mistake in fixtures.mistakes
            if getattr(mistake.under(case.variant).get(case.attempt.case.id), "unstable", False)
            and mistake.lacks
            and not self.code.lines_of_program(mistake.lacks)
        }
        return (
            absent | diagnose([case.attempt for case in cases], fixtures, cases[0].variant) if cases else {}
        )

    def failure(self, failure: Failure) -> Finding:
        return describe_failure(
            failure, self.submission, self.verdict.fixtures.stage.course, self.loaded.abandoned
        )

    def no_result(self, printout: Printout, like: Any) -> Finding:
        """Any of a notebook's failed cells may be the cause, so the first few are shown."""
        cells = list(map(self.failure, printout.failed_cells[:3]))
        lines = [line for cell in cells for line in (*cell.lines, "")] + nothing_printed(
            printout.ending, like
        )
        return (
            Finding(cells[0].cause, lines, cells[0].frame) if len(cells) == 1 else Finding("no result", lines)
        )

    def finding(self, verdict: CaseVerdict, mistake: MistakeFixture | None) -> Finding:
        attempt = verdict.attempt
        called = [step.name for step in attempt.answer.steps]
        if stub := self.code.unwritten(called):
            says = f"{stub.function} is not written yet ({self._at(stub)})."
            return Finding(("missing", stub.function), [says], stub, basis="mistake", unwritten=True)
        finding = self._symptom(verdict, mistake)
        if not attempt.stopped_by("missing", "signature"):
            steps = contrast.steps_shown(attempt, verdict.variant)
            finding.lines += output.show_printed(
                "".join(step.printed for step in steps) + attempt.answer.printed
            )
        if attempt.stopped_by("missing", "signature", "wrong", "forbidden", *RUNAWAY):
            return finding
        # What can be read in the code is surer than a mistake known only by an error or by one case.
        sure = mistake and not attempt.failure and not mistake.shown_by
        if not sure and (evident := self.code.evident_mistake(called)):
            slug, says, frame = evident
            lines = [*finding.lines, "", f"Likely cause ({self._at(frame)}): {says}"]
            return Finding(slug, lines, frame, slug, "mistake")
        if mistake and attempt.failure:
            return Finding(
                mistake.slug,
                [*finding.lines, "", f"Likely cause: {mistake.says}"],
                finding.frame,
                mistake.slug,
            )
        if mistake:
            function = self.code.function_of(mistake, called)
            frames = self.code.with_helpers(function) if function else []
            lines = [*finding.lines, "", f"Likely cause: {mistake.says}"]
            lines += [f"That is {self._somewhere_in(frames[:1], frames[1:])}."] if frames else []
            return Finding(mistake.slug, lines, next(iter(frames), None), mistake.slug, "function")
        return finding if attempt.failure or attempt.case.run else self._described(finding, verdict)

    def _symptom(self, verdict: CaseVerdict, mistake: MistakeFixture | None) -> Finding:
        attempt, variant = verdict.attempt, verdict.variant
        case, steps = attempt.case, attempt.answer.steps
        if case.run:
            return self._wrong_run(attempt, case.run, variant)
        if attempt.failure:
            finding = self.failure(attempt.failure)
            if steps and not attempt.stopped_by("missing"):
                finding.lines[:0] = [*contrast.show_steps(contrast.steps_shown(attempt, variant)), ""]
            return finding
        expected, got = case.answer(variant), attempt.answer.value
        if case.goal:
            return Finding(case.id, [*contrast.show_steps(steps), *goals.shortfall(case, got)])
        recorded = mistake.under(variant).get(case.id) if mistake else None
        keys = list(attempt.wrong_parts(variant))
        explained = attempt.wrong_parts(variant).keys() & (recorded.parts if recorded else ())
        if explained - {""}:
            # Of a dict with several wrong entries, show one that the named mistake accounts for.
            got = expected | {key: unwrapped(expected, got)[key] for key in explained}
        lines = contrast.contrast(case, expected, got, steps)
        if case.program and case.program.each_key:
            lines = [line for line in lines if line != f"for {keys[0]}:"]  # the case's name says so
        elif case.program:
            lines.insert(0, "Your program printed the wrong result.")
        if len(keys) > 1:
            lines.append(f"The wrong entries are: {', '.join(keys)}.")
        return Finding(case.id, lines)

    def _wrong_run(self, attempt: Attempt, run: ProgramFixture, variant: str) -> Finding:
        expected, got = attempt.case.answer(variant), attempt.answer.value
        if attempt.failure:
            finding = self.failure(attempt.failure)
            if says := output.reads_too_much(attempt.failure, run):
                own = [frame for frame in attempt.failure.frames if frame.file in self.submission.files]
                finding.lines = [*traceback_lines(own[-1:], self.submission), says]
        elif run.compare == "lines":
            finding = Finding("output differs", output.show_difference(attempt, variant))
        elif got is None:
            finding = Finding("no result", nothing_printed(attempt.output or "", expected))
        else:
            finding = Finding("output differs", contrast.contrast(attempt.case, expected, got, []))
        finding.lines[:0] = [*output.show_input(run), ""]
        return finding

    def _described(self, symptom: Finding, verdict: CaseVerdict) -> Finding:
        """With no cause to name, say what is plainly so: how the values relate, what passes, and what was called."""
        attempt = verdict.attempt
        pattern = contrast.pattern(attempt.case, attempt.case.answer(verdict.variant), attempt.answer.value)
        methods = self.code.functions([step.name for step in attempt.answer.steps])[:3]
        reached = list(filter(None, map(self.code.with_helpers, methods)))
        starts = [frames[0] for frames in reached]
        helpers = [frame for frames in reached for frame in frames[1:] if frame not in starts]
        notes = [None if attempt.case.goal else pattern, self._what_passes(attempt)]
        if starts:
            notes.append(f"The cause is {self._somewhere_in(starts, helpers)}.")
        cause = ("differs", methods[0] if methods else attempt.case.id)
        lines = [*symptom.lines, "", *filter(None, notes)]
        return Finding(cause, lines, starts[-1] if starts else None, basis="function")

    def _what_passes(self, attempt: Attempt) -> str | None:
        right = [each.attempt for each in self.verdict.calls if each.status == "passed"]
        names = [
            f"'{each.case.name}'" for each in right if each.called == attempt.called and not each.case.guard
        ]
        if not names or not attempt.called:
            return None
        passes = " and ".join(names[:2]) if len(names) < 3 else f"{names[0]} and {len(names) - 1} other cases"
        return f"The same code passes {passes}, so look at what is different here."

    def _somewhere_in(self, functions: list[Frame], helpers: list[Frame]) -> str:
        text = "somewhere in " + " or ".join(f"{frame.function} ({self._at(frame)})" for frame in functions)
        names = list(dict.fromkeys(frame.function for frame in helpers))[:6]
        return f"{text}, or in what it calls: {', '.join(names)}" if names else text

    def _at(self, frame: Frame) -> str:
        return str(self.submission.place(frame.file, frame.line))
