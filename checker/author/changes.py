"""Read a stage's `mistakes.py`, and apply each change in it to the text of the reference."""

import ast
import inspect
import re
from collections.abc import Sequence
from pathlib import Path

from checker.author.solutions import import_mistakes, where
from checker.course.layout import Course, Stage
from checker.course.settings import read_text
from checker.mistakes import Change, Edit, Variant
from checker.model.errors import Fault
from checker.submission.modules import module_name
from checker.submission.syntax import tree_of
from checker.worker.statements import names_in, names_set

OPTIONS = ("inside", "look_for", "shown_by", "lacks")


class Alteration:
    """A mistake or a variant."""

    def __init__(self, declared: type) -> None:
        methods = [name for name, value in vars(declared).items() if inspect.isroutine(value)]
        self.declared = declared
        self.slug = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", declared.__name__).lower()
        self.says = " ".join((declared.__doc__ or "").split())
        self.inside: str | None = getattr(declared, "inside", None) or next(iter(methods), None)
        self.in_program = issubclass(declared, Edit) and declared.in_program
        self.look_for: str | None = getattr(declared, "look_for", None)
        self.shown_by: str | None = getattr(declared, "shown_by", None)
        self.lacks: str | None = getattr(declared, "lacks", None)
        if problem := self._problem():
            raise Fault(f"{self.where}: {problem}")

    @property
    def where(self) -> str:
        return where(self.declared)

    def apply(self, sources: dict[str, str]) -> dict[str, str] | None:
        """The sources with this change made in the first file that it fits, or None if it fits none."""
        declared = self.declared
        # Two modules may each have a class of the base's name.
        own = None if issubclass(declared, Change) else base_of(declared).__module__
        for name, text in sorted(sources.items(), key=lambda source: module_name(source[0]) != own):
            changed = _edited(text, declared) if issubclass(declared, Change) else _overridden(text, declared)
            if changed is not None:
                return sources | {name: changed}
        return None

    def _problem(self) -> str | None:
        kind = self.declared
        if not self.says:
            return f"give {kind.__name__} a docstring: the sentence that a tutor would say."
        if issubclass(kind, Change) and not (hasattr(kind, "old") and hasattr(kind, "new")):
            return f"{kind.__name__} needs `old` and `new`: the words to replace, and with what."
        if issubclass(kind, Change) and len(as_tuple(kind.old)) != len(as_tuple(kind.new)):
            return "`old` and `new` must have the same number of parts."
        # Each is written to the fixture as it is.
        for option in OPTIONS:
            if not isinstance(getattr(self, option), str | None):
                return f"{option} must be a string."
        try:
            re.compile(self.look_for or "")
            re.compile(self.lacks or "")
        except re.error as error:
            return f"{error.pattern!r} is not a valid pattern: {error}"
        return None


def read_changes(course: Course, stage: Stage) -> tuple[list[Alteration], list[Alteration]]:
    """The stage's mistakes and its variants, those that `mistakes.py` imports included."""
    if not (stage.folder / "mistakes.py").exists():
        return [], []
    module = import_mistakes(course, stage)
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    declared = [kind for kind in classes if kind.__module__.startswith("stages.") and kind.__name__[0] != "_"]
    mistakes = [Alteration(kind) for kind in declared if not issubclass(kind, Variant)]
    return mistakes, [Alteration(kind) for kind in declared if issubclass(kind, Variant)]


def altered(
    sources: dict[str, str], mistake: Alteration | None, variants: Sequence[Alteration]
) -> dict[str, str]:
    for change in filter(None, (mistake, *variants)):
        result = change.apply(sources)
        # A mistake may have removed the very words that a variant changes.
        if result is None and mistake is None:
            raise Fault(f"{change.where}: an earlier variant removes the words that {change.slug} replaces.")
        sources = result or sources
    return sources


def as_tuple(words: str | tuple[str, ...]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def _edited(text: str, change: type[Change]) -> str | None:
    if not (parts := split_at(text, change.inside)):
        return None
    before, part, after = parts
    for old, new in zip(as_tuple(change.old), as_tuple(change.new), strict=True):
        if old not in part:
            return None
        part = part.replace(old, new)
    return before + part + after


def _overridden(text: str, mistake: type) -> str | None:
    """Define the subclass just after its base, and give it the base's name."""
    base = base_of(mistake)
    if not (parts := split_at(text, base.__name__)):
        return None
    module = read_text(Path(inspect.getfile(mistake)))
    chain = {kind.__name__ for kind in mistake.__mro__}
    nodes = [
        _without_options(node)
        for node in tree_of(module).body
        if (
            node.name in chain
            if isinstance(node, ast.ClassDef)
            else not _imports_course(node, base.__module__)
        )
    ]
    # What the file imports for its other mistakes may be a module that in turn imports this one.
    used = {name for node in nodes for name in names_in(node)} - {base.__name__}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            node.names = [each for each in node.names if (each.asname or each.name) in {"*", *used}]
    carried = [ast.unparse(node) for node in nodes if not isinstance(node, ast.ImportFrom) or node.names]
    before, definition, after = parts
    return "\n".join([before + definition, *carried, f"{base.__name__} = {mistake.__name__}", after])


def _without_options(node: ast.stmt) -> ast.stmt:
    """An option may use a name from stages/, which the reference cannot import."""
    if isinstance(node, ast.ClassDef):
        node.body = [
            ast.Pass() if any(name in OPTIONS for name in names_set(part)) else part for part in node.body
        ]
    return node


def base_of(mistake: type) -> type:
    """The class of the reference that a mistake derives from."""
    return next(kind for kind in mistake.__mro__ if not kind.__module__.startswith("stages."))


def _imports_course(node: ast.stmt, reference: str) -> bool:
    if not isinstance(node, ast.ImportFrom):
        return False
    module = node.module or "stages"
    return module == reference or module.partition(".")[0] in ("stages", "checker", "__future__")


def split_at(text: str, name: str | None) -> tuple[str, str, str] | None:
    """The text before, of and after the first function, method or class of this name. No name means all of it."""
    if not name:
        return "", text, ""
    for node in tree_of(text).body:
        members = node.body if isinstance(node, ast.ClassDef) else []
        for part in (node, *members):
            own = getattr(part, "name", None)
            if own and name in (own, f"{getattr(node, 'name', '')}.{own}"):
                lines, start, end = text.splitlines(keepends=True), part.lineno - 1, part.end_lineno
                return "".join(lines[:start]), "".join(lines[start:end]), "".join(lines[end:])
    return None
