"""Reduce whatever the learner's code returns to JSON data, so that none of its behaviour reaches the judge."""

import math
import numbers
import sys
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from itertools import islice
from typing import Any

from checker.cases import Wrong

MAX_VALUES = 100_000
MAX_DEPTH = 10
MAX_TEXT = 2000
MOST_ITEMS = 6  # that `brief` shows


def plain(value: Any) -> Any:
    """Numbers, text, None, lists and dicts. NaN and the infinities become the words "nan", "inf", "-inf"."""
    room = MAX_VALUES

    def reduce(value: Any, depth: int) -> Any:
        nonlocal room
        room -= 1 + (len(value) // 40 if isinstance(value, str) else 0)
        if room >= 0 and type(value) is float and math.isfinite(value):
            return value  # nearly every value, so it is spared the tests below
        if room < 0 or depth > MAX_DEPTH or (is_array(value) and value.size > MAX_VALUES):
            raise Wrong(
                f"The result is far too large: more than {MAX_VALUES:,} values, or nested without end."
            )
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return text(value)
        if isinstance(value, numbers.Integral) and abs(int(value)) < 2**53:
            return int(value)
        if isinstance(value, numbers.Number) and hasattr(value, "__float__"):
            number = float(value)
            return number if math.isfinite(number) else str(number)
        if is_frame(value):
            return reduce({"index": value.index, "columns": dict(value.items())}, depth + 1)
        if hasattr(value, "tolist"):
            return reduce(value.tolist(), depth + 1)
        if isinstance(value, Mapping):
            return {text(str(key)): reduce(item, depth + 1) for key, item in value.items()}
        if isinstance(value, Set):
            value = sorted(value, key=str)
        if isinstance(value, Sequence | Iterator | ValuesView):
            return [reduce(item, depth + 1) for item in value]
        return f"<{type(value).__name__}>"

    return reduce(value, 0)


def text(value: str) -> str:
    return str.encode(value[:MAX_TEXT], errors="replace").decode()


def is_frame(value: Any) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_array(value: Any) -> bool:
    """Whether this is a numpy array, a Series or a DataFrame."""
    if "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].ndarray):
        return True
    return is_frame(value) or ("pandas" in sys.modules and isinstance(value, sys.modules["pandas"].Series))


def brief(value: Any, digits: int = 5) -> str:
    """A value as it would be typed, cut short if it is long."""
    if is_frame(value):
        return f"<DataFrame, {value.shape[0]} x {value.shape[1]}>"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return repr(float(f"{value:.{digits + 1}g}" if abs(value) < 0.001 else f"{value:.{digits}f}"))
    if isinstance(value, list | tuple):
        shown = 3 if value and isinstance(value[0], list | tuple) else MOST_ITEMS
        if len(value) > shown + 1:
            return f"{brief(value[:shown], digits)[:-1]}, ... {len(value) - shown} more]"
        return f"[{', '.join(brief(item, digits) for item in value)}]"
    if isinstance(value, dict):
        items = (f"{key!r}: {brief(item, digits)}" for key, item in islice(value.items(), MOST_ITEMS))
        return f"{{{', '.join(items)}}}"
    return repr(value) if isinstance(value, str | int | None) else f"<{type(value).__name__}>"
