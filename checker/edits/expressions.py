"""Other ways to write one expression. Each function yields a text, and the cost of that edit."""

import ast
import itertools
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from checker.edits.scope import Scope, variable
from checker.edits.text import CodeFile

Changes = Iterator[tuple[str, float]]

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

# Functions and attributes that are mistaken for one another.
RELATED = [
    group.split()
    for group in (
        "sum mean max min prod cumsum len",
        "argmax argmin max min",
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
    )
]
REDUCTIONS = {
    "sum",
    "mean",
    "max",
    "min",
    "std",
    "var",
    "argmax",
    "argmin",
    "cumsum",
    "norm",
    "any",
    "all",
    "diff",
}
MAKES_AN_ARRAY = {"array", "asarray", "zeros", "zeros_like", "full", "to_numpy"}

WRAPPERS = {
    "-{}": 1.8, "1 - {}": 1.9, "{} + 1": 1.9, "{} - 1": 1.9, "{}.copy()": 1.8, "abs({})": 2.0, "len({})": 2.2,
    "{}[1:]": 2.0, "{}[:-1]": 2.3, "{}[0]": 2.3, "{}[-1]": 2.4, "{}[::-1]": 2.6, "{} * 2": 2.2, "{} / 2": 2.2,
    "{} ** 2": 2.2, "{} ** 0.5": 2.4, "1 / {}": 2.3, "sum({})": 2.4, "list({})": 2.4, "sorted({})": 2.5,
    "range({})": 2.5, "range(len({}))": 2.5, "[{}]": 2.5, "({},)": 2.8, "int({})": 2.7, "float({})": 2.7,
    "max({})": 2.7, "min({})": 2.7, "max({}, 0)": 2.6, "tuple({})": 2.9, "{}()": 2.7, "2 * {} - 1": 2.8,
}  # fmt: skip
ARRAY_WRAPPERS = {
    "{}.T": 2.0, "{}[:, None]": 2.1, "{}.ravel()": 2.5, "{}[:, 1:]": 2.5, "{}.astype(float)": 2.6, "np.sum({})": 2.3,
    "np.mean({})": 2.3, "np.exp({})": 2.5, "np.log({})": 2.5, "np.max({})": 2.7, "np.array({})": 2.6,
    "np.sign({})": 2.7, "np.maximum({}, 0)": 2.6, "np.cumsum({})": 2.9, "np.clip({}, 1e-15, 1 - 1e-15)": 2.9,
}  # fmt: skip


def mutations(node: ast.AST, file: CodeFile) -> Iterator[str]:
    """The smallest changes: of an operator, a comparison, a constant, a sign, a `not` or an end of a slice."""
    yield from _other_operators(node, file, 1)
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


def slips(node: ast.AST, parent: ast.AST, scope: Scope) -> Changes:
    """Changes to what is written there already."""
    file = scope.file
    yield from ((text, 1.0) for text in mutations(node, file))
    yield from ((text, 1.3) for text in _other_operators(node, file, 2))
    if name := variable(node):
        yield from _other_variables(name, node, parent, scope)
    match node:
        case ast.BinOp():
            yield from _rearranged(node, file)
        case ast.BoolOp(values=values):
            yield from ((file.source(part), 1.7) for part in values)
        case ast.Compare(left=left, ops=[_, _] as signs, comparators=others):
            operands = list(map(file.operand, [left, *others]))
            for at, sign in enumerate(signs):
                yield f"{operands[at]} {OPERATORS[type(sign)][0]} {operands[at + 1]}", 1.7
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant()):
            yield "0", 1.2
        case ast.IfExp(test=test, body=body, orelse=other):
            yield f"{file.operand(other)} if {file.operand(test)} else {file.operand(body)}", 1.2
            yield from ((file.source(part), 1.8) for part in (body, other))
        case ast.Constant():
            yield from _other_constants(node, parent, scope)
        case ast.Slice(lower=lower, upper=upper, step=None):
            ends = [file.source(end) if end else "" for end in (lower, upper)]
            slices = [
                f"{ends[0] or 1}:{ends[1]}",
                f"{ends[0]}:{ends[1] or -1}",
                f"{ends[1]}:{ends[0]}",
                ":-1",
                "1:",
            ]
            yield from ((text, 1.3) for text in slices)
            yield from ((end, 1.8) for end in ends if end)
        case ast.Subscript(value=value, slice=index, ctx=context):
            yield file.source(value), 1.5
            if isinstance(context, ast.Load) and not isinstance(index, ast.Slice):
                yield f"{file.operand(value)}({file.source(index)})", 1.9
            if not isinstance(index, ast.Slice | ast.Tuple):
                shapes = ("{}:", ":{}", ":, {}")
                yield from (
                    (f"{file.operand(value)}[{each.format(file.source(index))}]", 1.8) for each in shapes
                )
        case ast.Tuple(elts=items) | ast.List(elts=items):
            texts = list(map(file.source, items))
            bare = isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript)
            around = "{}" if bare else "[{}]" if isinstance(node, ast.List) else "({},)"
            yield from ((around.format(", ".join(other)), cost) for other, cost in _reordered(texts) if other)
            if len(items) < 2 and not bare:
                yield from ((text, 1.7) for text in ("[]", "()", "0", *texts))
        case ast.Attribute(value=value, attr=name) if not variable(node):
            yield from ((f"{file.operand(value)}.{other}", 1.2) for other in _related(name))
            if not is_called(node, parent):
                yield file.source(value), 1.5
        case ast.Call():
            yield from _other_calls(node, scope)


