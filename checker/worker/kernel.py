"""What a notebook's cells find in a kernel: `display`, the magics and an event loop. No shell command is run."""

import contextlib
import importlib
import io
import os
import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

TIMING_OPTIONS = re.compile(r"^(?:(?:-[nrp] ?\d+|-[lsvDT] \S+|--?[a-z][\w-]*)(?: +|$))*")
PYLAB = "import numpy, matplotlib, numpy as np; from pylab import *; from numpy import *; from matplotlib import pyplot"


class _Anything:
    """Stands in for the rest of IPython, and for Colab: every call does nothing."""

    def __getattr__(self, name: str) -> "_Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return _Anything()

    def __call__(self, *args: Any, **options: Any) -> None:
        return None


class _Captured(io.StringIO):
    stderr = ""
    stdout = property(io.StringIO.getvalue)

    def show(self) -> None:
        print(self.getvalue(), end="")

    __call__ = show
    __str__ = io.StringIO.getvalue


class Kernel(_Anything):
    """What `get_ipython()` returns. `run` runs a module of the learner's."""

    def __init__(
        self, root: Path, main: ModuleType, builtins: dict[str, Any], run: Callable[..., None]
    ) -> None:
        self.root = root
        self.main = main
        self.user_ns = vars(main)
        self.builtins = builtins
        self.run = run
        self.cell = contextlib.ExitStack()  # closed at the end of each
        self.loop: Any = None
        self.plain_import = builtins["__import__"]
        builtins.update(
            __import__=self._import, __show__=self._show, display=self._display, get_ipython=lambda: self
        )

    def execute(self, code: CodeType, names: dict[str, Any], in_loop: bool) -> None:
        # One that was imported from IPython would find no kernel.
        names.pop("get_ipython", None)
        if not in_loop:
            exec(code, names)
            return
        import asyncio

        async def run() -> None:
            if coroutine := eval(code, names):
                await coroutine

        self.loop = self.loop or asyncio.new_event_loop()
        self.loop.run_until_complete(run())

    def run_line_magic(self, name: str, line: str) -> str | None:
        if name == "run":
            self._run_file(_words(line))
        elif name in ("time", "prun", "timeit"):
            self.run_cell_magic(name, line, "")
        elif name == "pylab":
            exec(PYLAB, self.user_ns)
        elif name == "cd" and (folder := self._inside(line)) and folder.is_dir():
            os.chdir(folder)
        elif name in ("env", "set_env") and (setting := re.fullmatch(r"(\w+)[ =]+(.*)", line)):
            os.environ[setting[1]] = setting[2]
        return str(Path.cwd()) if name == "pwd" else None

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("time", "prun", "timeit"):
            caller = sys._getframe(1)
            while caller.f_back and not caller.f_globals.get("__submission__"):
                caller = caller.f_back
            # Once is enough. What %timeit assigns is not kept.
            names = caller.f_globals | caller.f_locals if name == "timeit" else self.user_ns
            exec(f"{TIMING_OPTIONS.sub('', line.strip())}\n{body}", names)
        elif name in ("writefile", "file") and (path := self._inside(line)):
            path.parent.mkdir(parents=True, exist_ok=True)  # since `!mkdir` was not run
            with path.open("a" if {"-a", "--append"} & set(line.split()) else "w", encoding="utf-8") as file:
                file.write(body)
            importlib.invalidate_caches()

    def magic(self, line: str) -> str | None:
        """As older versions of Jupyter export a magic."""
        return self.run_line_magic(*line.lstrip("%").partition(" ")[::2])

    def getoutput(self, command: str) -> list[str]:
        return []

    def capture(self, line: str) -> None:
        captured = _Captured()
        self.user_ns.update({word: captured for word in line.split() if word.isidentifier()})
        if "--no-stdout" not in line:
            self.cell.callback(_restore_stdout, captured, sys.stdout)
            sys.stdout = captured

    def fail(self, error: SyntaxError) -> NoReturn:
        raise error

    def _run_file(self, words: list[str]) -> None:
        at = next((at for at, word in enumerate(words) if not word.startswith("-")), len(words))
        options, (name, *arguments) = words[:at], words[at:] or [""]
        name = name.replace(".", "/") if "-m" in options else name
        path = next((Path(each).resolve() for each in (name, f"{name}.py") if Path(each).is_file()), None)
        if not path or not path.is_relative_to(self.root):
            raise FileNotFoundError(f"%run found no file {name} among yours")
        shared = "-i" in options or path.suffix == ".ipynb"
        module = self.main if shared else ModuleType(path.stem if "-n" in options else "__main__")
        vars(module).setdefault("__file__", str(path))
        sys.path.append(str(path.parent))
        argv, sys.argv = sys.argv, [name, *arguments]
        try:
            self.run(module, path)
        except SystemExit as exit:
            if exit.code:
                raise
        finally:
            sys.argv = argv
            self.user_ns.update({key: value for key, value in vars(module).items() if key[:2] != "__"})

    def _inside(self, line: str) -> Path | None:
        """The path that a magic's line ends with, unless it leaves the copy of the submission."""
        path = Path(*_words(line)[-1:]).resolve()
        return path if path.is_relative_to(self.root) and str(path) != self.main.__file__ else None

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if name.startswith("google.colab") or (name == "google" and "colab" in (fromlist or ())):
            return _Anything()
        return self.plain_import(name, globals, locals, fromlist, level)

    def _show(self, value: Any) -> None:
        if value is not None:
            self.builtins["_"] = value
            print(repr(value))

    def _display(self, *values: Any, **options: Any) -> None:
        for value in values:
            print(repr(value))


def _words(line: str) -> list[str]:
    return shlex.split(line.replace("\\", "/"), comments=True)


def _restore_stdout(captured: _Captured, before: Any) -> None:
    if sys.stdout is captured:  # the worker replaces it when the program's output ends
        sys.stdout = before
