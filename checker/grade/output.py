"""The folder that `grade` writes. Each file is replaced whole, so none is ever left half written."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from checker.grade.downloads import Entry
from checker.grade.sheets import fold
from checker.model.errors import UsageError
from checker.system.disk import replacing

# What some file system, or a zip being unpacked, would not take for part of a name.
UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\ud800-\udfff]|^\.')
LEAVES = re.compile(r"^[/\\]|\.\.[/\\]|^\w:")


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = folder / "results.db"
        self.overrides = folder / "overrides.csv"
        self.grades = folder / "grades.csv"
        self.gradebook = folder / "gradebook.csv"
        self.index = folder / "index.html"
        self.reports = folder / "reports"
        self.review = folder / "review"
        self.returned = folder / "reports.zip"
        self.written = [
            self.store,
            self.grades,
            self.gradebook,
            self.index,
            self.reports,
            self.review,
            self.returned,
        ]

    def require_room(self, inputs: list[Path]) -> None:
        """Refuse a folder in which writing would destroy something."""
        for path in inputs:
            if path == self.folder or any(path.is_relative_to(ours) for ours in self.written):
                raise UsageError(f"Writing to {self.folder} could overwrite {path}. Choose another --out.")
        if not self.store.exists() and (theirs := [path.name for path in self.written if path.exists()]):
            raise UsageError(
                f"{self.folder} has {theirs[0]}, but not the {self.store.name} of an earlier run. "
                "Move it away, or choose another --out."
            )

    def write(self, path: Path, content: bytes) -> None:
        if not path.exists() or path.read_bytes() != content:
            with replacing(path) as file:
                file.write(content)

    @contextmanager
    def returning(self) -> Iterator[ZipFile]:
        self.reports.mkdir(exist_ok=True)
        self.review.mkdir(exist_ok=True)
        with replacing(self.returned) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            yield archive

    def remove_reports(self, names: set[str]) -> None:
        for name in names:
            for folder, suffix in [(self.reports, ".json"), (self.reports, ".html"), (self.review, ".html")]:
                (folder / f"{name}{suffix}").unlink(missing_ok=True)


def report_names(entries: list[Entry]) -> list[str]:
    """Each entry's own name, if every file system can hold it and tell it from the others."""
    names, taken = [], set()
    for entry in entries:
        name = UNSAFE.sub("_", entry.name).encode()[:200].decode(errors="ignore")
        if name != entry.name or fold(name) in taken:
            name += "-" + hashlib.sha256(ascii(entry.key).encode()).hexdigest()[:8]
        taken.add(fold(name))
        names.append(name)
    return names
