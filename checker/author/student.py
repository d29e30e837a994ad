"""The learners' copy of a course: it checks and names mistakes, and has no reference and no hidden case."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from checker.author.writing import write_new
from checker.course.fixtures import Fixtures
from checker.course.layout import AUTHOR_ONLY, Course
from checker.course.tables import file_name
from checker.errors import Fault, UsageError

NEVER = ("hidden.py", *AUTHOR_ONLY)

# Such as an editor's hidden.py~, or "mistakes copy.py".
SUSPECT = re.compile("hidden|mistakes|evidence", re.IGNORECASE)


def export_student(course: Course, out: Path) -> None:
    if out.is_dir() and any(not path.name.startswith(".") for path in out.iterdir()):
        raise UsageError(f"{out} is not empty. Remove the earlier export, or name another place.")
    files = course.files()
    wanted = {*_fixtures(course), *_public(course)}
    write_new(out, {name: files[name] for name in files if name in wanted})


def _fixtures(course: Course) -> Iterator[str]:
    for stage in course.stages:
        fixtures = Fixtures(stage)
        fixtures.require_fresh()
        for name in ("expected.json", "mistakes.json", *map(file_name, fixtures.tables)):
            yield f"fixtures/{stage.name}/{name}"


def _public(course: Course) -> set[str]:
    """The files of stages/, less those that serve only hidden cases, mistakes or evidence."""
    paths = [path for path in (course.root / "stages").rglob("[!.]*") if path.is_file()]
    names = {path.relative_to(course.root).as_posix() for path in paths}
    starter = {name for name in names if name.startswith("stages/starter/")}
    names -= starter
    suspects = {name for name in names if SUSPECT.search(PurePosixPath(name).name) or "/hidden/" in name}
    entries = {name for name in names if PurePosixPath(name).name in ("cases.py", "rules.py")}
    public = _with_imports(course, entries | (names - _with_imports(course, suspects, names)), names)
    for name in sorted(public):
        if name.endswith(NEVER):
            raise Fault(
                f"{course.root / name} is imported by a file that learners get, so it cannot be left out. "
                "Move what they share to a module of its own."
            )
    return public | starter


def _with_imports(course: Course, start: Iterable[str], names: set[str]) -> set[str]:
    found = list(start)
    for name in found:  # which grows meanwhile
        if name.endswith(".py"):
            found += names.intersection(_imports(course, name)).difference(found)
    return set(found)


def _imports(course: Course, name: str) -> Iterator[str]:
    """The files that a module's imports could mean."""
    try:
        tree = ast.parse((course.root / name).read_bytes())
    except (SyntaxError, ValueError) as error:
        raise Fault(f"{course.root / name}:{getattr(error, 'lineno', 1)}: {error.args[0]}") from None
    for node in ast.walk(tree):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            package = name.split("/")[: -node.level] if node.level else []
            base = ".".join([*package, *filter(None, [node.module])])
            modules = [base, *(f"{base}.{alias.name}" for alias in node.names)]
        for module in modules:
            yield from (module.replace(".", "/") + end for end in (".py", "/__init__.py"))
