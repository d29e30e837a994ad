"""Find the script to run among the files that were handed in."""

import ast
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from checker.course.layout import Course
from checker.errors import UsageError
from checker.submission.files import (
    MAX_BYTES,
    MAX_FILES,
    Refused,
    imported_words,
    read_files,
    read_with_neighbours,
    unzip,
)
from checker.submission.model import Blocked, Submission
from checker.submission.script import MAX_CODE, is_notebook, with_script
from checker.submission.syntax import parse

NOT_THE_WORK = re.compile(r"test_.*|tests?\.py|.*_test\.py|conftest\.py|setup\.py|__init__\.py")


def read_submission(path: Path, course: Course, trusted: bool = True) -> Submission:
    """Read a script with what it uses beside it, a notebook, a folder or a zip.

    A script cannot have the course by naming its folders, nor, unless `trusted`, anything but modules.
    """
    answers = {course.root / part for part in ("stages", "solution", "fixtures")}

    def allowed(neighbour: Path) -> bool:
        return neighbour.resolve() not in answers and (
            trusted or (neighbour.suffix == ".py" and neighbour.is_file())
        )

    if not path.exists():
        raise UsageError(f"There is no file or folder named {path}.")
    name = path.name or path.resolve().name
    try:
        if _is_code(name) and not path.is_dir():
            return with_script(name, name, read_with_neighbours(path, allowed=allowed))
        return from_files(name, read_files(path.resolve()), course)
    except Refused as refusal:
        return refused(name, str(refusal))


def refused(name: str, message: str) -> Submission:
    return Submission(name, blocked=Blocked("refused", message))


def from_files(name: str, files: dict[str, bytes], course: Course) -> Submission:
    try:
        files = _with_zips_opened(files)
        _require_a_tree(files)
    except Refused as refusal:
        return refused(name, str(refusal))
    scripts = _best_scripts(files, course)
    if len(scripts) == 1:
        return with_script(name, scripts[0], files)
    if scripts:
        message = (
            f"{name} holds more than one solution:\n{_listed(scripts)}\n"
            f"Keep one of them, or name the one to check {course.settings.script}."
        )
        return Submission(name, blocked=Blocked("ambiguous", message))
    message = f"{name} holds no Python file (.py) and no notebook (.ipynb)."
    return Submission(
        name, blocked=Blocked("empty", message + (f" It has:\n{_listed(list(files))}" * bool(files)))
    )


def _is_code(name: str) -> bool:
    return name.lower().endswith(".py") or is_notebook(name)


def _listed(names: list[str]) -> str:
    return "\n".join(f"    {name}" for name in names[:10]) + f"\n    and {len(names) - 10} more" * (
        len(names) > 10
    )


def _with_zips_opened(files: dict[str, bytes]) -> dict[str, bytes]:
    """Open zips where they lie. Beside code, one that cannot be opened is taken for data."""
    opened = dict(files)
    for name in [name for name in files if name.lower().endswith(".zip")]:
        try:
            inside = unzip(name, files[name])
        except Refused:
            if any(map(_is_code, files)):
                continue
            raise
        if any(map(_is_code, inside)):
            del opened[name]
            opened = {f"{name[:-4] or 'zip'}/{inner}": content for inner, content in inside.items()} | opened
        if len(opened) > MAX_FILES or sum(map(len, opened.values())) > MAX_BYTES:
            raise Refused(f"Unpacked, the zips hold more than {MAX_FILES:,} files or {MAX_BYTES >> 20} MB.")
    return opened


def _require_a_tree(files: dict[str, bytes]) -> None:
    """A zip can hold names that no folder can."""
    for name in files:
        path = PurePosixPath(name)
        too_long = len(name) > 1000 or any(len(part.encode(errors="replace")) > 255 for part in path.parts)
        if too_long or not path.parts or path.is_absolute() or ".." in path.parts:
            raise Refused(f"{name[:200]} cannot be the name of a file. Rename it.")
        if any(parent.as_posix() in files for parent in path.parents):
            raise Refused(f"{name} lies in a folder that has the name of a file. Rename one of them.")


def _best_scripts(files: dict[str, bytes], course: Course) -> list[str]:
    """Narrow the candidates by each sign in turn, passing over a sign that none of them shows."""
    names = sorted(filter(_is_code, files), key=lambda name: (name.count("/"), name))
    if len(names) < 2:
        return names
    text = {name: files[name].decode(errors="replace") for name in names}
    asked_for = course.interface(top_level=True)

    def imported_by_another(name: str) -> bool:
        return any(PurePosixPath(name).stem in imports[other] for other in names if other != name)

    imports = {name: imported_words(text[name]) for name in names}
    working = {PurePosixPath(name).stem for name in names if any(word in text[name] for word in asked_for)}
    signs: list[Callable[[str], bool]] = [
        lambda name: not NOT_THE_WORK.fullmatch(PurePosixPath(name).name),
        lambda name: any(word in text[name] for word in asked_for) or bool(working & imports[name]),
        lambda name: is_notebook(name) or _prints(text[name]),
        lambda name: PurePosixPath(name).name == course.settings.script,
        lambda name: not imported_by_another(name),
        lambda name: PurePosixPath(name).name == "main.py",
    ]
    for sign in signs:
        names = [name for name in names if sign(name)] or names
    return sorted({files[name]: name for name in reversed(names)}.values())  # copies count once


def _prints(code: str) -> bool:
    """Whether a file prints anything outside its classes. One that cannot be parsed may."""
    tree = parse(code.lstrip("\ufeff")) if len(code) <= MAX_CODE else None
    if not tree:
        return True
    outside = (node for part in tree.body if not isinstance(part, ast.ClassDef) for node in ast.walk(part))
    return any(getattr(node, "id", getattr(node, "attr", "")) in ("print", "pprint") for node in outside)
