"""What outlives a run: every result as soon as it is known, and the last complete run's grades."""

import copy
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from checker.course.layout import as_ranges
from checker.grade.copying import Pieces
from checker.grade.symptoms import Symptom
from checker.grade.work import Part
from checker.judge.score.record import Forms
from checker.model.errors import Fault, UsageError
from checker.model.result import Location, Result
from checker.model.versions import require_format

FORMAT = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS results (digest TEXT PRIMARY KEY, checked BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS grades (key TEXT PRIMARY KEY, grade BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Checked(Struct):
    result: Result
    exact: str = ""  # a digest of all its files, to the byte, but for the script's name
    forms: dict[int, Forms] = {}  # by stage, for the search
    locations: dict[int, list[Location]] | None = None  # by stage; None until it has been searched
    pieces: Pieces = {}  # of the code that is the learner's own
    symptoms: list[Symptom] = []
    work: list[Part] = []

    def with_locations(self) -> Result:
        result = copy.deepcopy(self.result) if self.locations else self.result
        for stage in result.stages:
            for location in (self.locations or {}).get(stage.number, []):
                stage.add_location(location, result.submission)
        return result


class Assignment(Struct):
    """What was graded."""

    course: str  # its title; empty if an earlier release did not record it
    stages: dict[int, str]  # slugs by number
    manual: dict[str, int] = {}  # the points that a person awards, by name

    def __str__(self) -> str:
        return as_ranges(self.stages)


class Grade(Struct):
    """A row of the last complete run."""

    key: str
    name: str
    report: str
    digest: str | None
    score: float | None
    max_score: int
    assignment: Assignment | None = None
    work: str = ""  # a digest of the files' contents
    overrides: dict[str, str] = {}  # each in words, with the `work` that it was written for


class Store:
    """A damaged row counts as missing, so its submission is checked again."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.damaged: set[str] = set()  # the digests of results, and the keys of grades

    def get(self, digest: str) -> Checked | None:
        query = "SELECT CAST(checked AS BLOB) FROM results WHERE digest = ?"
        row = self._database.execute(query, [digest]).fetchone()
        try:
            return msgspec.json.decode(zlib.decompress(row[0]), type=Checked) if row else None
        except (zlib.error, msgspec.DecodeError, UnicodeError):
            self.damaged.add(digest)
            return None

    def put(self, digest: str, checked: Checked) -> None:
        packed = zlib.compress(msgspec.json.encode(checked), 1)
        with self._database:
            self._database.execute("REPLACE INTO results VALUES (?, ?)", [digest, packed])

    def grades(self) -> dict[str, Grade]:
        grades = {}
        for key, grade in self._database.execute("SELECT key, CAST(grade AS BLOB) FROM grades"):
            try:
                grades[key] = msgspec.json.decode(grade, type=Grade)
            except (msgspec.DecodeError, UnicodeError):
                self.damaged.add(key)
        return grades

    def assignment(self) -> Assignment | None:
        """What the last complete run graded, if it gave any score."""
        for grade in self.grades().values():
            if grade.assignment and grade.score is not None:
                return grade.assignment
            if checked := grade.digest and self.get(grade.digest):
                return Assignment("", {stage.number: stage.slug for stage in checked.result.stages})
        return None

    def replace_grades(self, grades: Iterable[Grade]) -> None:
        with self._database:
            self._database.execute("DELETE FROM grades")
            rows = ((grade.key, msgspec.json.encode(grade)) for grade in grades)
            self._database.executemany("INSERT INTO grades VALUES (?, ?)", rows)


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    """Holds SQLite's lock throughout: it keeps a second run out, and dies with the process."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {path.parent}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            require_format(path, database.execute("PRAGMA user_version").fetchone()[0], FORMAT, UsageError)
            database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {SCHEMA}")
            yield Store(database)
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code == sqlite3.SQLITE_BUSY:
            raise UsageError(
                f"Another run is writing to {path.parent}. Wait for it, or use another --out."
            ) from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Fault(
                f"{path} is damaged ({error}). Use another --out, and copy overrides.csv to it."
            ) from None
        raise Fault(f"Cannot keep results in {path}: {error}.") from None
