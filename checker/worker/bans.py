"""Notice when the learner's code uses what `[forbid]` bans.

The learner's code is compiled so that whatever it calls, or passes to a call, is first shown to `Bans`. A ban is
matched by the object, so no alias hides it. Libraries are compiled as ever, and may use what they like.
"""

import ast
import builtins
import contextlib
import inspect
import re
import sys
import traceback
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

from checker.course.settings import LOOPS
from checker.model.failure import Failed, Failure, Frame
from checker.worker.failures import MAX_FRAMES, relative
from checker.worker.messages import MAX_BANNED
from checker.worker.statements import names_set

# With these, code can reach an object without spelling its name.
LOOKUPS = ("getattr", "__getattribute__", "vars", "__dict__", "builtins", "__builtins__", "import_module")
LOOP_WORDS = ("for", "while")


class Bans:
    def __init__(self, names: Collection[str], root: Path) -> None:
        self.root = root
        self.names = _within_reach(names, root)
        self.uses: dict[object, Failure] = {}
        self.definitions: dict[str, Frame] = {}  # the last statement to bind each name in a module or class
        self.objects: dict[int, list[str]] = {}  # the bans that cover an object, by its id
        self.methods = {name[1:] for name in self.names if name.startswith(".")}
        self.decorated: dict[int, tuple[object, list[str]]] = {}  # what a banned decorator made, by its id
        self.modules_seen = 0
        self.allowed: dict[int, object] = {}  # kept alive, so that no other object gets the id
        if self.names:
            # Among the real built-ins, which a function has once it is pickled for another process.
            vars(builtins).update(__used__=self.used, __looped__=self.looped, __decorating__=self.decorating)

    def mark(self, tree: ast.Module, path: Path) -> None:
        if not self.names:
            return
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.Call) and self.names != [LOOPS]:
                _mark_call(node)
            elif isinstance(node, ast.For | ast.AsyncFor | ast.comprehension) and LOOPS in self.names:
                node.iter = _through("__looped__", node.iter)
            elif isinstance(node, ast.While) and LOOPS in self.names:
                node.test = _through("__looped__", node.test)
            elif isinstance(node, ast.FunctionDef):
                node.decorator_list = list(map(_marked_decorator, node.decorator_list))
            elif isinstance(node, ast.Module | ast.ClassDef):
                for statement in node.body:
                    frame = Frame(relative(str(path), self.root), statement.lineno, "<module>")
                    self.definitions |= dict.fromkeys(names_set(statement), frame)

    @contextlib.contextmanager
    def enforced(self, names: Collection[str]) -> Iterator[None]:
        """Fail once the code has run, so that no `except` of the learner's can hide a use."""
        self.uses.clear()
        try:
            yield
        finally:
            for use in self.uses.values():
                if use.text in names:
                    raise Failed("forbidden", use.text, use.found, use.frames)

    def used(self, value: Any, bound_to: str = "") -> Any:
        """`bound_to` is the learner's name for it, where a case makes the call and no line of theirs is running."""
        if self.names and callable(value) and id(value) not in self.allowed:
            for name in self._covering(value):
                self._record(name, str(getattr(value, "__name__", ""))[:80], bound_to)
        return value

    def looped(self, value: Any) -> Any:
        self._record(LOOPS, "")
        return value

    def decorating(self, decorator: Any, maker: Any) -> Any:
        """A decorator runs while the script loads, so its use is to call what it made."""
        names = self._covering(maker)

        def decorate(function: Any) -> Any:
            made = decorator(function)
            self.decorated[id(made)] = made, names
            return made

        return decorate if names else decorator

    def _record(self, name: str, member: str, bound_to: str = "") -> None:
        stack = traceback.walk_stack(sys._getframe())
        own = [(each.f_code, line) for each, line in stack if each.f_globals.get("__submission__")]
        key = (name, frozenset(code.co_name for code, _ in own))
        if key in self.uses or len(self.uses) >= MAX_BANNED:
            return
        frames = [
            Frame(relative(code.co_filename, self.root), line, code.co_name)
            for code, line in dict.fromkeys(reversed(own))
            if Path(code.co_filename).is_relative_to(self.root)
        ]
        if not frames and bound_to in self.definitions:
            frames = [self.definitions[bound_to]]
        self.uses[key] = Failure("forbidden", name, frames=frames[-4 * MAX_FRAMES :], found=[member])

    def _covering(self, value: Any) -> list[str]:
        if self.modules_seen != len(sys.modules):
            self._find_objects()
        kind = type(value)
        function = value.__func__ if kind is MethodType else value
        if id(function) in self.decorated:
            return self.decorated[id(function)][1]
        if kind is MethodType and _is_learners(function):
            return []
        found = [name for each in _parts(value) for name in self.objects.get(id(each), ())]
        if self.methods and (name := _method_name(value)) in self.methods:
            found.append(f".{name}")
        # A bound method is a new object each time, and so is a function that is defined inside another.
        lasting = kind is not MethodType and not _is_bound_builtin(value)
        if not found and lasting and len(self.allowed) < 1000 and kind is not partial:
            self.allowed[id(value)] = value
        return found

    def _find_objects(self) -> None:
        """Nothing is imported for this: code cannot hold an object from a module that is not loaded."""
        self.modules_seen, self.objects = len(sys.modules), {}
        self.allowed.clear()
        for name in self.names:
            for each in _objects_named(name):
                self.objects.setdefault(id(each), []).append(name)