def additions(node: ast.expr, parent: ast.AST, scope: Scope) -> Changes:
    """Something small that is missing around a value."""
    text = scope.file.operand(node)
    if getattr(parent, "test", None) is node:
        yield f"not {text}", 1.5
        for condition in scope.conditions:
            yield from ((condition, 2.4), (f"{text} and {condition}", 2.6), (f"{text} or {condition}", 2.7))
        for name in scope.parameters:
            yield from ((f"not {name} or {text}", 2.4), (f"{name} and {text}", 2.5), (f"not {name}", 2.3))
    elif isinstance(node, ast.Constant):
        for name, extra in scope.in_reach(node.lineno):
            yield from ((name, 2.0 + extra), (f"len({name})", 2.6 + extra))
    elif not isinstance(node, ast.Compare | ast.BoolOp):
        yield from ((wrapper.format(text), cost) for wrapper, cost in WRAPPERS.items())
        for wrapper, cost in ARRAY_WRAPPERS.items() if scope.numpy else ():
            yield wrapper.replace("np.", f"{scope.numpy}.").format(text), cost
        yield from ((f"{name}({text})", 2.3) for name, count in scope.helpers.items() if count == 1)
        if not variable(node):
            yield from ((constant, 2.8) for constant in ("0", "1", "[]"))


def rewrites(node: ast.expr, parent: ast.AST, scope: Scope) -> Changes:
    """A missing factor or term, or another expression in the place of this one."""
    if isinstance(node, ast.Compare | ast.BoolOp):
        return
    text = scope.file.operand(node)
    # A factor can be put around any part of a product, so it is tried mostly around whole values.
    inner = 0.0 if isinstance(parent, ast.stmt | ast.Call | ast.comprehension) else 0.5
    for name, extra in scope.in_reach(node.lineno):
        if not variable(node):
            yield name, 2.7 + extra
        yield from ((f"len({name})", 3.0 + extra), (f"len({name}) - 1", 3.6 + extra))
        for form, cost in (
            ("* {}", 2.8),
            ("/ {}", 2.8),
            ("/ len({})", 2.8),
            ("+ {}", 3.0),
            ("- {}", 3.0),
            ("* (1 - {})", 3.2),
        ):
            yield f"{text} {form.format(name)}", cost + inner + extra
        if variable(node):
            yield from ((f"{text}[{name}]", 2.9 + extra), (f"{name}[{text}]", 2.9 + extra))
    for other, holder in scope.nodes:
        if (
            isinstance(other, ast.Subscript | ast.Call)
            and is_value(other, holder, scope)
            and other is not node
        ):
            yield scope.file.source(other), 3.3


def is_called(node: ast.AST, parent: ast.AST) -> bool:
    return isinstance(parent, ast.Call) and parent.func is node


def is_value(node: ast.AST, parent: ast.AST, scope: Scope) -> bool:
    """Whether an expression gives data, and is not a function, a module, a target or a piece of syntax."""
    if not isinstance(node, ast.expr) or isinstance(
        node, ast.Slice | ast.Starred | ast.Lambda | ast.JoinedStr
    ):
        return False
    if isinstance(node, ast.Name) and node.id in scope.globals and node.id not in scope.variables:
        return False
    is_index = isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript)
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return not (is_index or is_text or is_target or is_called(node, parent) or isinstance(parent, ast.Expr))


def _other_operators(node: ast.AST, file: CodeFile, column: int) -> Iterator[str]:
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


def _rearranged(node: ast.BinOp, file: CodeFile) -> Changes:
    """Swapped operands, a term too many, and brackets in another place."""
    if type(node.op) not in OPERATORS:
        return
    sign, left, right = OPERATORS[type(node.op)][0], file.operand(node.left), file.operand(node.right)
    if sign != "*":
        yield f"{right} {sign} {left}", 1.6 if sign == "+" else 0.9
    yield from ((left, 1.2), (right, 1.2))
    match node.left:
        case ast.BinOp(left=first, op=op, right=second) if type(op) in OPERATORS:
            before, one, two = OPERATORS[type(op)][0], file.operand(first), file.operand(second)
            yield f"{one} {before} ({two} {sign} {right})", 1.1
            yield f"({one} {sign} {right}) {before} {two}", 1.7
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield f"-({file.operand(operand)} {sign} {right})", 1.1
        case ast.Call(func=function, args=[argument], keywords=[]):
            yield f"{file.source(function)}({file.operand(argument)} {sign} {right})", 1.2
    match node.right:
        case ast.BinOp(left=first, op=op, right=second) if type(op) in OPERATORS:
            after, one, two = OPERATORS[type(op)][0], file.operand(first), file.operand(second)
            yield f"({left} {sign} {one}) {after} {two}", 1.1
        case ast.Call(func=function, args=[argument], keywords=[]):
            yield f"{file.source(function)}({left} {sign} {file.operand(argument)})", 1.3


