"""Say where two builds of a stage's fixtures differ, by more than floats drift between machines."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from checker.course.fixtures import PLAIN, CaseFixture, Fixtures, MistakeFixture, WrongAnswer
from checker.course.tables import file_name
from checker.judge.score.compare import Difference, difference
from checker.model.containers import Typed, is_tag, untagged
from checker.worker.plain import brief

# A file of the fixtures, and how it differs.
FileDifference = tuple[str, str]

MOST_SHOWN = 3

EXACTLY = CaseFixture("", "", 0, 0, within=0.0)


def in_tables(old: Fixtures, new: Fixtures) -> Iterator[FileDifference]:
    for name in new.tables.keys() & old.tables.keys():
        if found := difference(EXACTLY, old.tables[name], new.tables[name]):
            yield file_name(name), f"the table{_was(found)}"


def in_cases(old: Fixtures, new: Fixtures) -> Iterator[FileDifference]:
    """`old` is rounded, and `new` is not."""
    before, after = ({case.id: case for case in each.expected.cases} for each in (old, new))
    for how in _added_and_removed("the case", before, after):
        yield "expected.json", how
    for case in (case for case in after.values() if case.id in before):
        # What a learner's answer is allowed, a fixture is not.
        strict = replace(case, within=case.within and max(case.within / 100, 10.0**-case.digits))
        settings = [
            to_builtins(replace(each, expected=None, variants={}, guard=False))
            for each in (before[case.id], case)
        ]
        # Fixtures from before there were guards stay valid without them.
        if case.guard != before[case.id].guard and old.expected.needs:
            yield "expected.json", f"the case {case.id} is {'now' if case.guard else 'no longer'} a guard"
        if settings[0] != settings[1]:
            yield "expected.json", f"the case {case.id} has another name or other settings"
        # Any answer that meets a goal is right, so the reference's may differ between machines.
        for variant in [] if case.goal else new.expected.variants:
            if found := difference(strict, case.answer(variant), before[case.id].answer(variant)):
                found.expected, found.got = found.got, found.expected
                under = f" (as {variant})" if variant != new.expected.variants[0] else ""
                yield "expected.json", f"the answer to {case.id}{_was(found, case.digits)}{under}"
                break
    for part in ("forms", "variants", "tables"):
        if list(getattr(old.expected, part)) != list(getattr(new.expected, part)) or (
            part == "forms" and old.expected.forms != new.expected.forms
        ):
            yield "expected.json", f"the list of {part} has changed"
    if old.expected.needs:
        for name in sorted({name for name, _ in old.expected.needs.items() ^ new.expected.needs.items()}):
            yield "expected.json", f"{name} has changed"
    if list(before) != list(after) and before.keys() == after.keys():
        yield "expected.json", "the cases are in another order"


def in_mistakes(old: Fixtures, new: Fixtures) -> Iterator[FileDifference]:
    before, after = ({mistake.slug: mistake for mistake in each.mistakes} for each in (old, new))
    for how in _added_and_removed("the mistake", before, after):
        yield "mistakes.json", how
    for slug in filter(before.__contains__, after):
        if replace(before[slug], answers={}) != replace(after[slug], answers={}):
            yield "mistakes.json", f"the mistake {slug} has another sentence or other settings"
        elif case := next(_newly_unstable(before[slug], after[slug]), None):
            yield "mistakes.json", f"the mistake {slug} records an answer to {case} that rounding can change"
        elif case := next(_answered_otherwise(before[slug], after[slug], new), None):
            yield "mistakes.json", f"the mistake {slug} has another answer to {case}"


def _newly_unstable(old: MistakeFixture, new: MistakeFixture) -> Iterator[str]:
    for case, answer in new.under(PLAIN).items():
        if answer.unstable and not old.under(PLAIN).get(case, answer).unstable:
            yield case


def _answered_otherwise(old: MistakeFixture, new: MistakeFixture, fixtures: Fixtures) -> Iterator[str]:
    for variant, answers in new.answers.items():
        yield from cases_that_differ(old.under(variant), answers, fixtures)


def cases_that_differ(
    old: dict[str, WrongAnswer], new: dict[str, WrongAnswer], fixtures: Fixtures
) -> list[str]:
    # Both are rounded, so they may be a whole unit apart.
    return [
        case.id
        for case in fixtures.expected.cases
        if difference(
            replace(case, digits=case.digits - 1), *(to_builtins(each.get(case.id)) for each in (old, new))
        )
    ]


def _added_and_removed(kind: str, before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    gone = [f"{kind} {key} is gone" for key in before if key not in after]
    return gone + [f"{kind} {key} is new" for key in after if key not in before]


def _was(found: Difference, digits: int = 6) -> str:
    return f"{place(found)} was {_shown(found.expected, digits)}, and is now {_shown(found.got, digits)}"


def _shown(value: Any, digits: int) -> str:
    value = untagged(value)
    return f"the {value.kind} {brief(value, digits)}" if isinstance(value, Typed) else brief(value, digits)


def place(found: Difference) -> str:
    return "".join(f"[{key!r}]" for key in found.path if not is_tag(key))


def shortened(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_SHOWN
    return lines if more < 2 else [*lines[:MOST_SHOWN], f"and {more} more"]
