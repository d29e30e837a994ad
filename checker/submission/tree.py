"""One view of folders and zips, so that the same rules read both. A file is opened only on request."""

import os
import stat
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

JUNK = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "Thumbs.db", "desktop.ini"}
UTF8_NAME = 0x800  # a flag of a zip's entry

# Why something cannot be had. Each ends a sentence that starts with its name.
LINK = "is a link or a special file. Hand in the file itself."
ESCAPES = "is a path that leaves its folder."
CLASH = "is a folder that has the name of a file. Rename one of them."
PRIVATE = "belongs to a course or its grades, which no submission may read."
UNREADABLE = "cannot be read: "


class File(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]
    in_own_zip: bool = False  # if it cannot be read, the submission is at fault, not the machine


class Folder(NamedTuple):
    items: "Callable[[], Items]"


Item = File | Folder | str  # a string says why the item cannot be had
Items = dict[str, Item]


def is_junk(name: str) -> bool:
    return name in JUNK or (name.startswith(".") and name.partition("/")[0] != "..")


def unreadable(error: Exception) -> str:
    return f"{UNREADABLE}{getattr(error, 'strerror', None) or error}."


def on_disk(path: Path, private: Collection[Path] = ()) -> Item:
    """No link is followed."""
    try:
        status = path.lstat()
    except OSError as error:
        return unreadable(error)
    if stat.S_ISREG(status.st_mode):
        return File(status.st_size, lambda: path.open("rb"))
    if not stat.S_ISDIR(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003:  # a junction
        return LINK
    if path in private:
        return PRIVATE
    return Folder(lambda: {as_text(inner.name): on_disk(inner, private) for inner in path.iterdir()})


def as_text(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no report could hold."""
    return os.fsencode(name).decode(errors="backslashreplace")


def in_zip(archive: "ZipFile", own: bool) -> Folder:
    """The folder that unzipping would give. `own` says that the zip is a learner's, not a class's."""

    def item(info: "ZipInfo") -> Item:
        if stat.S_ISLNK(info.external_attr >> 16):
            return LINK
        return File(info.file_size, partial(archive.open, info), own)

    return Folder(partial(_grouped, [(_name(info), item(info)) for info in archive.infolist()]))


def _name(info: "ZipInfo") -> str:
    name = info.filename
    if not info.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS and some builds of `zip` write UTF-8 without the flag
            name = name.encode("cp437").decode()
    *folders, file = name.replace("\\", "/").split("/")
    kept = [part for at, part in enumerate(folders) if part != "." and (part or not at)]
    return "/".join([*kept, file])


def _grouped(members: Iterable[tuple[str, Item]]) -> Items:
    """The first level of these paths. One that ends in a slash only says that a folder exists."""
    items: Items = {}
    folders = defaultdict(list)
    for name, item in members:
        first, slash, rest = name.partition("/")
        if rest and (first in ("", "..") or (first.endswith(":") and PureWindowsPath(first).drive)):
            items[name] = ESCAPES
        elif first and slash:
            folders[first].append((rest, item))
        elif first:
            items[first] = item
    for name, held in folders.items():
        items[name] = CLASH if name in items else Folder(partial(_grouped, held))
    return items


def contents(name: str, item: Item) -> Items:
    """What a folder holds. Any other item, and a folder that is closed to us, stands for itself."""
    try:
        return item.items() if isinstance(item, Folder) else {name: item}
    except OSError as error:
        return {name: unreadable(error)}


def inside(item: Item) -> Items:
    """What a folder holds, and nothing for any other item."""
    return {name: held for name, held in contents("", item).items() if name}
