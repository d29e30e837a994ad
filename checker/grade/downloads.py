"""Who handed in what, read from the names that Canvas, Moodle and Gradescope give to a download's files."""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath

from msgspec import Struct

from checker.grade.gradescope import Record

CANVAS = re.compile(
    r"(?P<who>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<who>anon)_(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>\d+)_)?(?P<file>.+)"
)
CANVAS_REPEAT = re.compile(r"-(\d+)(?=\.[^.]+$)")
MOODLE = re.compile(r"(?P<prefix>(?P<who>.*)_(?P<id>\d+)_assignsubmission_)[a-z]+(?:_(?P<file>.*))?")
RUNNABLE = (".py", ".ipynb", ".zip")


class Entry(Struct, kw_only=True):
    """One submission's place in the download. An item is a file or folder at the download's top."""

    name: str
    key: str  # stays the same when the learner hands in again
    items: list[tuple[str, str]]  # each with the name that the learner gave it
    returned: str  # what the report is called in the zip that goes back
    learner: str = ""
    id: str = ""
    late: bool | None = None  # None where the download does not say
    people: list[list[str]] = []  # for each author, the names by which a gradebook may know them
    replaced: list[str] = []  # earlier uploads


def recognise(items: list[str], records: dict[str, Record]) -> tuple[str, list[Entry]]:
    """The system that made the download, if any, and its submissions in order of name."""
    if records:
        system, entries = "Gradescope", _gradescope(items, records)
    elif groups := _groups(items, MOODLE.fullmatch):
        system, entries = "Moodle", [_moodle(group) for group in groups]
    elif (groups := _groups(items, _canvas_name)) and not _one_prefix(groups):
        system, entries = "Canvas", [_canvas(group) for group in groups]
    else:
        system, entries = "", []
    known = {item for entry in entries for item in (*dict(entry.items), *entry.replaced)}
    entries += [plain(item) for item in items if item not in known]
    return system, sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def canvas_key(name: str) -> str | None:
    """Whose a Canvas file is, whichever upload it came from."""
    return f"canvas:{match['who']}:{match['id']}" if (match := _canvas_name(name)) else None


def _canvas_name(item: str) -> re.Match[str] | None:
    return CANVAS_ANONYMOUS.fullmatch(item) or CANVAS.fullmatch(item)


def _groups(items: list[str], parse: Callable[[str], re.Match[str] | None]) -> list[list[re.Match[str]]]:
    """The items by learner. A few names of the right shape among many others are chance."""
    matches = [match for item in sorted(items) if (match := parse(item))]
    groups = defaultdict(list)
    if 2 * len(matches) >= len(items):
        for match in matches:
            groups[match["who"], match["id"]].append(match)
    return list(groups.values())


def _one_prefix(groups: list[list[re.Match[str]]]) -> bool:
    """hw_2027_01_ada.py and hw_2027_01_bo.py are not one learner's: Canvas numbers each upload."""
    return len(groups) == 1 and len({match["upload"] for match in groups[0]}) < len(groups[0])


def plain(item: str) -> Entry:
    return Entry(
        name=item,
        key=f"file:{item}",
        items=[(item, item)],
        returned=f"{item}.html",
        people=[[item, PurePosixPath(item).stem]],
    )


def _canvas(group: list[re.Match[str]]) -> Entry:
    def age(match: re.Match[str]) -> tuple[int, int]:
        repeat = CANVAS_REPEAT.search(match["file"])
        return int(match["upload"] or 0), int(repeat[1]) if repeat else 0

    # Canvas calls a second model.py "model-1.py", which the script beside it could not import.
    latest = {CANVAS_REPEAT.sub("", match["file"]): match for match in sorted(group, key=age)}
    kept = dict(latest)
    for match in sorted(group, key=age):
        if not match["file"].lower().endswith(RUNNABLE):  # example-1.csv may be its real name
            kept.setdefault(match["file"], match)
    main = max(latest.values(), key=lambda match: (match["file"].lower().endswith(RUNNABLE), age(match)))
    return Entry(
        name=main.string,
        key=canvas_key(main.string) or main.string,
        items=[(match.string, file) for file, match in kept.items()],
        returned=f"{main.string}.html",
        learner=main["who"],
        id=main["id"],
        late=any(match["late"] for match in latest.values()),
        people=[[f"canvas:{main['id']}"]],
        replaced=[match.string for match in group if match not in kept.values()],
    )


def _moodle(group: list[re.Match[str]]) -> Entry:
    main = max(group, key=lambda match: (match["file"] or "").lower().endswith(RUNNABLE))
    return Entry(
        name=main.string,
        key=f"moodle:{main['who']}:{main['id']}",
        items=[(match.string, match["file"] or match.string) for match in group],
        returned=f"{main['prefix']}file_report.html" if main["file"] else f"{main.string}/report.html",
        learner=main["who"],
        id=main["id"],
        people=[[f"moodle:{main['id']}"]],
    )


def _gradescope(items: list[str], records: dict[str, Record]) -> list[Entry]:
    attempts = defaultdict(list)
    for folder in records.keys() & items:
        authors = sorted(person.email or person.sid or folder for person in records[folder].submitters)
        attempts[" ".join(authors) or folder].append(folder)
    entries = []
    for who, folders in attempts.items():
        # The folders are numbered as they arrive, so the longer number is the later.
        *earlier, folder = sorted(folders, key=lambda name: (records[name].created, len(name), name))
        people = records[folder].submitters
        entries.append(
            Entry(
                name=folder,
                key=f"gradescope:{who}",
                items=[(folder, folder)],
                returned=f"{folder}/report.html",
                learner="; ".join(person.name for person in people),
                id="; ".join(person.sid or person.email for person in people),
                people=[[name for name in (person.sid, person.email) if name] for person in people],
                replaced=earlier,
            )
        )
    return entries
