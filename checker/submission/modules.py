"""Work that is a package or several modules, and has no script. It gets one that only imports them."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from checker.course.layout import Course
from checker.submission.choose import asks_for_a_program, is_test, unwritten_files
from checker.submission.mentions import code_of, is_code
from checker.submission.model import IMPORTER
from checker.submission.syntax import parse

DEFINITION = re.compile(r"^(?:class|def|async def) +(\w+)", re.MULTILINE)
RELATIVE_IMPORT = re.compile(r"^[ \t]*from +\.", re.MULTILINE)


class Layout(NamedTuple):
    """A way to import a submission's modules."""

    root: str  # the folder that they are imported from: empty, or ending in a slash
    modules: Sequence[str]  # paths within it
    files: dict[str, bytes]

    def with_importer(self, course: Course) -> tuple[str, dict[str, bytes]]:
        """The script's name, and the files with it. A statement for each name keeps a broken module's harm small."""
        lines, asked_for = [], course.interface(top_level=True)
        for path in self.modules:
            module = module_name(path)
            names = _defined(path, self.files[self.root + path]) & asked_for
            imports = [f"from {module} import {name}" for name in sorted(names)]
            # This binds no name, so a module is never taken for a function of its name.
            lines += imports if imports and parse(imports[0]) else [f"__import__({module!r})"]
        script = self.root + IMPORTER
        return script, self.files | {script: "\n".join(lines).encode()}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def listed_modules(files: dict[str, bytes], course: Course) -> list[Layout]:
    """The best copies of the course's `modules`: none if it lists none or none was handed in, several if they tie."""
    listed = course.settings.modules
    # Two packages may each have this file, so its name alone says nothing.
    pairs = [
        (path, module)
        for path in files
        for module in listed
        if _shared_parts(path, module) > module.endswith("/__init__.py")
    ]
    unwritten = (
        unwritten_files({path: code_of(path, files[path]) for path, _ in pairs}, course) if pairs else ()
    )

    def rank(path: str, module: str) -> tuple[bool, int, int]:
        return (
            path in unwritten,
            module.count("/") + 1 - _shared_parts(path, module),
            len(_move(path, module)[0]),
        )

    pairs.sort(key=lambda pair: rank(*pair))
    moves = dict.fromkeys(_move(*pair) for pair in pairs if rank(*pair) == rank(*pairs[0]))
    layouts = [_arranged(files, old, new, pairs, course) for old, new in moves]
    different = {tuple(each.files[each.root + path] for path in each.modules): each for each in layouts[::-1]}
    return list(different.values())[::-1]


def _shared_parts(path: str, module: str) -> int:
    """How many of their last parts two paths have in common."""
    return len(posixpath.commonprefix([path.split("/")[::-1], module.split("/")[::-1]]))


def _move(path: str, module: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The folders that a file has, and those that it should have, before the end that is as listed."""
    shared = _shared_parts(path, module)
    return tuple(path.split("/")[:-shared]), tuple(module.split("/")[:-shared])


def _arranged(
    files: dict[str, bytes],
    old: Sequence[str],
    new: Sequence[str],
    pairs: list[tuple[str, str]],
    course: Course,
) -> Layout:
    """Put back the folders that an upload has lost, and take from the starter the code that was not handed in."""
    root, lost = ("".join(f"{part}/" for part in parts) for parts in (old, new))
    listed = course.settings.modules
    placed = {
        root + lost + path.removeprefix(root)
        if path.startswith(root) and path.endswith(".py")
        else path: content
        for path, content in files.items()
    }
    for path, module in pairs:
        if path.removeprefix(root) not in listed:
            placed.setdefault(root + module, files[path])
    for name, content in course.starter_files.items():
        if name.endswith(".py"):
            placed.setdefault(root + name, content)
    folders = {posixpath.dirname(path) for path in placed}
    placed = {path: content for path, content in placed.items() if path not in folders}
    return Layout(root, [module for module in listed if root + module in placed], placed)


def spread_modules(scripts: list[str], files: dict[str, bytes], course: Course) -> Layout | None:
    """For a course that asks for one file: work that is spread over modules, none of which can serve as the script."""
    if len(scripts) == 1 and not RELATIVE_IMPORT.search(code_of(scripts[0], files[scripts[0]])):
        return None
    text = {path: code_of(path, files[path]) for path in files if is_code(path) and not is_test(path)}
    asked_for, unwritten = course.interface(top_level=True), unwritten_files(text, course)
    defined = {path: _defined(path, files[path]) & asked_for for path in text.keys() - unwritten}
    modules = sorted(path for path in defined if defined[path])
    # A name that is defined twice means two solutions, and which of them counts is not ours to guess.
    repeated = max(Counter(name for names in defined.values() for name in names).values(), default=0) > 1
    if (
        not modules
        or repeated
        or not all(path.endswith(".py") for path in modules)
        or asks_for_a_program(course)
    ):
        return None
    common = posixpath.commonpath([_outside_packages(path, files, text[path]) for path in modules])
    root = f"{common}/" if common else ""
    modules = [path.removeprefix(root) for path in modules]
    return None if any("." in path.removesuffix(".py") for path in modules) else Layout(root, modules, files)


def _outside_packages(path: str, files: dict[str, bytes], code: str) -> str:
    folder = posixpath.dirname(path)
    if RELATIVE_IMPORT.search(code) and f"{folder}/__init__.py" not in files:
        folder = posixpath.dirname(folder)
    while folder and f"{folder}/__init__.py" in files:
        folder = posixpath.dirname(folder)
    return folder


def _defined(path: str, content: bytes) -> set[str]:
    return set(DEFINITION.findall(code_of(path, content)))
