"""The instructor's own marks. The file is theirs: it is made once, empty, and from then on only read."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from checker.course.layout import Course
from checker.grade.downloads import Entry, key_of
from checker.grade.sheets import as_safe_cell, encode, fold, number, read_sheet
from checker.grade.store import Assignment
from checker.model.errors import UsageError

COLUMNS = ["submission", "stage", "score", "note"]
NOT_UTF8 = re.compile("[\udc80-\udcff]")  # how `read_sheet` keeps such bytes


class Override(Struct):
    stage: int | None  # None for the total
    score: float
    note: str

    def __str__(self) -> str:
        what = "The total" if self.stage is None else f"Stage {self.stage}"
        return f"{what} was set to {self.score:g}" + (f": {self.note}" if self.note else ".")


def read_overrides(
    path: Path, entries: list[Entry], course: Course, now: Assignment, earlier: Assignment
) -> tuple[dict[str, list[Override]], list[str]]:
    """The overrides for the stages being graded, by entry's key, and the names that fit no submission."""
    if not path.exists() or not path.stat().st_size:
        path.write_bytes(encode([COLUMNS]))
    sheet = read_sheet(
        path,
        lambda rows: {"submission", "score"} <= set(map(fold, rows[0])),
        f"the columns {', '.join(COLUMNS)}",
    )
    header = sheet.header
    if any(header.count(name) > 1 for name in COLUMNS) or (
        "stage" not in header and set(header) - {"", *COLUMNS}
    ):
        # Were `stage` misspelt, each score would be taken for a total.
        raise UsageError(f"{path} must have the columns {', '.join(COLUMNS)}, each once.")
    owners = _owners(entries)
    overrides: dict[str, list[Override]] = defaultdict(list)
    unknown = []
    for line, row in sheet.body():
        cells = {name: cell.strip() for name, cell in zip(header, row, strict=False)}
        name = cells["submission"]
        keys = owners.get(name) or owners.get(fold(name)) or owners.get(key_of(name))
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise ValueError(
                    "it has more cells than the header; put quotes around one that holds a comma"
                )
            if any(NOT_UTF8.search(cells.get(column, "")) for column in COLUMNS):
                raise ValueError("its letters cannot be read; save the file as CSV UTF-8")
            if not (override := _override(cells, course, now, earlier)):
                continue
            if not keys:
                unknown.append(name)
                continue
            key, *others = keys
            if others:
                raise ValueError(f"'{name}' fits {len(keys)} submissions; copy the name from grades.csv")
            if any(other.stage == override.stage for other in overrides[key]):
                raise ValueError(f"an earlier row already sets that score for '{name}'")
        except ValueError as error:
            raise UsageError(f"{path}, row {line}: {error}.") from None
        overrides[key].append(override)
    return dict(overrides), unknown


def _override(cells: dict[str, str], course: Course, now: Assignment, earlier: Assignment) -> Override | None:
    """None for a row about other stages. A row about several stages sets their total."""
    if not cells["submission"]:
        raise ValueError("it names no submission")
    written = cells.get("stage")
    if not written and earlier.stages != now.stages:
        raise ValueError(
            f'its total may have been set for {earlier}. In its stage cell, write "{earlier}" '
            f'to leave it with that, or "{now}" to apply it now'
        )
    try:
        stages = course.select(re.sub(r"^stages?[ _]*|[.,]0+$", "", fold(written or str(now))))
    except UsageError:
        raise ValueError(
            f"the course has no stage '{written}'; give its number, or nothing for the total"
        ) from None
    most, score = sum(stage.points for stage in stages), number(cells["score"])
    if score is None or score > most:
        raise ValueError(f"the score '{cells['score']}' is not a number from 0 to {most}")
    score, note = int(score) if score.is_integer() else score, cells.get("note", "")
    numbers = [stage.number for stage in stages]
    if written and len(numbers) == 1:
        return Override(numbers[0], score, note) if numbers[0] in now.stages else None
    return Override(None, score, note) if numbers == list(now.stages) else None


def _owners(entries: list[Entry]) -> dict[str, set[str]]:
    """The keys that each name may stand for. A submission's exact name stands for it alone."""
    owners = defaultdict(set)
    for entry in entries:
        names = [entry.name, as_safe_cell(entry.name), entry.learner, entry.id, *entry.replaced]
        names += [name for person in entry.people for name in person]
        for name in filter(None, [entry.key, *map(fold, names)]):
            owners[name].add(entry.key)
    return {**owners, **{entry.name: {entry.key} for entry in entries}}
