"""Run a learner's file as a script, one top-level statement at a time.

A statement that trains, raises or takes too long is abandoned, and the next one runs. So the classes
can be had from a script that has no main guard, without waiting for its training.

In a notebook, a statement that raises ends its cell, and the program goes on with the next cell.
"""

import __future__

import ast
import contextlib
import functools
import sys
from bisect import bisect_right
from collections.abc import Callable
from importlib.util import decode_source
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from checker.model.failure import SYNTAX_ERRORS, Failed, Failure
from checker.worker.bans import Bans
from checker.worker.clock import Clock
from checker.worker.failures import describe
from checker.worker.importing import Importer
from checker.worker.kernel import Kernel
from checker.worker.keyboard import Keyboard
from checker.worker.messages import MAX_ABANDONED, Job
from checker.worker.namespace import Namespace
from checker.worker.seeds import Seeds
from checker.worker.shutdown import Shutdown
from checker.worker.statements import awaits, lines_of, mark_training, names_in, names_set

# The loader's own stop. From here its run differs from the program's, which then needs a run of its own.
CUT_SHORT = Failure("training")

# What a program can catch and a kernel survives. The other kinds are limits, and rules of the course.
FAILURES = ("exception", "exit", "prompt")


class Script:
    def __init__(self, job: Job, root: Path, clock: Clock, end_output: Callable[[], None]) -> None:
        self.job = job
        self.root = root
        self.clock = clock
        self.end_output = end_output
        self.main = ModuleType("__main__")
        self.main.__file__ = str(root / job.script)
        self.names = Namespace(root, Bans(job, root), Keyboard(job.stdin is not None))
        self.names.builtins.update(
            __training__=self._guard, __import__=Importer(root, job.script, job.libraries, self._run_module)
        )
        self.kernel = Kernel(root, self.main, self.names.builtins, self._run_module) if job.cells else None
        self.seeds = Seeds(job.seed)
        self.shutdown = Shutdown()
        self.flags: dict[Path, int] = {}  # from each file's __future__ imports
        self.in_loop = False
        self.loading = False
        self.stop: Failure | None = None
        self.error: BaseException | None = None  # what ended a whole run, for a debugger to look into
        self.abandoned: list[Failure] = []
        self.failed_cells: list[Failure] = []
        self.unreached: list[ast.stmt] = []  # in cells that failed
        self.unsettled: set[str] = set()  # the names in abandoned statements

    def run(self) -> None:
        sys.modules["__main__"] = self.main
        sys.argv = [str(self.main.__file__)]
        self.seeds.reset()
        self.loading = not self.job.whole
        try:
            self._load() if self.loading else self._run_whole()
        except BaseException as error:
            self.error = error
            self._stopped(describe(error, self.root))
        self.loading = False
        self.end_output()
        scopes = [*self.names.modules, *self.names.classes.values()]
        self.seeds.remember(
            [value for scope in scopes for value in list(getattr(scope, "__dict__", {}).values())]
        )

    def _run_whole(self) -> None:
        with self.clock.limit(self.job.limits.program_seconds):
            try:
                self._run_main()
            except BaseException as error:
                if describe(error, self.root).kind in ("exit", "prompt"):
                    self.shutdown.finish()
                raise
            self.shutdown.finish()

    def _load(self) -> None:
        self._run_main()
        if self.shutdown.pending():
            self._stopped(CUT_SHORT)
        self.end_output()
        # As in a script, a class is not lost to an error above it. What other cells defined stays.
        stop, known = self.stop, set(vars(self.main))
        for statement in self.unreached:
            if (names := names_set(statement)) and known.isdisjoint(names):
                self._attempt(statement, self.main, self.root / self.job.script)
        # The first use of a lazy import may lie behind what was abandoned.
        for module, name in self.names.lazy_imports():
            with contextlib.suppress(Exception, Failed), self.clock.limit(self.job.limits.statement_seconds):
                getattr(module, name)
        self.stop = stop
        self.shutdown.abandon()

    def _run_main(self) -> None:
        path = self.root / self.job.script
        tree = self._read(self.main, path)
        self.in_loop = bool(self.kernel) and awaits(tree)
        for _, cell in groupby(tree.body, lambda statement: bisect_right(self.job.cells, statement.lineno)):
            with self.kernel.cell if self.kernel else contextlib.nullcontext():
                self._run_cell(list(cell), path)

    def _run_cell(self, statements: list[ast.stmt], path: Path) -> None:
        """A plain script is one cell."""
        for at, statement in enumerate(statements):
            failure = self._attempt(statement, self.main, path)
            if not failure:
                continue
            # After a stop, a failure may be owed to what was abandoned, and a kernel would not have had it.
            names = names_in(statement)
            certain = not self.stop or failure.error in SYNTAX_ERRORS
            likely = len(failure.frames) < 2 and names.isdisjoint(self.unsettled)
            if self.kernel and failure.kind in FAILURES and (certain or likely):
                if certain and (failure.kind, failure.text) != ("exit", ""):
                    self.failed_cells = [*self.failed_cells, failure][:MAX_ABANDONED]
                self.unreached += statements[at + 1 :]
                return
            self.unsettled |= names
            self._stopped(CUT_SHORT if failure.kind in FAILURES and self.shutdown.pending() else failure)

    def _run_module(self, module: ModuleType, path: Path | None = None) -> None:
        """Run a module of the learner's, for `import` or `%run`."""
        path = path or Path(str(module.__file__))
        for statement in self._read(module, path).body:
            if not self.loading:
                self._execute(statement, module, path)
            elif failure := self._attempt(statement, module, path):
                # The program itself might catch this, or be a notebook and go on.
                self._stopped(CUT_SHORT if failure.kind in FAILURES else failure)

    def _read(self, module: ModuleType, path: Path) -> ast.Module:
        tree = ast.parse(decode_source(path.read_bytes()), str(path))
        if module is not self.main:
            compile(tree, path, "exec", dont_inherit=True)  # some errors show only in a whole file
        if not self.job.whole:
            mark_training(tree, self.job.training)
        self.names.bans.mark(tree, path)
        self.names.adopt(module)
        module.__doc__ = ast.get_docstring(tree, clean=False)
        return tree

    def _attempt(self, statement: ast.stmt, module: ModuleType, path: Path) -> Failure | None:
        """Run a statement and return what stopped it. A whole run survives only the failure of a cell."""
        if self.loading and any(
            self.root / f == path and line in lines_of(statement) for f, line in self.job.skip
        ):
            return None
        try:
            with (
                self.clock.limit(self.job.limits.statement_seconds)
                if self.loading
                else contextlib.nullcontext()
            ):
                self._execute(statement, module, path)
        except BaseException as error:
            failure = describe(error, self.root)
            if not self.loading and not (self.kernel and failure.kind in FAILURES):
                raise
            if len(self.abandoned) < MAX_ABANDONED:
                self.abandoned.append(replace(failure, unset=names_set(statement)[:100]))
            return failure
        return None

    def _execute(self, statement: ast.stmt, module: ModuleType, path: Path) -> None:
        kernel = self.kernel if str(path) == self.main.__file__ else None
        if kernel and statement.lineno in self.job.shown:
            statement = _shown(statement)
        flags = self.flags.get(path, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if kernel and self.in_loop else 0)
        code = compile(ast.Module([statement], []), path, "exec", flags, True)
        self.flags[path] = flags | code.co_flags & __future__.annotations.compiler_flag
        if kernel:
            kernel.execute(code, vars(module), self.in_loop)
        else:
            exec(code, vars(module))

    def _stopped(self, failure: Failure) -> None:
        """Up to the first stop this was the program's own run, so its output ends here."""
        self.stop = self.stop or failure
        self.end_output()

    def _guard(self, train: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(train)
        def guarded(*args: Any, **options: Any) -> Any:
            if self.loading:
                # Said here too, because a bare `except` may swallow the exception.
                self._stopped(CUT_SHORT)
                raise Failed("training", train.__name__)
            return train(*args, **options)

        return guarded


def _shown(statement: ast.stmt) -> ast.stmt:
    if not isinstance(statement, ast.Expr):
        return statement
    call = ast.Call(ast.Name("__show__", ast.Load()), [statement.value], [])
    return ast.fix_missing_locations(ast.copy_location(ast.Expr(call), statement))
