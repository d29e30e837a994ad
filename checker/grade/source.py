"""A class's download, as a folder or a zip, read one submission at a time."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath

from checker.errors import Fault, UsageError
from checker.grade.downloads import MOODLE, Entry, plain, recognise
from checker.grade.gradescope import METADATA, read_records
from checker.grade.wrappers import may_hold_code, reading_of
from checker.submission.files import Unreadable, read_item
from checker.submission.listing import MAX_DEPTH, is_zip, unzipped
from checker.submission.tree import (
    File,
    Folder,
    Item,
    Items,
    as_text,
    contents,
    in_zip,
    inside,
    is_junk,
    on_disk,
)


class Source:
    def __init__(self, items: Items, ungrouped: bool, zipped: bool) -> None:
        self._items = items
        self._advice = " The class's zip is damaged here. Download it again." if zipped else ""
        if ungrouped:
            self.system, self.entries = "", [plain(name) for name in sorted(items)]
            return
        records = {}
        if isinstance(metadata := items.get(METADATA), File):
            with metadata.open() as stream:
                records = read_records(stream)
        self.system, self.entries = recognise([name for name in items if name != METADATA], records)

    def read(self, entry: Entry) -> dict[str, bytes]:
        """Raises Refused for what the learner did, and Fault for what they did not."""
        parts = [(own_name, self._items[name]) for name, own_name in entry.items]
        merged = {name: held for part in parts if len(parts) > 1 for name, held in contents(*part).items()}
        try:
            return read_item(*parts[0]) if len(parts) == 1 else read_item(entry.name, Folder(merged.copy))
        except Unreadable as error:
            raise Fault(f"{error}{self._advice}") from None


@contextmanager
def open_source(path: Path, script: str, left_out: list[Path], ungrouped: bool) -> Iterator[Source]:
    """`left_out` are the instructor's own files and folders, which may lie among the submissions."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                paths = [
                    item for item in path.iterdir() if _counts(item.name) and not _is_among(item, left_out)
                ]
                items = {as_text(item.name): on_disk(item) for item in paths}
            else:
                items = _counted(in_zip(stack.enter_context(zipfile.ZipFile(path)), own=False))
            items = _unwrapped(path, items, script, ungrouped, stack)
            source = Source(items, ungrouped, zipped=not path.is_dir())
        except (zipfile.BadZipFile, zlib.error, UnicodeError, RuntimeError) as error:
            raise UsageError(
                f"{path} is neither a folder nor a whole zip ({error}). For one file, run: check all FILE"
            ) from None
        except OSError as error:
            raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
        if not source.entries:
            raise UsageError(f"{path} holds no submissions.")
        yield source


def _unwrapped(path: Path, top: Items, script: str, ungrouped: bool, stack: ExitStack) -> Items:
    """The submissions: the items at the top, unless those are only wrapping."""
    # `zip -r class.zip class` and a file manager's "Extract" both repeat the name.
    own_name = as_text(path.name if path.is_dir() else path.stem)
    while list(top) == [own_name] and isinstance(top[own_name], Folder):
        top = _counted(top[own_name])
    levels, names = [top], list[str]()
    while len(names) < MAX_DEPTH and (name := _only_holder(levels[-1])):
        item = levels[-1][name]
        folder = unzipped(item, stack) if isinstance(item, File) else item
        if not (held := _counted(folder)):
            break
        names.append(name)
        levels.append(held)
    if not names:
        return top
    # With nothing beside them, the folders hold one learner's work under any reading.
    only_wrapping = all(len(level) == 1 for level in levels[:-1])
    innermost = levels[-1]
    reading = reading_of(innermost, script, _is_download) if len(innermost) > 1 else "one"
    is_a_zip = any(is_zip(name, level[name]) for name, level in zip(names, levels, strict=False))
    if reading == "class" and only_wrapping and not is_a_zip:
        return innermost
    if only_wrapping and len(innermost) == 1 and _is_download(innermost):
        return innermost
    if reading == "one" or ungrouped or (reading == "either" and not only_wrapping):
        # A zip usually has a folder around it all, and no learner is named after that or after the course's file.
        wrapped = (
            not path.is_dir() and len(top) == len(levels[1]) == 1 and not is_zip(names[0], top[names[0]])
        )
        return levels[1] if wrapped and script not in levels[1] else top
    wrapper, listed = "/".join(names), ", ".join(sorted(innermost)[:4])
    if len(innermost) > 4:
        listed += ", ..."
    raise UsageError(
        f"All the code in {path.name} is inside {wrapper}, which can be read in two ways.\n"
        f"  It is one learner's submission: to grade it so, add --ungrouped.\n"
        f"  It is a class of {len(innermost)} ({listed}): to grade it so, give {wrapper} itself as "
        "SOURCE, after unzipping if it is in a zip."
    )


def _only_holder(items: Items) -> str | None:
    """The folder or zip that holds all the code among these items, if one does."""
    stems = {name for name, item in items.items() if isinstance(item, Folder)}
    holders = [
        name
        for name, item in items.items()
        # Unzipping in place leaves the zip beside its folder.
        if may_hold_code(name, item) and not (is_zip(name, item) and PurePosixPath(name).stem in stems)
    ]
    if len(holders) != 1 or _is_download(items):
        return None
    return holders[0] if holders[0] in stems or is_zip(holders[0], items[holders[0]]) else None


def _is_download(items: Items) -> bool:
    try:
        return METADATA in items or bool(recognise(list(items), {})[0])
    except UsageError:  # the names have two readings, and under both they are a class's
        return True


def _counted(folder: Item) -> Items:
    return {name: item for name, item in inside(folder).items() if _counts(name)}


def _counts(item: str) -> bool:
    # On Moodle, someone with a single name is often entered as ". Name".
    return not is_junk(item) or (bool(MOODLE.fullmatch(item)) and not item.startswith("._"))


def _is_among(item: Path, left_out: list[Path]) -> bool:
    """Whether an item is one of these paths, or a folder that holds nothing else."""
    if item in left_out:
        return True
    held = next((path for path in left_out if item in path.parents), None)
    if held and not all(_is_among(inner, left_out) for inner in item.iterdir() if _counts(inner.name)):
        raise UsageError(
            f"{held} lies inside {item.name}, which would be graded as a submission. Move it out."
        )
    return bool(held)
