"""Change a Python file in one small way at a time."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from checker.submission.syntax import tree_of

SWAPS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}

NEEDS_BRACKETS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.IfExp)


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    inside: str  # the function, or "" at the top level
    before: str  # the lines that change, stripped and joined
    after: str
    text: str  # the whole file


def mutants_of(file: str, text: str) -> Iterator[Mutant]:
    lines = text.encode().splitlines(keepends=True)  # ast counts columns in bytes
    for node, parent, inside in _code(tree_of(text), ""):
        for changed in _changed(node):
            words = ast.unparse(changed)
            if _binds_otherwise(node, changed, parent):
                words = f"({words})"
            first, last = node.lineno - 1, (node.end_lineno or 0) - 1
            new = lines[first][: node.col_offset] + words.encode() + lines[last][node.end_col_offset :]
            before = " ".join(line.decode().strip() for line in lines[first : last + 1])
            whole = b"".join([*lines[:first], new, *lines[last + 1 :]]).decode()
            yield Mutant(file, node.lineno, inside, before, new.decode().strip(), whole)


def _code(parent: ast.AST, inside: str) -> Iterator[tuple[ast.expr | ast.stmt, ast.AST, str]]:
    """Every statement and expression, but for annotations and the text of messages."""
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if field in ("annotation", "returns") or not isinstance(node, ast.AST):
                continue
            if isinstance(node, ast.expr | ast.stmt):
                yield node, parent, inside
            if not isinstance(node, ast.JoinedStr):
                yield from _code(node, node.name if isinstance(node, ast.FunctionDef) else inside)


def _changed(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=other()) for other in SWAPS.get(type(op), []))
        case ast.Compare(ops=ops):
            for at, each in enumerate(ops):
                yield from (_with(node, ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in SWAPS[type(each)])
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Constant(value=float(value)):
            yield ast.Constant(2 * value or 1.0)
        case ast.Slice():
            yield from (
                _with(node, **{end: None}) for end in ("lower", "upper", "step") if getattr(node, end)
            )


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _binds_otherwise(node: ast.AST, changed: ast.AST, parent: ast.AST) -> bool:
    """Whether the words might join up with those around them in a new way."""
    if isinstance(parent, ast.BoolOp) and isinstance(changed, ast.Compare):
        return False
    same_rank = isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow | ast.BitAnd | ast.BitOr)
    return isinstance(changed, NEEDS_BRACKETS) and isinstance(parent, NEEDS_BRACKETS) and not same_rank
