"""Show how an answer differs from the expected one, so that the difference can be seen."""

import math
from decimal import Decimal
from typing import Any

from checker.course.fixtures import CaseFixture
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import (
    CUT_SHORT,
    Difference,
    KeyPath,
    Printed,
    difference,
    is_number,
    leaves,
    unwrapped,
)
from checker.judge.score.printed import LONGEST_VALUE, TOO_LONG
from checker.model.containers import Typed, is_tag, untagged
from checker.worker.messages import Step

MOST_ITEMS = 6
MOST_STEPS = 5

BRACKETS = {"list": "[...]", "tuple": "(...)", "set": "{...}", "numpy array": "array([...])"}


def contrast(case: CaseFixture, expected: Any, got: Any, steps: list[Step]) -> list[str]:
    """The calls that were made, both values, and the tolerance."""
    found = difference(case, expected, got)
    assert found
    path = tuple(key for key in found.path if not is_tag(key))
    expected, got = untagged(expected), untagged(got)
    found = Difference(path, *_at(expected, got, path), found.allowed)
    steps, depth = _steps_behind(found.path, expected, steps)
    # Show the list that a differing number stands in, unless that number is all that one call gave.
    in_list = len(found.path) > depth and isinstance(found.path[-1], int)
    path = found.path[:-1] if in_list else found.path
    wanted, given = _at(expected, got, path)
    around = int(found.path[-1]) if in_list else 0
    lines = show_steps(steps)
    keys = [str(key) if isinstance(key, str) else f"item {key}" for key in path[depth:]]
    if keys and not (steps and steps[-1].member == keys[-1]):
        lines.append(f"for {', '.join(keys)}:")
    lines += [
        f"expected  {show(wanted, case.digits, around)}",
        f"got       {show(given, case.digits, around)}",
    ]
    return lines + _remark(case, found, in_list)


def steps_shown(attempt: Attempt, variant: str) -> list[Step]:
    """The steps that a failure's message is about."""
    case, steps = attempt.case, attempt.answer.steps
    if attempt.failure and steps:
        return steps_leading_to(len(steps) - 1, steps)
    expected = case.answer(variant)
    found = None if case.goal else difference(case, expected, attempt.answer.value)
    path = tuple(key for key in found.path if not is_tag(key)) if found else ()
    return _steps_behind(path, untagged(expected), steps)[0]


def show_steps(steps: list[Step]) -> list[str]:
    lines = [step.text[:400] for step in steps]
    return lines if len(lines) <= MOST_STEPS else [lines[0], "...", *lines[2 - MOST_STEPS :]]


def steps_leading_to(last: int, steps: list[Step]) -> list[Step]:
    """A step, after those that made and trained its object."""
    subject = steps[last].subject
    return [step for step in steps[:last] if subject and step.subject == subject and not step.gave] + [
        steps[last]
    ]


def show(value: Any, digits: int, around: int = 0, depth: int = 0) -> str:
    if isinstance(value, list | dict) and depth > 1:
        return "..."
    if isinstance(value, list):
        most = MOST_ITEMS if not depth and not any(isinstance(item, list | dict) for item in value) else 3
        most = most if digits <= 6 else 3
        start = max(min(around - 1, len(value) - most), 0)
        items = [show(item, digits, 0, depth + 1) for item in value[start : start + most]]
        if start > 0:
            items.insert(0, "...")
        if start + most < len(value):
            items.append("...")
        kind = value.kind if isinstance(value, Typed) else "list"
        comma = "," if kind == "tuple" and len(value) == 1 else ""
        before, _, after = (BRACKETS.get(kind) or f"{kind}([...])").rpartition("...")
        return "set()" if kind == "set" and not value else before + ", ".join(items) + comma + after
    if isinstance(value, dict):
        items = [
            f"{key[:40]!r}: {show(value[key], digits, 0, depth + 1)}" for key in list(value)[:MOST_ITEMS]
        ]
        if len(value) > MOST_ITEMS:
            items.append("...")
        return f"{{{', '.join(items)}}}"
    if isinstance(value, float):
        digits = min(digits, max(value.decimals, 0)) if isinstance(value, Printed) else digits
        return f"{value:.{digits}f}" if abs(value) < 1e9 else f"{value:.5g}"
    if isinstance(value, str) and (value in ("nan", "inf", "-inf") or value.startswith("<")):
        return value[:100]
    return repr(value)[:100]


