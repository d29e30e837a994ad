"""All the edits of a function, in groups from the likeliest to the least likely."""

import ast
from collections.abc import Callable, Iterator

from checker.edits import expressions, statements
from checker.edits.scope import Scope
from checker.edits.text import Edit


def slips(scope: Scope) -> Iterator[Edit]:
    for node, parent in scope.nodes:
        changes = [*expressions.slips(node, parent, scope)]
        changes += statements.slips(node, scope) if isinstance(node, ast.stmt) else ()
        yield from (scope.file.replacing(node, text, cost) for text, cost in changes)
    yield from statements.reindentations(scope)


def additions(scope: Scope) -> Iterator[Edit]:
    yield from _of_values(scope, expressions.additions)
    yield from statements.moves(scope)
    yield from statements.missing_conditions(scope)


def rewrites(scope: Scope) -> Iterator[Edit]:
    yield from _of_values(scope, expressions.rewrites)
    yield from statements.missing_statements(scope)


GROUPS = (slips, additions, rewrites)


def _of_values(
    scope: Scope, changes: Callable[[ast.expr, ast.AST, Scope], expressions.Changes]
) -> Iterator[Edit]:
    for node, parent in scope.nodes:
        if isinstance(node, ast.expr) and expressions.is_value(node, parent, scope):
            yield from (scope.file.replacing(node, text, cost) for text, cost in changes(node, parent, scope))
