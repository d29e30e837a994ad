"""The reference gives one answer to each case, and the fixtures hold it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from checker.author.answers import StageAnswers, ask
from checker.author.build import as_files, leftovers
from checker.author.differences import FileDifference, in_cases, in_mistakes, in_tables, shortened
from checker.author.runner import AuthorRunner
from checker.author.verify.section import Section
from checker.course.fixtures import PLAIN, Fixtures
from checker.model.errors import Fault


def verify_reference(answers: StageAnswers, section: Section) -> bool:
    """Whether the reference is repeatable."""
    unsteady = list(_asked_again(answers)) or list(_built_again(answers))
    for source, how in unsteady[:1]:
        section.faults.append(
            f"{source}: the reference is not repeatable: {how}. Seed what is random, draw tables only from "
            "their `rng`, and keep nothing from one call to the next."
        )
    return not unsteady


def _asked_again(answers: StageAnswers) -> Iterator[tuple[Path, str]]:
    """In another order, because the judge may ask any case again, and with other random numbers."""
    for fixtures in answers.fixtures:
        with answers.runner.session(answers.submission(), fixtures) as session:
            session.seed += 1
            for case in [*reversed(fixtures.calls), *fixtures.calls[:1]]:
                session.answers.clear()
                if not ask(session, fixtures, case).right(PLAIN):
                    yield fixtures.source, f"asked again, it has another answer to {case.id}"
                    break


def _built_again(answers: StageAnswers) -> Iterator[tuple[Path, str]]:
    """Workers of one launcher share a random state. Fixtures that agree were built under another."""
    try:
        if not any(any(_in_reference(each.on_disk(), each)) for each in answers.exact):
            return
    except Fault:
        pass
    with AuthorRunner(answers.course, answers.runner.sandbox) as runner:
        again = StageAnswers(runner, answers.stage, answers.seed, secret=answers.secret)
    for first, second in zip(answers.fixtures, again.exact, strict=True):
        yield from ((first.source, f"on a second run, {how}") for _, how in _in_reference(first, second))


def _in_reference(old: Fixtures, new: Fixtures) -> Iterator[FileDifference]:
    yield from in_tables(old, new)
    yield from in_cases(old, new)


def verify_fresh(answers: StageAnswers, section: Section) -> None:
    stage, faults = answers.stage, section.faults
    changes = defaultdict(list)
    for exact, new in zip(answers.exact, answers.fixtures, strict=True):
        old = new.on_disk()
        try:
            found = [*_in_reference(old, exact)] or [*in_mistakes(old, new)]
            if not found:
                old.require_fresh()
            if not found and not old.expected.needs:
                section.notes.append(
                    "An earlier version built these fixtures, so a check cannot notice an edit to shared code. "
                    "Run: check author build"
                )
        except Fault as fault:
            faults.append(str(fault))
            continue
        for name, how in found:
            changes[new.folder / name].append(how)
    changes.update({path: ["no case uses it"] for path in leftovers(stage, as_files(answers))})
    for path, hows in changes.items():
        fix = f"If the reference and the cases are as you want them, run: check author build {stage.number}"
        faults.append("\n".join([f"{path} is stale:", *(f"    {how}" for how in shortened(hows)), fix]))
