"""Put last the edits whose statement, at a first look, raises or gives nothing new."""

import ast
from collections import defaultdict
from functools import cache

from checker.course.fixtures import CaseFixture
from checker.edits.scope import Scope
from checker.judge.locate.trials import Change, Trials
from checker.worker.messages import Preview, Site

# What is added to an edit's cost. None is dropped, since only a few of a statement's runs were looked at.
RAISES = 2.0
NOTHING_NEW = 0.8
OTHER_SHAPE = 0.5
LOOKS_RIGHT = -1.0


class Screen:
    def __init__(self, trials: Trials, case: CaseFixture) -> None:
        self.trials = trials
        self.case = case
        self.seen: set[Change] = set()
        # The changes that looked alike, by their expression and the digest of its values.
        self._twins: dict[tuple[ast.expr, int], list[Change]] = defaultdict(list)
        self._looks: dict[Change, tuple[ast.expr, int]] = {}
        self._right: set[tuple[ast.expr, int]] = set()
        self._expressions = cache(_expressions)

    def repriced(self, changes: list[Change]) -> list[Change]:
        """The same changes, some with a delay."""
        by_site: dict[ast.expr, list[Change]] = defaultdict(list)
        for change in changes:
            if change not in self.seen and (expression := self._expression(change)):
                by_site[expression].append(change)
        sites = [_site(expression, group) for expression, group in by_site.items()]
        extra: dict[Change, float] = {}
        previews = self.trials.preview(self.case, sites)
        for (expression, group), each in zip(by_site.items(), previews, strict=False):
            for change, preview in zip(group, each[1:], strict=False):
                extra[change] = self._extra(expression, each[0], preview)
                self._looks[change] = look = expression, preview.digest
                self._twins[look] += [] if preview.raises else [change]
        return self._priced(changes, extra)

    def twins_of_right(self, change: Change) -> list[Change]:
        """A change that is right for this case may fail another, as a typed-in number does. A twin may pass both."""
        if not (look := self._looks.get(change._replace(delay=0))) or look in self._right:
            return []
        self._right.add(look)
        twins = [twin for twin in self._twins[look] if twin.edit != change.edit]
        return self._priced(twins, dict.fromkeys(twins, LOOKS_RIGHT))

    def _priced(self, changes: list[Change], extra: dict[Change, float]) -> list[Change]:
        changes = [change._replace(delay=extra.get(change, change.delay)) for change in changes]
        self.seen.update(changes)
        return changes

    def _extra(self, expression: ast.expr, original: Preview, preview: Preview) -> float:
        if preview.raises:
            return RAISES
        if (look := (expression, preview.digest)) in self._right:
            return LOOKS_RIGHT
        if self._twins[look] or (preview.digest == original.digest and not original.raises):
            # A condition, or a count, has too few values for a few runs to tell two versions of it apart.
            return NOTHING_NEW / (8 if preview.shape and preview.shape.kind == "integer" else 1)
        is_alike = original.raises or (
            preview.shape and original.shape and preview.shape.is_like(original.shape)
        )
        return 0 if is_alike or self.trials.answers[self.case.id].failure else OTHER_SHAPE

    def _expression(self, change: Change) -> ast.expr | None:
        """The expression that gives a statement's value, if the whole edit lies within it."""
        splices = change.edit.splices
        expression = self._expressions(change.scope).get(change.edit.line)
        first, last = change.scope.file.span(expression) if expression else (0, 0)
        return expression if all(first <= each.start and each.end <= last for each in splices) else None


def _expressions(scope: Scope) -> dict[int, ast.expr]:
    """By each of their lines."""
    found = {}
    for node, _ in scope.nodes:
        match node:
            case ast.Expr(
                value=ast.Call(args=[ast.expr() as expression])
            ):  # the call itself is for its effect
                pass
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Return() if node.value:
                expression = node.value
            case ast.If(test=expression) | ast.While(test=expression) | ast.For(iter=expression):
                pass
            case _:
                continue
        found.update(dict.fromkeys(range(expression.lineno, (expression.end_lineno or 0) + 1), expression))
        for value in expression.values if isinstance(expression, ast.Dict) else ():
            if value.lineno > expression.lineno:
                found.update(dict.fromkeys(range(value.lineno, (value.end_lineno or 0) + 1), value))
    return found


def _site(expression: ast.expr, changes: list[Change]) -> Site:
    file = changes[0].scope.file
    texts = [file.edited(edits, *file.span(expression)) for edits in ([], *([each.edit] for each in changes))]
    return Site(changes[0].file, expression.lineno, [f"({text})" for text in texts])
