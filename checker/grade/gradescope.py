"""The list of submitters in a Gradescope export."""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO

import yaml
from msgspec import Struct

from checker.model.errors import UsageError

METADATA = "submission_metadata.yml"


class Submitter(Struct):
    name: str = ""
    sid: str = ""
    email: str = ""


class Metadata(Struct):
    submitters: list[Submitter] = []
    created: str = ""


def read_records(stream: IO[bytes]) -> dict[str, Metadata]:
    """Each folder's record."""
    records: dict[str, Metadata] = defaultdict(Metadata)
    try:
        for path, text in _scalars(stream):
            match path:
                case [str(folder), ":created_at"]:
                    records[folder].created = text
                case [str(folder), ":submitters", int(index), ":name" | ":sid" | ":email" as field]:
                    submitters = records[folder].submitters
                    submitters += [Submitter() for _ in range(index + 1 - len(submitters))]
                    setattr(submitters[index], field[1:], text)
    except yaml.YAMLError as error:
        raise UsageError(f"{METADATA} is damaged, so export the submissions again.\n{error}") from None
    return dict(records)


def _scalars(stream: IO[bytes]) -> Iterator[tuple[list[str | int | None], str]]:
    """Each value with the keys that lead to it.

    Loading the file would hold every past autograder result in memory, trip on Ruby's tags,
    and read the student number 0123 as octal.
    """
    path: list[str | int | None] = []  # an index in a list, a key, or None while a key is awaited
    for event in yaml.parse(stream, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif isinstance(event, yaml.ScalarEvent) and path:
            if path[-1] is None:
                path[-1] = event.value
                continue
            yield path, event.value
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None
