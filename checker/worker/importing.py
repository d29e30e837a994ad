"""How the learner's modules import each other, whatever else has their names."""

import builtins
import importlib
import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import FileFinder, FrozenImporter, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.worker.failures import SHADOWS

_import_module = importlib.import_module


class Importer:
    """Stands in for `__import__` in the learner's code. Libraries and the worker keep the real one."""

    def __init__(
        self, root: Path, script: str, libraries: list[str], run: Callable[[ModuleType], None]
    ) -> None:
        self.root = root
        self.script = root / script
        self.reserved = {
            "__main__",
            *sys.builtin_module_names,
            *(name.partition(".")[0] for name in libraries),
        }
        self.hidden: dict[tuple[str, int], bool] = {}
        self.package = sys.modules[SHADOWS] = ModuleType(SHADOWS)
        self.package.__path__ = []

        class Loader(SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                run(module)

        def find_in_submission(folder: str) -> FileFinder:
            if not Path(folder).resolve().is_relative_to(root):
                raise ImportError
            return FileFinder(str(Path(folder).resolve()), (Loader, [".py"]))

        importlib.import_module = self._import_module
        sys.path_hooks.insert(0, find_in_submission)
        # Last, so that a stray `numpy.py` matters as little to a cold worker as to a warm one.
        sys.path += [str(folder) for folder in self.script.parents if folder.is_relative_to(root)]

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if level or self._real_name(name) == name:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(self._real_name(name), globals, locals, fromlist)
        return module if fromlist else sys.modules[self._real_name(name.partition(".")[0])]

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        by_learner = sys._getframe(1).f_globals.get("__submission__")
        return _import_module(self._real_name(name) if by_learner else name, package)

    def _real_name(self, name: str) -> str:
        key = (name.partition(".")[0], len(sys.path))
        if key not in self.hidden:
            self.hidden[key] = self._is_hidden(key[0])
        return f"{SHADOWS}.{name}" if self.hidden[key] and name != "checker.notebook" else name

    def _is_hidden(self, name: str) -> bool:
        """Whether plain Python would import a module of the learner's, where ours would find another."""
        if not name or name in self.reserved or FrozenImporter.find_spec(name):
            return False
        standard = name in sys.stdlib_module_names
        folders = [str(self.script.parent), *filter(self._is_own, sys.path)]
        own = PathFinder.find_spec(name, folders[:1] if standard else folders)
        if not own or own.origin == str(self.script):
            return False
        # A folder with no __init__.py may be data, and never comes before a standard module.
        portions = [] if own.origin else own.submodule_search_locations or []
        if portions and (standard or not any(any(Path(folder).rglob("*.py")) for folder in portions)):
            return False
        loaded = sys.modules.get(name)
        other = getattr(loaded, "__spec__", None) if loaded else importlib.util.find_spec(name)
        places = [other.origin] if other and other.origin else other and other.submodule_search_locations
        if places and all(map(self._is_own, places)):
            return False
        self.package.__path__ = list(dict.fromkeys(folders))
        return True

    def _is_own(self, path: str) -> bool:
        return Path(path).resolve().is_relative_to(self.root)
