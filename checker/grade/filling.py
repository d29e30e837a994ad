"""Write each score in its learner's row of a gradebook, and change no other cell."""

import re
from collections import defaultdict
from collections.abc import Callable

from checker.grade.gradebook import Gradebook, Person, moodle_name
from checker.grade.rows import Row
from checker.grade.sheets import fold, number

Look = Callable[[str, str], None]  # lists a text under a heading


def fill(book: Gradebook, rows: list[Row], look: Look) -> str:
    """Says what was done. A score in doubt goes to nobody."""
    filled = 0
    claims = _claims(book, rows, look)
    for place, person in enumerate(book.people):
        before = person.cells[book.column].strip()
        match claims[place]:
            case []:
                look("In the gradebook, with no submission", person.label)
            case [_] if fold(before) in ("ex", "exempt"):
                look("Excused in the gradebook, and left so", person.label)
            case [row] if row.settled and row.score is not None:
                person.cells[book.column] = after = _mark(book, row.score, row.max_score)
                filled += 1
                # Moodle may write 7.500, and Blackboard "Needs Grading".
                earlier = number(re.sub(r"([.,]\d\d)0$", r"\1", before))
                if before and not before.startswith("Needs ") and earlier != number(after):
                    look("Had another grade in the gradebook", f"{person.label}: {before} → {after}")
            case [row] if row.unmarked:
                look("Lacks manual points, so left as it was in the gradebook", person.label)
            case [_]:
                look("Not graded, so left as it was in the gradebook", person.label)
            case several:
                names = ", ".join(row.entry.name for row in several)
                look("Has several submissions, so left as it was", f"{person.label}: {names}")
    said = f"{filled} filled in under '{book.title}'"
    if (out_of := number(book.out_of)) and out_of != rows[0].max_score:
        said += f", scaled from {rows[0].max_score} to {out_of:g} points"
    return said


def note_canvas_groups(book: Gradebook | None, rows: list[Row], look: Look) -> None:
    """A group's files have its name and one member's id."""
    people = {name: person for person in book.people for name in person.names} if book else {}
    for entry in (row.entry for row in rows if row.entry.key.startswith("canvas:")):
        member = next((people[name] for name in entry.people[0] if name in people), None)
        if _may_be_group(entry.learner, member):
            look(
                "May be a group. Canvas's download names only one member, so give the others this score",
                f"{entry.learner}: {member.label if member else f'id {entry.id}'}",
            )


def _may_be_group(learner: str, member: Person | None) -> bool:
    if not member:
        return bool(re.search(r"\d", learner))
    # Doubled, the name holds both "last first" and "first last".
    return fold(learner).partition("_")[0] not in re.sub(r"\W", "", fold(member.name)) * 2


def _claims(book: Gradebook, rows: list[Row], look: Look) -> dict[int, list[Row]]:
    """The submissions of each person, by place in the gradebook."""
    places, teams = defaultdict(set), defaultdict(list)
    for place, person in enumerate(book.people):
        for name in person.names:
            places[name].add(place)
        if person.team:
            teams[person.team].append(place)
    claims = defaultdict(list)
    for row in rows:
        entry = row.entry
        by_team = bool(teams) and entry.key.startswith("moodle:")
        if by_team and (members := teams.get(moodle_name(entry.learner))):
            for place in members:
                claims[place].append(row)
            continue
        for names in entry.people:
            found = {place for name in names for place in places.get(fold(name), ())}
            if by_team:
                found = {place for place in found if _is_named(book.people[place], entry.learner)}
            who = entry.name + (f" ({', '.join(names)})" if len(entry.people) > 1 else "")
            if len(found) == 1:
                claims[found.pop()].append(row)
            elif found:
                labels = " or ".join(book.people[place].label for place in sorted(found))
                look("Fits several rows of the gradebook", f"{who}: {labels}")
            else:
                look("Not in the gradebook", who)
    return claims


def _is_named(person: Person, folder: str) -> bool:
    """Before Moodle 4.1 each member of a team had a folder, "Team-Name". Any other's number is a team's id."""
    return moodle_name(folder) == moodle_name(person.name) or moodle_name(folder).startswith(
        f"{person.team}-"
    )


def _mark(book: Gradebook, score: float, max_score: int) -> str:
    if (out_of := number(book.out_of)) and max_score:
        score *= out_of / max_score
    text = f"{score:.2f}".rstrip("0").rstrip(".")
    comma = "," in book.out_of or ("." not in book.out_of and book.sheet.delimiter == ";")
    return text.replace(".", ",") if comma else text
