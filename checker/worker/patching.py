"""Run the learner's code with a part of it replaced, for the search for the faulty line."""

import __future__

import ast
import contextlib
import copy
import gc
import io
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import FunctionType
from typing import Any

from checker.worker.calls import copy_data
from checker.worker.messages import Patch
from checker.worker.namespace import Namespace
from checker.worker.statements import first_line

PARTS = ("__code__", "__defaults__", "__kwdefaults__")
MAX_OUTPUT = 2**16


class Functions:
    """Swaps the code inside a function, which also reaches its decorators, aliases and subclasses."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._compiled = lru_cache(maxsize=2048)(self._compile)

    @contextlib.contextmanager
    def patched(self, patches: list[Patch]) -> Iterator[None]:
        with contextlib.ExitStack() as undo:
            for patch in patches:
                for function in self._by_place[str(self.root / patch.file), patch.line]:
                    scope: dict[str, Any] = {}
                    exec(self._compiled(patch), function.__globals__, scope)
                    [made] = scope.values()
                    if isinstance(made, type):
                        [made] = (each for each in vars(made).values() if isinstance(each, FunctionType))
                    for part in PARTS:
                        undo.callback(setattr, function, part, getattr(function, part))
                        setattr(function, part, getattr(made, part))
            yield

    def _compile(self, patch: Patch) -> Any:
        # Inside a class of the same name, super() and private names work as they did.
        text = f"class {patch.owner}:\n{patch.text}" if patch.owner else patch.text
        return compile(text, self.root / patch.file, "exec", __future__.annotations.compiler_flag, True)

    @cached_property
    def _by_place(self) -> dict[tuple[str, int], list[FunctionType]]:
        found = defaultdict(list)
        for each in gc.get_objects():
            if type(each) is FunctionType and "<" not in each.__code__.co_qualname:
                found[each.__code__.co_filename, each.__code__.co_firstlineno].append(each)
        return found


class Reruns:
    """Runs the script again from a given statement on, with the variables as that statement found them."""

    def __init__(self, path: Path, names: Namespace) -> None:
        self.path = path
        self.names = names
        self.scope: dict[str, Any] = {}
        self.before: dict[
            int, tuple[dict[str, Any], str]
        ] = {}  # by first line: the variables, and the output

    def output(self, patches: list[Patch]) -> str:
        """With no patch, the whole script is run as it is."""
        variables, printed = self.before[patches[0].line] if patches else (self._at_start(), "")
        # The same dict, because it is the globals of the functions that were defined above.
        self.scope.clear()
        self.scope.update(self._copied(variables))
        with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
            if patches:
                self._run(patches[0].text)
            for statement in [] if patches else ast.parse(decode_source(self.path.read_bytes())).body:
                self.before[first_line(statement)] = self._copied(self.scope), output.getvalue()[-MAX_OUTPUT:]
                self._run(ast.Module([statement], []))
        return (printed + output.getvalue())[-MAX_OUTPUT:]

    def _at_start(self) -> dict[str, Any]:
        special = {
            "name": "__main__",
            "file": str(self.path),
            "builtins": self.names.builtins,
            "submission": True,
        }
        return {f"__{name}__": value for name, value in special.items()}

    def _run(self, code: str | ast.Module) -> None:
        exec(compile(code, self.path, "exec", dont_inherit=True), self.scope)

    def _copied(self, variables: dict[str, Any]) -> dict[str, Any]:
        def copied(value: Any) -> Any:
            return copy.deepcopy(value) if self.names.owns(type(value)) else copy_data(value)

        return {name: value if name.startswith("__") else copied(value) for name, value in variables.items()}
