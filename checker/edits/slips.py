"""Changes to what an expression says already: a wrong operator, name, constant, argument or bracket."""

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from checker.edits.operators import OPERATORS, mutations, other_operators
from checker.edits.scope import Scope, is_called, variable
from checker.edits.text import Changes, CodeFile

# Beginners leave things out more often than they put in too much.
REMOVAL = 1.7

# Functions and attributes that are mistaken for one another.
RELATED = (
    "sum mean max min prod cumsum len",
    "argmax argmin idxmax idxmin max min",
    "maximum minimum max min",
    "log log2 log10 log1p exp sqrt",
    "zeros ones empty",
    "zeros_like ones_like",
    "std var mean median",
    "any all",
    "abs sign sqrt square",
    "int float round bool",
    "floor ceil round",
    "dot outer multiply",
    "append extend",
    "remove pop",
    "sort reverse",
    "sorted reversed list set tuple",
    "unique sort array",
    "hstack vstack column_stack",
    "transform fit_transform",
    "loc iloc",
    "keys values items",
    "index columns",
    "xlabel ylabel title",
    "set_xlabel set_ylabel set_title",
    "range enumerate len",
    "predict predict_proba",
    "cumsum diff",
    "cov corr",
    "cov corrcoef",
    "size shape",
    "count sum",
)

# The keywords that are forgotten, and the functions that take them.
REDUCTIONS = "sum mean max min std var argmax argmin idxmax idxmin cumsum norm any all"
KEYWORDS: list[tuple[dict[str | None, str], str]] = [
    ({"axis": "0"}, f"{REDUCTIONS} diff sort insert append concatenate"),
    ({"axis": "1"}, f"{REDUCTIONS} diff shift insert append concatenate concat"),
    ({"keepdims": "True"}, REDUCTIONS),
    ({"axis": "1", "keepdims": "True"}, REDUCTIONS),
    ({"ddof": "0"}, "std var"),
    ({"ddof": "1"}, "std var"),
    ({"dtype": "float"}, "array asarray zeros zeros_like ones_like full to_numpy"),
    ({"reverse": "True"}, "sort sorted"),
    ({"ascending": "False"}, "sort_values"),
    ({"key": "abs"}, "sort sorted sort_values max min"),
]


def slips(node: ast.AST, parent: ast.AST, scope: Scope) -> Changes:
    file = scope.file
    yield from ((text, 1.0) for text in mutations(node, file))
    # Multiplying by 1 is a removal in disguise.
    yield from (
        (text, 1.4) for text in other_operators(node, file, 2) if not text.endswith(("* (1)", "/ (1)"))
    )
    if name := variable(node):
        yield from _other_variables(name, node, parent, scope)
    match node:
        case ast.BinOp() if type(node.op) in OPERATORS:
            yield from _rearranged(node, file)
        case ast.BoolOp(values=values):
            yield from ((file.source(part), REMOVAL) for part in values)
        case ast.Compare(left=left, ops=[_, _] as signs, comparators=others):
            operands = list(map(file.operand, [left, *others]))
            for at, sign in enumerate(signs):
                yield f"{operands[at]} {OPERATORS[type(sign)][0]} {operands[at + 1]}", REMOVAL
        case ast.Compare(left=left, ops=[sign], comparators=[ast.List(elts=[]) | ast.Tuple(elts=[])]):
            yield f"len({file.source(left)}) {OPERATORS[type(sign)][0]} 0", 1.0  # of a list and a tuple alike
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
            yield "0", 1.2
        case ast.IfExp(test=test, body=body, orelse=other):
            yield f"{file.operand(other)} if {file.operand(test)} else {file.operand(body)}", 1.2
            yield from ((file.source(part), REMOVAL + 0.2) for part in (body, other))
        case ast.Constant():
            yield from _other_constants(node, parent, scope)
        case ast.Slice(step=None):
            lower, upper = (file.source(end) if end else "" for end in (node.lower, node.upper))
            slices = [f"{lower or 1}:{upper}", f"{lower}:{upper or -1}", f"{upper}:{lower}", ":-1", "1:"]
            yield from ((text, 1.2) for text in slices)
            yield from ((end, 1.8) for end in (lower, upper) if end)
        case ast.Subscript():
            yield from _other_subscripts(node, scope)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            texts = list(map(file.source, items))
            bare = isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript)
            around = (
                "{}"
                if bare
                else "[{}]"
                if isinstance(node, ast.List)
                else "({})"
                if len(items) > 2
                else "({},)"
            )
            # To swap two targets is to swap every later use of them.
            extra = 0.6 if isinstance(node.ctx, ast.Store) else 0.0
            yield from ((around.format(", ".join(other)), cost + extra) for other, cost in _reordered(texts))
            if len(items) < 2 and not bare:
                yield from ((text, 1.8) for text in ("[]", "()", "0", *texts))
        case ast.Attribute(value=value, attr=name) if not variable(node):
            yield from ((f"{file.operand(value)}.{other}", cost) for other, cost in _related(name))
            if not is_called(node, parent) and value in scope.values:
                yield file.source(value), 1.5
        case ast.Call():
            yield from _other_arguments(node, scope)
            yield from _other_nestings(node, scope)


