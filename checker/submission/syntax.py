"""Parse a learner's code without running it, and without its warnings reaching our terminal."""

import ast
import threading
import warnings

# The warning filters are shared by all threads.
_quiet = threading.Lock()


def syntax_error(code: str) -> SyntaxError | None:
    try:
        _compile(code, 0)
    except SyntaxError as error:
        return error
    return None


def parse(code: str) -> ast.Module | None:
    try:
        tree = _compile(code, ast.PyCF_ONLY_AST)
    except SyntaxError:
        return None
    return tree if isinstance(tree, ast.Module) else None


def _compile(code: str, flags: int) -> object:
    with _quiet, warnings.catch_warnings(action="ignore"):
        try:
            return compile(code, "<submission>", "exec", flags, dont_inherit=True)
        except (RecursionError, MemoryError):
            raise SyntaxError("the code is nested too deeply") from None
        except ValueError as error:
            raise SyntaxError(str(error)) from None
