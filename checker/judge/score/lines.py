"""Compare two outputs line by line. Spaces at the end of a line, and empty lines at the end, do not count."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from checker.worker.messages import PROMPT_END, PROMPT_START

PROMPT = re.compile(f"{PROMPT_START}([^{PROMPT_START}{PROMPT_END}]*+){PROMPT_END}")
NUMBER = re.compile(r"((?<![\w.])-?[0-9]++(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]{1,3})?+)")

# Whether two numbers, as they were printed, are near enough: the expected one, and the learner's.
Near = Callable[[str, str], bool]


class Mismatch(NamedTuple):
    at: int  # the first line that differs, from 0
    expected: list[str]
    got: list[str]


def mismatch(expected: str, got: str, near: Near) -> Mismatch | None:
    """Outputs agree if they do without the prompts of `input`, or with them, since `print` can write one too."""
    found = []
    for prompts in (False, True):
        wanted, given = lines_of(expected, prompts), lines_of(got, prompts)
        pairs = enumerate(zip_longest(wanted, given))
        at = next((at for at, (a, b) in pairs if a is None or b is None or not _same(a, b, near)), None)
        if at is None:
            return None
        found.append(Mismatch(at, wanted, given))
    return max(found, key=lambda each: each.at)


def lines_of(output: str, prompts: bool = False) -> list[str]:
    text = PROMPT.sub(r"\1" if prompts else "", output).rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def _same(expected: str, got: str, near: Near) -> bool:
    wanted, given = NUMBER.split(expected), NUMBER.split(got)
    return wanted[::2] == given[::2] and all(
        a == b or near(a, b) for a, b in zip(wanted[1::2], given[1::2], strict=True)
    )
