"""The learners' copy. It keeps a list of the files that were written, so that a later export touches only those."""

import os
from contextlib import suppress
from importlib import metadata
from importlib.resources import files as package_files
from pathlib import Path
from string import Template
from typing import NamedTuple

import msgspec
from msgspec import Struct
from packaging.requirements import Requirement

from checker.author.bundles import imported_libraries
from checker.author.copies import copy_of
from checker.author.wheel import own_requirements, wheel
from checker.course.fixtures import text_digest
from checker.course.layout import UNRELEASED, Course, Stage, as_ranges
from checker.model.errors import UsageError
from checker.model.versions import decode_json
from checker.system.disk import replacing

FORMAT = 1
MANIFEST = ".stagecheck-export.json"
README = "README.md"


class Manifest(Struct):
    format: int = FORMAT
    stages: list[str] = []  # their folders' names
    files: dict[str, str] = {}  # the digest of each, as it was written


class Update(NamedTuple):
    released: list[str]  # stages' folders
    changed: list[str]
    withdrawn: list[str]
    kept: list[str]  # files that somebody has edited in the copy


def export_student(course: Course, out: Path, stages: list[Stage]) -> Update:
    """Changes nothing if that would lose an edit to the copy."""
    try:
        earlier, files = _read_manifest(out), _files(course, stages)
        now = Manifest(
            FORMAT, [stage.name for stage in stages], {name: text_digest(files[name]) for name in files}
        )
        found = {name: _digest(out, name) for name in sorted({*earlier.files, *files})}
        edited = [
            name for name in found if found[name] not in (None, earlier.files.get(name), now.files.get(name))
        ]
        differing = [name for name in found if earlier.files.get(name) != now.files.get(name)]
        if lost := [name for name in edited if name in differing and name != README]:
            raise UsageError(
                f"{out / lost[0]} is not as an export left it, and this one would replace or remove it. "
                "Nothing was changed.\nMove it away, and export again."
            )
        for name in found:
            if name not in files:
                _remove(out, name)
            elif name not in edited and found[name] != now.files[name]:
                _write(out / name, files[name])
        _write(out / MANIFEST, msgspec.json.format(msgspec.json.encode(now)) + b"\n")
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None
    touched = {folder for name in differing for folder in name.split("/")[1:2]}
    return Update(
        [name for name in now.stages if name not in earlier.stages],
        [name for name in now.stages if name in earlier.stages and name in touched],
        [name for name in earlier.stages if name not in now.stages],
        edited,
    )


def _files(course: Course, stages: list[Stage]) -> dict[str, bytes]:
    files = copy_of(course, hidden=False, checked=stages, released=stages)
    if unreleased := [stage.slug for stage in course.stages if stage not in stages]:
        files[UNRELEASED] = "".join(f"{slug}\n" for slug in unreleased).encode()
    versions = course.versions()
    libraries = sorted({*course.settings.libraries, *imported_libraries(course, files)})
    pinned = {name: metadata.version(name) for name in libraries}
    # Learners have all kinds of machines, so only what a verdict depends on is pinned.
    loose = [
        line for line in own_requirements() if Requirement(line).name not in pinned and "extra ==" not in line
    ]
    shown = {"stagecheck": versions["stagecheck"], **pinned}
    name, content = wheel()
    requirements = [f"./{name}", *(f"{library}=={version}" for library, version in pinned.items()), *loose]
    readme = Template(
        (package_files("checker.author") / "template/README.md.in").read_text("utf-8")
    ).substitute(
        title=course.settings.title,
        stages=as_ranges([stage.number for stage in stages]) + ("; more will follow" if unreleased else ""),
        python=versions["python"].rpartition(".")[0],
        versions="\n".join(f"| {package} | {version} |" for package, version in shown.items()),
    )
    return files | {
        name: content,
        "requirements.txt": "\n".join([*requirements, ""]).encode(),
        README: readme.encode(),
    }


def _read_manifest(out: Path) -> Manifest:
    path = out / MANIFEST
    if not path.is_file():
        if out.is_dir() and any(not each.name.startswith(".") for each in out.iterdir()):
            raise UsageError(
                f"{out} is not empty, and has no {MANIFEST} to say which files an export wrote. "
                "Empty it, or name another place."
            )
        return Manifest()
    try:
        return decode_json(path, path.read_text("utf-8-sig"), Manifest, FORMAT, UsageError)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UsageError(f"{path} is damaged: {error}. Restore it, or export to an empty folder.") from None


def _digest(out: Path, name: str) -> str | None:
    """None if there is no such file."""
    path = out / name
    if not path.resolve().is_relative_to(out.resolve()):
        raise UsageError(f"{path} leads out of {out}, so nothing was changed. Export to an empty folder.")
    return text_digest(path.read_bytes()) if os.path.lexists(path) else None


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    with suppress(OSError):  # a folder that still holds something stays
        for folder in Path(name).parents[:-1]:
            (out / folder).rmdir()
