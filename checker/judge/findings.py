"""Turn a stage's attempts into case results: one finding for each failure, and each cause said once."""

from collections.abc import Sequence

from checker.course.fixtures import MistakeFixture
from checker.judge import contrast
from checker.judge.attempt import Attempt
from checker.judge.compare import unwrapped
from checker.judge.explain import Explainer, Finding
from checker.judge.source import Source
from checker.result import CaseResult, Status
from checker.worker.messages import RUNAWAY, Frame

STATUS: dict[str, Status] = {
    "timeout": "timeout",
    "waiting": "timeout",
    "missing": "failed",
    "signature": "failed",
    "wrong": "failed",
}


class Findings:
    def __init__(self, explainer: Explainer, source: Source) -> None:
        self.explainer = explainer
        self.source = source
        self.said: dict[object, str] = {}

    def result(
        self, attempt: Attempt, variant: str, mistake: MistakeFixture | None, notes: Sequence[str] = ()
    ) -> CaseResult:
        case = attempt.case
        if attempt.right(variant):
            return CaseResult(case.name, "passed")
        if case.advice:
            return CaseResult(case.name, "advice", case.advice)
        finding = self._finding(attempt, variant, mistake)
        status = STATUS.get(attempt.trouble.kind, "error") if attempt.trouble else "failed"
        result = CaseResult(
            case.name, status, "\n".join([*finding.lines, *notes]).strip("\n"), finding.mistake
        )
        if finding.cause in self.said:
            result.same_as = self.said[finding.cause]
        self.said.setdefault(finding.cause, case.name)
        return self._placed(result, finding.frame)

    def hidden(self, attempt: Attempt, variant: str, mistake: MistakeFixture | None) -> CaseResult:
        """Nothing that the hidden worker said is passed on: even a line number could carry an input out."""
        if attempt.right(variant):
            return CaseResult(attempt.case.name, "passed", hidden=True)
        result = CaseResult(attempt.case.name, "advice" if attempt.case.advice else "failed", hidden=True)
        result.message = (
            attempt.case.advice or "This case is hidden, so its inputs and answers are not shown."
        )
        if mistake:
            result.mistake = mistake.slug
            result.message += f"\n\nLikely cause: {mistake.says}"
        return result

    def _placed(self, result: CaseResult, frame: Frame | None) -> CaseResult:
        if frame:
            place = self.explainer.submission.place(frame.file, frame.line)
            result.file, result.line, result.cell = place.file, place.line, place.cell
        return result

    def _finding(self, attempt: Attempt, variant: str, mistake: MistakeFixture | None) -> Finding:
        called = [step.name for step in attempt.answer.steps]
        if stub := self.source.unwritten(called):
            says = f"{stub.function} is not written yet ({self._at(stub)})."
            return Finding(("missing", stub.function), [says], stub)
        finding = self._symptom(attempt, variant, mistake)
        if attempt.stopped_by("missing", "signature", "wrong", *RUNAWAY):
            return finding
        # What can be read in the code is surer than a mistake known only by an error or by one case.
        sure = mistake and not attempt.trouble and not mistake.shown_by
        if not sure and (slip := self._slip(called)):
            return self._with_cause(finding, *slip)
        if mistake:
            frame = finding.frame if attempt.trouble else self._line_of(mistake, called)
            return self._with_cause(finding, mistake.slug, mistake.says, frame)
        return finding if attempt.trouble else self._described(finding, attempt, variant)

    def _slip(self, called: list[str]) -> tuple[str, str, Frame] | None:
        """A mistake that any course's learners make, and that shows in the code itself."""
        if read := self.source.reads_script_data(called):
            says = (
                f"{read.function} reads {read.expression}, a variable of your script, and so ignores what it "
                "was given in its place. Use only its arguments and self."
            )
            return "reads-script-variable", says, read
        if early := self.source.returns_from_loop(called):
            says = "This return is inside the loop, so the loop ends on its first pass. Indent it less."
            return "returns-inside-loop", says, early
        return None

    def _described(self, finding: Finding, attempt: Attempt, variant: str) -> Finding:
        """With no cause to name, say what is plainly so: how the values relate, and where they came from."""
        pattern = contrast.pattern(attempt.case, attempt.case.answer(variant), attempt.answer.value)
        written = [step.name for step in attempt.answer.steps if step.name in self.source.loaded.functions]
        methods = (
            list(dict.fromkeys(name for name in written if not name.endswith(".__init__"))) or written[:1]
        )
        frames = list(filter(None, map(self.source.line_in, methods[:3])))
        where = " and ".join(f"{frame.function} ({self._at(frame)})" for frame in frames)
        notes = [note for note in (pattern, where and f"The value comes from {where}.") if note]
        cause = ("differs", methods[0] if methods else attempt.case.id)
        return Finding(cause, [*finding.lines, *[""][: len(notes)], *notes], frames[-1] if frames else None)

    def _line_of(self, mistake: MistakeFixture, called: list[str]) -> Frame | None:
        if mistake.inside:
            owners = [name.rpartition(".")[0] for name in called]
            names = [mistake.inside, *(f"{owner}.{mistake.inside}" for owner in owners)]
        else:
            names = [name for name in called if not name.endswith(".__init__")]
        written = [name for name in names if name in self.source.loaded.functions]
        if written:
            return self.source.line_in(written[0], mistake.look_for)
        return None if called else self.source.line_of_program(mistake.look_for)

    def _symptom(self, attempt: Attempt, variant: str, mistake: MistakeFixture | None) -> Finding:
        case, steps = attempt.case, attempt.answer.steps
        if not attempt.trouble:
            expected, got = case.answer(variant), attempt.answer.value
            recorded = mistake.under(variant).get(case.id) if mistake else None
            explained = attempt.wrong_parts(variant).keys() & (recorded.parts if recorded else ())
            if explained - {""}:
                # Of a dict with several wrong entries, show one that the named mistake accounts for.
                got = expected | {key: unwrapped(expected, got)[key] for key in explained}
            lines = ["The last such result that your program printed is wrong."] if case.program else []
            lines += contrast.contrast(case, expected, got, steps)
            return Finding(attempt.case.id, lines)
        finding = self.explainer.trouble(attempt.trouble, self.source.loaded.dropped)
        if steps and not attempt.stopped_by("missing"):
            finding.lines[:0] = [*contrast.show_steps(contrast.steps_leading_to(len(steps) - 1, steps)), ""]
        return finding

    def _with_cause(self, symptom: Finding, slug: str, says: str, frame: Frame | None) -> Finding:
        where = f" ({self._at(frame)})" if frame else ""
        return Finding(slug, [*symptom.lines, "", f"Likely cause{where}: {says}"], frame, slug)

    def _at(self, frame: Frame) -> str:
        return self.explainer.place(frame)