def _within_reach(names: Collection[str], root: Path) -> list[str]:
    """The bans that the code could break. Most code names none of them, and then runs just as it is written."""
    if not names:
        return []
    files = (path for path in root.rglob("*") if path.suffix.lower() in (".py", ".ipynb") and path.is_file())
    words = {word.decode() for path in files for word in re.findall(rb"\w+", path.read_bytes())}
    return [name for name in sorted(names) if words.intersection(_spellings(name))]


def _spellings(name: str) -> list[str]:
    if name == LOOPS:
        return [*LOOP_WORDS]
    home, _, last = name.rpartition(".")
    value = _loaded(name)
    if value is None or home not in sys.modules:
        return [last, *home.split(".")[-1:], *LOOKUPS]
    # numpy.abs is also numpy.absolute.
    return [*(key for key, item in vars(sys.modules[home]).items() if item is value), last, *LOOKUPS]


def _loaded(name: str) -> Any:
    """What a dotted name stands for, if its module is loaded. This never sets off a lazy import."""
    if name == LOOPS or name.startswith("."):
        return None
    if name in vars(builtins) or name in sys.modules:
        return vars(builtins).get(name) or sys.modules[name]
    home, _, last = name.rpartition(".")
    owner = _loaded(home) if home else None
    return vars(owner).get(last) if isinstance(owner, ModuleType) else getattr(owner, last, None)


def _objects_named(name: str) -> Iterator[Any]:
    value = _loaded(name)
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


def _parts(value: Any, depth: int = 0) -> Iterator[Any]:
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
                yield from _parts(held[key], depth + 1)
    # To ban `list` is to ban calling it, and not every method of a list. Nor is numpy's ufunc all ufuncs.
    if kind.__name__ != "ufunc":
        yield from (each for each in classes if each.__module__ != "builtins")


def _is_bound_builtin(value: Any) -> bool:
    bound = type(value) in (BuiltinFunctionType, MethodWrapperType)
    return bound and not isinstance(value.__self__, ModuleType | None)


def _method_name(value: Any) -> str | None:
    """The name of a method that the learner did not write, whether it is taken from an object or from a class."""
    if isinstance(value, partial):
        return _method_name(value.func)
    if type(value).__name__ == "methodcaller":
        return str(repr(value).split("'")[1])
    name = getattr(value, "__qualname__", None) if inspect.isroutine(value) else None
    is_method = type(value) is MethodType or (isinstance(name, str) and "." in name.rpartition(">.")[2])
    return getattr(value, "__name__", None) if is_method and not _is_learners(value) else None


def _is_learners(function: Any) -> bool:
    """Also under a library's decorator."""
    module = sys.modules.get(str(getattr(function, "__module__", "")))
    return "__submission__" in getattr(module, "__dict__", {})


def _mark_call(call: ast.Call) -> None:
    def passed(argument: ast.expr) -> ast.expr:
        return _through("__used__", argument) if isinstance(argument, ast.Name | ast.Attribute) else argument

    # To ask for a value's type is no use of that type.
    if getattr(call.func, "id", "") not in ("isinstance", "issubclass"):
        call.args = list(map(passed, call.args))
    for keyword in call.keywords:
        keyword.value = passed(keyword.value)
    call.func = _through("__used__", call.func)


def _marked_decorator(decorator: ast.expr) -> ast.expr:
    maker = decorator.func if isinstance(decorator, ast.Call) else decorator
    if not all(isinstance(node, ast.Name | ast.Attribute | ast.Load) for node in ast.walk(maker)):
        return decorator
    call = _through("__decorating__", decorator)
    call.args.append(maker)
    return call


def _through(function: str, value: ast.expr) -> ast.Call:
    name = ast.copy_location(ast.Name(function, ast.Load()), value)
    call = ast.copy_location(ast.Call(name, [value], []), value)
    if isinstance(value, ast.Attribute) and value.end_lineno != value.lineno:
        # In a chain of methods over several lines, this method's line is the last.
        for node in (name, call):
            node.lineno, node.col_offset = value.end_lineno or value.lineno, 0
    return call
