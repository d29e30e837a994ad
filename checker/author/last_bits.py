"""Change the last bits of floats. `rounding.py` adds this file to a copy of the reference, to run in a worker.

A number moves to the nearest float whose last four bits are zero. So equal numbers stay equal, 0 and 0.5 stay
as they are, and a second change does nothing. Containers are changed in place, because code may share them.
"""

import math
from functools import partial
from typing import Any

STEP = 16

# A number with no more decimals than this was typed or read from a table, and is the same on every machine.
TYPED_DECIMALS = 9


def _moved(up: bool, typed_too: bool, value: Any, depth: int = 4) -> Any:
    if isinstance(value, float):
        if not math.isfinite(value) or (not typed_too and round(value, TYPED_DECIMALS) == value):
            return value
        step = math.copysign(STEP * math.ulp(value), value)
        rest = math.fmod(value, step)
        return type(value)(float(value) - rest + (step if up and rest else 0.0)) if rest else value
    kind = type(value).__name__
    if kind == "ndarray" and value.dtype == "float64":
        value = value if value.flags.writeable else value.copy()
        bits = value.view("int64")
        moved = (bits + (STEP - 1) if up else bits) & -STEP
        chosen = ... if typed_too else value.round(TYPED_DECIMALS) != value
        bits[chosen] = moved[chosen]
    elif kind == "Series" and value.dtype == "float64":
        value.iloc[:] = _moved(up, typed_too, value.to_numpy(copy=True))
    elif kind == "DataFrame":
        for at, dtype in enumerate(value.dtypes):
            if dtype == "float64":
                value.isetitem(at, _moved(up, typed_too, value.iloc[:, at].to_numpy(copy=True)))
    elif depth and kind == "tuple":
        return tuple(_moved(up, typed_too, item, depth - 1) for item in value)
    elif depth and isinstance(value, list | dict):
        for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
            value[key] = _moved(up, typed_too, item, depth - 1)
    return value


inputs_down, inputs_up = partial(_moved, False, True), partial(_moved, True, True)
results_down, results_up = partial(_moved, False, False), partial(_moved, True, False)


def nothing(value: Any) -> Any:
    return value
