"""The folder in which a learner works, and the file in it that keeps their progress."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from checker.course.layout import Course, find_course, shipped_course
from checker.learn.progress import FORMAT, Progress
from checker.model.errors import UsageError
from checker.model.versions import decode_json
from checker.system.disk import replacing

# Hidden, so that it is never part of a submission.
PROGRESS = Path(".stagecheck", "progress.json")


class Damaged(UsageError):
    pass


class Unwritable(UsageError):
    pass


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.file = root / PROGRESS

    def read(self) -> Progress:
        try:
            text = self.file.read_text(encoding="utf-8-sig")
            return decode_json(self.file, text, Progress, FORMAT, UsageError)
        except FileNotFoundError:
            return Progress()
        except OSError as error:
            raise UsageError(f"{self.file} cannot be read: {error.strerror}.") from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Damaged(
                f"{self.file} is damaged: {error}.\nFix it, or set it aside with `check start` in that "
                "workspace, and then earn your stages again with `check all`."
            ) from None

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        """Read, change and replace the file under a lock, so that two commands lose nothing of each other's."""
        from filelock import FileLock

        try:
            with FileLock(self.file.with_name("lock"), timeout=10):
                progress = self.read()
                before = msgspec.json.encode(progress)
                yield progress
                after = msgspec.json.encode(progress)
                if after != before or not self.file.exists():
                    self._replace(msgspec.json.format(after) + b"\n")
        except OSError as error:
            raise Unwritable(
                f"Your progress cannot be saved in {self.file}: {error.strerror or error}"
            ) from None

    def course_root(self) -> Path | None:
        remembered = self.read().course
        return Path(remembered) if remembered else self._default_course()

    def set_aside_if_damaged(self) -> Path | None:
        try:
            self.read()
        except Damaged:
            names = (self.file.with_name(f"progress-damaged-{number}.json") for number in itertools.count(1))
            return self.file.rename(next(name for name in names if not name.exists()))
        return None

    def copy_starter(self, course: Course) -> dict[str, bool]:
        """Add the starter, the examples and the data. Returns whether each was new: none is ever overwritten."""
        try:
            examples = {path.name: path.read_bytes() for path in course.examples()}
            files = course.starter_files | examples | course.data
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.changing() as progress:
                progress.course = None if course.root == self._default_course() else str(course.root)
            return {name: _write_if_new(self.root / name, content) for name, content in files.items()}
        except OSError as error:
            raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None

    def _default_course(self) -> Path | None:
        try:
            return find_course(self.root) or shipped_course()
        except UsageError:
            return None

    def _replace(self, content: bytes) -> None:
        with replacing(self.file) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())


def find_workspace(here: Path) -> Workspace | None:
    """The workspace that a folder lies in. A course inside a workspace is no part of it."""
    root = next((folder for folder in (here, *here.parents) if (folder / PROGRESS.parent).is_dir()), None)
    course = find_course(here)
    if not root or (course and root in course.parents):
        return None
    return Workspace(root)


def _write_if_new(target: Path, content: bytes) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