def _rearranged(node: ast.BinOp, file: CodeFile) -> Changes:
    """Swapped operands, a term too many, and brackets in another place."""
    sign, left, right = OPERATORS[type(node.op)][0], file.operand(node.left), file.operand(node.right)
    if sign != "*":
        yield f"{right} {sign} {left}", 2.0 if sign == "+" else 0.9
    yield from ((left, REMOVAL), (right, REMOVAL))
    match node.left:
        case ast.BinOp(left=first, op=op, right=second) if type(op) in OPERATORS:
            before, one, two = OPERATORS[type(op)][0], file.operand(first), file.operand(second)
            if before != "*" or sign not in "*/":
                yield f"{one} {before} ({two} {sign} {right})", 1.1
                yield f"({one} {sign} {right}) {before} {two}", 1.7
        case ast.UnaryOp(op=ast.USub(), operand=operand) if sign not in "*/":
            yield f"-({file.operand(operand)} {sign} {right})", 1.1
        case ast.Call(func=function, args=[argument], keywords=[]):
            yield f"{file.source(function)}({file.operand(argument)} {sign} {right})", 1.2
        case ast.List() if sign == "*":  # which repeats one inner list, where copies were meant
            yield f"[{file.source(node.left)[1:-1]} for _ in range({right})]", 1.5
    match node.right:
        case ast.BinOp(left=first, op=op, right=second) if type(op) in OPERATORS:
            after, one, two = OPERATORS[type(op)][0], file.operand(first), file.operand(second)
            yield f"({left} {sign} {one}) {after} {two}", 1.1
        case ast.Call(func=function, args=[argument], keywords=[]):
            yield f"{file.source(function)}({left} {sign} {file.operand(argument)})", 1.5


def _other_variables(name: str, node: ast.AST, parent: ast.AST, scope: Scope) -> Changes:
    if is_called(node, parent):
        yield from _related(name)
        count = len(getattr(parent, "args", ()))
        helpers = (other for other, parameters in scope.helpers.items() if parameters == count)
        yield from ((other, 2.1 - _likeness(name, other)) for other in helpers if other != name)
    elif name in scope.variables or name not in scope.globals:
        is_target = isinstance(getattr(node, "ctx", None), ast.Store)
        shape = scope.shapes.get(node) or scope.shape_of(name)
        for other, extra in scope.in_reach(getattr(node, "lineno", 0)):
            theirs = scope.shape_of(other)
            if not shape or not theirs:
                unlike = 0.3
            else:
                unlike = 0.0 if shape == theirs else 0.4 if shape.kind == theirs.kind else 0.9
            if other != name:
                yield other, 1.7 + (0.5 if is_target else 0) + extra + unlike - _likeness(name, other)
        if is_target and scope.owner and "." not in name:
            yield f"self.{name}", 1.7


