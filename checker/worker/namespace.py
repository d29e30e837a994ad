"""The learner's modules: the built-ins that they see, and what they define."""

import builtins
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from checker.cases import compiled_code
from checker.model.failure import Failed
from checker.worker.bans import Bans
from checker.worker.failures import relative
from checker.worker.keyboard import Keyboard
from checker.worker.plain import is_array

# An array with fewer rows is more likely a constant than a data set.
DATA_ROWS = 50

# What `lazy import` leaves in a module until the name is used. There is none before Python 3.15.
LAZY = getattr(types, "LazyImportType", None)


class Namespace:
    def __init__(self, root: Path, bans: Bans, keyboard: Keyboard) -> None:
        self.root = root
        self.bans = bans
        self.keyboard = keyboard
        self.modules: list[ModuleType] = []
        self.classes: dict[str, type] = {}
        self.builtins: dict[str, Any] = vars(builtins) | {
            "__build_class__": self._build_class,
            "input": keyboard.input,
            "breakpoint": keyboard.breakpoint,
        }

    def adopt(self, module: ModuleType) -> None:
        vars(module).update(__builtins__=self.builtins, __submission__=True)
        self.modules.append(module)

    def lookup(self, name: str, module: ModuleType | None = None) -> Any:
        """Find a name in the script, else in a module that it imported, else in a function that it ran.

        Importing a module puts its name in its package, which hides a function of that name only in a full path.
        """
        if module and (inner := sys.modules.get(f"{module.__name__}.{name}")):
            return inner
        scopes = [vars(module)] if module else [*map(vars, self.modules), self.classes]
        found = [scope[name] for scope in scopes if name in scope]
        found += [each for each in self.modules[1:] if not module and short_name(each) == name]
        if not found:
            raise Failed("missing", name, found=list(self._definitions()))
        best = min(found, key=lambda value: (self.is_module(value), type(value) is LAZY))
        # A lazy import that is left has failed before, and this raises its error.
        return best.resolve() if type(best) is LAZY else best

    def lazy_imports(self) -> Iterator[tuple[ModuleType, str]]:
        """The names that are not imported yet, also in the modules that importing them adds meanwhile."""
        for module in self.modules:
            yield from [(module, name) for name, value in vars(module).items() if type(value) is LAZY]

    def is_module(self, value: Any) -> bool:
        return any(value is own for own in self.modules)

    def functions(self) -> dict[str, tuple[str, int]]:
        """Where each function, and each method that a class has or inherits, is defined."""
        members: dict[str, Any] = {}
        qualified = {
            f"{short_name(module)}.{name}": value
            for module in self.modules[1:]
            for name, value in vars(module).items()
            if isinstance(value, type | FunctionType) and self.owns(value)
        }
        for name, value in (qualified | self._definitions()).items():
            bases = reversed(value.__mro__) if isinstance(value, type) else []
            members[name] = value
            members |= {
                f"{name}.{key}": item for base in bases if self.owns(base) for key, item in vars(base).items()
            }
        places = {}
        for name, member in members.items():
            function = member.__func__ if isinstance(member, staticmethod | classmethod) else member
            code = compiled_code(function) if isinstance(function, FunctionType) else None
            if code and Path(code.co_filename).is_relative_to(self.root):
                places[name] = (relative(code.co_filename, self.root), code.co_firstlineno)
        return places

    def data(self) -> list[str]:
        """The top-level variables that hold a data set, or an object of one of the learner's classes."""
        return [
            name
            for module in self.modules
            for name, value in vars(module).items()
            if (is_array(value) and value.ndim and len(value) >= DATA_ROWS) or self.owns(type(value))
        ]

    def owns(self, definition: Any) -> bool:
        return self.is_module(sys.modules.get(getattr(definition, "__module__", "")))

    def _definitions(self) -> dict[str, Any]:
        scopes = (self.classes, *map(vars, reversed(self.modules)))
        return {
            name: value
            for scope in scopes
            for name, value in scope.items()
            if isinstance(value, type | FunctionType) and self.owns(value)
        }

    def _build_class(self, body: Any, name: str, *bases: Any, **options: Any) -> Any:
        self.classes[name] = made = builtins.__build_class__(body, name, *bases, **options)
        return made


def short_name(module: ModuleType) -> str:
    return str(vars(module).get("__name__")).rpartition(".")[2]
