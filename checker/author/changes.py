"""Read a stage's `mistakes.py`, and apply each change in it to the text of the reference."""

import ast
import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.author.solutions import import_mistakes, where
from checker.course.layout import Course, Stage
from checker.course.settings import read_text
from checker.mistakes import Change, Edit, Variant
from checker.model.errors import Fault
from checker.submission.syntax import tree_of
from checker.worker.statements import names_set

OPTIONS = ("inside", "look_for", "shown_by", "lacks")


@dataclass
class Alteration:
    """A mistake or a variant."""

    declared: type
    slug: str
    says: str
    inside: str | None
    in_program: bool
    look_for: str | None
    shown_by: str | None
    lacks: str | None

    @property
    def where(self) -> str:
        return where(self.declared)

    def apply(self, sources: dict[str, str]) -> dict[str, str] | None:
        """The sources with this change made in the first file that it fits, or None if it fits none."""
        for name, text in sources.items():
            declared = self.declared
            changed = _edited(text, declared) if issubclass(declared, Change) else _overridden(text, declared)
            if changed is not None:
                return sources | {name: changed}
        return None


def read_changes(course: Course, stage: Stage) -> tuple[list[Alteration], list[Alteration]]:
    """The stage's mistakes and its variants, those that `mistakes.py` imports included."""
    if not (stage.folder / "mistakes.py").exists():
        return [], []
    module = import_mistakes(course, stage)
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    declared = [kind for kind in classes if kind.__module__.startswith("stages.") and kind.__name__[0] != "_"]
    mistakes = [_alteration(kind) for kind in declared if not issubclass(kind, Variant)]
    return mistakes, [_alteration(kind) for kind in declared if issubclass(kind, Variant)]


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


def _alteration(kind: type) -> Alteration:
    methods = [name for name, value in vars(kind).items() if inspect.isroutine(value)]
    alteration = Alteration(
        declared=kind,
        slug=re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", kind.__name__).lower(),
        says=" ".join((kind.__doc__ or "").split()),
        inside=getattr(kind, "inside", None) or next(iter(methods), None),
        in_program=issubclass(kind, Edit) and kind.in_program,
        look_for=getattr(kind, "look_for", None),
        shown_by=getattr(kind, "shown_by", None),
        lacks=getattr(kind, "lacks", None),
    )
    if not alteration.says:
        raise Fault(
            f"{alteration.where}: give {kind.__name__} a docstring: the sentence that a tutor would say."
        )
    if issubclass(kind, Change) and not (hasattr(kind, "old") and hasattr(kind, "new")):
        raise Fault(
            f"{alteration.where}: {kind.__name__} needs `old` and `new`: the words to replace, and with what."
        )
    if issubclass(kind, Change) and len(as_tuple(kind.old)) != len(as_tuple(kind.new)):
        raise Fault(f"{alteration.where}: `old` and `new` must have the same number of parts.")
    # Each is written to the fixture as it is.
    for option in OPTIONS:
        if not isinstance(getattr(alteration, option), str | None):
            raise Fault(f"{alteration.where}: {option} must be a string.")
    try:
        re.compile(alteration.look_for or "")
        re.compile(alteration.lacks or "")
    except re.error as error:
        raise Fault(f"{alteration.where}: {error.pattern!r} is not a valid pattern: {error}") from None
    return alteration


def as_tuple(words: str | tuple[str, ...]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def _edited(text: str, change: type[Change]) -> str | None:
    lines = text.splitlines(keepends=True)
    span = span_of(text, change.inside) if change.inside else slice(None)
    if span is None:
        return None
    part = "".join(lines[span])
    for old, new in zip(as_tuple(change.old), as_tuple(change.new), strict=True):
        if old not in part:
            return None
        part = part.replace(old, new)
    lines[span] = [part]
    return "".join(lines)


def _overridden(text: str, mistake: type) -> str | None:
    """Define the subclass just after its base, and give it the base's name."""
    base = base_of(mistake)
    span = span_of(text, base.__name__)
    if span is None:
        return None
    module = read_text(Path(inspect.getfile(mistake)))
    chain = {kind.__name__ for kind in mistake.__mro__}
    carried = [
        ast.unparse(_without_options(node))
        for node in tree_of(module).body
        if (
            node.name in chain
            if isinstance(node, ast.ClassDef)
            else not _imports_course(node, base.__module__)
        )
    ]
    lines = text.splitlines(keepends=True)
    lines.insert(span.stop, "\n".join(["", *carried, f"{base.__name__} = {mistake.__name__}", ""]))
    return "".join(lines)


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
    return (node.module or "stages").partition(".")[0] in ("stages", "checker", "__future__", reference)


def span_of(text: str, name: str) -> slice | None:
    """The lines of the first function, method or class of this name."""
    for node in tree_of(text).body:
        members = node.body if isinstance(node, ast.ClassDef) else []
        for part in (node, *members):
            own = getattr(part, "name", None)
            if own and name in (own, f"{getattr(node, 'name', '')}.{own}"):
                return slice(part.lineno - 1, part.end_lineno)
    return None
