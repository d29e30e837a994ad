"""The instructor's own marks. The file is theirs: it is made once, empty, and from then on only read."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from checker.errors import UsageError
from checker.grade.downloads import Entry, canvas_key
from checker.grade.sheets import encode, fold, inert, number, read_sheet

COLUMNS = ["submission", "stage", "score", "note"]


class Override(Struct):
    stage: int | None  # None for the total
    score: float
    note: str

    def __str__(self) -> str:
        what = "The total" if self.stage is None else f"Stage {self.stage}"
        return f"{what} was set to {self.score:g}" + (f": {self.note}" if self.note else ".")


def read_overrides(
    path: Path, entries: list[Entry], points: dict[int, int], graded: list[int]
) -> tuple[dict[str, list[Override]], list[str]]:
    """The overrides by entry's key, and the names that fit no submission. `points` covers every stage."""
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
        keys = owners.get(name) or owners.get(fold(name)) or owners.get(canvas_key(name) or "")
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise ValueError(
                    "it has more cells than the header; put quotes around one that holds a comma"
                )
            override = _override(cells, points, graded)
            if not keys:
                unknown.append(name)
                continue
            key, *others = keys
            if others:
                raise ValueError(f"'{name}' fits {len(keys)} submissions; copy the name from grades.csv")
            if any(earlier.stage == override.stage for earlier in overrides[key]):
                raise ValueError(f"an earlier row already sets that score for '{name}'")
        except ValueError as error:
            raise UsageError(f"{path}, row {line}: {error}.") from None
        if override.stage is None or override.stage in graded:
            overrides[key].append(override)
    return dict(overrides), unknown


def _override(cells: dict[str, str], points: dict[int, int], graded: list[int]) -> Override:
    if not cells["submission"]:
        raise ValueError("it names no submission")
    stage = None
    if written := cells.get("stage"):
        found = number(fold(written).removeprefix("stage").lstrip("_"))
        if found is None or found not in points:
            raise ValueError(
                f"the course has no stage '{written}'; give its number, or nothing for the total"
            )
        stage = int(found)
    most = sum(points[each] for each in graded) if stage is None else points[stage]
    score = number(cells["score"])
    if score is None or score > most:
        raise ValueError(f"the score '{cells['score']}' is not a number from 0 to {most}")
    # A note saved in a legacy code page must not stop the reports from being written.
    return Override(
        stage,
        int(score) if score.is_integer() else score,
        cells.get("note", "").encode(errors="replace").decode(),
    )


def _owners(entries: list[Entry]) -> dict[str, set[str]]:
    """The keys that each name may stand for. A submission's exact name stands for it alone."""
    owners = defaultdict(set)
    for entry in entries:
        names = [entry.name, inert(entry.name), entry.learner, entry.id, *entry.replaced]
        names += [name for person in entry.people for name in person]
        for name in filter(None, [entry.key, *map(fold, names)]):
            owners[name].add(entry.key)
    return {**owners, **{entry.name: {entry.key} for entry in entries}}
