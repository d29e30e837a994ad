"""Disk space that no listing shows: files that were deleted but are still open or mapped."""

import os
from contextlib import suppress
from pathlib import Path

from checker.system.privileges import as_owner_of


def unlinked_files(pid: int, scratch: Path, largest: int) -> dict[int, int]:
    """The size of each such file that a process holds, by inode. Linux only.

    A mapping does not tell its file's size, so a file of `scratch` that is only mapped counts as `largest`.
    """
    sizes: dict[int, int] = {}
    # A process, a thread or a descriptor may go at any moment. A main thread that has gone shows nothing.
    with suppress(OSError), as_owner_of(pid):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                if maps := (thread / "maps").read_bytes():
                    for descriptor in (thread / "fd").iterdir():
                        with suppress(OSError):
                            if (status := descriptor.stat()).st_nlink == 0:
                                sizes[status.st_ino] = status.st_size
                    if only_mapped := _mapped(maps, scratch) - sizes.keys():
                        # A process that ended meanwhile has closed its files, and is hiding nothing.
                        only_mapped &= _mapped((thread / "maps").read_bytes(), scratch)
                    return sizes | dict.fromkeys(only_mapped, largest)
    return sizes


def _mapped(maps: bytes, scratch: Path) -> set[int]:
    if b" (deleted)" not in maps:  # as nearly always, and there are a thousand lines to split
        return set()
    inside = os.fsencode(scratch.resolve())
    lines = [line for line in maps.split(b"\n") if line.endswith(b" (deleted)") and inside in line]
    return {int(line.split()[4]) for line in lines}
