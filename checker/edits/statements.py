"""Edits of whole statements: one that is wrong in kind, one too many, or one in the wrong place."""

import ast
from collections.abc import Iterator

from checker.edits.blocks import (
    SIMPLE,
    blocks_of,
    does_something,
    gaps_in,
    indented,
    last_blocks,
    reindented,
)
from checker.edits.operators import OPERATORS
from checker.edits.scope import Scope, variable
from checker.edits.text import Changes, Edit, Splice, last_line


def slips(node: ast.stmt, scope: Scope) -> Changes:
    file = scope.file
    text = file.source(node)
    match node:
        case ast.Expr(value=ast.Constant()):
            return
        case ast.Expr(value=value):
            yield f"return {text}", 1.3
            targets = (
                part
                for part in ast.walk(value)
                if isinstance(part, ast.expr)
                and (isinstance(part, ast.Subscript) or variable(part) in scope.variables)
            )
            for at, target in enumerate(targets):
                yield f"{file.source(target)} = {text}", 1.3 + 0.1 * at
            if isinstance(value, ast.Attribute):
                yield f"{text}()", 1.0
            if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
                yield text.replace("==", "=", 1), 1.0
        case ast.Assign(targets=[target], value=value):
            name, source = file.source(target), file.source(value)
            yield from (
                (f"{name} {sign}= {source}", cost) for sign, cost in (("+", 1.2), ("-", 1.3), ("*", 1.7))
            )
            yield source, 1.9
        case ast.AugAssign(target=target, op=op, value=value) if type(op) in OPERATORS:
            name, source = file.source(target), file.operand(value)
            yield f"{name} = {source}", 1.3
            yield f"{name} = {name} {OPERATORS[type(op)][0]} {source}", 1.6  # which leaves an alias alone
        case ast.Break():
            yield "continue", 1.3
        case ast.Continue():
            yield "break", 1.3
        case ast.Return(value=None):
            yield from ((f"return {name}", 1.5 + extra) for name, extra in scope.in_reach(node.lineno))
        case ast.If() | ast.While():
            keyword = "while" if text.startswith("while") else "elif" if text.startswith("elif") else "if"
            others = {"if": ("while", "elif"), "elif": ("if",), "while": ("if",)}[keyword]
            yield from ((text.replace(keyword, other, 1), 1.6) for other in others)
    if isinstance(node, ast.Return):
        yield "break", 1.9
    if isinstance(node, SIMPLE) or (isinstance(node, ast.If) and not text.startswith("elif")):
        yield "pass", 1.7 if isinstance(node, SIMPLE) else 2.0


def reindentations(scope: Scope) -> Iterator[Edit]:
    """The last statements of a block go after it, or those after a block go into it."""
    file = scope.file
    for block in blocks_of(scope):
        outer = file.indent(block[0]) or ""
        for at, statement in enumerate(block):
            for depth, inner in enumerate(last_blocks(statement, file)):
                for count in range(1, min(len(inner), 4)):
                    yield reindented(file, inner[-count:], outer, 1.0 + 0.2 * (depth + count))
                for count in range(1, min(len(block) - at, 4)):
                    indent = file.indent(inner[0]) or ""
                    yield reindented(
                        file, block[at + 1 : at + 1 + count], indent, 1.0 + 0.2 * (depth + count)
                    )


def moves(scope: Scope) -> Iterator[Edit]:
    file, gaps = scope.file, list(gaps_in(scope))
    for statement in (statement for block in blocks_of(scope) for statement in block):
        first, after = statement.lineno, last_line(statement) + 1
        removal = Splice(file.line_start(first), file.line_start(after), "")
        for gap in gaps if does_something(statement) else ():
            distance = min(abs(gap.before - first), abs(gap.before - after))
            if not first <= gap.before <= after and distance <= 12:
                text = indented(file, [statement], gap.indent)
                insertion = Splice(file.line_start(gap.before), file.line_start(gap.before), text)
                # A counter or a list is often started just outside the loop that it belongs in, or just inside.
                is_start = isinstance(statement, ast.Assign) and isinstance(
                    statement.value, ast.Constant | ast.List
                )
                crosses = is_start and distance <= 2 and gap.indent != file.indent(statement)
                yield Edit(1.0 if crosses else 1.7 + 0.07 * distance, first, (removal, insertion))
