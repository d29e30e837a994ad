"""What may be missing around a value: a sign, a function, a factor, a term or a condition."""

import ast

from checker.edits.scope import Scope, variable
from checker.edits.text import Changes
from checker.model.shape import Kind, Shape

# What is put around a value, and the cost of that, by the kind of value that it suits.
SCALINGS = {"-{}": 1.7, "{} * 2": 2.1, "{} / 2": 2.1}
SHIFTS = {"{} + 1": 2.2, "{} - 1": 2.2}
FUNCTIONS = {
    "1 - {}": 1.9, "abs({})": 1.9, "{} ** 2": 2.1, "{} ** 0.5": 2.2, "1 / {}": 2.3, "np.exp({})": 2.4,
    "np.log({})": 2.5, "np.sign({})": 2.6, "2 * {} - 1": 2.7, "np.clip({}, 1e-15, 1 - 1e-15)": 2.9,
}  # fmt: skip
OF_AN_INTEGER = {"{} + 1": 1.6, "{} - 1": 1.6, "[{}]": 2.6, "({},)": 2.9}
OF_A_NUMBER = {"max({}, 0)": 2.5, "int({})": 2.7, "float({})": 2.9, "[{}]": 2.7}
OF_A_COLLECTION = {
    "{}.copy()": 1.8, "{}[1:]": 1.9, "len({})": 2.3, "{}[:-1]": 2.3, "{}[0]": 2.3, "{}[-1]": 2.4, "{}[::-1]": 2.7,
    "sum({})": 2.3, "max({})": 2.7, "min({})": 2.7,
}  # fmt: skip
OF_A_SEQUENCE = {"list({})": 2.3, "tuple({})": 2.8, "[{}]": 2.8, "np.array({})": 2.4, "np.mean({})": 2.5}
OF_AN_ARRAY = {"np.mean({})": 2.3, "np.maximum({}, 0)": 2.4, "{}.astype(float)": 2.6, "np.unique({})": 2.9}
OF_A_VECTOR = {"{}[:, None]": 2.1, "{} - np.mean({})": 2.3, "np.cumsum({})": 2.7}
OF_A_MATRIX = {
    "{}.T": 1.9, "{}[:, 1:]": 2.3, "{}.ravel()": 2.5, "{}[:, 0]": 2.7, "{}.sum()": 2.5, "{}.sum(axis=1)": 2.5,
    "{} - np.max({}, axis=-1, keepdims=True)": 2.9,
}  # fmt: skip

# The value's kind is not known, since the case stopped before it or in it.
UNSEEN = 0.5


def wrapped(node: ast.expr, parent: ast.AST, scope: Scope) -> Changes:
    text, shape = scope.file.operand(node), scope.shapes.get(node)
    if getattr(parent, "test", None) is node:
        yield from _other_conditions(text, scope)
    elif isinstance(node, ast.Constant):
        kinds = ("integer", "number") if isinstance(node.value, int | float) else ()
        cost = 1.7 if isinstance(parent, ast.Call | ast.Slice | ast.Assign) else 2.1
        yield from ((name, cost + extra) for name, extra in scope.in_reach(node.lineno, *kinds))
        for name, extra in (
            scope.in_reach(node.lineno, "sequence", "array") if isinstance(parent, ast.Assign) else ()
        ):
            yield f"{name}[0]", 1.9 + extra
        yield from ((length, 2.5 + extra) for length, extra in scope.lengths(node.lineno))
    elif not isinstance(node, ast.Compare | ast.BoolOp):
        if getattr(parent, "iter", None) is node:
            yield from ((f"range({text})", 1.9), (f"range(len({text}))", 1.9), (f"enumerate({text})", 2.2))
        elif not shape or shape.size:  # to sort what a loop walks through would hide the faults of a search
            yield f"sorted({text})", 2.5
        doubt = 0.0 if shape else UNSEEN
        if isinstance(parent, ast.Assign) and variable(node) and shape and shape.size:
            yield f"{text}.copy()", 1.0  # a second name was taken for a copy
        for wrappers in _wrappers(shape, node, parent):
            for wrapper, cost in wrappers.items():
                if "np." not in wrapper or scope.numpy:
                    yield wrapper.replace("np.", f"{scope.numpy}.").replace("{}", text), cost + doubt
        if not _is_measured(parent):
            helpers = (name for name, count in scope.helpers.items() if count == 1)
            yield from ((f"{name}({text})", 2.3 + doubt + scope.novelty(name)) for name in helpers)
        if isinstance(parent, ast.stmt) and not variable(node):
            yield from ((constant, 2.8) for constant in ("0", "1", "[]"))


