"""What the names in `[forbid]` stand for, and which of them a submission could reach."""

import ast
import builtins
import inspect
import os
import re
import sys
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

from checker.course.settings import LOOPS
from checker.worker.keyboard import Keyboard

# With these, code can reach an object without spelling its name.
LOOKUPS = ("getattr", "__getattribute__", "vars", "__dict__", "builtins", "__builtins__", "import_module")

CODE = re.compile(r"\.(py|ipynb)$", re.IGNORECASE)
WORD = re.compile(r"\w+")


def within_reach(names: Collection[str], root: Path, notebook: bool) -> list[str]:
    """The bans that the code could break. Most code names none of them, and then runs just as it is written."""
    if not names:
        return []
    named, words = [name for name in names if name != LOOPS], set[str]()
    code = (Path(folder, name) for folder, _, files in os.walk(root) for name in files if CODE.search(name))
    for path in code:
        source = path.read_bytes()
        found = set(WORD.findall(source.decode(errors="replace")))
        if any(_is_spelled(name, found) for name in named):
            # A notebook may hold code in a string, as %%writefile does.
            words |= found if notebook else _words_in_code(source)
    return [name for name in sorted(names) if name == LOOPS or _is_spelled(name, words)]


def _words_in_code(source: bytes) -> set[str]:
    """Without comments and sentences, which must not slow the code."""
    try:
        nodes = ast.walk(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return set()
    texts = (
        getattr(node, part, None) for node in nodes for part in ("id", "attr", "name", "module", "value")
    )
    return {word for text in texts if isinstance(text, str) for word in text.split(".")}


def _is_spelled(name: str, words: set[str]) -> bool:
    home, _, last = name.rpartition(".")
    value = _loaded(name)
    if value is None or home not in sys.modules:
        # It cannot be imported without naming its package.
        return not words.isdisjoint([home.partition(".")[0] or last, *LOOKUPS])
    # numpy.abs is also numpy.absolute.
    members = vars(sys.modules[home])
    return not words.isdisjoint([last, *LOOKUPS]) or any(members.get(word) is value for word in words)


def _loaded(name: str) -> Any:
    """What a dotted name stands for, if its module is loaded. This never sets off a lazy import."""
    if name == LOOPS or name.startswith("."):
        return None
    if name in vars(builtins) or name in sys.modules:
        return vars(builtins).get(name) or sys.modules[name]
    home, _, last = name.rpartition(".")
    owner = _loaded(home) if home else None
    return vars(owner).get(last) if isinstance(owner, ModuleType) else getattr(owner, last, None)


def objects_named(name: str) -> Iterator[Any]:
    value = Keyboard.input if name == "input" else _loaded(name)
    if not isinstance(value, ModuleType):
        yield from [] if value is None else [value]
        return
    package = name.partition(".")[0]
    inside = [each for key, each in list(sys.modules.items()) if key.startswith(f"{name}.")]
    for members in (getattr(module, "__dict__", {}) for module in (value, *inside)):
        exported = members.get("__all__") if members is vars(value) else None
        for key, item in list(members.items()):
            if not callable(item):
                continue
            # A module also holds what it has imported for its own use.
            home = str(getattr(item, "__module__", None) or "")
            if members is not vars(value):
                is_own = f"{home}.".startswith(f"{name}.")
            elif exported is not None:
                is_own = (key in exported and home != "builtins") or f"{home}.".startswith(f"{name}.")
            else:
                is_own = home.lstrip("_").partition(".")[0] in (package, "") and not key.startswith("_")
            if is_own:
                yield item


def parts(value: Any, depth: int = 0) -> Iterator[Any]:
    """A callable, and whatever else is used by calling it."""
    yield value
    kind = type(value)
    if kind is FunctionType or depth > 5:
        return
    if kind is MethodType or _is_bound_builtin(value):
        owner = value.__self__
        yield getattr(value, "__func__", None) or getattr(type(owner), value.__name__, None)
        if type(owner).__module__ != "builtins":
            yield owner
        classes = owner.__mro__ if isinstance(owner, type) else type(owner).__mro__
    else:
        classes = value.__mro__ if isinstance(value, type) else kind.__mro__
        # What functools.partial, numpy.vectorize and functools.cache hold.
        held = {"func": value.func} if isinstance(value, partial) else getattr(value, "__dict__", {})
        for key in ("func", "pyfunc", "__wrapped__"):
            if key in held and not isinstance(value, type):
                yield from parts(held[key], depth + 1)
    # To ban `list` is to ban calling it, and not every method of a list. Nor is numpy's ufunc all ufuncs.
    if kind.__name__ != "ufunc":
        yield from (each for each in classes if each.__module__ != "builtins")


def _is_bound_builtin(value: Any) -> bool:
    bound = type(value) in (BuiltinFunctionType, MethodWrapperType)
    return bound and not isinstance(value.__self__, ModuleType | None)


def method_name(value: Any) -> str | None:
    """The name of a method that the learner did not write, whether it is taken from an object or from a class."""
    if isinstance(value, partial):
        return method_name(value.func)
    if type(value).__name__ == "methodcaller":
        return str(repr(value).split("'")[1])
    name = getattr(value, "__qualname__", None) if inspect.isroutine(value) else None
    is_method = type(value) is MethodType or (isinstance(name, str) and "." in name.rpartition(">.")[2])
    return getattr(value, "__name__", None) if is_method and not is_learners(value) else None


def is_learners(function: Any) -> bool:
    """Also under a library's decorator."""
    module = sys.modules.get(str(getattr(function, "__module__", "")))
    return "__submission__" in getattr(module, "__dict__", {})
