"""Import a course's own code, as the package `stages`. The judge checks a stage without it."""

import importlib
import sys
import traceback
import types
from pathlib import Path

from checker.model.errors import Fault


def import_from_course(root: Path, name: str) -> types.ModuleType:
    """Import `stages/NAME.py`, where NAME is dotted. Whatever goes wrong is the course's fault."""
    folder = root / "stages"
    if getattr(sys.modules.get("stages"), "__path__", None) != [str(folder)]:
        for loaded in [module for module in sys.modules if module.partition(".")[0] == "stages"]:
            del sys.modules[loaded]
        sys.modules["stages"] = types.ModuleType("stages")
        sys.modules["stages"].__path__ = [str(folder)]
    # Cached bytecode misses an edit of the same size within the same second.
    writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return importlib.import_module(f"stages.{name}")
    except (Exception, SystemExit) as error:
        raise course_fault(error, folder.joinpath(*name.split(".")).with_suffix(".py"), root) from None
    finally:
        sys.dont_write_bytecode = writes_bytecode


def course_fault(error: BaseException, file: Path, root: Path) -> Fault:
    """Word an error in the course's code by the last line of the course that it passed through."""
    if isinstance(error, SyntaxError):
        return Fault(f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}")
    ours = [
        f"{frame.filename}:{frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if any(Path(frame.filename).is_relative_to(root / part) for part in ("stages", "solution"))
    ]
    return Fault(f"{ours[-1] if ours else file}: {type(error).__name__}: {error}")
