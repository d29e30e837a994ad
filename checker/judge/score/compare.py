"""Whether an answer is the expected one, allowing for the fixture's rounding and for float drift."""

import math
from dataclasses import dataclass
from typing import Any

from checker.course.fixtures import CaseFixture
from checker.judge.score.lines import Mismatch, mismatch
from checker.model.containers import is_tag

# Sums taken in another order, or in float32, differ by about this much.
RELATIVE_DRIFT = 1e-6
ABSOLUTE_DRIFT = 1e-9

# A mistake's long lists are recorded by this many evenly spread items.
SAMPLE = 24

# Stands for a list that was printed with dots in place of its middle.
CUT_SHORT = "<cut short with ...>"

KeyPath = tuple[int | str, ...]


class Printed(float):
    """A number read from output, which knows how many decimals it was printed with."""

    decimals: int

    @classmethod
    def read(cls, text: str) -> "Printed":
        number = cls(text)
        mantissa, _, exponent = text.lower().partition("e")
        number.decimals = min(len(mantissa.partition(".")[2]) - int(exponent[:5] or 0), 300)
        return number


@dataclass
class Difference:
    """The first place at which two values part."""

    path: KeyPath
    expected: Any
    got: Any
    allowed: float | None = None  # if both are numbers


def is_number(value: Any) -> bool:
    return isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63)


def allowance(case: CaseFixture, expected: float, got: float, path: KeyPath) -> float:
    if case.within is not None:
        return case.within
    rounding = 0.5 * 10.0**-case.digits
    allowed = rounding + ABSOLUTE_DRIFT + RELATIVE_DRIFT * abs(expected)
    if isinstance(got, Printed) and (program := case.program or case.run):
        least = program.least_digits_of.get(str(path[0]) if path else "", program.least_digits)
        printing = 0.5 * 10.0 ** -max(got.decimals, least)
        # Two roundings to the same digit must agree: a whole unit apart is a different number.
        return max(allowed, rounding + printing * (1 - 1e-6)) if printing >= rounding else allowed + printing
    return allowed


def difference(case: CaseFixture, expected: Any, got: Any, path: KeyPath = ()) -> Difference | None:
    if case.run and isinstance(expected, str) and isinstance(got, str):
        return Difference(path, expected, got) if line_mismatch(case, expected, got) else None
    got = unwrapped(expected, got, path)
    if is_number(expected) and is_number(got):
        allowed = allowance(case, expected, got, path)
        return None if abs(got - expected) <= allowed else Difference(path, expected, got, allowed)
    pairs = _pairs(expected, got)
    if pairs is None:
        same = not isinstance(expected, list | dict) and expected == got
        return None if same else Difference(path, expected, got)
    for key, wanted, given in pairs:
        if found := difference(case, wanted, given, (*path, key)):
            return found
    return None


def line_mismatch(case: CaseFixture, expected: str, got: str) -> Mismatch | None:
    def near(wanted: str, given: str) -> bool:
        whole = [text.lstrip("-").isdigit() for text in (wanted, given)]
        if all(whole) and case.within is None:
            return False  # they are compared as text: 09 is not 9
        number = Printed.read(given)
        # A count is exact, however large it is.
        allowed = allowance(case, 0 if whole[0] else float(wanted), number, ())
        return abs(number - float(wanted)) <= allowed < math.inf

    return mismatch(expected, got, near)


def closeness(case: CaseFixture, expected: Any, got: Any, path: KeyPath = ()) -> float:
    """The largest error as a multiple of what is allowed: at most 1 is right, and infinity is another shape."""
    got = unwrapped(expected, got, path)
    if is_number(expected) and is_number(got):
        return float(abs(got - expected) / (allowance(case, expected, got, path) or ABSOLUTE_DRIFT))
    if pairs := _pairs(expected, got):
        return max(closeness(case, wanted, given, (*path, key)) for key, wanted, given in pairs)
    return float("inf") if difference(case, expected, got) else 0.0


def _pairs(expected: Any, got: Any) -> list[tuple[int | str, Any, Any]] | None:
    if isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got):
        return list(zip(range(len(got)), expected, got, strict=True))
    if isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        return [(key, expected[key], got[key]) for key in expected]
    return None


def unwrapped(expected: Any, got: Any, path: KeyPath = ()) -> Any:
    """Drop axes of length one that the expected value lacks: a column is a list, and [x] is x."""
    while type(got) is list and len(got) == 1 and _depth(got) > _depth(expected):
        if path and is_tag(path[-1]):
            break  # the items of a container whose type counts
        got = got[0]
    return got


def _depth(value: Any) -> int:
    depth = 0
    while isinstance(value, list):
        depth, value = depth + 1, value[0] if value else None
    return depth


def wrong_parts(case: CaseFixture, expected: Any, got: Any) -> dict[str, Any]:
    """The entries of a dict that differ, or else the whole value under the key "". Long lists are sampled."""
    if isinstance(expected, dict) and _pairs(expected, got):
        keys = [key for key in expected if difference(case, expected[key], got[key], (key,))]
        return {key: _sampled(unwrapped(expected[key], got[key])) for key in keys}
    return {"": _sampled(unwrapped(expected, got))} if difference(case, expected, got) else {}


def _sampled(value: Any) -> Any:
    if isinstance(value, list) and len(value) > 2 * SAMPLE:
        return [len(value), *(value[at * (len(value) - 1) // (SAMPLE - 1)] for at in range(SAMPLE))]
    return value


def leaves(value: Any) -> list[Any]:
    """Everything in a value that is not a list or a dict, in order."""
    found, left = [], [value]
    while left:
        item = left.pop()
        if isinstance(item, list | dict):
            left += reversed(item.values() if isinstance(item, dict) else item)
        else:
            found.append(item)
    return found


def cannot_be_guessed(value: Any) -> bool:
    """Whether a value cannot be guessed or hit by chance: it has two numbers that are far from round."""
    fractions = {leaf for leaf in leaves(value) if isinstance(leaf, float)}
    return sum(abs(number - round(number, 2)) > 1e-4 for number in fractions) >= 2
