"""Read what was handed in: a file, a folder or a zip. Nothing is unpacked to disk."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_BYTES = 50 * 2**20
MAX_FILES = 2000
MAX_ENTRIES = 100_000  # in a zip, junk included

JUNK = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}

# A file's name, its size, and how to read it.
Entry = tuple[str, int, Callable[[], bytes]]


class Refused(Exception):
    """These files are not safe or not possible to read."""


class Unreadable(Refused):
    """The system would not give these files, which says nothing about the work in them."""


def is_junk(relative_name: str) -> bool:
    return any(part in JUNK or part.startswith(".") for part in PurePosixPath(relative_name).parts)


def read_files(path: Path) -> dict[str, bytes]:
    """One file, or all the files of a folder or a zip, by relative name."""
    if path.is_dir():
        return _read(_walk(path, path))
    files = _read([_entry(path, path.parent)])
    return unzip(path.name, files[path.name]) if path.suffix.lower() == ".zip" else files


def read_with_neighbours(
    script: Path, unsaved: bytes | None = None, allowed: Callable[[Path], bool] = lambda path: True
) -> dict[str, bytes]:
    """A script, with the `allowed` modules, files and folders beside it that its code mentions by name."""
    root = script.parent
    files = {script.name: unsaved or _read([_entry(script.resolve(), script.resolve().parent)]).popitem()[1]}
    try:
        left = [path for path in root.iterdir() if not is_junk(path.name) and path.name != script.name]
    except OSError:
        return files
    unread = list(files.values())
    while unread:
        text = unread.pop().decode(errors="replace")
        imported = imported_words(text)
        for path in [path for path in left if _mentioned(path, text, imported) and allowed(path)]:
            left.remove(path)
            try:
                found = _read(_walk(path, root) if path.is_dir() else [_entry(path, root)], files)
            except Refused:
                continue  # it may be no part of the work; if it is, the program will say that it is missing
            unread += [content for name, content in found.items() if name.endswith(".py")]
            files |= found
    return files


def imported_words(code: str) -> set[str]:
    """Every word on a line that imports. It reads notebooks and broken code too, and errs on the wide side."""
    return {word for line in code.split("\n") if "import" in line for word in re.findall(r"\w+", line[:1000])}


def _mentioned(path: Path, text: str, imported: set[str]) -> bool:
    if path.name.removesuffix(".py") in imported:
        return True
    # A name is cut at its first digit, so that f"example-{i}.csv" counts as a mention.
    start = re.split(r"(?<=.)\d", path.name)[0]
    return start in text and bool(re.search(rf"""["'/]{re.escape(start)}["'/\\{{%\d]""", text))


def unzip(name: str, content: bytes) -> dict[str, bytes]:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if len(archive.infolist()) > MAX_ENTRIES:
                raise Refused(f"{name} has more than {MAX_ENTRIES:,} entries. Zip only your own files.")
            members = {info.filename.replace("\\", "/"): info for info in archive.infolist()}
            return read_members(name, archive, members)
    except Refused as refusal:
        raise Refused(*refusal.args) from None  # never Unreadable: this zip is the learner's own
    except Exception as error:  # zipfile passes on whatever its decompressors raise
        raise Refused(f"{name} is damaged or has a password ({error}). Make the zip again.") from None


def read_members(name: str, archive: "ZipFile", members: "dict[str, ZipInfo]") -> dict[str, bytes]:
    """Some or all of a zip's files, under the given names."""
    environments = _environments(members)
    entries: list[Entry] = []
    for member, info in members.items():
        path = PurePosixPath(member)
        if PureWindowsPath(member).anchor or ".." in path.parts:
            raise Refused(f"{name} holds a path that leaves its folder: {member}")
        if member.endswith("/") or is_junk(member) or not environments.isdisjoint(path.parents):
            continue
        if stat.S_ISLNK(info.external_attr >> 16):
            raise _link(member)
        entries.append((path.as_posix(), info.file_size, partial(archive.read, info)))
    return _read(entries)


def _environments(names: Iterable[str]) -> set[PurePosixPath]:
    """The folders of a zip that are Python environments."""
    found = set()
    for name in names:
        parts = name.split("/")
        found |= {
            PurePosixPath(*parts[:at]) for at, part in enumerate(parts) if at and part in ENVIRONMENT_MARKS
        }
    return found


def _walk(folder: Path, root: Path) -> Iterator[Entry]:
    if folder != root and folder.is_symlink():
        raise _link(folder.name)
    for parent, folders, files in os.walk(folder, onerror=_closed):
        here = Path(parent)
        if here != root and ENVIRONMENT_MARKS.intersection(folders + files):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not is_junk(name))
        links = [name for name in folders if (here / name).is_symlink()]
        yield from (_entry(here / name, root) for name in sorted(files + links) if not is_junk(name))


def _closed(error: OSError) -> None:
    raise Unreadable(f"{Path(error.filename).name} cannot be read: {error.strerror}.")


def _entry(path: Path, root: Path) -> Entry:
    name = path.relative_to(root).as_posix()
    try:
        status = path.lstat()
    except OSError as error:
        raise Unreadable(f"{name} cannot be read: {error.strerror}.") from None
    if not stat.S_ISREG(status.st_mode):
        raise _link(name)
    return name, status.st_size, path.read_bytes


def _link(name: str) -> Refused:
    return Refused(f"{name} is a link or a special file. Hand in the file itself.")


def require_within_limits(count: int, size: int) -> None:
    if count > MAX_FILES or size > MAX_BYTES:
        raise Refused(
            f"A submission may hold {MAX_FILES:,} files and {MAX_BYTES >> 20} MB, and this one holds more. "
            "Hand in only your code."
        )


def _read(entries: Iterable[Entry], already: dict[str, bytes] | None = None) -> dict[str, bytes]:
    count, size = len(already or ()), sum(map(len, (already or {}).values()))
    files = {}
    for name, length, read in entries:
        count, size = count + 1, size + length
        require_within_limits(count, size)
        try:
            files[name] = read()
        except OSError as error:
            raise Unreadable(f"{name} cannot be read: {error.strerror or error}.") from None
    return files