def _other_constants(node: ast.Constant, parent: ast.AST, scope: Scope) -> Changes:
    value = node.value
    if isinstance(value, str) and not isinstance(parent, ast.Expr):
        yield from (
            (repr(other), 1.9 - _likeness(value[:40], other)) for other in scope.words if other != value
        )
    elif value is None:
        yield from ((text, 1.6) for text in ("0", "[]", "False"))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        # Adding 0 is a removal in disguise.
        is_removal = value == 1 and isinstance(parent, ast.BinOp) and parent.right is node
        yield str(value - 1), REMOVAL if is_removal else 1.0 if isinstance(value, int) else 1.4
        yield from ((str(number), 1.8) for number in (0, 1, 2, -1) if number != value)
        if not isinstance(parent, ast.Subscript | ast.Slice | ast.keyword | ast.Tuple | ast.arguments):
            numbers = (0.5, 1 - value, value * 10, value / 10, value / 2)
            yield from ((f"{number:g}", 2.0) for number in numbers if number != value)
            yield str(float(value)), 1.6 if isinstance(parent, ast.List) else 2.4
        if isinstance(parent, ast.Assign):
            yield from (("float('inf')", 1.8), ("-float('inf')", 1.9))


def _other_subscripts(node: ast.Subscript, scope: Scope) -> Changes:
    file = scope.file
    value, index = file.operand(node.value), file.source(node.slice)
    yield value, 1.5
    match node.slice:
        case ast.Tuple(elts=[ast.Slice(), ast.Name(id=name)]):  # one entry of each row was meant
            yield f"{value}[list(range(len({name}))), {name}]", 1.8
        case ast.Slice() | ast.Tuple():
            pass
        case _:
            yield from ((f"{value}[{each.format(index)}]", 1.9) for each in ("{}:", ":{}", ":, {}"))
            if isinstance(node.ctx, ast.Load) and node not in scope.shapes:
                yield f"{value}({index})", 1.9
    if isinstance(node.value, ast.Subscript):
        inner = node.value
        yield f"{file.operand(inner.value)}[{index}][{file.source(inner.slice)}]", 1.2


def _call(node: ast.Call, file: CodeFile, arguments: list[str], keywords: dict[str | None, str]) -> str:
    named = [f"{key}={text}" if key else f"**{text}" for key, text in keywords.items()]
    return f"{file.source(node.func)}({', '.join([*arguments, *named])})"


def _other_arguments(node: ast.Call, scope: Scope) -> Changes:
    file = scope.file
    function, arguments = file.source(node.func), list(map(file.source, node.args))
    keywords = {each.arg: file.source(each.value) for each in node.keywords}
    name = function.rpartition(".")[2]
    yield from ((_call(node, file, other, keywords), cost) for other, cost in _reordered(arguments))
    for gone in keywords:
        yield _call(node, file, arguments, {key: keywords[key] for key in keywords if key != gone}), 1.5
    for added, functions in KEYWORDS:
        if name in functions.split() and not added.keys() & keywords.keys():
            yield _call(node, file, arguments, keywords | added), 1.1 + 0.1 * len(added)
    if name == "range" and len(arguments) == 1:
        starts = [("1", 1.3), *((f"{helper}()", 1.9) for helper, count in scope.helpers.items() if not count)]
        starts += [(other, 1.9 + extra) for other, extra in scope.in_reach(node.lineno, "integer")]
        yield from ((_call(node, file, [start, *arguments], {}), cost) for start, cost in starts)
    elif name not in ("len", "range", "float", "int", "abs"):
        cost = 1.6 if scope.helpers.get(function, 0) > len(arguments) + len(keywords) else 3.0
        for other, extra in scope.in_reach(node.lineno):
            yield _call(node, file, [*arguments, other], keywords), cost + extra
            if (
                other.isidentifier() and other not in keywords and extra < 0
            ):  # a setting that is not passed on
                yield _call(node, file, arguments, keywords | {other: other}), 2.6 + extra


