"""A class's download, as a folder or a zip, read one submission at a time."""

import os
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from checker.errors import Fault, UsageError
from checker.grade.downloads import MOODLE, Entry, plain, recognise
from checker.grade.gradescope import METADATA, read_records
from checker.submission.files import (
    Refused,
    Unreadable,
    is_junk,
    read_files,
    read_members,
    require_within_limits,
    unzip,
)


class Folder:
    def __init__(self, path: Path, left_out: list[Path]) -> None:
        inside = [item for item in path.iterdir() if _counts(item.name) and not _is_among(item, left_out)]
        if len(inside) == 1 and (inside[0] / METADATA).is_file():
            inside = [item for item in inside[0].iterdir() if _counts(item.name)]
        self._paths = {_as_text(item.name): item for item in inside}
        self.items = list(self._paths)

    def open(self, item: str) -> IO[bytes]:
        return self._paths[item].open("rb")

    def read(self, item: str) -> dict[str, bytes]:
        if self._paths[item].is_symlink():
            raise Refused(f"{item} is a link. Hand in the files themselves.")
        try:
            return {_as_text(name): content for name, content in read_files(self._paths[item]).items()}
        except Refused as error:
            raise (Fault if isinstance(error, Unreadable) else Refused)(_as_text(str(error))) from None


class Archive:
    def __init__(self, archive: zipfile.ZipFile, script: str) -> None:
        self._archive = archive
        self._members = _by_item({info.filename.replace("\\", "/"): info for info in archive.infolist()})
        # Zipping a folder wraps everything in it. That is not so of a class of one.
        while len(self._members) == 1:
            [(item, members)] = self._members.items()
            inner = _by_item({name[len(item) + 1 :]: info for name, info in members.items()})
            if not inner or script in inner or MOODLE.fullmatch(item):
                break
            self._members = inner
        self.items = list(self._members)

    def open(self, item: str) -> IO[bytes]:
        return self._archive.open(self._members[item][item])

    def read(self, item: str) -> dict[str, bytes]:
        members = {name.removeprefix(f"{item}/"): info for name, info in self._members[item].items()}
        try:
            files = read_members(item, self._archive, members)
        except Exception as error:  # zipfile passes on whatever its decompressors raise
            if type(error) is Refused:
                raise
            raise Fault(f"The class's zip is damaged here ({error}). Download it again.") from None
        return unzip(item, files[item]) if item in files and item.lower().endswith(".zip") else files


class Source:
    def __init__(self, download: Folder | Archive, ungrouped: bool) -> None:
        self._download = download
        if ungrouped:
            self.system, self.entries = "", [plain(item) for item in sorted(download.items)]
            return
        records = {}
        if METADATA in download.items:
            with download.open(METADATA) as stream:
                records = read_records(stream)
        self.system, self.entries = recognise([item for item in download.items if item != METADATA], records)

    def read(self, entry: Entry) -> dict[str, bytes]:
        """Raises Refused for what the learner did, and Fault for what they did not."""
        files: dict[str, bytes] = {}
        for item, own_name in entry.items:
            found = self._download.read(item)
            files |= {own_name: found[item]} if list(found) == [item] else found
            require_within_limits(len(files), sum(map(len, files.values())))
        return files


@contextmanager
def open_source(path: Path, script: str, left_out: list[Path], ungrouped: bool) -> Iterator[Source]:
    """`left_out` are the instructor's own files and folders, which may lie among the submissions."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                source = Source(Folder(path, left_out), ungrouped)
            else:
                source = Source(Archive(stack.enter_context(zipfile.ZipFile(path)), script), ungrouped)
        except (zipfile.BadZipFile, zlib.error, UnicodeError, RuntimeError) as error:
            raise UsageError(
                f"{path} is neither a folder nor a whole zip ({error}). For one file, run: check all FILE"
            ) from None
        except OSError as error:
            raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
        if not source.entries:
            raise UsageError(f"{path} holds no submissions.")
        yield source


def _as_text(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no report could hold."""
    return os.fsencode(name).decode(errors="backslashreplace")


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


def _by_item(members: dict[str, zipfile.ZipInfo]) -> dict[str, dict[str, zipfile.ZipInfo]]:
    items: dict[str, dict[str, zipfile.ZipInfo]] = defaultdict(dict)
    for name, info in members.items():
        name = name.removeprefix("./")
        item = name.partition("/")[0]
        if name and item in ("", ".."):
            items[name][name] = info  # a path that leaves the zip gets a row, and is refused there
        elif name and _counts(item):
            items[item][name] = info
    return dict(items)
