"""A class's download, as a folder or a zip, read one submission at a time."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath

from checker.grade.downloads import MOODLE, Entry, plain, recognise
from checker.grade.gradescope import METADATA, read_records
from checker.grade.wrappers import is_download, may_hold_code, reading_of
from checker.model.errors import Fault, UsageError
from checker.submission.files import read_item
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
        """Raises Failed for what the learner did, and Fault for what they did not."""
        parts = [(own_name, self._items[name]) for name, own_name in entry.items]
        merged = {name: held for part in parts if len(parts) > 1 for name, held in contents(*part).items()}
        try:
            return read_item(*parts[0]) if len(parts) == 1 else read_item(entry.name, Folder(merged.copy))
        except Fault as error:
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
    # The first level with several items is the class, or one learner's files, or a class beside a stray file.
    depth = next((depth for depth, level in enumerate(levels) if len(level) > 1), len(names))
    if depth < len(names) and len(levels[-1]) > 1 and reading_of(levels[-1], script) == "class":
        depth, reading = len(names), "either"
    else:
        reading = reading_of(levels[depth], script) if depth else "class"
    zips = [name for name, level in zip(names[:depth], levels, strict=False) if is_zip(name, level[name])]
    if reading == "class" and not zips:
        return levels[depth]
    if reading == "one" or ungrouped:
        # A zip usually has a folder around it all. No learner is named after that, or after the course's file.
        is_wrapped = not path.is_dir() and len(top) == len(levels[1]) == 1 and names[0] not in zips
        return levels[1] if is_wrapped and script not in levels[1] else top
    wrapper, held = "/".join(names[:depth]), levels[depth]
    raise UsageError(
        f"All the code in {path.name} is inside {wrapper}, which can be read in two ways.\n"
        "If it is one learner's submission, add --ungrouped.\n"
        f"If it is a class of {len(held)} (such as {' and '.join(sorted(held)[:2])}), give {wrapper} itself "
        "as SOURCE. Unzip first if it is inside a zip."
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
    if len(holders) != 1 or is_download(items):
        return None
    return holders[0] if holders[0] in stems or is_zip(holders[0], items[holders[0]]) else None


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