def _other_variables(name: str, node: ast.AST, parent: ast.AST, scope: Scope) -> Changes:
    if is_called(node, parent):
        yield from ((other, 1.2) for other in _related(name))
        yield from ((other, 1.9 - _likeness(name, other)) for other in scope.helpers if other != name)
    elif name in scope.variables or name not in scope.globals:
        target = 0.4 if isinstance(getattr(node, "ctx", None), ast.Store) else 0.0
        for other, extra in scope.in_reach(getattr(node, "lineno", 0)):
            if other != name:
                yield other, 1.9 + target + extra - _likeness(name, other)
        if target and scope.owner and "." not in name:
            yield f"self.{name}", 1.6


def _other_constants(node: ast.Constant, parent: ast.AST, scope: Scope) -> Changes:
    value = node.value
    if isinstance(value, str) and not isinstance(parent, ast.Expr):
        holder = scope.owner or scope.file.tree
        others = (part.value for part in ast.walk(holder) if isinstance(part, ast.Constant))
        for other in dict.fromkeys(each for each in others if isinstance(each, str) and len(each) < 40):
            yield repr(other), 1.9 - _likeness(value[:40], other)
    elif value is None:
        yield from ((text, 1.5) for text in ("0", "[]", "False"))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield str(value - 1), 1.0 if isinstance(value, int) else 1.3
        for number in dict.fromkeys(
            (0, 1, 2, -1, 0.5, float(value), 1 - value, value * 10, value / 10, value / 2)
        ):
            yield repr(round(number, 12)), 1.6
        yield repr(float(value)), 1.5


def _other_calls(node: ast.Call, scope: Scope) -> Changes:
    file = scope.file
    function, arguments = file.source(node.func), list(map(file.source, node.args))
    keywords = {each.arg: file.source(each.value) for each in node.keywords}
    name = function.rpartition(".")[2]

    def call(arguments: list[str], keywords: dict[str | None, str]) -> str:
        named = [f"{key}={text}" if key else f"**{text}" for key, text in keywords.items()]
        return f"{function}({', '.join([*arguments, *named])})"

    yield from ((call(other, keywords), cost) for other, cost in _reordered(arguments))
    yield from (
        (call(arguments, {key: keywords[key] for key in keywords if key != gone}), 1.4) for gone in keywords
    )
    missing: list[dict[str | None, str]] = []
    if name in REDUCTIONS or name in ("insert", "append", "concatenate"):
        missing += [{"axis": "0"}, {"axis": "1"}, {"keepdims": "True"}, {"axis": "1", "keepdims": "True"}]
    missing += [{"ddof": "1"}] if name in ("std", "var") else []
    missing += [{"dtype": "float"}] if name in MAKES_AN_ARRAY else []
    missing += [{"reverse": "True"}] if name in ("sort", "sorted") else []
    yield from ((call(arguments, keywords | added), 1.1 + 0.1 * len(added)) for added in missing)
    if name == "range":
        yield call(["1", *arguments], keywords), 1.4
    if arguments:
        yield arguments[0], 1.4
    if isinstance(node.func, ast.Attribute) and is_value(node.func.value, node.func, scope):
        yield file.source(node.func.value), 1.4
    if name not in ("len", "range", "float", "int", "abs"):
        yield from (
            (call([*arguments, other], keywords), 2.5 + extra) for other, extra in scope.in_reach(node.lineno)
        )
    match node.args:
        case [ast.BinOp(left=left, op=op, right=right), *_] if type(op) in OPERATORS:
            # The closing or the opening bracket is in the wrong place.
            sign, one, two = OPERATORS[type(op)][0], file.operand(left), file.operand(right)
            yield f"{call([one, *arguments[1:]], keywords)} {sign} {two}", 1.2
            yield f"{one} {sign} {call([two, *arguments[1:]], keywords)}", 1.3
        case [ast.UnaryOp(op=ast.USub(), operand=operand)]:
            yield f"-{call([file.source(operand)], keywords)}", 1.4
        case [ast.Call(func=inner, args=[argument], keywords=[])]:
            yield f"{file.source(inner)}({call([file.source(argument)], keywords)})", 1.4


def _reordered(items: list[str]) -> Iterator[tuple[list[str], float]]:
    """With two items swapped, or with one left out."""
    if len(items) > 6:
        return
    for one, two in itertools.combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[one], swapped[two] = items[two], items[one]
        yield swapped, 1.2
    yield from (([*items[:at], *items[at + 1 :]], 1.5) for at in range(len(items)))


def _related(name: str) -> list[str]:
    return list(
        dict.fromkeys(other for group in RELATED if name in group for other in group if other != name)
    )


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    """From 0 to 0.6: a name is most often mistaken for one that looks like it."""
    return 0.6 * SequenceMatcher(None, one.removeprefix("self."), other.removeprefix("self.")).ratio()
