"""Say which mistakes and variants no longer fit the reference, as after a helper of it was renamed."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterable, Iterator

from checker.author.changes import Alteration, as_tuple, base_of, read_changes, split_at
from checker.author.solutions import reference_sources
from checker.course.layout import Course, Stage
from checker.mistakes import Change
from checker.model.errors import Fault
from checker.submission.syntax import parse


def require_up_to_date(course: Course, stages: Iterable[Stage]) -> None:
    """One fault that lists them all, so that they can be fixed in one go."""
    sources = reference_sources(course, None)
    changes = {
        each.declared: each for stage in stages for kind in read_changes(course, stage) for each in kind
    }
    if faults := outdated(sources, changes.values()):
        raise Fault("\n".join(faults.values()))


def outdated(sources: dict[str, str], changes: Iterable[Alteration]) -> dict[type, str]:
    """A sentence for each change that needs something which the reference lacks."""
    if not all(map(parse, sources.values())):
        return {}  # running the reference reports it
    words = set(re.findall(r"\w+", "\n".join(sources.values())))
    defined = {name for text in sources.values() for name in _defined(ast.walk(_tree(text)))}
    return {
        change.declared: f"{change.where}: {change.slug} needs {' and '.join(missing)}, which the reference "
        "does not have. Bring the change up to date."
        for change in changes
        if (missing := sorted(set(_missing(change, sources, words, defined))))
    }


def _missing(
    change: Alteration, sources: dict[str, str], words: set[str], defined: set[str]
) -> Iterator[str]:
    kind, changed = change.declared, change.apply(sources)
    if changed is None:
        yield _missing_part(change, sources)
    elif issubclass(kind, Change):
        # A mistake may misspell a name on purpose, but learners have none of the reference's private ones.
        private = set(re.findall(r"\b_[a-zA-Z]\w*", " ".join(as_tuple(kind.new)))) - defined
        for text in (changed[name] for name in sources if private and changed[name] != sources[name]):
            nodes = list(ast.walk(_tree(text)))
            yield from (private & set(filter(None, map(_own_name, nodes)))) - _defined(nodes)
    else:
        text = next(changed[name] for name in sources if changed[name] != sources[name])
        yield from _missing_for_subclass(kind, _tree(text), words)


def _missing_part(change: Alteration, sources: dict[str, str]) -> str:
    if not issubclass(change.declared, Change):
        return f"the class {base_of(change.declared).__name__}"
    parts = [found[1] for text in sources.values() if (found := split_at(text, change.inside))]
    if not parts:
        return str(change.inside)
    olds = as_tuple(change.declared.old)
    absent = [old for old in olds if not any(old in part for part in parts)] or olds
    return f"{' and '.join(map(repr, absent))} in {change.inside or 'any file'}"


def _missing_for_subclass(kind: type, tree: ast.Module, words: set[str]) -> Iterator[str]:
    base, chain = base_of(kind), [each for each in kind.__mro__ if each.__module__.startswith("stages.")]
    names = {each.__name__ for each in chain}
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name in names]
    nodes = [node for each in classes for node in ast.walk(each)]
    known = _defined(ast.walk(tree)) | {*dir(base), *dir(builtins)}
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if (name := _own_name(node)) and name not in known and (name.startswith("_") or node in called):
            yield name
    # A method that replaces nothing, and that nothing calls, was written for a method that is gone.
    used = {
        node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
    }
    for name, value in (item for each in chain for item in vars(each).items()):
        replaces = hasattr(base, name) or name.startswith("__") or (name in words and name[0] != "_")
        if (inspect.isroutine(value) or isinstance(value, property)) and not replaces and name not in used:
            yield f"{base.__name__}.{name}"


def _own_name(node: ast.AST) -> str | None:
    """The name that a node reads, if it is a variable or a member of `self` or of `super()`."""
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return name
        case ast.Attribute(value=ast.Name(id="self") | ast.Call(func=ast.Name(id="super")), attr=name):
            return name
    return None


def _defined(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                names.add(name)
            case ast.alias(name=name, asname=alias):
                names.add(alias or name.partition(".")[0])
    return names


def _tree(text: str) -> ast.Module:
    """Empty if a change has broken the syntax, which running it reports."""
    return parse(text) or ast.Module([], [])
