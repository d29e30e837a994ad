"""What outlives a run: every result as soon as it is known, and the last complete run's grades."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from checker.errors import Fault, UsageError
from checker.result import Result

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
    code: str  # a digest of the code alone, whatever its files are called; empty if there is none


class Grade(Struct):
    """A row of the last complete run."""

    key: str
    name: str
    report: str
    digest: str | None
    score: float | None
    max_score: int


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, digest: str) -> Checked | None:
        row = self._database.execute("SELECT checked FROM results WHERE digest = ?", [digest]).fetchone()
        return msgspec.json.decode(zlib.decompress(row[0]), type=Checked) if row else None

    def __contains__(self, digest: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM results WHERE digest = ?", [digest]).fetchone())

    def put(self, digest: str, checked: Checked) -> None:
        packed = zlib.compress(msgspec.json.encode(checked), 1)
        with self._database:
            self._database.execute("REPLACE INTO results VALUES (?, ?)", [digest, packed])

    def grades(self) -> dict[str, Grade]:
        rows = self._database.execute("SELECT key, grade FROM grades")
        return {key: msgspec.json.decode(grade, type=Grade) for key, grade in rows}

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
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise UsageError(f"{path} was written by a newer stagecheck. Upgrade, or use another --out.")
            database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {SCHEMA}")
            yield Store(database)
    except (sqlite3.DatabaseError, zlib.error) as error:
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
