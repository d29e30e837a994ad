"""List all that a submission holds, its zips included, without reading its files."""

import shutil
import tempfile
from collections import deque
from contextlib import ExitStack

from checker.course.layout import FOLDERS
from checker.model.failure import Failed
from checker.submission.mentions import is_code
from checker.submission.tree import (
    ESCAPES,
    PRIVATE,
    File,
    Folder,
    Item,
    Items,
    in_zip,
    inside,
    is_junk,
    unreadable,
)

MAX_BYTES = 50 * 2**20
MAX_FILES = 2000
MAX_ENTRIES = 100_000  # used or not
MAX_ZIP = 2**30
MAX_DEPTH = 50

ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
GRADES_MARKS = {"results.db", "overrides.csv"}

DAMAGED = "is damaged or has a password ({}). Make the zip again."
TOO_MUCH = f"is too large. A submission may use {MAX_FILES:,} files and {MAX_BYTES >> 20} MB."
TOO_DEEP = "lies too deep in folders, or has too long a name. Move or rename it."


def is_zip(name: str, item: Item) -> bool:
    return isinstance(item, File) and name.lower().endswith(".zip")


def own_items(items: Items) -> Items:
    """Without junk, and with any course among them closed: it holds the answers."""
    is_course = "course.toml" in inside(items.get("stages", ""))
    return {
        name: PRIVATE if is_course and name in FOLDERS else item
        for name, item in sorted(items.items(), key=lambda pair: pair[0])
        if not is_junk(name)
    }


def walk(items: Items, prefix: str = "") -> Items:
    """Each file and folder by its path, shallowest first."""
    found: Items = {}
    waiting = deque([(prefix, items)])
    while waiting:
        folder, items = waiting.popleft()
        for name, item in own_items(items).items():
            path = folder + name
            if item is ESCAPES:
                raise Failed("refused", f"{path[:200]} {ESCAPES}")
            if path.count("/") > MAX_DEPTH or len(path.encode()) > 1000 or len(name.encode()) > 255:
                found[path[:200]] = TOO_DEEP
                continue
            found[path] = item
            try:
                held = item.items() if isinstance(item, Folder) else {}
            except OSError as error:
                found[path], held = unreadable(error), {}
            if held.keys() >= GRADES_MARKS:
                found[path] = PRIVATE
            elif held and ENVIRONMENT_MARKS.isdisjoint(held):
                waiting.append((f"{path}/", held))
            _require_few(len(found) + len(held))
    return found


def _require_few(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Failed("refused", f"There are more than {MAX_ENTRIES:,} files. Hand in only your own work.")


def unzipped(file: File, stack: ExitStack) -> Folder | str:
    """A learner's zip, which stays open until `stack` is closed."""
    import zipfile

    if file.size > MAX_ZIP:
        return TOO_MUCH
    try:
        stream = stack.enter_context(file.open())
        if isinstance(stream, zipfile.ZipExtFile):  # each seek in it would unpack it again from the start
            copy = stack.enter_context(tempfile.SpooledTemporaryFile(MAX_BYTES))  # noqa: SIM115
            shutil.copyfileobj(stream, copy)
            stream = copy
    except Exception as error:  # zipfile passes on whatever its decompressors raise
        return why_unread(file, error)
    try:
        return in_zip(stack.enter_context(zipfile.ZipFile(stream)), own=True)
    except Exception as error:
        return DAMAGED.format(error)


def why_unread(file: File, error: Exception) -> str:
    return f"is in a zip that {DAMAGED.format(error)}" if file.in_own_zip else unreadable(error)


def with_zips_opened(found: Items, stack: ExitStack) -> tuple[Items, dict[str, str]]:
    """Add what each zip of code holds, in a folder of the zip's name. Also gives why a zip stayed closed."""
    room = MAX_BYTES if any(map(is_code, found)) else MAX_ZIP
    opened = dict(found)
    closed: dict[str, str] = {}
    entries = len(found)
    for name, file in found.items():
        if not (isinstance(file, File) and is_zip(name, file)):
            continue
        folder = unzipped(file, stack) if file.size <= room and len(closed) < 100 else TOO_MUCH
        if isinstance(folder, str):
            closed[name] = folder
            continue
        room -= max(file.size, 2**19)  # each also holds a file open
        place = name[:-4]
        while place in opened:  # such as the folder that it was made from
            place += "_"
        try:
            held = walk(folder.items(), f"{place}/")
        except Failed as failure:
            closed[name] = f"cannot be used: {failure}"
            continue
        if any(map(is_code, held)):
            opened |= {place: folder} | held
        entries += len(held)
        if entries > MAX_ENTRIES:
            room = -1
    return opened, closed
