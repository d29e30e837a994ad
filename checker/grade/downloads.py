"""Who handed in what, read from the names that Canvas, Moodle, Blackboard and Gradescope give to files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import takewhile
from pathlib import PurePosixPath

from msgspec import Struct

from checker.grade.gradescope import Metadata

CANVAS_END = r"_(?P<id>[1-9]\d*)_(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
CANVAS = re.compile(r"(?P<who>.+?)(?P<late>_LATE|_late)?" + CANVAS_END)
CANVAS_TEAM = re.compile(r"(?P<who>\D+_\d+)(?P<late>_LATE|_late)?" + CANVAS_END)
CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<who>anon)_(?P<id>[A-Za-z0-9]+)_(?:(?P<upload>\d+)_)?(?P<file>.+)"
)
CANVAS_REPEAT = re.compile(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.[^.]+$)")
MOODLE = re.compile(r"(?P<prefix>(?P<who>.*?)(?:_(?P<id>\d+))?_assignsubmission_)[a-z]+(?:_(?P<file>.*))?")
BLACKBOARD = re.compile(
    r"(?P<stem>(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))(?:\.txt|_(?P<file>.+))"
)
RUNNABLE = (".py", ".ipynb", ".zip")

Names = list[re.Match[str]]  # of one learner's items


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
    replaced: list[str] = []  # the items of earlier attempts
    doubt: str = ""  # why the wrong file may be checked


def recognise(items: list[str], records: dict[str, Metadata]) -> tuple[str, list[Entry]]:
    """The system that made the download, if any, and its submissions in order of name."""
    if records:
        system, entries = "Gradescope", _gradescope(items, records)
    elif learners := _by_learner(items, MOODLE.fullmatch):
        system, entries = "Moodle", [_moodle(names) for names in learners]
    elif learners := _by_learner(items, BLACKBOARD.fullmatch):
        parts = [names[0]["who"].split("_")[:-1] for names in learners]
        shared = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*parts, strict=False))))
        system, entries = "Blackboard", [_blackboard(names, shared) for names in learners]
    elif entries := _canvas_entries(items):
        system = "Canvas"
    else:
        system = ""
    known = {item for entry in entries for item in (*dict(entry.items), *entry.replaced)}
    entries += [plain(item) for item in items if item not in known]
    return system, sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))


def key_of(item: str) -> str:
    """Whose an item is, whichever attempt it came from."""
    if name := MOODLE.fullmatch(item):
        return f"moodle:{name['who']}:{name['id']}"
    if name := BLACKBOARD.fullmatch(item):
        return f"blackboard:{name['who']}"
    if name := _canvas_name(item):
        return f"canvas:{name['who']}:{name['id']}"
    return f"file:{item}"


def plain(item: str) -> Entry:
    return Entry(
        name=item,
        key=f"file:{item}",
        items=[(item, item)],
        returned=f"{item}.html",
        people=[[item, PurePosixPath(item).stem]],
    )


def _by_learner(items: list[str], parse: Callable[[str], re.Match[str] | None]) -> list[Names]:
    learners = defaultdict(list)
    for item in sorted(items):
        if name := parse(item):
            learners[key_of(item)].append(name)
    return list(learners.values())


def _runnable(name: re.Match[str]) -> bool:
    return (name["file"] or "").lower().endswith(RUNNABLE)


def _canvas_name(item: str) -> re.Match[str] | None:
    return CANVAS_ANONYMOUS.fullmatch(item) or CANVAS.fullmatch(item)


def _canvas_entries(items: list[str]) -> list[Entry]:
    """Canvas gives no id to two learners. A few names of its shape among many others are chance."""
    entries = [_canvas(found) for names in _by_learner(items, _canvas_name) if (found := _readings(names))]
    ids = Counter(entry.id for entry in entries)
    entries = [entry for entry in entries if ids[entry.id] == 1]
    count = sum(len(dict(entry.items)) + len(entry.replaced) for entry in entries)
    return entries if 2 * count >= len(items) else []


def _readings(names: Names) -> list[Names]:
    """The ways in which Canvas could have made these names, likeliest first.

    In team_2_103_9002_hw.py, the 2 may end a group's name, or the 9002 may start the file's.
    """
    as_team = [team for name in names if (team := CANVAS_TEAM.fullmatch(name.string))]
    readings = [names, as_team] if len(names[0]["id"]) > 2 else [as_team, names]
    return [
        reading
        for reading in readings
        if len({name["upload"] for name in reading}) == len(names)
        and len({name["id"] for name in reading}) == 1
    ]


def _canvas(readings: list[Names]) -> Entry:
    def stripped(name: re.Match[str]) -> str:
        return CANVAS_REPEAT.sub("", name["file"])

    # A download holds one attempt. Only a late file beside a timely one shows that there were two downloads.
    late = {stripped(name) for name in readings[0] if name["late"]}
    names = [name for name in readings[0] if name["late"] or stripped(name) not in late]
    written, alike = Counter(name["file"] for name in names), Counter(map(stripped, names))
    items, doubt = [], ""
    for name in names:
        item, file, original = name.string, name["file"], stripped(name)
        if alike[original] > 1:
            items.append((item, file if written[file] == 1 else item))
            if _runnable(name) and file != original and original in written:
                doubt = f"It has both {original} and {file}, which may come from two downloads."
        else:
            # Canvas calls a second model.py "model-1.py", which the script beside it could not import.
            items.append((item, original))
            if file != original and not _runnable(name):  # example-1.csv may be its real name
                items.append((item, file))
    main = max(names, key=lambda name: (_runnable(name), int(name["upload"] or 0)))
    return Entry(
        name=main.string,
        key=key_of(main.string),
        items=items,
        returned=main.string,
        learner=main["who"],
        id=main["id"],
        late=bool(late),
        people=[[f"canvas:{reading[0]['id']}" for reading in readings]],
        replaced=[name.string for name in readings[0] if name not in names],
        doubt=doubt,
    )


def _moodle(names: Names) -> Entry:
    """The number is a participant's or a team's, and only the worksheet tells which."""
    main = max(names, key=_runnable)
    return Entry(
        name=main.string,
        key=key_of(main.string),
        items=[(name.string, name["file"] or name.string) for name in names],
        returned=f"{main['prefix']}file_report.html" if main["file"] else f"{main.string}/report.html",
        learner=main["who"],
        id=main["id"] or "",
        people=[[f"moodle:{main['id']}"]],
    )


def _blackboard(names: Names, shared: int) -> Entry:
    """The assignment's title and the user name may both hold `_`. All names start with `shared` equal parts."""
    last = max(name["time"] for name in names)
    latest = [name for name in names if name["time"] == last]
    main = max(latest, key=_runnable)
    parts = main["who"].split("_")
    users = ["_".join(parts[at:]) for at in range(shared or len(parts) - 1, 0, -1)]
    return Entry(
        name=main.string,
        key=key_of(main.string),
        items=[(name.string, name["file"] or name.string) for name in latest],
        returned=f"{main['stem']}_report.html",
        learner=users[0],
        id=users[0],
        people=[users],
        replaced=[name.string for name in names if name["time"] != last],
    )


def _gradescope(items: list[str], records: dict[str, Metadata]) -> list[Entry]:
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
