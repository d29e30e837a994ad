"""Reduce whatever the learner's code returns to JSON data, so that none of its behaviour reaches the judge."""

import math
import numbers
import sys
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from itertools import islice
from typing import Any

from checker.cases import Wrong
from checker.model.containers import tagged
from checker.worker.proxy import real

MAX_VALUES = 100_000
MAX_DEPTH = 10
MAX_TEXT = 2000
MOST_ITEMS = 6  # that `brief` shows


def plain(value: Any, types: bool = False) -> Any:
    """Numbers, text, None, lists and dicts. NaN and the infinities become the words "nan", "inf", "-inf".

    With `types`, whatever becomes a list is tagged with the type that it had.
    """
    room = MAX_VALUES

    def reduce(value: Any, depth: int, types: bool) -> Any:
        nonlocal room
        value = real(value)
        room -= 1 + (len(value) // 40 if isinstance(value, str) else 0)
        if room >= 0 and type(value) is float and math.isfinite(value):
            return value  # nearly every value, so it is spared the tests below
        if room < 0 or depth > MAX_DEPTH or _size(value) > MAX_VALUES:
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
            return reduce({"index": value.index, "columns": dict(value.items())}, depth + 1, types=False)
        if hasattr(value, "tolist"):
            items = reduce(value.tolist(), depth + 1, types=False)
            return tagged(_type_name(value), items) if types and isinstance(items, list) else items
        if isinstance(value, Mapping):
            return {text(str(key)): reduce(item, depth + 1, types) for key, item in value.items()}
        if isinstance(value, Sequence | Iterator | ValuesView | Set):
            ordered = sorted(value, key=str) if isinstance(value, Set) else value
            items = [reduce(item, depth + 1, types) for item in ordered]
            return tagged(_type_name(value), items) if types else items
        if type(value).__module__ == "torch":
            return text(str(value))  # a dtype or a device
        return f"<{type(value).__name__}>"

    return reduce(value, 0, types)


def _size(value: Any) -> int:
    return int(value.size if is_array(value) else value.numel() if is_tensor(value) else 0)


def _type_name(value: Any) -> str:
    """A subclass, such as a named tuple, counts as what it derives from."""
    if is_tensor(value):
        return "tensor"
    base = next((kind for kind in (list, tuple, set) if isinstance(value, kind)), type(value))
    return {"ndarray": "numpy array"}.get(base.__name__, text(base.__name__))


def text(value: str) -> str:
    return str.encode(value[:MAX_TEXT], errors="replace").decode()


def is_frame(value: Any) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def is_array(value: Any) -> bool:
    """Whether this is a numpy array, a Series or a DataFrame."""
    if "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].ndarray):
        return True
    return is_frame(value) or ("pandas" in sys.modules and isinstance(value, sys.modules["pandas"].Series))


def is_tensor(value: Any) -> bool:
    return "torch" in sys.modules and isinstance(value, getattr(sys.modules["torch"], "Tensor", ()))


def brief(value: Any, digits: int = 5) -> str:
    """A value as it would be typed, cut short if it is long."""
    if type(value) is float:
        return repr(float(f"{value:.{digits + 1}g}") if abs(value) < 0.001 else round(value, digits))
    if type(value) is int:  # this and a list are common, so they are spared the tests below
        return repr(value)
    if type(value) is list:
        return f"[{_brief_items(value, digits)}]"
    value = real(value)  # to look into a proxy would count as a call on it
    if is_tensor(value):
        return f"tensor({brief(value.tolist(), digits)})" if value.numel() <= MAX_VALUES else "<tensor>"
    if isinstance(value, type):
        return value.__name__
    if is_frame(value):
        return f"<DataFrame, {value.shape[0]} x {value.shape[1]}>"
    if is_array(value) and value.ndim:
        return f"{'Series' if hasattr(value, 'iloc') else 'array'}({brief(value.tolist(), digits)})"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return brief(float(value), digits)
    if isinstance(value, list | tuple):
        inside = _brief_items(value, digits)
        if isinstance(value, tuple):
            return f"({inside},)" if len(value) == 1 else f"({inside})"
        return f"[{inside}]"
    if isinstance(value, dict):
        items = (f"{key!r}: {brief(item, digits)}" for key, item in islice(value.items(), MOST_ITEMS))
        return f"{{{', '.join(items)}}}"
    return repr(value) if isinstance(value, str | int | None) else f"<{type(value).__name__}>"


def _brief_items(items: Sequence[Any], digits: int) -> str:
    shown = 3 if items and isinstance(items[0], list | tuple) else MOST_ITEMS
    more = len(items) - shown if len(items) > shown + 1 else 0
    inside = ", ".join([brief(item, digits) for item in items[: len(items) - more]])
    return f"{inside}, ... {more} more" if more else inside
