"""Fill in a Canvas gradebook or a Moodle grading worksheet, and change no other cell."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from checker.errors import UsageError
from checker.grade.rows import Row
from checker.grade.sheets import Sheet, fold, number, read_sheet

CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
CANVAS_IDENTITY = ("student", "id", "sis user id", "sis login id")
PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 12", in the site's language


class Person(Struct):
    label: str
    names: set[str]
    cells: list[str]


class Gradebook(Struct):
    sheet: Sheet
    column: int
    people: list[Person]
    out_of: str  # as written there; empty if the sheet does not say

    @property
    def title(self) -> str:
        return self.sheet.rows[self.sheet.top][self.column].strip()


def read_gradebook(path: Path, title: str | None) -> Gradebook:
    sheet = read_sheet(
        path,
        lambda rows: _is_canvas(rows) or _is_moodle(rows),
        "Canvas's columns Student and ID, or the Identifier column of Moodle's grading worksheet",
    )
    book = (_canvas if _is_canvas(sheet.rows[sheet.top :]) else _moodle)(path, sheet, title)
    if book.out_of and number(book.out_of) is None:
        raise UsageError(
            f"In {path}, '{book.title}' is out of '{book.out_of}', which is not a plain number of points. "
            "Mend that cell, or choose another --column."
        )
    return book


def fill(book: Gradebook, rows: list[Row], remark: Callable[[str, str], None]) -> str:
    """Write each score in its learner's row, and say what was done. One in doubt goes to nobody."""
    filled = 0
    places = defaultdict(set)
    for place, person in enumerate(book.people):
        for name in person.names:
            places[name].add(place)
    claims = defaultdict(list)
    for row in rows:
        for names in row.entry.people:
            found = {place for name in names for place in places.get(fold(name), ())}
            if len(found) == 1:
                claims[found.pop()].append(row)
            else:
                who = row.entry.name + (f" ({', '.join(names)})" if len(row.entry.people) > 1 else "")
                remark("Fits several rows of the gradebook" if found else "Not in the gradebook", who)
    for place, person in enumerate(book.people):
        before = person.cells[book.column].strip()
        match claims[place]:
            case []:
                remark("In the gradebook, with no submission", person.label)
            case [_] if before.upper() == "EX":
                remark("Excused in the gradebook, and left so", person.label)
            case [row] if row.settled and row.score is not None:
                person.cells[book.column] = after = _mark(book, row.score, row.max_score)
                filled += 1
                if before and number(before) != number(after):
                    remark("Had another grade in the gradebook", f"{person.label}: {before} → {after}")
            case [_]:
                remark("Not graded, so left as it was in the gradebook", person.label)
            case several:
                names_ = ", ".join(row.entry.name for row in several)
                remark("Has several submissions, so left as it was", f"{person.label}: {names_}")
    said = f"{filled} filled in under '{book.title}'"
    out_of = number(book.out_of)
    return said + (
        f", scaled from {rows[0].max_score} to {out_of:g} points"
        if out_of and out_of != rows[0].max_score
        else ""
    )


def _mark(book: Gradebook, score: float, max_score: int) -> str:
    if (out_of := number(book.out_of)) and max_score:
        score *= out_of / max_score
    text = f"{score:.2f}".rstrip("0").rstrip(".")
    comma = "," in book.out_of or ("." not in book.out_of and book.sheet.delimiter == ";")
    return text.replace(".", ",") if comma else text


def _is_canvas(rows: list[list[str]]) -> bool:
    return [fold(cell) for cell in rows[0][:2]] == ["student", "id"]


def _is_moodle(rows: list[list[str]]) -> bool:
    """The headers are in the site's language, so go by shape: all the rows below start with one word."""
    if sum(bool(cell.strip()) for cell in rows[0]) < 3 or re.search(r"\d", rows[0][0]):
        return False
    below = [fold(row[0]) for row in rows[1:] if row and row[0].strip()]
    return all(map(PARTICIPANT.fullmatch, below)) and len({cell.rstrip("0123456789") for cell in below}) == 1


def _canvas(path: Path, sheet: Sheet, title: str | None) -> Gradebook:
    header = sheet.header
    assignments = [index for index, name in enumerate(header) if CANVAS_ASSIGNMENT.fullmatch(name)]
    after_section = range(header.index("section") + 1 if "section" in header else 2, len(header))
    candidates = assignments or [index for index in after_section if header[index]]
    column = _column(path, sheet, title, candidates if title is None else list(after_section), candidates)
    identity = [index for index, name in enumerate(header) if name in CANVAS_IDENTITY]
    book = Gradebook(sheet, column, [], "")
    for _, cells in sheet.body():
        if fold(cells[0]) == "points possible":
            book.out_of = cells[column].strip()
        elif cells[0].strip() or cells[1].strip():
            names = {
                f"canvas:{fold(cells[1]).removesuffix('.0')}",
                *(fold(cells[index]) for index in identity),
            }
            book.people.append(Person(cells[0] or cells[1], names - {""}, cells))
    return book


def _moodle(path: Path, sheet: Sheet, title: str | None) -> Gradebook:
    header = sheet.header
    columns = list(range(1, len(header)))
    column = _column(
        path,
        sheet,
        title,
        [header.index("grade")] if title is None and "grade" in header else columns,
        columns,
    )
    maximum = column + 1  # where Moodle puts it, whatever it is called
    if "grade" in header:
        maximum = header.index("maximum grade") if "maximum grade" in header else len(header)
    book = Gradebook(sheet, column, [], "")
    for _, cells in sheet.body():
        if participant := PARTICIPANT.fullmatch(cells[0].strip()):
            names = {f"moodle:{participant[1]}", *map(fold, cells[1:column])}
            book.people.append(Person(f"{cells[1]} ({cells[0]})", names - {""}, cells))
            book.out_of = book.out_of or "".join(cells[maximum : maximum + 1]).strip()
    return book


def _column(path: Path, sheet: Sheet, title: str | None, allowed: list[int], offered: list[int]) -> int:
    """The one allowed column with that title, which may leave out Canvas's number."""
    header = sheet.header
    if title is not None:
        titles = {index: (header[index], CANVAS_ASSIGNMENT.sub(r"\1", header[index])) for index in allowed}
        allowed = [index for index in allowed if fold(title) in titles[index]]
    if len(allowed) == 1:
        return allowed[0]
    listed = ", ".join(f"'{sheet.rows[sheet.top][index]}'" for index in offered) or "none"
    raise UsageError(f"Say with --column which column of {path} takes the grades. It has: {listed}.")