def pattern(case: CaseFixture, expected: Any, got: Any) -> str | None:
    """A relation that holds between every wrong number and its right one. It is a fact, not a diagnosis."""
    expected, got = untagged(expected), untagged(got)
    found = difference(case, expected, got)
    if not found:
        return None  # only the types differ
    if found.path and isinstance(expected, dict):
        expected, got = _at(expected, got, found.path[:1])
    wanted, given = leaves(expected), leaves(got)
    if len(wanted) != len(given) or not all(map(is_number, wanted + given)):
        return None
    slack = 4 * (case.within or 10.0 ** -min(case.digits, 8))

    def holds(predicted: list[float]) -> bool:
        return all(
            math.isclose(a, b, rel_tol=1e-4, abs_tol=slack) for a, b in zip(predicted, given, strict=True)
        )

    for digits in range(1, min(case.digits, 5)):
        if [round(number, digits) for number in wanted] == given:
            return f"Your values are rounded to {digits} decimals, which is too few to check."
    if len(set(wanted)) < 2:
        return None
    largest = max(range(len(wanted)), key=lambda at: abs(wanted[at]))
    factor, shift = given[largest] / wanted[largest], given[largest] - wanted[largest]
    if holds([-number for number in wanted]):
        return "Every value has the wrong sign."
    if holds([1 - number for number in wanted]):
        return "Every value is 1 minus the expected one."
    if len(set(given)) == 1:
        return "Your values are all the same."
    # Among two numbers, or loosely compared ones, a factor or an offset is easily chance.
    if len(wanted) < 3 or case.within or all(isinstance(number, int) for number in wanted):
        return None
    if abs(factor - 1) > 1e-3 and holds([factor * number for number in wanted]):
        return f"Every value is {factor:.4g} times the expected one."
    if abs(shift) > 10 * slack and holds([shift + number for number in wanted]):
        return f"Every value is off by {shift:+.4g}."
    in_order = all(abs(a - b) <= slack for a, b in zip(sorted(wanted), sorted(given), strict=True))
    return "The values are right, but in another order." if in_order and not holds(wanted) else None


def _steps_behind(path: KeyPath, expected: Any, steps: list[Step]) -> tuple[list[Step], int]:
    """If the answer has one item for each call that gave a value, only that item's call matters."""
    giving = [at for at, step in enumerate(steps) if step.gave]
    if path and len(giving) == len(expected) > 1:
        item = list(expected).index(path[0]) if isinstance(expected, dict) else int(path[0])
        return steps_leading_to(giving[item], steps), int(isinstance(expected, list))
    return steps, 0


def _at(expected: Any, got: Any, path: KeyPath) -> tuple[Any, Any]:
    for key in path:
        expected, got = expected[key], unwrapped(expected, got)[key]
    return expected, unwrapped(expected, got)


def _remark(case: CaseFixture, found: Difference, in_list: bool) -> list[str]:
    if found.allowed is not None:
        exact = isinstance(found.expected, int)
        tolerance = "" if exact else f"allowed: ±{Decimal(f'{found.allowed:.1g}'):f}"
        where = f"first difference at index {found.path[-1]}" if in_list else ""
        return [f"          ({'; '.join(filter(None, (where, tolerance)))})"] if where or tolerance else []
    if isinstance(found.expected, dict) and isinstance(found.got, dict):
        lacking = [key for key in found.expected if key not in found.got]
        spare = [key[:40] for key in found.got if key not in found.expected][:MOST_ITEMS]
        return [
            f"{label}: {', '.join(keys)}"
            for label, keys in (("Missing", lacking), ("Not asked for", spare))
            if keys
        ]
    if found.got == CUT_SHORT:
        return ["numpy and pandas leave out the middle of a long list. Print it whole, with .tolist()."]
    if found.got == TOO_LONG:
        return [
            f"That is more than {LONGEST_VALUE // 2000} KB of text, where {_kind(found.expected)} is wanted."
        ]
    if found.got is None:
        return ["None is what a function gives when it ends without a return."] if not case.program else []
    if found.got in ("nan", "inf", "-inf"):
        return [f"{found.got} comes from such things as log(0), 0 / 0 or an overflow."]
    wanted, given = _kind(found.expected), _kind(found.got)
    typed = isinstance(found.expected, Typed) and isinstance(found.got, Typed)
    if typed and found.expected.kind != found.got.kind:
        wanted, given = _a(found.expected.kind), _a(found.got.kind)
    subject = f"Item {found.path[-1]}" if in_list else "That"
    return [f"{subject} is {given}, where {wanted} is wanted."] if wanted != given else []


def _a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def _kind(value: Any) -> str:
    if isinstance(value, list):
        kind = value.kind if isinstance(value, Typed) else "list"
        return f"{_a(kind)} of {len(value)}" if value else f"an empty {kind}"
    if isinstance(value, str):
        return "an object" if value.startswith("<") else "text"
    return "a dict" if isinstance(value, dict) else "None" if value is None else "one number"
