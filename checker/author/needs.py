"""Which files of stages/ a course's code needs: those that it imports, and those that it names."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from checker.course.layout import PRIVATE_NAME, Course
from checker.model.errors import Fault


def needed_by(course: Course, modules: Iterable[str]) -> list[str]:
    """These modules, where they exist, and all that they need. Paths start at the course's root."""
    paths = (path for path in (course.root / "stages").rglob("[!.]*") if path.is_file())
    files = {path.relative_to(course.root).as_posix() for path in paths if path.suffix != ".pyc"}
    # A Program names a script of the reference, and a copy of that script must not be taken for data.
    data = {name for name in files if not (course.solution / PurePosixPath(name).name).is_file()}
    found = [name for name in modules if name in files]
    if not any(name.endswith("/hidden.py") for name in found):
        data = {
            name
            for name in data
            if not PRIVATE_NAME.search(name.split("/", 2)[-1]) and "/hidden/" not in name
        }
    for name in found:  # which grows meanwhile
        if name.endswith(".py"):
            nodes = list(ast.walk(parse(course, name)))
            found += (files.intersection(_imported(nodes, name)) | _named(nodes, name, data)) - set(found)
    return sorted(found)


def parse(course: Course, name: str) -> ast.Module:
    try:
        return ast.parse((course.root / name).read_bytes())
    except (SyntaxError, ValueError) as error:
        raise Fault(f"{course.root / name}:{getattr(error, 'lineno', 1)}: {error.args[0]}") from None


def imported_modules(nodes: Iterable[ast.AST], file: str) -> Iterator[str]:
    """The dotted names that a file's imports could mean."""
    for node in nodes:
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                package = file.split("/")[:-level] if level else []
                base = ".".join([*package, *filter(None, [module])])
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Constant(value=str(text)) if text.startswith("stages."):  # for import_module
                yield text


def _imported(nodes: list[ast.AST], file: str) -> Iterator[str]:
    for module in imported_modules(nodes, file):
        path = PurePosixPath(module.replace(".", "/"))
        for package in (path, *path.parents):
            yield from (f"{package}.py", f"{package}/__init__.py")


def _named(nodes: list[ast.AST], file: str, files: set[str]) -> set[str]:
    """The files that a module's strings name. One in the module's own folder goes before any other."""
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    near = {name for name in files if PurePosixPath(name).is_relative_to(PurePosixPath(file).parent)}

    def matching(pattern: str) -> set[str]:
        found = {name for name in files if re.search(f"(^|/){pattern}$", name)}
        return found & near or found

    named = {name for text in texts for name in matching(re.escape(text.lstrip("./")))}
    # What is filled into a name is a number, or another string of the module.
    blank = "(" + "|".join([r"\d+", *map(re.escape, texts)]) + ")"
    guessed: set[str] = set()
    for node in nodes:
        match node:
            case ast.JoinedStr(values=parts):
                pieces = (re.escape(str(p.value)) if isinstance(p, ast.Constant) else blank for p in parts)
                guessed |= matching("".join(pieces))
            case ast.Constant(value=str(text)) if re.fullmatch(r"\.\w+", text):
                guessed |= matching(blank + re.escape(text))
            case ast.Constant(value=str(text)) if re.fullmatch(r"[^*\s]*(\{\w*\}|%\w+)\S*\.\w+", text):
                guessed |= matching(blank.join(map(re.escape, re.split(r"\{\w*\}|%\d*[ds]", text))))
            case ast.Call(func=ast.Attribute(attr="glob" | "rglob"), args=[ast.Constant(value=str(text))]):
                folders = [folder for folder in texts if matching(f"{re.escape(folder)}/.+")]
                start = "(" + "|".join(map(re.escape, folders)) + ")/(.+/)?" if folders else ""
                guessed |= matching(start + "[^/]*".join(map(re.escape, text.split("*"))))
    for node in nodes:
        match node:
            case ast.BinOp(op=ast.Div(), right=ast.Constant(value=str(folder))):
                # A folder is needed whole only if the code picks out no file of it.
                inside = matching(f"{re.escape(folder.strip('./'))}/.+")
                guessed |= set() if inside & (named | guessed) else inside
    return named | guessed
