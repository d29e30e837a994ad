"""The smallest edits: of an operator, a constant or a slice. `verify --mutants` makes these to the reference."""

import ast
import itertools
from collections.abc import Iterator

from checker.edits.text import CodeFile

# An operator's sign, what `verify --mutants` turns it into, and what else it is mistaken for.
OPERATORS: dict[type, tuple[str, list[str], list[str]]] = {
    ast.Add: ("+", ["-"], ["*", "/"]),
    ast.Sub: ("-", ["+"], ["*", "/"]),
    ast.Mult: ("*", ["/"], ["+", "-", "**", "@"]),
    ast.Div: ("/", ["*"], ["//", "-", "+"]),
    ast.FloorDiv: ("//", ["/"], ["%"]),
    ast.Mod: ("%", ["//"], ["/"]),
    ast.Pow: ("**", ["*"], []),
    ast.MatMult: ("@", [], ["*"]),
    ast.BitXor: ("^", [], ["**"]),
    ast.BitAnd: ("&", ["|"], ["and"]),
    ast.BitOr: ("|", ["&"], ["or"]),
    ast.And: ("and", ["or"], ["&"]),
    ast.Or: ("or", ["and"], ["|"]),
    ast.Lt: ("<", ["<=", ">="], [">", "==", "!="]),
    ast.LtE: ("<=", ["<", ">"], [">=", "==", "!="]),
    ast.Gt: (">", [">=", "<="], ["<", "==", "!="]),
    ast.GtE: (">=", [">", "<"], ["<=", "==", "!="]),
    ast.Eq: ("==", ["!="], ["<=", ">=", "<", ">", "in"]),
    ast.NotEq: ("!=", ["=="], ["<", ">", "not in"]),
    ast.Is: ("is", ["is not"], ["=="]),
    ast.IsNot: ("is not", ["is"], ["!="]),
    ast.In: ("in", ["not in"], ["=="]),
    ast.NotIn: ("not in", ["in"], ["!="]),
}


def mutations(node: ast.AST, file: CodeFile) -> Iterator[str]:
    """The smallest changes: of an operator, a comparison, a constant, a sign, a `not` or an end of a slice."""
    yield from other_operators(node, file, 1)
    match node:
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield file.source(operand)
        case ast.Constant(value=bool(value)):
            yield str(not value)
        case ast.Constant(value=int(value)):
            yield str(value + 1)
        case ast.Constant(value=float(value)):
            yield str(2 * value or 1.0)
        case ast.Slice():
            ends = [file.source(end) if end else "" for end in (node.lower, node.upper, node.step)]
            for at in filter(ends.__getitem__, range(3)):
                lower, upper, step = ("" if index == at else end for index, end in enumerate(ends))
                yield f"{lower}:{upper}:{step}" if step else f"{lower}:{upper}"


def other_operators(node: ast.AST, file: CodeFile, column: int) -> Iterator[str]:
    operators: list[ast.AST]
    match node:
        case ast.BinOp():
            operands, operators = [node.left, node.right], [node.op]
        case ast.BoolOp():
            operands, operators = node.values, [node.op] * (len(node.values) - 1)
        case ast.Compare():
            operands, operators = [node.left, *node.comparators], [*node.ops]
        case ast.AugAssign() if type(node.op) in OPERATORS:
            for sign in OPERATORS[type(node.op)][column]:
                yield f"{file.source(node.target)} {sign}= ({file.source(node.value)})"
            return
        case _:
            return
    if not all(type(each) in OPERATORS for each in operators):
        return
    first, *rest = map(file.operand, operands)
    signs = [OPERATORS[type(each)][0] for each in operators]
    for at, operator in enumerate(operators[: 1 if isinstance(node, ast.BoolOp) else None]):
        for sign in OPERATORS[type(operator)][column]:
            changed = (
                [sign] * len(signs) if isinstance(node, ast.BoolOp) else [*signs[:at], sign, *signs[at + 1 :]]
            )
            yield " ".join([first, *itertools.chain(*zip(changed, rest, strict=True))])
