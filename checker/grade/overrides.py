"""The instructor's own marks. The file is theirs: it is made once, empty, and from then on only read."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from checker.course.layout import SETTINGS, Course
from checker.grade.downloads import Entry, key_of
from checker.grade.sheets import as_safe_cell, encode, fold, number, read_sheet
from checker.grade.store import Assignment, Grade
from checker.model.errors import Fault, UsageError

COLUMNS = ["submission", "stage", "score", "note"]
NOT_UTF8 = re.compile("[\udc80-\udcff]")  # how `read_sheet` keeps such bytes
SCORE = re.compile(r"(?P<verb>[-+]|add|set|) ?(?P<amount>[\d.,]+) ?(?P<percent>%?)")
VERBS = {"add": "+", "set": ""}


class Override(Struct):
    part: int | str | None  # a stage's number, a name in [manual], or None for the total
    amount: float
    note: str
    sign: str = ""  # + or -; with none, the score is fixed
    percent: bool = False

    def __str__(self) -> str:
        amount = f"{self.amount:g}{'%' if self.percent else ''}"
        if isinstance(self.part, str):
            said = f"Points for {self.part}: {amount}"
            return f"{said} ({self.note})" if self.note else f"{said}."
        what = "The total" if self.part is None else f"Stage {self.part}"
        verb = {"": "set to", "+": "raised by", "-": "lowered by"}[self.sign]
        return f"{what} was {verb} {amount}" + (f": {self.note}" if self.note else ".")

    def applied_to(self, score: float) -> float:
        change = score * self.amount / 100 if self.percent else self.amount
        return score + change if self.sign == "+" else max(score - change, 0)


def manual_points(course: Course, wanted: str | None) -> dict[str, int]:
    """The entries of [manual] in a list such as `essay,report`; None means all."""
    manual = course.settings.manual
    for name in manual:
        is_stage = name in (stage.slug for stage in course.stages) or re.match(r"stages?\b|\d", name)
        if is_stage or name == "none" or not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            raise Fault(
                f"{course.root / SETTINGS}: rename '{name}' under [manual]. "
                "A name there is in lower case, has no spaces, and is neither a stage's nor 'none'."
            )
    if wanted is None:
        return manual
    names = set(fold(wanted).replace(" ", "").split(",")) - {"none"}
    if unknown := sorted(names - manual.keys()):
        raise UsageError(
            f"[manual] in {course.root / SETTINGS} has no '{unknown[0]}'. "
            f"Give --manual one of: {', '.join([*manual, 'none'])}."
        )
    return {name: points for name, points in manual.items() if name in names}


def read_overrides(
    path: Path,
    entries: list[Entry],
    course: Course,
    now: Assignment,
    earlier: Assignment,
    grades: dict[str, Grade],
) -> tuple[dict[str, list[Override]], list[str]]:
    """The overrides for what is being graded, by entry's key, and the names that fit no submission.

    `earlier` and `grades` are those of the last run.
    """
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
            fixed = [other.part for other in overrides[key] if not other.sign]
            if not override.sign and override.part in fixed:
                raise ValueError(f"an earlier row already sets that score for '{name}'")
            if key in grades and number(cells["score"]) is not None:
                _require_sign_kept(override, grades[key])
        except ValueError as error:
            raise UsageError(f"{path}, row {line}: {error}.") from None
        overrides[key].append(override)
    return dict(overrides), unknown


def _override(cells: dict[str, str], course: Course, now: Assignment, earlier: Assignment) -> Override | None:
    """None for a row about other stages. A row about several stages sets their total."""
    if not cells["submission"]:
        raise ValueError("it names no submission")
    written = cells.get("stage")
    if (name := fold(written or "")) in course.settings.manual:
        if not cells["score"]:
            return None  # not marked yet
        override = _scored(name, cells, course.settings.manual[name])
        return override if name in now.manual else None
    if not written and earlier.stages != now.stages:
        raise ValueError(
            f'its total may have been set for {earlier}. In its stage cell, write "{earlier}" '
            f'to leave it with that, or "{now}" to apply it now'
        )
    try:
        stages = course.select(re.sub(r"^stages?[ _]*|[.,]0+$", "", fold(written or str(now))))
    except UsageError:
        names = "".join(f"{name}, " for name in course.settings.manual)
        raise ValueError(
            f"the course has no stage '{written}'; give its number, {names}or nothing for the total"
        ) from None
    numbers, most = [stage.number for stage in stages], sum(stage.points for stage in stages)
    if written and len(numbers) == 1:
        override = _scored(numbers[0], cells, most)
        return override if numbers[0] in now.stages else None
    is_now = numbers == list(now.stages)
    override = _scored(None, cells, most + sum((now.manual if is_now else course.settings.manual).values()))
    return override if is_now else None


def _scored(part: int | str | None, cells: dict[str, str], most: int) -> Override:
    written = SCORE.fullmatch(fold(cells["score"]).replace("−", "-"))
    if written and (amount := number(written["amount"])) is not None:
        sign, percent = VERBS.get(written["verb"], written["verb"]), bool(written["percent"])
        if sign and isinstance(part, str):
            raise ValueError(f"the checker gives no points for {part}, so write them without a sign")
        if amount <= (100 if percent else most) and (sign or not percent):
            return Override(part, as_points(amount), cells.get("note", ""), sign, percent)
    raise ValueError(
        f"the score '{cells['score']}' is not a number from 0 to {most}, "
        "nor a change of up to that size, such as +2, -2 or -10%"
    )


def _require_sign_kept(override: Override, before: Grade) -> None:
    """A spreadsheet saves +2 as 2, which would turn a bonus into the whole score."""
    if str(replace(override, sign="+")) in before.overrides and str(override) not in before.overrides:
        amount = f"{override.amount:g}"
        raise ValueError(
            f"its score was +{amount} in the last run, and a spreadsheet may have dropped the sign. "
            f'Write "add {amount}" to add the points, or "set {amount}" to make them the score'
        )


def as_points(score: float) -> float:
    score = round(score, 4)
    return int(score) if score == int(score) else score


def _owners(entries: list[Entry]) -> dict[str, set[str]]:
    """The keys that each name may stand for. A submission's exact name stands for it alone."""
    owners = defaultdict(set)
    for entry in entries:
        names = [entry.name, as_safe_cell(entry.name), entry.learner, entry.id, *entry.replaced]
        names += [name for person in entry.people for name in person]
        for name in filter(None, [entry.key, *map(fold, names)]):
            owners[name].add(entry.key)
    return {**owners, **{entry.name: {entry.key} for entry in entries}}
