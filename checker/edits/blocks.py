"""The blocks of a function, the gaps between their statements, and how to move text among them."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from checker.edits.scope import Scope
from checker.edits.text import CodeFile, Edit, Splice, last_line

SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.Raise)


class Gap(NamedTuple):
    """A place where a statement could be added."""

    before: int  # the line that it would go above
    indent: str
    line: int  # the statement beside it, for the learner to look at
    ends_function: bool = False


def blocks_of(scope: Scope) -> Iterator[list[ast.stmt]]:
    """Each list of statements that have lines of their own."""
    blocks = [scope.body]
    for node, _ in scope.nodes:
        blocks += _own_blocks(node, scope.file) if isinstance(node, ast.stmt) else []
    return (block for block in blocks if block and all(scope.file.indent(each) is not None for each in block))


def _own_blocks(statement: ast.stmt, file: CodeFile) -> list[list[ast.stmt]]:
    blocks = [getattr(statement, name, []) for name in ("body", "orelse")]
    return [block for block in blocks if block and not file.source(block[0]).startswith("elif")]


def last_blocks(statement: ast.stmt, file: CodeFile) -> Iterator[list[ast.stmt]]:
    """The blocks that end where this statement does, from the outermost in."""
    while block := getattr(statement, "orelse", None) or getattr(statement, "body", None):
        statement = block[-1]
        if file.indent(block[0]) is not None and not file.source(block[0]).startswith("elif"):
            yield block


def gaps_in(scope: Scope) -> Iterator[Gap]:
    for block in blocks_of(scope):
        indent = scope.file.indent(block[0]) or ""
        yield from (Gap(each.lineno, indent, each.lineno) for each in block if does_something(each))
        if not isinstance(block[-1], ast.Return | ast.Break | ast.Continue | ast.Raise):
            end = last_line(block[-1])
            yield Gap(end + 1, indent, end, ends_function=block is scope.body)


def does_something(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_docstring and not isinstance(statement, ast.Import | ast.ImportFrom)


def indented(file: CodeFile, statements: list[ast.stmt], indent: str) -> str:
    lines = file.text[file.line_start(statements[0].lineno) : file.line_start(last_line(statements[-1]) + 1)]
    return re.sub(rf"(?m)^{file.indent(statements[0])}(?=.)", indent, lines)


def reindented(file: CodeFile, statements: list[ast.stmt], indent: str, cost: float) -> Edit:
    span = file.line_start(statements[0].lineno), file.line_start(last_line(statements[-1]) + 1)
    return Edit(cost, statements[0].lineno, (Splice(*span, indented(file, statements, indent)),))


def inserted(file: CodeFile, gap: Gap, text: str, cost: float) -> Edit:
    at = file.line_start(gap.before)
    return Edit(cost, gap.line, (Splice(at, at, f"{gap.indent}{text}\n"),))
