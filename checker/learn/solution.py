"""Cut one stage's part out of the reference: what its task asks for, and the helpers which that needs."""

import ast
import re
from dataclasses import dataclass, field

from checker.course.fixtures import Fixtures
from checker.course.layout import Course, Stage
from checker.worker.statements import first_line, names_set


@dataclass(eq=False)
class Part:
    """A top-level statement, or one in a class's body."""

    file: str
    node: ast.stmt
    owner: "Part | None" = None
    names: list[str] = field(init=False)

    def __post_init__(self) -> None:
        prefix = f"{self.owner.names[0]}." if self.owner else ""
        self.names = [prefix + name for name in names_set(self.node)]

    @property
    def uses(self) -> set[str]:
        node = self.node
        roots = [*node.bases, *node.decorator_list] if isinstance(node, ast.ClassDef) else [node]
        used = set(self.owner.names[:1] if self.owner else [])
        for inner in (inner for root in roots for inner in ast.walk(root)):
            if isinstance(inner, ast.Name):
                used.add(inner.id)
            elif isinstance(inner, ast.Attribute) and self.owner:
                used.add(f"{self.owner.names[0]}.{inner.attr}")
        return used


def excerpts(course: Course, stage: Stage) -> dict[str, str]:
    """Code by file name. What another stage asks for is left out, even where this one calls it."""
    script = Fixtures(stage).script
    sources = course.reference_modules()
    asked = _asked(course)
    # The other stages' programs are scripts too, and their variables are nobody's helpers.
    modules = _reachable(
        sources, [course.settings.reference, *course.settings.modules, *filter(None, [script])]
    )
    parts = [part for file in modules for part in _parts(file, sources[file])]
    theirs = set().union(*asked.values()) - asked[stage]
    settings = _new_settings(stage, asked)
    chosen = [
        part
        for part in parts
        if (asked[stage].intersection(part.names) and not _is_import(part.node))
        or (settings & part.uses)
        or (part.file == script and not part.owner and _is_program(part.node))
    ]
    for part in chosen:  # which grows meanwhile
        wanted = part.uses
        chosen += [
            other
            for other in parts
            if other not in chosen and wanted.intersection(other.names) and _helps(other, part, theirs)
        ]
    return {
        file: code
        for file in modules
        if (code := _joined([part for part in parts if part in chosen and part.file == file], sources[file]))
    }


def _helps(other: Part, part: Part, theirs: set[str]) -> bool:
    if _is_import(other.node):
        return other.file == part.file
    return other is part.owner or (theirs.isdisjoint(other.names) and not _is_program(other.node))


def _new_settings(stage: Stage, asked: dict[Stage, set[str]]) -> set[str]:
    """What a stage adds to a constructor that there was before. Its work lies wherever those are read."""
    earlier = [other for other in asked if other.number < stage.number]
    known = {word for other in earlier for word in re.findall(r"\w+", other.stubs)}
    added = set(re.findall(r"(\w+)=", stage.stubs)) - known
    again = [
        name for name in asked[stage] if name.endswith(".__init__") and any(name in asked[e] for e in earlier)
    ]
    return {name.replace("__init__", setting) for name in again for setting in added}


def _asked(course: Course) -> dict[Stage, set[str]]:
    """The names in each task's stubs. A method with no class above it belongs to the last class named."""
    asked: dict[Stage, set[str]] = {}
    owner = ""
    for stage in course.stages:
        asked[stage] = set()
        for name, is_class, top_level in stage.definitions:
            owner = name if is_class else owner
            asked[stage].add(name if top_level else f"{owner}.{name}")
    return asked


def _reachable(sources: dict[str, str], files: list[str]) -> list[str]:
    files = list(dict.fromkeys(files))
    for file in files:  # which grows meanwhile
        imported = re.findall(r"^(?:from|import) ([\w.]+)", sources[file], re.MULTILINE)
        paths = dict.fromkeys(f"{name.replace('.', '/')}.py" for name in imported)
        files += [path for path in paths if path in sources.keys() - files]
    return files


def _parts(file: str, source: str) -> list[Part]:
    parts = []
    for node in ast.parse(source).body:
        parts.append(owner := Part(file, node))
        if isinstance(node, ast.ClassDef):
            parts += [Part(file, member, owner) for member in node.body]
    return parts


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_program(node: ast.stmt) -> bool:
    """A top-level statement that does something, as against one that defines a name or says what the file is."""
    docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not docstring and isinstance(node, ast.Expr | ast.If | ast.For | ast.While | ast.With)


def _joined(parts: list[Part], source: str) -> str:
    """Each part as it is written, with the comments and the blank lines above it."""
    lines = source.splitlines()
    kept: list[int] = []
    for part in parts:
        node = part.node
        first, last = first_line(node), node.end_lineno or node.lineno
        if isinstance(node, ast.ClassDef):
            last = max(first_line(node.body[0]) - 1, node.lineno)
        while first > 1 and re.fullmatch(r"\s*(#.*)?", lines[first - 2]):
            first -= 1
        kept += range(first - 1, last)
    code = "\n".join(lines[index] for index in sorted(set(kept))).strip("\n")
    return re.sub(r"(?m)^(class .*:\n)\n+", r"\1", code)  # where a docstring was
