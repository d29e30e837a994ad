"""Turn a stage's verdicts into case results: one finding for each failure, and each cause said once."""

from msgspec.structs import replace

from checker.course.fixtures import MistakeFixture
from checker.judge.explain import goals
from checker.judge.explain.causes import Causes
from checker.judge.explain.failures import Finding
from checker.judge.explain.keys import mistakes_by_key
from checker.judge.score.diagnose import diagnose
from checker.judge.score.printed import NOT_PRINTED
from checker.judge.score.verdict import CaseVerdict, Verdict
from checker.model.result import CaseResult
from checker.submission.data import changed_copies
from checker.submission.model import Submission


def explain(verdict: Verdict, submission: Submission) -> list[CaseResult]:
    feedback = _Feedback(verdict, submission)
    causes, fixtures, record = feedback.causes, verdict.fixtures, verdict.record
    # Advice on a method that does not work yet would only distract.
    calls = [case for case in verdict.calls if verdict.calls_passed or not case.attempt.case.advice]
    named = causes.mistakes(verdict.calls, fixtures)
    results = [feedback.result(case, named.get(case.attempt.case.id)) for case in calls]
    if not fixtures.expected.cases and submission.failure:  # a hidden case would not say why it failed
        results.append(
            feedback.placed(CaseResult("your work can be run", "error"), causes.failure(submission.failure))
        )
    if not fixtures.can_be_checked:
        message = "This copy of the course cannot check them. They are run when your work is graded."
        return [*results, CaseResult("all the cases of this stage are hidden", "skipped", message)]
    if verdict.calls_passed:
        results += _advice(verdict)
    if verdict.program:
        results += feedback.program(verdict.program)
    if verdict.hidden and fixtures.hidden_part:
        named = causes.mistakes(verdict.hidden, fixtures.hidden_part)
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
        finding = causes.failure(cells.failed_cells[0])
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
        self.causes = Causes(verdict, submission)
        self.said: dict[object, str] = {}  # for each cause, the first case that failed for it

    def result(self, verdict: CaseVerdict, mistake: MistakeFixture | None) -> CaseResult:
        case = verdict.attempt.case
        if verdict.status == "passed":
            return CaseResult(case.name, "passed", goals.achievement(case, verdict.attempt.answer.value))
        if verdict.redrawn:
            return self._wrong_again(verdict)
        if case.advice:
            return CaseResult(case.name, "advice", case.advice)
        return self._failed(verdict, self.causes.finding(verdict, mistake))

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
        named = mistakes_by_key(whole, lambda rest: self.causes.mistakes([rest], fixtures).get(case.id))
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
            return self._failed(verdict, self.causes.no_result(printout, attempt.case.expected))
        mistake = self.causes.mistakes([verdict], fixtures).get(attempt.case.id)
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
