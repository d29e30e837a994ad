"""Put off the modules that libraries import at once, and seldom use.

While the libraries load, each such module is a stand-in that loads the real one when first used. Afterwards only
the libraries hold stand-ins: a learner who imports the module gets the real one.
"""

import importlib
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


@contextmanager
def deferring(modules: Mapping[str, list[str]]) -> Iterator[None]:
    """`modules` gives, for each module, the names that may be imported from it without loading it.

    Those names can be called and have their attributes read, but cannot serve as a base class or in isinstance.
    """
    finder = _Finder({name: modules[name] for name in modules if name not in sys.modules})
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        for name in modules:
            finder.withdraw(name)


class _Forward:
    def __init__(self, load: Callable[[], Any]) -> None:
        self._load = load

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._load()(*args, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._load(), name)


class _Finder:
    def __init__(self, waiting: dict[str, list[str]]) -> None:
        self.waiting = waiting

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        package = name.rpartition(".")[0]
        if package in self.waiting:
            # A submodule needs its real package, which may import it too. It must not run twice.
            self.withdraw(package)
            importlib.import_module(name)
            return ModuleSpec(name, loader, loader_state=sys.modules.pop(name))
        return ModuleSpec(name, loader, is_package=True) if name in self.waiting else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        name = stand_in.__name__
        if stand_in.__spec__ and stand_in.__spec__.loader_state:
            sys.modules[name] = stand_in.__spec__.loader_state
            return

        def real(attribute: str) -> Any:
            self.withdraw(name)
            return getattr(importlib.import_module(name), attribute)

        vars(stand_in).update({each: _Forward(partial(real, each)) for each in self.waiting[name]})
        vars(stand_in).update(__getattr__=real)

    def withdraw(self, name: str) -> None:
        if self.waiting.pop(name, None) is None or name not in sys.modules:
            return
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if parent:
            vars(sys.modules[parent]).pop(child, None)
