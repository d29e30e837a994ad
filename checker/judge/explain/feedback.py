"""Turn a stage's verdicts into case results: one finding for each failure, and each cause said once."""

from typing import Any

from msgspec.structs import replace

from checker.course.fixtures import Fixtures, MistakeFixture, ProgramFixture
from checker.judge.explain import contrast, goals, output
from checker.judge.explain.code import LearnerCode
from checker.judge.explain.failures import Finding, describe_failure, nothing_printed, traceback_lines
from checker.judge.explain.keys import mistakes_by_key
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import unwrapped
from checker.judge.score.diagnose import diagnose
from checker.judge.score.printed import NOT_PRINTED
from checker.judge.score.record import Printout
from checker.judge.score.verdict import CaseVerdict, Verdict
from checker.model.failure import RUNAWAY, Failure, Frame
from checker.model.result import CaseResult
from checker.submission.data import changed_copies
from checker.submission.model import Submission


def explain(verdict: Verdict, submission: Submission) -> list[CaseResult]:
    feedback = _Feedback(verdict, submission)
    fixtures, record = verdict.fixtures, verdict.record
    # Advice on a method that does not work yet would only distract.
    calls = [case for case in verdict.calls if verdict.calls_passed or not case.attempt.case.advice]
    named = feedback.mistakes(verdict.calls, fixtures)
    results = [feedback.result(case, named.get(case.attempt.case.id)) for case in calls]
    if not fixtures.expected.cases and submission.failure:  # a hidden case would not say why it failed
        results.append(
            feedback.placed(CaseResult("your work can be run", "error"), feedback.failure(submission.failure))
        )
    if not fixtures.can_be_checked:
        message = "This copy of the course cannot check them. They are run when your work is graded."
        return [*results, CaseResult("all the cases of this stage are hidden", "skipped", message)]
    if verdict.calls_passed:
        results += _advice(verdict)
    if verdict.program:
        results += feedback.program(verdict.program)
    if verdict.hidden and fixtures.hidden_part:
        named = feedback.mistakes(verdict.hidden, fixtures.hidden_part)
        results += [_hidden(case, named.get(case.attempt.case.id)) for case in verdict.hidden]
    if verdict.final and (changed := changed_copies(submission, fixtures.stage.course.data)):
        message = (
            f"Your copy of {' and '.join(changed[:3])} differs from the course's, so the course's was used. "
            "To get it back, move yours away and run: check start"
        )
        results.append(CaseResult("the course's data is unchanged", "advice", message))
    # After a stop, a cell may have failed only because the training before it was left out.
    # Or because the script was loaded without the input that the stage's programs are given.
    partial = record.loaded.stop or any(case.run for case in fixtures.calls)
    cells = record.printout or (None if partial or not verdict.passed else record.loaded)
    if (
        cells
        and cells.failed_cells
        and verdict.final
        and not (verdict.program and verdict.program.status == "error")
    ):
        finding = feedback.failure(cells.failed_cells[0])
        results.append(feedback.placed(CaseResult("every cell runs", "advice"), finding))
    return results


def _advice(verdict: Verdict) -> list[CaseResult]:
    forms, attempts = verdict.record.forms, [case.attempt for case in verdict.calls]
    advice = [CaseResult(f"how {name} is used", "advice", form.advice) for name, form in forms.items()]
    changing = {name[:80] for each in attempts for name in each.answer.changed if name in each.touched}
    for name in sorted(changing)[:3]:
        message = (
            f"{name} changes the data that it is given, which its caller may still need. Work on a copy."
        )
        advice.append(CaseResult(f"{name} leaves its arguments alone", "advice", message))
    return advice


def _hidden(verdict: CaseVerdict, mistake: MistakeFixture | None) -> CaseResult:
    """Nothing that the hidden worker said is passed on: even a line number could carry an input out."""
    case = verdict.attempt.case
    result = CaseResult(case.name, verdict.status, hidden=True)
    if verdict.status != "passed":
        result.message = case.advice or "This case is hidden, so its inputs and answers are not shown."
    if verdict.redrawn:
        result.message = (
            "It passes on the tables that you can see, and fails on a second draw of them, which is hidden. "
            "Your code must work for any input that the task allows."
        )
    if mistake:
        result.mistake = mistake.slug
        result.message += f"\n\nLikely cause: {mistake.says}"
    return result


