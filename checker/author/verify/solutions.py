"""The right solutions in solution/others/ pass with room to spare, on any seed, and the starter fails."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from checker.author.answers import Answers
from checker.author.verify.mistakes import MARGIN
from checker.author.verify.step import Step, counted
from checker.author.workshop import Workshop
from checker.course.layout import Course, Stage
from checker.errors import Fault
from checker.judge.compare import closeness
from checker.judge.stage import Observer
from checker.result import Result
from checker.submission.find import read_submission
from checker.submission.model import Submission


def verify_solutions(workshop: Workshop, answered: list[Answers]) -> Step:
    step, others = Step("Solutions"), _others(workshop.course)
    jobs = [workshop.threads.submit(_right, workshop, answered, path) for path in others]
    for job in [*jobs, workshop.threads.submit(_starter, workshop, answered)]:
        with step.collecting():
            step.faults += job.result()
    step.count(len(others), "other right solution")
    for path in others:
        solution = read_submission(path, workshop.course)
        if untried := [str(each.stage.number) for each in answered if not _attempts(solution, each.stage)]:
            step.covered.append(f"{path.name} leaves out stage {' and '.join(untried)}")
    step.covered.append("the starter")
    return step


def verify_seeds(workshop: Workshop, answered: list[Answers], seeds: int) -> Step:
    """The cases that call the learner's code, on other draws of their tables."""
    step, others = Step("Other seeds"), _others(workshop.course)
    drawing = [each for each in answered if any(case.tables for part in each.fixtures for case in part.calls)]
    if not others:
        step.faults.append(
            f"{workshop.course.solution / 'others'} has no solution to try on other seeds. Add a right one "
            "that is written in another way than the reference."
        )
        return step
    for offset in range(1, seeds + 1):
        redrawn = []
        for each in drawing:
            try:
                redrawn.append(Answers(workshop, each.stage, each.seed + offset, program=False))
            except Fault as fault:
                step.faults.append(f"{fault}\nThat was with: check author build --seed {each.seed + offset}")
        for job in [workshop.threads.submit(_right, workshop, redrawn, path, True) for path in others]:
            step.faults += job.result()
    step.covered += [counted(seeds, "seed"), counted(len(drawing), "stage"), counted(len(others), "solution")]
    return step


def _others(course: Course) -> list[Path]:
    return sorted((course.solution / "others").glob("[!._]*"))


def _attempts(solution: Submission, stage: Stage) -> bool:
    """A solution that has none of a stage's functions was written before that stage."""
    names = re.findall(r"def (?!__)(\w+)", stage.stubs)  # a dataclass never spells out __init__
    code = "\n".join(map(solution.text, solution.files))
    return bool(solution.blocked) or not names or any(re.search(rf"\b{name}\b", code) for name in names)


def _judge(
    workshop: Workshop, answered: list[Answers], submission: Submission, observer: Observer | None = None
) -> Result:
    return workshop.judge(submission, [fixtures for each in answered for fixtures in each.fixtures], observer)


def _right(workshop: Workshop, answered: list[Answers], path: Path, redrawn: bool = False) -> list[str]:
    margins, faults = _Margins(), []
    solution = read_submission(path, workshop.course)
    answered = [each for each in answered if _attempts(solution, each.stage)]
    result = _judge(workshop, answered, solution, margins)
    for answers, stage in zip(answered, result.stages, strict=True):
        where = f"stage {stage.number}" + f" with seed {answers.seed}" * redrawn
        if case := next((case for case in stage.cases if case.failed), None):
            fix = (
                "Draw tables that keep clear of ties and of unstable fits."
                if redrawn
                else "Mend the solution or, if it is right, the case."
            )
            why = [f"    {line}" for line in case.message.splitlines() if line]
            faults.append("\n".join([f"{path} fails '{case.name}' in {where}.", *why, fix]))
        elif margin := max(margins.of(answers), default=None):
            faults.append(
                f"{path} only just passes '{margin[1]}' in {where}: it uses {margin[0]:.0%} of the "
                "tolerance. Loosen `within` or `digits`, or ask something steadier."
            )
    return faults


class _Margins(Observer):
    def __init__(self) -> None:
        self.got: dict[tuple[Stage, str], Any] = {}

    def answered(self, stage: Stage, case: str, expected: Any, got: Any) -> None:
        self.got[stage, case] = got

    def of(self, answers: Answers) -> Iterator[tuple[float, str]]:
        """The share of the tolerance used, where it is large. The fixture's own rounding does not count."""
        for exact, case in zip(answers.exact[0].calls, answers.fixtures[0].calls, strict=True):
            if (answers.stage, case.id) in self.got and not case.advice:
                right = [each.answer(variant) for each in (exact, case) for variant in answers.ways]
                used = min(closeness(case, value, self.got[answers.stage, case.id]) for value in right)
                if used > 1 / MARGIN:
                    yield used, case.name


def _starter(workshop: Workshop, answered: list[Answers]) -> list[str]:
    course = workshop.course
    path = course.starter / course.settings.script
    if not path.exists():
        return [f"{path} is missing. Write the file that a learner starts from."]
    starter = read_submission(path, course)
    if starter.blocked:
        return [f"{path} cannot be run. {starter.blocked.message}"]
    return [
        f"{path} passes stage {stage.number} as it is. Take the solution out of it, or add a case."
        for stage in _judge(workshop, answered, starter).stages
        if stage.passed
    ]
