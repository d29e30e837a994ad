"""Read the files of a submission that its code may use. Nothing is unpacked to disk."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import ExitStack
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath

import msgspec

from checker.model.errors import Fault
from checker.model.failure import Failed
from checker.submission.listing import (
    MAX_BYTES,
    MAX_FILES,
    TOO_MUCH,
    is_zip,
    own_items,
    unzipped,
    walk,
    why_unread,
    with_zips_opened,
)
from checker.submission.mentions import Mentions, code_of, is_code
from checker.submission.tree import UNREADABLE, File, Folder, Item, Items, contents, inside, on_disk

# Code can compute a name, so a few small files are taken even if it never mentions them.
SPARE_FILES = 100
SPARE_BYTES = 2**20
SETTINGS_BYTES = 2**14  # a file this small may hold the names of others

UNNAMED = "was not copied, because it is large or one of many, and the code does not name it."

# What was left out, and why, travels with the files. No learner's file has this name: hidden ones are junk.
LEFT_OUT = ".left-out.json"


def read_item(name: str, item: Item) -> dict[str, bytes]:
    """A file, a folder or a zip, by relative name."""
    with ExitStack() as stack:
        if isinstance(item, File) and is_zip(name, item):
            item = unzipped(item, stack)
        found, closed = with_zips_opened(walk(contents(name, item)), stack)
        selection = Selection()
        selection.take(found)
        selection.take_spare(found)
    has_code = any(map(is_code, selection.files))
    selection.left_out |= closed
    for path, cause in selection.left_out.items():
        may_matter = not has_code or is_code(path) or selection.mentions.names(posixpath.basename(path))
        if may_matter and cause.startswith(UNREADABLE):
            raise Fault(f"{path} {cause}")  # which says nothing about the work
    return selection.with_record()


def read_with_neighbours(
    script: Path, unsaved: bytes | None = None, private: Collection[Path] = ()
) -> dict[str, bytes]:
    """A script, with the modules, files and folders beside it that its code mentions."""
    selection = Selection()
    if unsaved:
        selection.add(script.name, unsaved)
    else:
        selection.take({script.name: on_disk(script.resolve())})
    if script.name not in selection.files:
        raise Failed("refused", f"{script.name} {selection.left_out[script.name]}")
    beside = own_items(inside(on_disk(script.parent.resolve(), private)))
    found: Items = {}
    while names := [name for name in beside if selection.wants(name)]:
        for name in names:
            try:
                more = walk({name: beside.pop(name)})
            except Failed:
                more = {name: TOO_MUCH}
            selection.take(more)
            found |= more
    selection.take(found)
    selection.take_spare(found)
    return selection.with_record()


def left_out(files: dict[str, bytes]) -> dict[str, str]:
    """What a submission holds and its code cannot have, each with the cause."""
    return msgspec.json.decode(files.get(LEFT_OUT, b"{}"), type=dict[str, str])


class Selection:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.left_out: dict[str, str] = {}
        self.mentions = Mentions()
        self._size = 0
        self._tried: set[str] = set()

    def wants(self, name: str) -> bool:
        return self.mentions.names(name) or self.mentions.matches(name)

    def add(self, path: str, content: bytes, mentioned: bool = True) -> None:
        self.files[path] = content
        self.left_out.pop(path, None)
        self._size += len(content)
        if mentioned and (is_code(path) or len(content) <= SETTINGS_BYTES):
            self.mentions.add(code_of(path, content))

    def take(self, found: Items) -> None:
        """The code and what it mentions. Code has half the room at first, so that unused code crowds out no data."""
        self.left_out |= {path: item for path, item in found.items() if isinstance(item, str)}
        files = {path: item for path, item in found.items() if isinstance(item, File)}
        code = [path for path in files if is_code(path)]
        crowd = Counter(map(posixpath.dirname, code))
        code.sort(key=lambda path: (path.count("/"), crowd[posixpath.dirname(path)], files[path].size))
        for share in (0.5, 1):
            for path in code:
                self._take(path, {path: files[path]}, share)
            for path, file in sorted(files.items(), key=lambda pair: pair[1].size):
                if not is_code(path) and self.mentions.names(posixpath.basename(path)):
                    self._take(path, {path: file}, share=1)
        for label, group in self._groups(files).items():
            self._take(label, group, share=1, mentioned=False)

    def take_spare(self, found: Items) -> None:
        rest = {
            path: item for path, item in found.items() if isinstance(item, File) and path not in self.files
        }
        small = {path: file for path, file in rest.items() if file.size <= SPARE_BYTES}
        if len(small) <= SPARE_FILES:
            for path, file in small.items():
                self._take(path, {path: file}, share=1, mentioned=False)
        for path in islice((path for path in rest if path not in self._tried), SPARE_FILES):
            self.left_out.setdefault(path, UNNAMED)
        # The code may write into a folder that it names, even if that is empty.
        filled = {folder.as_posix() for path in self.files for folder in PurePosixPath(path).parents}
        folders = (path for path, item in found.items() if isinstance(item, Folder) and path not in filled)
        for path in islice((path for path in folders if self.mentions.names(posixpath.basename(path))), 100):
            self.files[f"{path}/.keep"] = b""

    def with_record(self) -> dict[str, bytes]:
        record = dict(islice(self.left_out.items(), MAX_FILES))
        return self.files | ({LEFT_OUT: msgspec.json.encode(record)} if record else {})

    def _groups(self, files: dict[str, File]) -> dict[str, dict[str, File]]:
        """The files of each folder or pattern that the code mentions. Part of a group would give wrong results."""
        groups: dict[str, dict[str, File]] = defaultdict(dict)
        wants = cache(self.wants)
        for path, file in files.items():
            *folders, name = path.split("/")
            if self.mentions.matches(name):
                groups["/".join([*folders, f"*{posixpath.splitext(name)[1]}"])][path] = file
            elif named := [depth for depth, folder in enumerate(folders, 1) if wants(folder)]:
                groups["/".join([*folders[: named[-1]], "*"])][path] = file
        return dict(sorted(groups.items(), key=lambda pair: len(pair[1])))

    def _take(self, label: str, group: dict[str, File], share: float, mentioned: bool = True) -> None:
        group = {path: file for path, file in group.items() if path not in self.files}
        self._tried.update(group)
        size = self._size + sum(file.size for file in group.values())
        if group and (len(self.files) + len(group) > MAX_FILES * share or size > MAX_BYTES * share):
            self.left_out[label] = TOO_MUCH
            return
        for path, file in group.items():
            try:
                with file.open() as stream:
                    content = stream.read(file.size + 1)
            except Exception as error:  # zipfile passes on whatever its decompressors raise
                self.left_out[path] = why_unread(file, error)
            else:
                self.add(path, content, mentioned)
