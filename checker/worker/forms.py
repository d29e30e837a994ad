"""Make a call in a form: one of the course's, or with its arguments in other containers."""

import inspect
from collections.abc import Callable
from functools import lru_cache, partial
from types import FunctionType, MethodType
from typing import Any

from checker.cases import Method
from checker.worker.messages import Argument, Container
from checker.worker.plain import is_array, is_frame
from checker.worker.proxy import real

Form = Callable[..., Any]


def forms_named(names: list[str], kinds: list[list[Form]], converting: bool) -> list[Form]:
    """The innermost first. Containers change last, so that a course's form gets what the case passed."""
    conversions = [name.split(":") for name in names if ":" in name and converting]
    targets = {(key, source): target for key, source, target in conversions}
    own = [form for kind in kinds for form in kind if form.__name__ in names]
    return [partial(_converting, targets), *own] if targets else own


def containers_among(function: Any, args: tuple[Any, ...], options: dict[str, Any]) -> list[Argument]:
    found = []
    for key, value in (*enumerate(args), *options.items()):
        if (container := _container(value)) == "list":
            found.append(Argument(str(key), "list"))
        elif container:
            name = parameter_name(function, key) if isinstance(key, int) else str(key)
            found.append(Argument(str(key), container, value.ndim, name))
    return found


def has_table(result: Any) -> bool:
    return any(map(is_frame, result)) if type(result) is tuple else is_frame(result)


def _container(value: Any) -> Container | None:
    if type(value) in (list, tuple):
        return "list"
    if real(value) is value and is_array(value) and value.ndim:
        return "pandas" if hasattr(value, "iloc") else "array"
    return None


def parameter_name(function: Any, position: int) -> str:
    """Reading a signature takes longer than most calls do, so that of a plain function is read once."""
    if type(function) is MethodType and type(function.__func__) is FunctionType:
        function, position = function.__func__, position + 1
    return (_remembered_name if type(function) is FunctionType else _read_name)(function, position)


def _read_name(function: Any, position: int) -> str:
    try:
        parameter = list(inspect.signature(function).parameters.values())[position]
    except (TypeError, ValueError, IndexError):
        return ""
    return parameter.name if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD else ""


_remembered_name = lru_cache(_read_name)


def _converting(targets: dict[tuple[str, Any], str], method: Method, /, *args: Any, **options: Any) -> Any:
    given, converted = {str(at): value for at, value in enumerate(args)} | options, []
    after_matrix = False
    for key, value in given.items():
        container = _container(value)
        target = targets.get((key, container))
        converted.append(_converted(value, target, after_matrix) if target else value)
        after_matrix = container in ("array", "pandas") and value.ndim == 2
    result = method(*converted[: len(args)], **dict(zip(options, converted[len(args) :], strict=True)))
    return _without_tables(result) if ("return", "pandas") in targets else result


def _converted(value: Any, target: str, after_matrix: bool) -> Any:
    array = value.to_numpy() if hasattr(value, "iloc") else value
    if target != "pandas" or array.ndim > 2:
        return array.tolist() if target == "list" else array
    import pandas as pd

    if array.ndim == 1:
        # The name that scikit-learn gives the labels of its data sets. A join needs one.
        return pd.Series(array, name="target" if after_matrix else None)
    # With numbers for names, code that takes X[j] for a column would pass.
    return pd.DataFrame(array, columns=[f"x{number + 1}" for number in range(array.shape[1])])


def _without_tables(result: Any) -> Any:
    if type(result) is tuple:
        return tuple(map(_without_tables, result))
    return result.to_numpy() if is_frame(result) else result
