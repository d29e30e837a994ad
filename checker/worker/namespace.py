"""The learner's modules: how they import each other, the built-ins that they see, and what they define."""

import builtins
import importlib
import inspect
import sys
from collections.abc import Callable
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from checker.worker.plain import is_array
from checker.worker.trouble import Stop, relative

# A learner's `code.py` is imported under this package, so that libraries still get the standard one.
SHADOWS = "_submission"

# An array with fewer rows is more likely a constant than a data set.
DATA_ROWS = 50


class Namespace:
    def __init__(self, root: Path, script: str, execute: Callable[[ModuleType], None]) -> None:
        self.root = root
        self.modules: list[ModuleType] = []
        self.classes: dict[str, type] = {}
        self.builtins: dict[str, Any] = vars(builtins) | {
            "__import__": self._import,
            "__build_class__": self._build_class,
            "__display__": _display,
            "display": _display,
            "get_ipython": _Anything,
            "input": _prompt,
            "breakpoint": _prompt,
        }
        path = root / script
        self.shadowing = {
            file.stem for file in path.parent.glob("*.py") if file != path
        } & sys.stdlib_module_names
        sys.modules[SHADOWS] = ModuleType(SHADOWS)
        sys.modules[SHADOWS].__path__ = [str(path.parent)]

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                execute(module)

        def find_in_submission(folder: str) -> FileFinder:
            if not Path(folder).resolve().is_relative_to(root):
                raise ImportError
            return FileFinder(str(Path(folder).resolve()), (Loader, [".py"]))

        sys.path_hooks.insert(0, find_in_submission)
        # Last, so that a stray `numpy.py` matters as little to a cold worker as to a warm one.
        sys.path += [str(folder) for folder in path.parents if folder.is_relative_to(root)]

    def adopt(self, module: ModuleType) -> None:
        vars(module).update(__builtins__=self.builtins, __submission__=True)
        self.modules.append(module)

    def lookup(self, name: str) -> Any:
        """Find a name in the script, else in a module that it imported, else in a function that it ran."""
        for scope in (*map(vars, self.modules), self.classes):
            if name in scope:
                return scope[name]
        raise Stop("missing", name, found=list(self._definitions()))

    def functions(self) -> dict[str, tuple[str, int]]:
        """Where each function, and each method that a class has or inherits, is defined."""
        members: dict[str, Any] = {}
        for name, value in self._definitions().items():
            bases = reversed(value.__mro__) if isinstance(value, type) else []
            members[name] = value
            members |= {
                f"{name}.{key}": item for base in bases if self.owns(base) for key, item in vars(base).items()
            }
        places = {}
        for name, member in members.items():
            member = (
                getattr(member, "__func__", member)
                if isinstance(member, staticmethod | classmethod)
                else member
            )
            code = (
                getattr(inspect.unwrap(member), "__code__", None)
                if isinstance(member, FunctionType)
                else None
            )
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
        module = sys.modules.get(getattr(definition, "__module__", ""))
        return any(module is own for own in self.modules)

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

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if level == 0 and name in self.shadowing:
            return importlib.import_module(f"{SHADOWS}.{name}")
        if name.startswith("google.colab") or (name == "google" and "colab" in (fromlist or ())):
            return _Anything()
        return builtins.__import__(name, globals, locals, fromlist, level)


class _Anything:
    """Stands in for IPython and Colab: every call does nothing."""

    def __getattr__(self, name: str) -> "_Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> None:
        return None


def _display(*values: Any, **options: Any) -> None:
    for value in values:
        if value is not None:
            print(repr(value))


def _prompt(*args: Any) -> str:
    raise Stop("prompt")
