"""What the text of a loop and the variables around it prove: that it must end, or that it cannot."""

import ast
import builtins
import linecache
import marshal
import sys
from collections.abc import Mapping, Sized
from typing import Any

from checker.worker.statements import names_in

Scope = Mapping[str, Any]

LOOPS = (ast.For, ast.AsyncFor, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FINITE_METHODS = {"items", "keys", "values", "split", "splitlines", "iterrows", "itertuples", "tolist"}
FINITE_IF_ARGUMENTS_ARE = {"enumerate", "zip", "reversed"}
GROWING_METHODS = {"append", "extend", "insert"}
PURE_BUILTINS = {
    "abs", "all", "any", "bool", "divmod", "enumerate", "float", "int", "len", "list", "max", "min", "print",
    "range", "reversed", "round", "set", "sorted", "str", "sum", "tuple", "zip",
}  # fmt: skip
PLAIN_TYPES = (bool, int, float, str, type(None))
MAX_ITEMS = 2000


def nodes_of(file: str) -> list[Any]:
    """Its statements and comprehensions; nothing, for text that was given to `exec`."""
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, (ast.stmt, *LOOPS))]


def must_end(loop: ast.AST, scope: Scope) -> bool:
    """Whether this is a `for` or a comprehension, over things that have an end and that it does not add to."""
    if isinstance(loop, ast.While):
        return False
    grown = {name for node in ast.walk(loop) for name in _grown_by(node)}
    clauses: Any = getattr(loop, "generators", [loop])
    return all(_is_finite(clause.iter, scope, grown) for clause in clauses)


def _grown_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Attribute) and node.attr in GROWING_METHODS:
        return names_in(node.value)
    return names_in(node.target) if isinstance(node, ast.AugAssign) else set()


def _is_finite(items: ast.expr, scope: Scope, grown: set[str]) -> bool:
    match items:
        case ast.Name(id=name):
            return isinstance(scope.get(name), Sized) and name not in grown
        case ast.Call(func=ast.Name(id="range" | "sorted" | "list")) | ast.List() | ast.Tuple():
            return True
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in FINITE_IF_ARGUMENTS_ARE:
            return all(_is_finite(each, scope, grown) for each in arguments)
        case ast.Call(func=ast.Attribute(attr=name)):
            return name in FINITE_METHODS
    return isinstance(items, ast.Subscript) and isinstance(items.slice, ast.Slice)


def deciding_state(loop: ast.While, scope: Scope, whole: bool = False) -> bytes | None:
    """All that decides which way a round of this loop goes. If it comes round twice, the loop cannot end.

    None if that cannot be known, as when the loop calls a function or uses anything but plain data.
    An error may still end it, unless the state is `whole`.
    """
    names = names_in(loop)
    deciding = (_names_read(loop) if whole else _deciding_names(loop)) & scope.keys()
    functions = {name for name in names - scope.keys() if name in vars(builtins)}
    waits = any(isinstance(node, ast.Yield | ast.YieldFrom | ast.Await) for node in ast.walk(loop))
    pure = PURE_BUILTINS - {"print"} if whole else PURE_BUILTINS  # it can fail, at the limit on output
    if waits or functions - pure or not all(_is_plain(scope[name]) for name in names & scope.keys()):
        return None
    values = [(name, scope[name]) for name in sorted(deciding)]
    # Another name for a deciding list could change it later, by a value that is no part of this state.
    if _items(values) > MAX_ITEMS or _shared(deciding, (names & scope.keys()) - deciding, scope):
        return None
    try:
        return marshal.dumps(values, 2)  # a version that does not record which values are one object
    except ValueError:  # far down a list, something is not plain
        return None


def _names_read(loop: ast.While) -> set[str]:
    """All of the loop's variables, but for lists that it only appends to and counters that it only steps."""
    growing: list[ast.expr] = []
    for node in ast.walk(loop):
        match node:
            case ast.Call(ast.Attribute(name, "append")) | ast.AugAssign(
                name, ast.Add() | ast.Sub(), ast.Constant()
            ):
                growing.append(name)
    return {node.id for node in ast.walk(loop) if isinstance(node, ast.Name) and node not in growing}


def _deciding_names(loop: ast.While) -> set[str]:
    """The variables in the loop's conditions, and all that goes into them."""
    nodes = list(ast.walk(loop))
    conditions = [
        getattr(node, part) for node in nodes for part in ("test", "iter", "subject") if hasattr(node, part)
    ]
    # An index that grows ends the loop with an error, and `a and b` decides whether b is run.
    conditions += [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    conditions += [node for node in nodes if isinstance(node, ast.BoolOp | ast.NamedExpr)]
    deciding = {name for condition in conditions for name in names_in(condition)}
    simple = [node for node in nodes if isinstance(node, ast.stmt) and not hasattr(node, "body")]
    while (
        more := {name for each in simple if _changed_by(each) & deciding for name in names_in(each)}
        - deciding
    ):
        deciding |= more
    return deciding


def _changed_by(statement: ast.stmt) -> set[str]:
    changing = (
        node
        for node in ast.walk(statement)
        if isinstance(node, ast.Attribute) or isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    )
    return {name for node in changing for name in names_in(node)}


def _is_plain(value: Any, depth: int = 3) -> bool:
    """A long container is judged by its start, since one that an endless loop fills is huge."""
    if type(value) in (list, tuple, set, dict):
        items = value.values() if type(value) is dict else value
        return depth > 0 and all(
            _is_plain(item, depth - 1) for item, _ in zip(items, range(50), strict=False)
        )
    numpy = sys.modules.get("numpy")
    return type(value) in PLAIN_TYPES or (numpy is not None and isinstance(value, numpy.number))


def _items(values: list[tuple[str, Any]]) -> int:
    return sum(len(value) for _, value in values if isinstance(value, Sized))


def _shared(names: set[str], others: set[str], scope: Scope) -> bool:
    mutable = {id(scope[name]) for name in names if isinstance(scope[name], list | set | dict)}
    return any(id(scope[name]) in mutable for name in others)
