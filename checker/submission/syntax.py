"""Parse code without running it, and without its warnings reaching our terminal."""

import ast
import threading
import warnings
from typing import cast

# The warning filters are shared by all threads, and some versions of CPython fail if two threads parse at once.
one_at_a_time = threading.Lock()


def syntax_error(code: str, parse_only: bool = False) -> SyntaxError | None:
    try:
        _compile(code, ast.PyCF_ONLY_AST if parse_only else 0)
    except SyntaxError as error:
        return error
    return None


def parse(code: str) -> ast.Module | None:
    try:
        return tree_of(code)
    except SyntaxError:
        return None


def tree_of(code: str) -> ast.Module:
    """As `ast.parse`, but safe in a thread."""
    return cast(ast.Module, _compile(code, ast.PyCF_ONLY_AST))


def _compile(code: str, flags: int) -> object:
    with one_at_a_time, warnings.catch_warnings(action="ignore"):
        try:
            return compile(code, "<submission>", "exec", flags, dont_inherit=True)
        except (RecursionError, MemoryError):
            raise SyntaxError("the code is nested too deeply") from None
        except ValueError as error:
            raise SyntaxError(str(error)) from None
