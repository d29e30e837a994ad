"""Run the learner's code with a part of it replaced, for the search for the faulty line."""

import __future__

import ast
import contextlib
import copy
import gc
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, wraps
from importlib.util import decode_source
from pathlib import Path
from time import process_time
from types import FunctionType
from typing import Any

from checker.cases import Wrong
from checker.model.shape import Shape, shape_of
from checker.worker.calls import copy_data
from checker.worker.messages import OBSERVE, Patch
from checker.worker.namespace import Namespace
from checker.worker.previews import content
from checker.worker.statements import first_line, mark_training

PARTS = ("__code__", "__defaults__", "__kwdefaults__")
MAX_OUTPUT = 2**16
SLOW_TRAINING = 0.03


class Functions:
    """Swaps the code inside a function, which also reaches its decorators, aliases and subclasses."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.shapes: dict[int, Shape] = {}
        self._compiled = lru_cache(maxsize=2048)(self._compile)

    @contextlib.contextmanager
    def patched(self, patches: list[Patch]) -> Iterator[None]:
        with contextlib.ExitStack() as undo:
            for patch in patches:
                for function in self._by_place[str(self.root / patch.file), patch.line]:
                    scope: dict[str, Any] = {}
                    function.__globals__[OBSERVE] = self._observe
                    exec(self._compiled(patch), function.__globals__, scope)
                    [made] = scope.values()
                    if isinstance(made, type):
                        [made] = (each for each in vars(made).values() if isinstance(each, FunctionType))
                    for part in PARTS:
                        undo.callback(setattr, function, part, getattr(function, part))
                        setattr(function, part, getattr(made, part))
            yield

    def _observe(self, number: int, value: object) -> object:
        if number not in self.shapes:
            self.shapes[number] = shape_of(value)
        return value

    def _compile(self, patch: Patch) -> Any:
        # Inside a class of the same name, super() and private names work as they did.
        text = f"class {patch.owner}:\n{patch.text}" if patch.owner else patch.text
        return compile(text, self.root / patch.file, "exec", __future__.annotations.compiler_flag, True)

    @cached_property
    def _by_place(self) -> dict[tuple[str, int], list[FunctionType]]:
        found = defaultdict(list)
        for each in gc.get_objects():
            # Since Python 3.14, a function's annotations are a function of their own, on the same line.
            if type(each) is FunctionType and not re.search("<|__annotate__", each.__code__.co_qualname):
                found[each.__code__.co_filename, each.__code__.co_firstlineno].append(each)
        return found


class Reruns:
    """Runs the script again from a given statement on, with the variables as that statement found them."""

    def __init__(self, path: Path, names: Namespace, training: list[str]) -> None:
        self.path = path
        self.names = names
        self.training = training
        self.scope: dict[str, Any] = {}
        # By each statement's first line: the variables, and the output so far.
        self.before: dict[int, tuple[dict[str, Any], str]] = {}
        # By a slow training function and its inputs: the object's attributes afterwards, and the result.
        self.trained: dict[str, dict[bytes, Any]] = {}
        self.first_run = True

    def output(
        self, patches: list[Patch], setup: contextlib.AbstractContextManager[None], stdin: str | None
    ) -> str:
        """With no patch, the whole script is run as it is."""
        line = patches[0].line if patches else 0
        variables, printed = self.before[line] if line else (self._at_start(), "")
        self.first_run = not self.before
        # The same dict, because it is the globals of the functions that were defined above.
        self.scope.clear()
        self.scope.update(self._copied(variables))
        tree = ast.parse(patches[0].text if patches else decode_source(self.path.read_bytes()))
        mark_training(tree, self.training)
        output = io.StringIO()
        # A setup may object to a run that starts after the data is loaded.
        with (
            contextlib.suppress(SystemExit, Wrong),
            setup,
            contextlib.redirect_stdout(output),
            self.names.keyboard.typing(stdin),
        ):
            for statement in tree.body:
                if not patches:
                    self.before[first_line(statement)] = (
                        self._copied(self.scope),
                        output.getvalue()[-MAX_OUTPUT:],
                    )
                exec(compile(ast.Module([statement], []), self.path, "exec", dont_inherit=True), self.scope)
        return (printed + output.getvalue())[-MAX_OUTPUT:]

    def _once(self, train: Callable[..., Any]) -> Callable[..., Any]:
        """Slow training is done in the first run only. An edit that needs other training is too slow to try."""

        @wraps(train)
        def call(*args: Any, **options: Any) -> Any:
            owner = args[0] if args and self.names.owns(type(args[0])) else None
            state = vars(owner) if owner else {}
            inputs = b"".join(map(content, [*state.values(), *args[1 if owner else 0 :], *options.values()]))
            known, started = self.trained.get(train.__qualname__), process_time()
            if known and (inputs in known or not self.first_run):
                attributes, result = copy.deepcopy(known[inputs])
                state.update(attributes)
                return owner if result is NotImplemented else result
            result = train(*args, **options)
            if self.first_run and process_time() - started > SLOW_TRAINING:
                kept = copy.deepcopy((state, NotImplemented if result is owner else result))
                self.trained.setdefault(train.__qualname__, {})[inputs] = kept
            return result

        return call

    def _at_start(self) -> dict[str, Any]:
        special = {
            "name": "__main__",
            "file": str(self.path),
            "builtins": self.names.builtins,
            "submission": True,
            "training": self._once,
        }
        return {f"__{name}__": value for name, value in special.items()}

    def _copied(self, variables: dict[str, Any]) -> dict[str, Any]:
        def copied(value: Any) -> Any:
            return copy.deepcopy(value) if self.names.owns(type(value)) else copy_data(value)

        return {name: value if name.startswith("__") else copied(value) for name, value in variables.items()}
