"""Run a learner's file as a script, one top-level statement at a time.

A statement that trains, raises or takes too long is abandoned, and the next one runs. So the classes
can be had from a script that has no main guard, without waiting for its training.
"""

import __future__

import ast
import functools
import sys
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.worker import memo
from checker.worker.clock import Clock
from checker.worker.messages import MAX_DROPPED, Dropped, Job, Trouble
from checker.worker.namespace import Namespace
from checker.worker.statements import first_line, names_set
from checker.worker.trouble import Stop, describe, relative


class Script:
    def __init__(self, job: Job, root: Path, clock: Clock, end_output: Callable[[], None]) -> None:
        self.job = job
        self.root = root
        self.clock = clock
        self.end_output = end_output
        self.names = Namespace(root, job.script, self._execute)
        self.names.builtins["__training__"] = self._guard
        self.loading = False
        self.stop: Trouble | None = None
        self.dropped: list[Dropped] = []

    def run(self) -> None:
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = str(self.root / self.job.script)
        sys.argv = [main.__file__]
        self.loading = not self.job.whole
        try:
            if self.job.whole:
                with self.clock.limit(self.job.limits.program_seconds):
                    self._execute(main)
            else:
                self._execute(main)
        except BaseException as error:
            self._stopped(describe(error, self.root))
        self.loading = False
        self.end_output()

    def _execute(self, module: ModuleType) -> None:
        """Run the script, or a module of the learner's that it imports."""
        path = str(module.__file__)
        file = relative(path, self.root)
        tree = ast.parse(decode_source(Path(path).read_bytes()), path)
        self._mark_training(tree)
        self.names.adopt(module)
        module.__doc__ = ast.get_docstring(tree, clean=False)
        flags = 0
        for statement in tree.body:
            if self.loading and any(f == file and _spans(statement, line) for f, line in self.job.skip):
                continue
            shown = file == self.job.script and statement.lineno in self.job.shown
            code = compile(
                ast.Module([_shown(statement) if shown else statement], []), path, "exec", flags, True
            )
            flags |= code.co_flags & __future__.annotations.compiler_flag
            if not self.loading:
                exec(code, vars(module))
                continue
            try:
                with self.clock.limit(self.job.limits.statement_seconds):
                    exec(code, vars(module))
            except BaseException as error:
                trouble = describe(error, self.root)
                self._stopped(trouble)
                if len(self.dropped) < MAX_DROPPED:
                    self.dropped.append(Dropped(names_set(statement)[:100], trouble))

    def _stopped(self, trouble: Trouble) -> None:
        """Up to the first stop this was the program's own run, so its output ends here."""
        self.stop = self.stop or trouble
        self.end_output()

    def _mark_training(self, tree: ast.Module) -> None:
        if self.job.whole and not self.job.memo:
            return
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name in self.job.training:
                key = memo.fingerprint(tree, node) if self.job.memo else ""
                mark = ast.Call(ast.Name("__training__", ast.Load()), [ast.Constant(key)], [])
                node.decorator_list.append(ast.fix_missing_locations(ast.copy_location(mark, node)))

    def _guard(self, key: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        def guard(train: Callable[..., Any]) -> Callable[..., Any]:
            @functools.wraps(train)
            def guarded(*args: Any, **options: Any) -> Any:
                if self.loading:
                    # Said here too, because a bare `except` may swallow the exception.
                    self._stopped(Trouble("training"))
                    raise Stop("training", train.__name__)
                if self.job.memo and self.job.whole:
                    return memo.call(Path(self.job.memo), key, train, args, options)
                return train(*args, **options)

            return guarded

        return guard


def _spans(statement: ast.stmt, line: int) -> bool:
    return first_line(statement) <= line <= (statement.end_lineno or statement.lineno)


def _shown(statement: ast.stmt) -> ast.stmt:
    if not isinstance(statement, ast.Expr):
        return statement
    call = ast.Call(ast.Name("__display__", ast.Load()), [statement.value], [])
    return ast.fix_missing_locations(ast.copy_location(ast.Expr(call), statement))
