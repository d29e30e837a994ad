"""All the edits of a function, in groups from the likeliest to the least likely."""

import ast
from collections.abc import Callable, Iterator

from checker.edits import missing, omissions, slips, statements
from checker.edits.blocks import SIMPLE
from checker.edits.scope import Scope
from checker.edits.text import Edit, Splice


def _slips(scope: Scope) -> Iterator[Edit]:
    file = scope.file
    for node, parent in scope.nodes:
        changes = [*slips.slips(node, parent, scope)]
        changes += statements.slips(node, scope) if isinstance(node, ast.stmt) else ()
        changes += slips.other_functions(node, file) if isinstance(node, SIMPLE) else ()
        yield from (file.replacing(node, text, cost) for text, cost in changes if text != file.source(node))
        for one, two in slips.exchanges(node, scope) if isinstance(node, SIMPLE) else ():
            splices = Splice(*file.span(one), file.source(two)), Splice(*file.span(two), file.source(one))
            yield Edit(1.9, node.lineno, splices)
        for name, other, cost in slips.renamings(node, scope) if isinstance(node, SIMPLE) else ():
            spans = (
                file.span(each) for each in ast.walk(node) if isinstance(each, ast.Name) and each.id == name
            )
            yield Edit(cost, node.lineno, tuple(sorted(Splice(*span, other) for span in spans)))
    yield from statements.reindentations(scope)
    yield from statements.moves(scope)
    yield from missing.calls(scope)
    yield from missing.updates(scope)
    yield from missing.results(scope)


def _wrappings(scope: Scope) -> Iterator[Edit]:
    for node, parent in scope.values.items():
        yield from (scope.file.replacing(node, *change) for change in omissions.wrapped(node, parent, scope))
    yield from missing.conditions(scope)


def _additions(scope: Scope) -> Iterator[Edit]:
    for node, parent in scope.values.items():
        yield from (scope.file.replacing(node, *change) for change in omissions.combined(node, parent, scope))
    yield from missing.statements(scope)


# Each with the cost below which it has few edits, so that a group is not made before it is needed.
GROUPS: list[tuple[float, Callable[[Scope], Iterator[Edit]]]] = [
    (0, _slips),
    (1.4, _wrappings),
    (1.7, _additions),
]
