"""Let a course adjust a library without paying to import it."""

import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Adjust = Callable[[ModuleType], None]


def when_imported(name: str) -> Callable[[Adjust], None]:
    """Call the decorated function with the module: now if it is loaded, else as soon as it is."""

    def register(adjust: Adjust) -> None:
        if name in sys.modules:
            adjust(sys.modules[name])
        else:
            sys.meta_path.insert(0, _Watcher(name, adjust))

    return register


class _Watcher:
    def __init__(self, name: str, adjust: Adjust) -> None:
        self.name = name
        self.adjust = adjust
        self.searching = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != self.name or self.searching:
            return None
        self.searching = True
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self.searching = False
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_adjust(module: ModuleType) -> None:
                execute(module)
                self.adjust(module)

            spec.loader.exec_module = execute_and_adjust
        return spec  # type: ignore[no-any-return]
