"""Statements that may be missing: a condition, a result, a call, an update."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

from checker.edits.blocks import (
    SIMPLE,
    Gap,
    blocks_of,
    does_something,
    gaps_in,
    indented,
    inserted,
)
from checker.edits.scope import Scope, variable
from checker.edits.text import Changes, Edit, Splice, last_line


def conditions(scope: Scope) -> Iterator[Edit]:
    """A statement that should run only sometimes, and a case that needs an answer of its own."""
    file = scope.file
    for statement in (statement for block in blocks_of(scope) for statement in block):
        indent = file.indent(statement) or ""
        body = indented(file, [statement], indent + "    ")
        span = file.line_start(statement.lineno), file.line_start(last_line(statement) + 1)
        for test in scope.conditions if isinstance(statement, SIMPLE) and does_something(statement) else ():
            for text, cost in ((test, 2.2), (f"not {test}", 2.6)):
                yield Edit(cost, statement.lineno, (Splice(*span, f"{indent}if {text}:\n{body}"),))
    for gap in list(gaps_in(scope))[:1] if scope.function else ():
        for name in scope.parameters:
            results = dict.fromkeys(("0", "[]", *scope.parameters, "None", "False", "True", "1"))
            for at, result in enumerate(results):
                text = f"if len({name}) == 0:\n{gap.indent}    return {result}"
                yield inserted(file, gap, text, 2.2 + 0.03 * at)


def results(scope: Scope) -> Iterator[Edit]:
    """The function ends, and has not returned or stored what it worked out."""
    for gap in (gap for gap in gaps_in(scope) if gap.ends_function):
        names = list(scope.in_reach(gap.before))
        texts = [("return 0", 1.9), ("return []", 2.0), ("return self", 1.9)]
        texts += [(f"return {length}", 1.7 + extra) for length, extra in scope.lengths(gap.before)]
        for name, extra in names:
            texts += [(f"return {name}", 1.7 + extra), (f"return {name} + 1", 2.3 + extra)]
            if scope.owner and "." not in name:
                texts += [(f"self.{name} = {name}", 2.1 + extra), (f"self.{name}_ = {name}", 2.5 + extra)]
            elif name.startswith("self."):
                texts += [(f"{name} = {other}", 2.7 + more) for other, more in names if "." not in other]
        yield from (inserted(scope.file, gap, text, cost) for text, cost in texts)


def calls(scope: Scope) -> Iterator[Edit]:
    """A method that the failure names, such as `legend`, after the last of several calls on one object."""
    calls: dict[str, list[ast.stmt]] = defaultdict(list)
    for block in blocks_of(scope):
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
                yield inserted(scope.file, gap, f"{name}.{word}()", 1.0)


def updates(scope: Scope) -> Iterator[Edit]:
    """A variable that only ever gets a constant was probably meant to be updated in a loop."""
    stores = Counter(
        variable(node) for node, _ in scope.nodes if isinstance(getattr(node, "ctx", None), ast.Store)
    )
    loops = [node for node, _ in scope.nodes if isinstance(node, ast.For | ast.While)]
    gaps = [
        gap
        for gap in gaps_in(scope)
        if any(loop.lineno < gap.before <= last_line(loop) + 1 for loop in loops)
    ]
    for node, _ in scope.nodes:
        match node:
            case ast.Assign(targets=[target], value=ast.Constant() | ast.List(elts=[]) as start):
                name = variable(target)
                for gap in gaps if name and stores[name] == 1 else ():
                    for text, cost in (
                        _updates(str(name), start, scope, gap.before) if gap.before > node.lineno else ()
                    ):
                        # What a branch has found out is usually recorded at its end.
                        yield inserted(scope.file, gap, text, cost + (0 if gap.line < gap.before else 0.3))


def _updates(name: str, start: ast.expr, scope: Scope, line: int) -> Changes:
    others = [(other, extra) for other, extra in scope.in_reach(line) if other != name]
    if not isinstance(start, ast.Constant):
        is_filled = any(
            variable(getattr(node, "value", node)) == name
            for node, _ in scope.nodes
            if isinstance(node, ast.Attribute)
        )
        yield from (
            (f"{name}.append({other})", (3.0 if is_filled else 1.8) + extra) for other, extra in others
        )
    elif isinstance(start.value, bool):
        yield f"{name} = {not start.value}", 1.0
    else:
        yield f"{name} += 1", 1.1
        for other, extra in others:
            yield from ((f"{name} = {other}", 2.0 + extra), (f"{name} += {other}", 2.3 + extra))


def statements(scope: Scope) -> Iterator[Edit]:
    file = scope.file
    # What is missing here is often written somewhere else, in this function or in one like it.
    holder = scope.owner or file.tree
    written = [node for node in ast.walk(holder) if isinstance(node, ast.Assign | ast.AugAssign)]
    borrowed = list(dict.fromkeys(file.source(node) for node in written if scope.can_read(node.value)))
    unset = [name for name in scope.reads if name not in scope.globals and name not in scope.variables]
    for gap in gaps_in(scope):
        texts = [("break", 2.4), ("continue", 3.0), ("return 0", 3.3), ("return []", 3.4)]
        texts += [("return", 1.9)] if gap.line < gap.before and not gap.ends_function else []
        texts += [(f"return {length}", 3.0) for length, _ in scope.lengths(gap.before)]
        texts += [
            (f"return {name}", 3.0 + extra) for name, extra in scope.in_reach(gap.before) if "." not in name
        ]
        texts += [
            (f"{name} += 1", 2.8) for name, _ in scope.in_reach(gap.before, "integer") if "." not in name
        ]
        texts += [(f"{name} = {start}", 2.6) for name in unset for start in ("0", "[]", "True", "False")]
        texts += [(text, 2.9) for text in borrowed]
        yield from (inserted(file, gap, text, cost) for text, cost in texts)