class _Feedback:
    def __init__(self, verdict: Verdict, submission: Submission) -> None:
        self.verdict = verdict
        self.submission = submission
        self.loaded = verdict.record.loaded
        self.code = LearnerCode(submission, self.loaded)
        self.said: dict[object, str] = {}  # for each cause, the first case that failed for it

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

    def result(self, verdict: CaseVerdict, mistake: MistakeFixture | None) -> CaseResult:
        case = verdict.attempt.case
        if verdict.status == "passed":
            return CaseResult(case.name, "passed", goals.achievement(case, verdict.attempt.answer.value))
        if verdict.redrawn:
            return self._wrong_again(verdict)
        if case.advice:
            return CaseResult(case.name, "advice", case.advice)
        return self._failed(verdict, self._finding(verdict, mistake))

    def program(self, whole: CaseVerdict) -> list[CaseResult]:
        """One result, or one for each key. With no dict to judge, the keys all end in the same way."""
        case = whole.attempt.case
        if not case.by_key:
            return [self._whole_program(whole)]
        if self.verdict.keys:
            results = self._keys(whole)
        else:
            result, (first, *others) = self._whole_program(whole), case.as_shown
            alike = (
                replace(result, same_as=result.same_as or first.name)
                if result.failed
                else replace(result, message="")
            )
            results = [replace(result, name=first.name), *(replace(alike, name=each.name) for each in others)]
        return [replace(result, part_of=case.name) for result in results]

    def _keys(self, whole: CaseVerdict) -> list[CaseResult]:
        fixtures, case = self.verdict.fixtures, whole.attempt.case
        named = mistakes_by_key(whole, lambda rest: self.mistakes([rest], fixtures).get(case.id))
        missing = [key for key, value in whole.attempt.answer.value.items() if value == NOT_PRINTED]
        lacks = Finding(
            "keys missing", [f"The dict that your program printed lacks {', '.join(map(repr, missing))}."]
        )
        results, note = [], self._earlier_work()
        for key, verdict in self.verdict.keys.items():
            if verdict.redrawn:
                result = self._wrong_again(whole) if whole.redrawn else _hidden(verdict, None)
                result.name = verdict.attempt.case.name
            elif key in missing:
                result = self._failed(verdict, lacks)
            else:
                result = self.result(verdict, named.get(key))
                if result.failed and key not in named:
                    result.message, note = result.message + note, ""
            results.append(result)
        return results

    def _whole_program(self, verdict: CaseVerdict) -> CaseResult:
        fixtures, printout, attempt = self.verdict.fixtures, self.verdict.record.printout, verdict.attempt
        assert printout
        if verdict.status == "skipped":
            message = "Your program has moved on to a later stage, so the other cases decide this one."
            if printout.stuck_in:
                message = f"Not waited for, because {printout.stuck_in} ran out of time."
            return CaseResult(attempt.case.name, "skipped", message)
        if not printout.result and not printout.failure:
            return self._failed(verdict, self._no_result(printout, attempt.case.expected))
        mistake = self.mistakes([verdict], fixtures).get(attempt.case.id)
        result = self.result(verdict, mistake)
        if result.failed and not (attempt.failure or mistake or verdict.redrawn):
            result.message += self._earlier_work()
        return result

    def _earlier_work(self) -> str:
        """What to add to a wrong result that no mistake explains."""
        fixtures = self.verdict.fixtures
        if not self.verdict.calls_passed:
            return "\n\nThe program relies on the methods above, so fix those first."
        if not fixtures.calls and fixtures.stage.number > 1:
            earlier = f"check all --stages 1-{fixtures.stage.number - 1}"
            return f"\n\nTo rule out a mistake in an earlier stage, run: {earlier}"
        return ""

    def failure(self, failure: Failure) -> Finding:
        return describe_failure(
            failure, self.submission, self.verdict.fixtures.stage.course, self.loaded.abandoned
        )

    def placed(self, result: CaseResult, finding: Finding) -> CaseResult:
        result.message, result.mistake = "\n".join(finding.lines).strip("\n"), finding.mistake
        result.unwritten = finding.unwritten
        if frame := finding.frame:
            result.basis = finding.basis
            place = self.submission.place(frame.file, frame.line)
            result.file, result.line, result.cell = place.file, place.line, place.cell
        return result

    def _failed(self, verdict: CaseVerdict, finding: Finding) -> CaseResult:
        name = verdict.attempt.case.name
        result = CaseResult(name, verdict.status, same_as=self.said.get(finding.cause))
        self.said.setdefault(finding.cause, name)
        return self.placed(result, finding)

    def _wrong_again(self, verdict: CaseVerdict) -> CaseResult:
        fixtures, case = self.verdict.fixtures, verdict.attempt.case
        assert fixtures.hidden_draw
        attempts = [each.redrawn for each in self.verdict.cases if each.redrawn]
        mistake = diagnose(attempts, fixtures.hidden_draw, verdict.variant).get(case.id)
        # A mistake that shows on the visible tables is not one that this code has.
        shown = {each.slug for each in fixtures.mistakes if case.id in each.under(verdict.variant)}
        return _hidden(verdict, None if mistake and mistake.slug in shown else mistake)

    def _no_result(self, printout: Printout, like: Any) -> Finding:
        """Any of a notebook's failed cells may be the cause, so the first few are shown."""
        cells = list(map(self.failure, printout.failed_cells[:3]))
        lines = [line for cell in cells for line in (*cell.lines, "")] + nothing_printed(
            printout.ending, like
        )
        return (
            Finding(cells[0].cause, lines, cells[0].frame) if len(cells) == 1 else Finding("no result", lines)
        )

    def _finding(self, verdict: CaseVerdict, mistake: MistakeFixture | None) -> Finding:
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
