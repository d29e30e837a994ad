"""What is known before any edit is tried: where an error was raised, which code is old, which entries are wrong."""

import ast
import math
import re
from collections.abc import Iterable, Iterator

from checker.course.layout import Stage
from checker.edits.scope import Scope, variable
from checker.judge.explain.code import LearnerCode
from checker.judge.locate.suspects import Suspects
from checker.model.failure import Frame
from checker.model.shape import Shape

# What is added to the cost of editing a statement.
POINTED_TO = -0.4  # by an error, a named mistake or an odd value; twice that if no other line is
OLDER = 0.6  # in a function of an earlier stage
SHARED = 0.3  # in a helper of one
CONSTRUCTOR = 0.4
HELPER = 0.05
FEEDS_A_WRONG_ENTRY = -0.6
FEEDS_A_RIGHT_ENTRY = 0.9


def favour_new_code(suspects: Suspects, stage: Stage, code: LearnerCode, called: set[str]) -> None:
    """A stage may add to an older function, if its failed cases call that."""
    older = {each.name for earlier in stage.course.stages[: stage.number - 1] for each in earlier.definitions}
    older -= (asked := {each.name for each in stage.definitions} | called)
    written = [name for name in code.loaded.functions if name.rpartition(".")[2] in older]
    helpers = {frame.function for name in written for frame in code.with_helpers(name)}
    biases = dict.fromkeys(helpers, SHARED) | dict.fromkeys(older, OLDER) | {"__init__": CONSTRUCTOR}
    for scope in suspects.scopes:
        if scope.function:
            bias = biases.get(scope.function.name, 0 if scope.function.name in asked else HELPER)
            suspects.bias.update(dict.fromkeys(suspects.lines_in(scope), bias))


def favour_lines(suspects: Suspects, frames: Iterable[Frame]) -> None:
    """The fewer they are, the more each is favoured."""
    lines = {suspects.statement(frame.file, frame.line) for frame in frames}
    for line in lines:
        bias = suspects.bias.get(line, 0)
        suspects.bias[line] = min(bias, POINTED_TO * (1 + 1 / len(lines)) + max(bias, 0) / 4)
    # A fault often shows one step away from where it is.
    for line in suspects.neighbours(lines.pop(), 1) if len(lines) == 1 else ():
        suspects.bias[line] = min(suspects.bias.get(line, 0), POINTED_TO)


def favour_odd_values(suspects: Suspects) -> None:
    """Text is compared with a number, or two arrays are stretched into one that is larger than both."""
    for scope, file in suspects.scopes.items():
        for node, shape in scope.shapes.items():
            match node:
                case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
                    kinds = {scope.shapes[each].kind for each in (left, right) if each in scope.shapes}
                    is_odd = "sequence" in kinds and not kinds.isdisjoint(("integer", "number"))
                case ast.BinOp(left=left, op=op, right=right) if not isinstance(op, ast.MatMult):
                    is_odd = _is_stretched(shape, [scope.shapes.get(left), scope.shapes.get(right)])
                case ast.Subscript(value=value):
                    is_odd = _is_stretched(shape, [scope.shapes.get(value)])
                case _:
                    continue
            if is_odd:
                favour_lines(suspects, [Frame(file, node.lineno)])


def words_in(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in re.findall(r"\w+", name)}


def _is_stretched(result: Shape, operands: list[Shape | None]) -> bool:
    is_square = len(result.size) == 2 and result.size[0] == result.size[1]
    return is_square and all(each and math.prod(each.size) < math.prod(result.size) for each in operands)


def favour_wrong_entries(suspects: Suspects, wrong: Iterable[str], right: Iterable[str]) -> None:
    """`wrong` and `right` name cases, or entries of an answer. The code may build a dict with those words as keys."""
    words = [words_in(wrong), words_in(right)]
    for scope, file in suspects.scopes.items():
        for keys, bias in (
            (words[0] - words[1], FEEDS_A_WRONG_ENTRY),
            (words[1] - words[0], FEEDS_A_RIGHT_ENTRY),
        ):
            for line in {suspects.statement(file, line) for line in _sources(scope, keys)}:
                suspects.bias[line] = suspects.bias.get(line, 0) + bias


def _sources(scope: Scope, keys: set[str]) -> list[int]:
    """The lines of these entries, and of the statements that set the variables that they read, and so on."""
    values = [value for key, value in _entries(scope) if key in keys]
    lines, names = (
        [value.lineno for value in values],
        {name for value in values for name in _variables(value)},
    )
    for node, _ in reversed(scope.nodes):
        match node:
            case ast.Assign(targets=[target]) | ast.AugAssign(target=target) | ast.For(target=target):
                changed = target.value if isinstance(target, ast.Subscript) else target
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=changed))):
                pass
            case _:
                continue
        if names & _variables(changed):
            lines.append(node.lineno)
            names |= _variables(node.iter if isinstance(node, ast.For) else node)
    return lines


def _entries(scope: Scope) -> Iterator[tuple[object, ast.expr]]:
    for node, _ in scope.nodes:
        match node:
            case ast.Dict(keys=keys, values=values):
                yield from (
                    (getattr(key, "value", None), value) for key, value in zip(keys, values, strict=True)
                )
            case ast.Assign(targets=[ast.Subscript(slice=ast.Constant(value=key))], value=value):
                yield key, value
            case ast.Call(func=ast.Name(id="dict"), keywords=keywords):
                yield from ((each.arg, each.value) for each in keywords)


def _variables(node: ast.AST) -> set[str]:
    return set(filter(None, map(variable, ast.walk(node)))) - {"self"}
