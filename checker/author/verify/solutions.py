"""The solutions in solution/others/ pass with room to spare, on any seed. The steps pass, and the starter fails."""

import re
from collections.abc import Iterator
from pathlib import Path

from checker.author.answers import StageAnswers
from checker.author.runner import AuthorRunner
from checker.author.verify.mistakes import MARGIN
from checker.author.verify.section import Section
from checker.author.verify.steps import script_after
from checker.course.layout import DATA, Course, Stage
from checker.judge.check import Report, check
from checker.judge.score.compare import closeness
from checker.judge.score.verdict import Verdict
from checker.model.errors import Fault
from checker.render.text import counted
from checker.run.session import Session
from checker.submission.find import read_submission
from checker.submission.mentions import Mentions, is_code
from checker.submission.model import Submission
from checker.submission.script import with_script


def verify_solutions(runner: AuthorRunner, answered: list[StageAnswers]) -> Section:
    section, others = Section("Solutions"), _others(runner.course)
    jobs = [runner.threads.submit(_right, runner, answered, path) for path in others]
    stepped = [each for each in answered if each.stage.step.exists()]
    jobs += [runner.threads.submit(_step, runner, each) for each in stepped]
    for job in [*jobs, runner.threads.submit(_starter, runner, answered)]:
        with section.collecting():
            section.faults += job.result()
    section.count(len(others), "other right solution")
    for path in others:
        solution = read_submission(path, runner.course)
        if untried := [str(each.stage.number) for each in answered if not _attempts(solution, each.stage)]:
            section.covered.append(f"{path.name} leaves out stage {' and '.join(untried)}")
    section.count(len(stepped), "short solution")
    steps = [stage.step for stage in runner.course.stages]
    section.faults += [
        f"{path} is named after no stage. Give it the name of its stage's folder."
        for path in sorted(runner.course.solution.glob("steps/*.py"))
        if path not in steps
    ]
    section.covered.append("the starter")
    section.notes += _own_data(runner.course)
    return section


def _own_data(course: Course) -> list[str]:
    """The reference finds the files beside it in every run, so no case shows that a submission would not."""
    mentions = Mentions()
    for text in course.reference_modules().values():
        mentions.add(text)
    return [
        f"The reference names {course.solution / name}, which a submission does not get. If learners' code "
        f"reads it too, move it to {course.root / DATA / name}."
        for name in course.reference_files()
        if not is_code(name) and name not in course.data and mentions.names(Path(name).name)
    ]


def verify_seeds(runner: AuthorRunner, answered: list[StageAnswers], seeds: int) -> Section:
    """The cases that call the learner's code, on other draws of their tables."""
    section, others = Section("Other seeds"), _others(runner.course)
    drawing = [each for each in answered if any(case.tables for part in each.fixtures for case in part.calls)]
    if not others:
        section.faults.append(
            f"{runner.course.solution / 'others'} has no solution to try on other seeds. Add a right one "
            "that is written in another way than the reference."
        )
        return section
    for offset in range(1, seeds + 1):
        redrawn = []
        for each in drawing:
            try:
                redrawn.append(StageAnswers(runner, each.stage, each.seed + offset, program=False))
            except Fault as fault:
                section.faults.append(
                    f"{fault}\nThat was with: check author build --seed {each.seed + offset}"
                )
        for job in [runner.threads.submit(_right, runner, redrawn, path, True) for path in others]:
            section.faults += job.result()
    section.covered += [
        counted(seeds, "seed"),
        counted(len(drawing), "stage"),
        counted(len(others), "solution"),
    ]
    return section


def _others(course: Course) -> list[Path]:
    return sorted((course.solution / "others").glob("[!._]*"))


def _attempts(solution: Submission, stage: Stage) -> bool:
    """A solution that has none of a stage's functions was written before that stage."""
    # A dataclass never spells out __init__.
    names = [name for name in stage.functions if not name.startswith("__")]
    starter = stage.course.starter_files  # which stands in for a module that it lacks
    code = "\n".join(
        solution.text(name) for name, text in solution.files.items() if text != starter.get(name)
    )
    return bool(solution.failure) or not names or any(re.search(rf"\b{name}\b", code) for name in names)


def _check(runner: AuthorRunner, answered: list[StageAnswers], submission: Submission) -> list[Report]:
    with Session(runner.launcher, submission, [each.fixtures[0] for each in answered]) as session:
        return [report for report in check(session) if report.verdict.final]


def _right(
    runner: AuthorRunner, answered: list[StageAnswers], path: Path, redrawn: bool = False
) -> list[str]:
    solution, faults = read_submission(path, runner.course), []
    answered = [each for each in answered if _attempts(solution, each.stage)]
    for answers, (verdict, stage) in zip(answered, _check(runner, answered, solution), strict=True):
        where = f"stage {stage.number} with seed {answers.seed}" if redrawn else f"stage {stage.number}"
        if case := next((case for case in stage.cases if case.failed), None):
            fix = (
                "Draw tables that keep clear of ties and of unstable fits."
                if redrawn
                else "Fix the solution or, if it is right, the case."
            )
            why = [f"    {line}" for line in case.message.splitlines() if line]
            faults.append("\n".join([f"{path} fails '{case.name}' in {where}.", *why, fix]))
        elif margin := max(_margins(answers, verdict), default=None):
            faults.append(
                f"{path} only just passes '{margin[1]}' in {where}: it uses {margin[0]:.0%} of the "
                "tolerance. Loosen `within` or `digits`, or ask something steadier."
            )
    return faults


def _step(runner: AuthorRunner, answers: StageAnswers) -> list[str]:
    stage, script = answers.stage, runner.course.settings.reference
    if runner.course.settings.modules:
        return [f"{stage.step}: steps add up to one script, and this course has `modules`. Remove it."]
    submission = with_script(script, script, {script: script_after(stage).encode()})
    [(_, result)] = _check(runner, [answers], submission)
    if case := next((case for case in result.cases if case.failed), None):
        why = [f"    {line}" for line in case.message.splitlines() if line]
        lead = f"{stage.step}, added to the steps before it, fails '{case.name}'."
        return [
            "\n".join([lead, *why, "Fix the step. Any line numbers above are those of the joined steps."])
        ]
    return []


def _margins(answers: StageAnswers, verdict: Verdict) -> Iterator[tuple[float, str]]:
    """The share of the tolerance used, where it is large. The fixture's own rounding does not count."""
    for exact, judged in zip(answers.exact[0].calls, verdict.calls, strict=True):
        case = judged.attempt.case
        right = [each.answer(variant) for each in (exact, case) for variant in answers.ways]
        used = min(closeness(case, value, judged.attempt.answer.value) for value in right)
        if used > 1 / MARGIN and not (case.advice or case.goal):
            yield used, case.name


def _starter(runner: AuthorRunner, answered: list[StageAnswers]) -> list[str]:
    course = runner.course
    path = course.starter if course.settings.modules else course.starter / course.settings.script
    for name in course.settings.modules or [course.settings.script]:
        if name not in course.starter_files:
            return [
                f"{course.starter / name} is missing. Write the file that a learner starts from, or give its "
                "name in course.toml."
            ]
    starter = read_submission(path, course)
    if starter.failure:
        return [f"{path} cannot be run. {starter.failure.text}"]
    return [
        f"{path} passes stage {stage.number} as it is. Take the solution out of it, or add a case."
        for _, stage in _check(runner, answered, starter)
        if stage.passed
    ]
