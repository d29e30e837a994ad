"""Read a result out of what a program printed, however it was printed and whatever surrounds it.

The output is searched from its end, a block at a time, by patterns that never backtrack: time is linear
in the output, and memory does not grow with it.
"""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from checker.judge.score.compare import CUT_SHORT, Printed, leaves

BLOCK = 2**22
LONGEST_VALUE = 2**18  # blocks overlap by this much
MOST_DICTS = 20

# These stand for the value of a key.
TOO_LONG = "<far too long>"
NOT_PRINTED = "<not printed>"

CUT = b"<cut>"
LONG_RUN = re.compile(rb"""(?<![^{}'"])([^{}'"]{100})[^{}'"]{%d,}+""" % (LONGEST_VALUE // 2))

NUMBER = rb"[-+]?+(?:(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?+\d++)?+|nan|NaN|inf)"
NAME = rb"[A-Za-z_][\w.]{0,20}+"
DTYPE = rb"(?:,\s*+dtype=[\w.']++)?+"
QUOTED = rb"""(?:%s|['"]%s['"])""" % (NUMBER, NUMBER)
# 0.5, '0.5', np.float64(0.5), [0.5] and array([0.5]) are all one number.
SCALAR = rb"(?:%s|%s\(%s%s\))" % (QUOTED, NAME, QUOTED, DTYPE)
ITEM = rb"(?:%s|\[\s*+%s\s*+\]|%s\(\[{1,2}+%s\]{1,2}+%s\))" % (SCALAR, SCALAR, NAME, SCALAR, DTYPE)
SERIES_ROW = rb"""\S[^\n'"]{0,60}? ++(%s)\r?\n""" % NUMBER
SERIES_END = rb"(?:Name: [^\n]{0,60}?)?dtype: \w++"

NUMBERS = re.compile(rb"(?<![\w.])" + NUMBER + rb"(?!\w)")
SERIES = re.compile(rb"\s*+(?:%s)++%s" % (SERIES_ROW, SERIES_END))
CUT_SERIES = re.compile(rb"\s*+(?:%s){1,30}+ *+\.\.+" % SERIES_ROW)
WRAPPER = re.compile(rb"\s*+(?:%s(?=\())?+" % NAME)
BRACKET = re.compile(rb"[\[\]()]")


def results(output: Path, like: Any) -> Iterator[str]:
    """The text of each printed value that has the shape of `like`, from the last to the first."""
    for block in _blocks_for(output, like):
        yield from results_in(block, like)


def fullest_dict(output: Path, like: dict[str, Any]) -> str | None:
    """The last of the printed dicts that have the most keys of `like`, if any has one."""
    keys = [re.compile(_key(key.encode())) for key in like]
    pattern = _dict_with((b"(?:%s)" % b"|".join(key.pattern for key in keys),))
    blocks = (block for block in _blocks_for(output, like) if _mentions(block, like))
    found = (text for block in blocks for text in reversed(pattern.findall(block)))
    best = max(
        islice(found, MOST_DICTS), key=lambda text: sum(bool(key.search(text)) for key in keys), default=None
    )
    return best and best.decode(errors="replace")


def results_in(block: bytes, like: Any) -> Iterator[str]:
    if isinstance(like, dict):
        keys = tuple(key.encode() for key in like)
        found = _dict_pattern(keys).findall(block) if all(key in block for key in keys) else []
    else:
        found = _lists(block, _shape(like)) if isinstance(like, list) else NUMBERS.findall(block)
    return (text.decode(errors="replace") for text in dict.fromkeys(reversed(found)))


def parse(result: str, like: Any) -> Any:
    """The value of a text that `results` gave: a number, a list, a table, or a dict of those."""
    text = result.encode(errors="replace")
    if not isinstance(like, dict):
        return _value_at(text, 0, like)
    starts = {key: [match.end() for match in re.finditer(_key(key.encode()), text)] for key in like}
    return {key: _value_at(text, starts[key][-1], like[key]) if starts[key] else NOT_PRINTED for key in like}


def ending(output: Path) -> str:
    return next(_blocks_from_end(output), b"")[-LONGEST_VALUE:].decode(errors="replace")


def nearest_miss(ending: str, like: Any) -> Any:
    """The last list of any length in the end of an output, or the keys of the last dict."""
    pattern = _dict_pattern(()) if isinstance(like, dict) else re.compile(_sequence(ITEM, b"{2,}+"))
    last = b"".join(pattern.findall(ending.encode(errors="replace"))[-1:])
    if not isinstance(like, dict):
        return _numbers(last)
    keys = re.findall(rb"""['"]([^'"\n]{1,40})['"]\s*+:""", last)
    return dict.fromkeys(key.decode(errors="replace") for key in keys[:20])


def _blocks_for(output: Path, like: Any) -> Iterator[bytes]:
    """A dict may be longer than a block, so the end of the output comes once more, with its long values cut."""
    mentioned = False
    for block in _blocks_from_end(output):
        mentioned = mentioned or (isinstance(like, dict) and _mentions(block, like))
        yield block
    if mentioned and output.stat().st_size > BLOCK:
        abridged = b""
        for block in _blocks_from_end(output, overlap=0):
            abridged = LONG_RUN.sub(rb"\1" + CUT, block) + abridged
            if len(abridged) > BLOCK:
                break
        yield abridged


def _mentions(block: bytes, like: dict[str, Any]) -> bool:
    return any(key.encode() in block for key in like)


def _blocks_from_end(output: Path, overlap: int = LONGEST_VALUE) -> Iterator[bytes]:
    with output.open("rb") as file:
        end = file.seek(0, 2)
        while end > 0:
            start = max(end - BLOCK, 0)
            file.seek(start)
            yield file.read(end - start)
            end = start + overlap if start else 0


def _lists(block: bytes, shape: tuple[int, ...]) -> list[bytes]:
    matches = _list_pattern(shape).finditer(block) if b"[" in block or b"(" in block else ()
    found = [(match.end(), match[0]) for match in matches]
    if len(shape) == 1 and b"dtype: " in block:
        found = sorted([*found, *_series(block, shape[0])])
    return [text for _, text in found]


def _series(block: bytes, length: int) -> Iterator[tuple[int, bytes]]:
    """Where each Series of this length ends, and its text."""
    lines, end = [b"", *block.split(b"\n")], 0
    for at, line in enumerate(lines):
        end += len(line) + 1
        if at <= length or b"dtype: " not in line or not re.match(SERIES_END, line):
            continue
        before, *rows = (row + b"\n" for row in lines[at - length - 1 : at])
        # pandas pads every row to one width, which tells where a Series begins.
        longer = len(before) == len(rows[-1]) and re.fullmatch(SERIES_ROW, before)
        if not longer and all(re.fullmatch(SERIES_ROW, row) for row in rows):
            yield end, b"".join(rows) + line


def _value_at(text: bytes, start: int, like: Any) -> Any:
    """The numbers of the value that starts here, or else its text."""
    if series := SERIES.match(text, start):
        return _shaped([_number(row) for row in re.findall(SERIES_ROW, series[0].lstrip())], like)
    opening = WRAPPER.match(text, start).end()  # type: ignore[union-attr]
    if text[opening : opening + 1] in (b"[", b"("):
        depth, cut = 0, text.find(CUT, opening)
        for bracket in BRACKET.finditer(text, opening, len(text) if cut < 0 else cut):
            depth += 1 if bracket[0] in b"[(" else -1
            if depth == 0:
                inside = text[opening : bracket.end()]
                return CUT_SHORT if b"..." in inside else _shaped(_numbers(inside), like)
        if cut >= 0:
            return TOO_LONG
    if CUT_SERIES.match(text, start):
        return CUT_SHORT
    word = re.split(rb"[,}]", text[start : start + 80])[0].strip().strip(b"'\"")
    return _number(word) if re.fullmatch(NUMBER, word) else word.decode(errors="replace")


def _shape(like: Any) -> tuple[int, ...]:
    return (len(like), *(_shape(like[0]) if like else ())) if isinstance(like, list) else ()


def _shaped(numbers: list[Any], like: Any) -> Any:
    """Nest the numbers as `like` is nested, if there are just enough of them."""
    if len(numbers) != len(leaves(like)):
        return numbers
    left = iter(numbers)

    def fill(part: Any) -> Any:
        return [fill(item) for item in part] if isinstance(part, list) else next(left)

    return fill(like)


def _sequence(item: bytes, count: bytes) -> bytes:
    items = rb"\s*+(?:%s(?![\w.])\s*+,?+\s*+)%s" % (item, count)
    return rb"(?:\[%s\]|\(%s\))" % (items, items)


@cache
def _list_pattern(shape: tuple[int, ...]) -> re.Pattern[bytes]:
    pattern = item = ITEM
    for length in reversed(shape):
        pattern = _sequence(item, b"{%d}+" % length)
        item = rb"(?:%s\(%s%s\)|%s)" % (NAME, pattern, DTYPE, pattern)
    return re.compile(pattern)


def _dict_pattern(keys: tuple[bytes, ...]) -> re.Pattern[bytes]:
    return _dict_with(tuple(map(_key, keys)))


@cache
def _dict_with(keys: tuple[bytes, ...]) -> re.Pattern[bytes]:
    """Each of `keys` is a pattern."""
    inner = rb"\{[^{}]*+\}"
    has = b"".join(rb"""(?=(?:[^{}'"]++|%s|(?!%s)['"])*+%s)""" % (inner, key, key) for key in keys)
    return re.compile(rb"\{%s(?:[^{}]++|%s)*+\}" % (has, inner))


def _key(key: bytes) -> bytes:
    return rb"""['"]%s['"]\s*+:""" % re.escape(key)


def _numbers(text: bytes) -> list[Any]:
    return [_number(number) for number in NUMBERS.findall(text)]


def _number(text: bytes) -> Printed | str:
    number = Printed.read(text.decode())
    return number if math.isfinite(number) else str(float(number))
