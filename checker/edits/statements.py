"""Edits of whole statements: one that is wrong in kind, one too many, one in the wrong place, one that is missing."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from checker.edits.operators import OPERATORS
from checker.edits.scope import Scope, variable
from checker.edits.text import Changes, CodeFile, Edit, Splice, last_line

SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.Raise)


class Gap(NamedTuple):
    """A place where a statement could be added."""

    before: int  # the line that it would go above
    indent: str
    line: int  # the statement beside it, for the learner to look at
    ends_function: bool = False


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
    for block in _blocks(scope):
        outer = file.indent(block[0]) or ""
        for at, statement in enumerate(block):
            for depth, inner in enumerate(_last_blocks(statement, file)):
                for count in range(1, min(len(inner), 4)):
                    yield _reindented(file, inner[-count:], outer, 1.0 + 0.2 * (depth + count))
                for count in range(1, min(len(block) - at, 4)):
                    indent = file.indent(inner[0]) or ""
                    yield _reindented(
                        file, block[at + 1 : at + 1 + count], indent, 1.0 + 0.2 * (depth + count)
                    )


def moves(scope: Scope) -> Iterator[Edit]:
    file, gaps = scope.file, list(_gaps(scope))
    for statement in (statement for block in _blocks(scope) for statement in block):
        first, after = statement.lineno, last_line(statement) + 1
        removal = Splice(file.line_start(first), file.line_start(after), "")
        for gap in gaps if _does_something(statement) else ():
            distance = min(abs(gap.before - first), abs(gap.before - after))
            if not first <= gap.before <= after and distance <= 12:
                text = _indented(file, [statement], gap.indent)
                insertion = Splice(file.line_start(gap.before), file.line_start(gap.before), text)
                # A counter or a list is often started just outside the loop that it belongs in, or just inside.
                is_start = isinstance(statement, ast.Assign) and isinstance(
                    statement.value, ast.Constant | ast.List
                )
                crosses = is_start and distance <= 2 and gap.indent != file.indent(statement)
                yield Edit(1.0 if crosses else 1.7 + 0.07 * distance, first, (removal, insertion))


def missing_conditions(scope: Scope) -> Iterator[Edit]:
    """A statement that should run only sometimes, and a case that needs an answer of its own."""
    file = scope.file
    for statement in (statement for block in _blocks(scope) for statement in block):
        indent = file.indent(statement) or ""
        body = _indented(file, [statement], indent + "    ")
        span = file.line_start(statement.lineno), file.line_start(last_line(statement) + 1)
        for test in scope.conditions if isinstance(statement, SIMPLE) and _does_something(statement) else ():
            for text, cost in ((test, 2.2), (f"not {test}", 2.6)):
                yield Edit(cost, statement.lineno, (Splice(*span, f"{indent}if {text}:\n{body}"),))
    for gap in list(_gaps(scope))[:1] if scope.function else ():
        for name in scope.parameters:
            results = dict.fromkeys(("0", "[]", *scope.parameters, "None", "False", "True", "1"))
            for at, result in enumerate(results):
                text = f"if len({name}) == 0:\n{gap.indent}    return {result}"
                yield _inserted(file, gap, text, 2.2 + 0.03 * at)


def missing_results(scope: Scope) -> Iterator[Edit]:
    """The function ends, and has not returned or stored what it worked out."""
    for gap in (gap for gap in _gaps(scope) if gap.ends_function):
        names = list(scope.in_reach(gap.before))
        texts = [("return 0", 1.9), ("return []", 2.0), ("return self", 1.9)]
        texts += [(f"return {length}", 1.7 + extra) for length, extra in scope.lengths(gap.before)]
        for name, extra in names:
            texts += [(f"return {name}", 1.7 + extra), (f"return {name} + 1", 2.3 + extra)]
            if scope.owner and "." not in name:
                texts += [(f"self.{name} = {name}", 2.1 + extra), (f"self.{name}_ = {name}", 2.5 + extra)]
            elif name.startswith("self."):
                texts += [(f"{name} = {other}", 2.7 + more) for other, more in names if "." not in other]
        yield from (_inserted(scope.file, gap, text, cost) for text, cost in texts)


def missing_calls(scope: Scope) -> Iterator[Edit]:
    """A method that the failure names, such as `legend`, after the last of several calls on one object."""
    calls: dict[str, list[ast.stmt]] = defaultdict(list)
    for block in _blocks(scope):
        for statement in block:
            match statement:
                case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method))) if (
                    method != "show"
                ):
                    calls[name].append(statement)
    for name, statements in calls.items():
        last = max(statements, key=last_line)
        gap = Gap(last_line(last) + 1, scope.file.indent(last) or "", last_line(last))
        for word in sorted(scope.wanted - scope.file.used) if len(statements) > 1 else ():
            if word.isidentifier() and len(word) > 4:
                yield _inserted(scope.file, gap, f"{name}.{word}()", 1.0)


def missing_statements(scope: Scope) -> Iterator[Edit]:
    file = scope.file
    # What is missing here is often written somewhere else, in this function or in one like it.
    holder = scope.owner or file.tree
    written = [node for node in ast.walk(holder) if isinstance(node, ast.Assign | ast.AugAssign)]
    borrowed = list(dict.fromkeys(file.source(node) for node in written if scope.can_read(node.value)))
    unset = [name for name in scope.reads if name not in scope.globals and name not in scope.variables]
    # A variable that only ever gets a constant was probably meant to be updated.
    stores = Counter(
        variable(node) for node, _ in scope.nodes if isinstance(getattr(node, "ctx", None), ast.Store)
    )
    constant = {
        name
        for node, _ in scope.nodes
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.List)
        if stores[name := variable(node.targets[0])] == 1
    }
    for gap in _gaps(scope):
        names = [(name, extra) for name, extra in scope.in_reach(gap.before) if name in stores]
        texts = [("break", 2.4), ("continue", 3.0), ("return 0", 3.3), ("return []", 3.4)]
        texts += [(f"return {length}", 3.0) for length, _ in scope.lengths(gap.before)]
        for name, extra in names:
            shape, cost = scope.shape_of(name), 2.0 if name in constant else 3.1
            texts += [(f"return {name}", 3.0 + extra)]
            for other, more in (
                scope.in_reach(gap.before) if name in constant or len(scope.variables) < 10 else ()
            ):
                theirs = scope.shape_of(other)
                if shape and shape.kind == "sequence":
                    texts += [(f"{name}.append({other})", cost + 0.4 + more)]
                elif other != name and (name in constant or shape == theirs):
                    texts += [
                        (f"{name} = {other}", cost + 0.2 + more),
                        (f"{name} += {other}", cost + 0.6 + more),
                    ]
            if not shape or shape.kind == "integer":
                texts += [
                    (f"{name} += 1", cost - 0.3),
                    (f"{name} = True", cost + 0.2),
                    (f"{name} = False", cost + 0.2),
                ]
        texts += [(f"{name} = {start}", 2.6) for name in unset for start in ("0", "[]", "True", "False")]
        texts += [(text, 2.9) for text in borrowed]
        yield from (_inserted(file, gap, text, cost) for text, cost in texts)


def _blocks(scope: Scope) -> Iterator[list[ast.stmt]]:
    """Each list of statements that have lines of their own."""
    blocks = [scope.body]
    for node, _ in scope.nodes:
        blocks += _own_blocks(node, scope.file) if isinstance(node, ast.stmt) else []
    return (block for block in blocks if block and all(scope.file.indent(each) is not None for each in block))


def _own_blocks(statement: ast.stmt, file: CodeFile) -> list[list[ast.stmt]]:
    blocks = [getattr(statement, name, []) for name in ("body", "orelse")]
    return [block for block in blocks if block and not file.source(block[0]).startswith("elif")]


def _last_blocks(statement: ast.stmt, file: CodeFile) -> Iterator[list[ast.stmt]]:
    """The blocks that end where this statement does, from the outermost in."""
    while block := getattr(statement, "orelse", None) or getattr(statement, "body", None):
        statement = block[-1]
        if file.indent(block[0]) is not None and not file.source(block[0]).startswith("elif"):
            yield block


def _gaps(scope: Scope) -> Iterator[Gap]:
    for block in _blocks(scope):
        indent = scope.file.indent(block[0]) or ""
        yield from (Gap(each.lineno, indent, each.lineno) for each in block if _does_something(each))
        if not isinstance(block[-1], ast.Return | ast.Break | ast.Continue | ast.Raise):
            end = last_line(block[-1])
            yield Gap(end + 1, indent, end, ends_function=block is scope.body)


def _does_something(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_docstring and not isinstance(statement, ast.Import | ast.ImportFrom)


def _indented(file: CodeFile, statements: list[ast.stmt], indent: str) -> str:
    lines = file.text[file.line_start(statements[0].lineno) : file.line_start(last_line(statements[-1]) + 1)]
    return re.sub(rf"(?m)^{file.indent(statements[0])}(?=.)", indent, lines)


def _reindented(file: CodeFile, statements: list[ast.stmt], indent: str, cost: float) -> Edit:
    span = file.line_start(statements[0].lineno), file.line_start(last_line(statements[-1]) + 1)
    return Edit(cost, statements[0].lineno, (Splice(*span, _indented(file, statements, indent)),))


def _inserted(file: CodeFile, gap: Gap, text: str, cost: float) -> Edit:
    at = file.line_start(gap.before)
    return Edit(cost, gap.line, (Splice(at, at, f"{gap.indent}{text}\n"),))