def combined(node: ast.expr, parent: ast.AST, scope: Scope) -> Changes:
    """A missing factor, term or lookup, or another expression in the place of this one."""
    if isinstance(node, ast.Compare | ast.BoolOp) or _is_measured(parent):
        return
    text, shape, line = scope.file.operand(node), scope.shapes.get(node), node.lineno
    # Whole values are the likeliest to lack something.
    cost = (
        2.1
        if isinstance(parent, ast.Return)
        else 2.2
        if isinstance(parent, ast.stmt) or _is_term(parent)
        else 2.5
    ) + (0.0 if shape else 2 * UNSEEN)
    is_index = isinstance(parent, ast.Subscript) and parent.slice is node
    if not _is_factor(parent) and not _is_indexed(node, parent) and (not shape or shape.combines_with(shape)):
        for length, extra in scope.lengths(line) if not is_index else ():
            yield from (
                (f"{text} / {length}", cost - 0.1 + extra),
                (f"{text} * {length}", cost + 0.3 + extra),
            )
        for other, theirs, extra in scope.operands(line) if not is_index else ():
            if not shape or not theirs or shape.combines_with(theirs):
                yield from ((f"{text} * {other}", cost + extra), (f"{text} / {other}", cost + 0.2 + extra))
                yield f"{text} * (1 - {other})", cost + 0.4 + extra
        for name in scope.parameters if isinstance(parent, ast.Return) and scope.numpy else ():
            yield f"{scope.numpy}.sign({name}) * {text}", 2.3
        for call in scope.unused_calls() if isinstance(parent, ast.stmt) else ():
            yield f"{text} * {call}", 1.8
    if not _is_term(parent) and not _is_indexed(node, parent):
        for other, theirs, extra in scope.operands(line):
            joins = shape and theirs and shape.kind == theirs.kind == "sequence"
            if not shape or not theirs or shape.combines_with(theirs) or joins:
                yield from (
                    (f"{text} + {other}", cost + 0.1 + extra),
                    (f"{text} - {other}", cost + 0.3 + extra),
                )
        yield from ((f"{text} + {rest}", 2.0) for rest in _left_out(node, scope))
    for other, theirs, extra in scope.operands(line):
        if other != text and not (variable(node) and other in scope.variables):
            yield other, (2.4 if shape == theirs else 3.2) + extra
    if shape and shape.kind == "integer":
        for length, extra in scope.lengths(line):
            yield from ((length, 2.3 + extra), (f"{length} - 1", 2.9 + extra))
    if variable(node):
        yield from _lookups(text, shape, line, scope)


def _wrappers(shape: Shape | None, node: ast.expr, parent: ast.AST) -> list[dict[str, float]]:
    # Scaling one factor is the same as scaling the product, and so on, so each is tried in one place only.
    arithmetic = [FUNCTIONS, {} if _is_factor(parent) else SCALINGS, {} if _is_term(parent) else SHIFTS]
    if _is_measured(parent) or _is_indexed(node, parent):
        arithmetic = []
    match shape:
        case Shape("integer"):
            return [OF_AN_INTEGER, *([] if isinstance(parent, ast.Subscript | ast.Slice) else arithmetic)]
        case Shape("number"):
            return [OF_A_NUMBER, *arithmetic]
        case Shape("array", size):
            return [OF_A_COLLECTION, OF_AN_ARRAY, OF_A_VECTOR if len(size) == 1 else OF_A_MATRIX, *arithmetic]
        case Shape("dict"):  # which the result of an optimizer is
            return [{"{}.x": 1.5, "{}.values()": 2.0, "{}.items()": 2.0}, OF_A_COLLECTION, OF_A_SEQUENCE]
        case Shape("sequence"):
            return [OF_A_COLLECTION, OF_A_SEQUENCE]
        case Shape():
            return [{"{}()": 1.8, "list({})": 2.2}]
    return [OF_AN_INTEGER, OF_A_COLLECTION, OF_A_SEQUENCE, OF_A_VECTOR, OF_A_MATRIX, *arithmetic]


def _other_conditions(text: str, scope: Scope) -> Changes:
    yield f"not {text}", 1.5
    for condition in scope.conditions:
        yield from ((condition, 2.4), (f"{text} and {condition}", 2.4), (f"{text} or {condition}", 2.6))
    for name in scope.parameters:
        yield from ((f"not {name} or {text}", 2.5), (f"{name} and {text}", 2.6), (f"not {name}", 2.4))


def _lookups(text: str, shape: Shape | None, line: int, scope: Scope) -> Changes:
    """An index was used for its item, or a collection for one of its items."""
    collections: tuple[Kind, ...] = ("array", "sequence", "dict")
    if not shape or shape.kind in collections:
        yield from ((f"{text}[{name}]", 2.2 + extra) for name, extra in scope.in_reach(line, "integer"))
        for name, extra in scope.in_reach(line, "array") if shape and shape.kind == "array" else ():
            yield f"{text}[{name}.astype(int)]", 2.7 + extra
    if not shape or shape.kind in ("integer", "array"):
        cost = 2.0 if shape and shape.kind == "integer" else 2.9
        yield from (
            (f"{name}[{text}]", cost + min(extra, 0)) for name, extra in scope.in_reach(line, *collections)
        )


def _left_out(node: ast.expr, scope: Scope) -> list[str]:
    """The first item of each collection that this expression takes only the rest of."""
    sliced = (scope.file.source(part) for part in ast.walk(node) if isinstance(part, ast.Subscript))
    return [f"{text.removesuffix('1:]')}0]" for text in sliced if text.endswith("1:]")]


def _is_factor(parent: ast.AST) -> bool:
    return isinstance(getattr(parent, "op", None), ast.Mult | ast.Div | ast.USub) and isinstance(
        parent, ast.expr
    )


def _is_term(parent: ast.AST) -> bool:
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add | ast.Sub)


def _is_indexed(node: ast.expr, parent: ast.AST) -> bool:
    is_view = isinstance(parent, ast.Attribute) and parent.attr in ("T", "values", "loc", "iloc", "copy")
    return is_view or (isinstance(parent, ast.Subscript) and parent.value is node)


def _is_measured(parent: ast.AST) -> bool:
    is_length = isinstance(parent, ast.Call) and variable(parent.func) == "len"
    return is_length or (isinstance(parent, ast.Attribute) and parent.attr in ("shape", "size", "ndim"))
