"""Read a gradebook from Canvas or Blackboard, or Moodle's grading worksheet."""

import re
from pathlib import Path

from msgspec import Struct

from checker.grade.sheets import Sheet, fold, number, read_sheet
from checker.model.errors import UsageError

CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)")
BLACKBOARD_ASSIGNMENT = re.compile(r"(?P<title>.*?) \[[^\[:]*: (?P<out_of>[^\]]*)\] ?\|\d+")
CANVAS_IDENTITY = ("student", "id", "sis user id", "sis login id")
PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 12", in the site's language
MOODLE_ADVICE = (
    "Moodle skips rows that changed since the download, as all do once reports are uploaded. "
    "Import this first, or allow updating such records."
)


class Person(Struct):
    label: str
    names: set[str]
    cells: list[str]
    name: str = ""
    team: str | None = None  # in Moodle, where teams hand in


class Gradebook(Struct):
    sheet: Sheet
    column: int
    people: list[Person]
    out_of: str  # as written there; empty if the sheet does not say
    advice: str = ""  # on importing it

    @property
    def title(self) -> str:
        return self.sheet.rows[self.sheet.top][self.column].strip()


def read_gradebook(path: Path, title: str | None, learners: set[str]) -> Gradebook:
    """`learners` are the names in the download."""
    sheet = read_sheet(
        path,
        lambda rows: _is_canvas(rows) or _is_blackboard(rows) or _is_moodle(rows),
        "Canvas's columns Student and ID, Blackboard's Username, or the Identifier of Moodle's grading worksheet",
    )
    if _is_canvas(sheet.rows[sheet.top :]):
        book = _canvas(path, sheet, title)
    elif _is_blackboard(sheet.rows[sheet.top :]):
        book = _blackboard(path, sheet, title)
    else:
        book = _moodle(path, sheet, title, learners)
    if book.out_of and number(book.out_of) is None:
        raise UsageError(
            f"In {path}, '{book.title}' is out of '{book.out_of}', which is not a plain number of points. "
            "Fix that cell, or choose another --column."
        )
    return book


def moodle_name(name: str) -> str:
    """A name less what Moodle drops from it to make a folder's name."""
    return fold(re.sub(r"""amp;|[&<>"`|':\\/]""", "", name.replace("_", " ")))


def _is_canvas(rows: list[list[str]]) -> bool:
    start = [fold(cell) for cell in rows[0][:3]]
    return start[:2] == ["student", "id"] or start == ["lastname", "firstname", "id"]


def _is_blackboard(rows: list[list[str]]) -> bool:
    header = [fold(cell) for cell in rows[0]]
    return "username" in header and any(map(BLACKBOARD_ASSIGNMENT.fullmatch, header))


def _is_moodle(rows: list[list[str]]) -> bool:
    """The headers are in the site's language, so go by shape: all the rows below start with one word."""
    if sum(bool(cell.strip()) for cell in rows[0]) < 3 or re.search(r"\d", rows[0][0]):
        return False
    below = [fold(row[0]) for row in rows[1:] if row and row[0].strip()]
    return all(map(PARTICIPANT.fullmatch, below)) and len({cell.rstrip("0123456789") for cell in below}) == 1


def _canvas(path: Path, sheet: Sheet, title: str | None) -> Gradebook:
    header = sheet.header
    id_column = header.index("id")
    assignments = [index for index, name in enumerate(header) if CANVAS_ASSIGNMENT.fullmatch(name)]
    after_section = range((header.index("section") if "section" in header else id_column) + 1, len(header))
    candidates = assignments or [index for index in after_section if header[index]]
    column = _column(path, sheet, title, candidates if title is None else list(after_section), candidates)
    identity = [index for index, name in enumerate(header) if name in CANVAS_IDENTITY]
    book = Gradebook(sheet, column, [], "")
    for _, cells in sheet.body():
        name, user = ", ".join(filter(None, cells[:id_column])), fold(cells[id_column]).removesuffix(".0")
        if fold(name) == "points possible":
            book.out_of = cells[column].strip()
        elif name.strip() or user:
            names = {f"canvas:{user}", fold(name), *(fold(cells[index]) for index in identity)}
            book.people.append(Person(name or user, names - {""}, cells, name))
    return book


def _blackboard(path: Path, sheet: Sheet, title: str | None) -> Gradebook:
    header = sheet.header
    found = {
        index: match for index, name in enumerate(header) if (match := BLACKBOARD_ASSIGNMENT.fullmatch(name))
    }
    graded = [index for index in found if not found[index]["out_of"].startswith("up to")]  # not a total
    column = _column(path, sheet, title, graded, graded)
    book = Gradebook(sheet, column, [], found[column]["out_of"].removesuffix(" score"))
    identity = [index for index, name in enumerate(header) if name in ("username", "student id")]
    for _, cells in sheet.body():
        names = {fold(cells[index]) for index in identity}
        book.people.append(Person(cells[header.index("username")], names - {""}, cells))
    return book


def _moodle(path: Path, sheet: Sheet, title: str | None, learners: set[str]) -> Gradebook:
    header = sheet.header
    if "scale" in header:
        raise UsageError(f"{path} is graded on a scale, which takes no numbers. Set the grade type to Point.")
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
    teams = _team_column(sheet, column, learners)
    book = Gradebook(sheet, column, [], "", MOODLE_ADVICE)
    for _, cells in sheet.body():
        if participant := PARTICIPANT.fullmatch(cells[0].strip()):
            names = {f"moodle:{participant[1]}", *map(fold, cells[1:column])}
            team = moodle_name(cells[teams] or "Default group") if teams else None
            book.people.append(Person(f"{cells[1]} ({cells[0]})", names - {""}, cells, cells[1], team))
            book.out_of = book.out_of or "".join(cells[maximum : maximum + 1]).strip()
    # Moodle marks no thousands, so 100.000 is a hundred.
    book.out_of = re.sub(r"^\d+[.,]\d{3}$", r"\g<0>0", book.out_of)
    return book


def _team_column(sheet: Sheet, grade: int, learners: set[str]) -> int | None:
    """Only a worksheet for teams has it. In another language, it is the one with the download's names."""
    body = [cells for _, cells in sheet.body()]
    if "group" in sheet.header:
        column = sheet.header.index("group")
        return column if any(cells[column] for cells in body) else None
    names = set(map(moodle_name, learners)) - {""}
    return next(
        (at for at in range(2, grade) if any(moodle_name(cells[at]) in names for cells in body)), None
    )


def _column(path: Path, sheet: Sheet, title: str | None, allowed: list[int], offered: list[int]) -> int:
    """The one allowed column with that title, which may leave out what Canvas or Blackboard adds."""
    header = sheet.header
    if title is not None:
        allowed = [index for index in allowed if fold(title) in (header[index], _bare(header[index]))]
    if len(allowed) == 1:
        return allowed[0]
    listed = ", ".join(f"'{sheet.rows[sheet.top][index]}'" for index in offered) or "none"
    raise UsageError(f"Say with --column which column of {path} takes the grades. It has: {listed}.")


def _bare(title: str) -> str:
    match = CANVAS_ASSIGNMENT.fullmatch(title) or BLACKBOARD_ASSIGNMENT.fullmatch(title)
    return match["title"] if match else title