def _other_nestings(node: ast.Call, scope: Scope) -> Changes:
    """The call is not wanted, or its brackets hold too much."""
    file = scope.file
    arguments = list(map(file.source, node.args))
    keywords = {each.arg: file.source(each.value) for each in node.keywords}
    takes_a_size = file.source(node.func).endswith(("zeros", "ones", "empty", "range"))

    def on(first: str) -> str:
        return _call(node, file, [first, *arguments[1:]], keywords)

    if arguments:
        yield arguments[0], REMOVAL
    match node.args:
        case [ast.BinOp(left=left, op=op, right=right), *_] if type(op) in OPERATORS and not takes_a_size:
            sign, one, two = OPERATORS[type(op)][0], file.operand(left), file.operand(right)
            yield from ((f"{on(one)} {sign} {two}", 1.2), (f"{one} {sign} {on(two)}", 1.3))
            yield f"{on(one)} {sign} {on(two)}", 1.9
        case [ast.UnaryOp(op=ast.USub(), operand=operand)]:
            yield f"-{on(file.source(operand))}", 1.4
        case [ast.Call(func=inner, args=[argument], keywords=[])]:
            yield f"{file.source(inner)}({on(file.source(argument))})", 1.4
        case [ast.Call(func=ast.Attribute(value=value) as method) as inner]:
            yield (
                on(file.source(value))
                + file.text[file.span(method)[1] - len(method.attr) - 1 : file.span(inner)[1]],
                1.4,
            )
    if isinstance(node.func, ast.Attribute) and node.func.value in scope.values:
        yield file.source(node.func.value), REMOVAL
        match node.func.value:
            case ast.Call(func=outer, args=[argument], keywords=[]) if not arguments and not keywords:
                yield f"{file.source(outer)}({file.operand(argument)}.{node.func.attr}())", 1.6


def exchanges(statement: ast.stmt, scope: Scope) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Pairs of names or words in a statement that may have changed places."""
    parts = [node for node in ast.walk(statement) if variable(node) in scope.variables or _is_word(node)]
    for one, two in itertools.combinations(parts[:12], 2):
        assert isinstance(one, ast.expr) and isinstance(two, ast.expr)
        alike = _is_word(one) == _is_word(two) and scope.shapes.get(one) == scope.shapes.get(two)
        if alike and scope.file.source(one) != scope.file.source(two):
            yield one, two


def renamings(statement: ast.stmt, scope: Scope) -> Iterator[tuple[str, str, float]]:
    """A name that a statement uses more than once, and another that may have been meant each time."""
    names = Counter(node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
    for name in (name for name, count in names.items() if count > 1 and name in scope.variables):
        for other, extra in scope.in_reach(statement.lineno):
            if other != name and scope.shape_of(other) in (scope.shape_of(name), None):
                yield name, other, 2.0 + extra - _likeness(name, other)


def other_functions(statement: ast.stmt, file: CodeFile) -> Changes:
    """A function that a statement calls more than once, changed each time."""
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    names = Counter(getattr(function, "attr", None) or getattr(function, "id", "") for function in calls)
    for name in (name for name, count in names.items() if name and count > 1):
        for other, cost in _related(name):
            yield re.sub(rf"\b{name}(?=\()", other, file.source(statement)), cost + 0.1


def _is_word(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _reordered(items: list[str]) -> Iterator[tuple[list[str], float]]:
    """With two items swapped, or with one left out."""
    if len(items) > 6:
        return
    for one, two in itertools.combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[one], swapped[two] = items[two], items[one]
        yield swapped, 1.2
    if len(items) > 1:
        yield from (([*items[:at], *items[at + 1 :]], 1.8) for at in range(len(items)))


def _related(name: str) -> Changes:
    """The first few of a group are the commonest."""
    for group in map(str.split, RELATED):
        if name in group:
            yield from ((other, 1.1 + 0.12 * at) for at, other in enumerate(group) if other != name)


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    """From 0 to 0.6: a name is most often mistaken for one that looks like it."""
    if len(one) == len(other) == 1:
        return 0.4
    return 0.6 * SequenceMatcher(None, one.removeprefix("self."), other.removeprefix("self.")).ratio()
