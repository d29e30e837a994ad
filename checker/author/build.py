"""Write a stage's fixtures."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from checker.author.answers import Workshop
from checker.course import tables
from checker.course.fixtures import FORMAT, Fixtures, Mistakes
from checker.course.layout import Stage
from checker.course.settings import read_text
from checker.errors import Fault


class _Seed(Struct):
    """Kept apart from the expected outputs: with the seed, hidden inputs could be drawn again."""

    format: int
    seed: int


def seed_of(stage: Stage) -> int:
    path = stage.fixtures / "seed.json"
    try:
        return msgspec.json.decode(read_text(path), type=_Seed).seed if path.exists() else 0
    except msgspec.DecodeError as error:
        raise Fault(f"{path} is damaged: {error}. Delete it, and run: check author build") from None


def build(workshop: Workshop, stage: Stage, seed: int | None = None) -> list[Path]:
    """Returns the files that changed."""
    seed = seed_of(stage) if seed is None else seed
    files = {stage.fixtures / "seed.json": _json(_Seed(FORMAT, seed))}
    for fixtures in workshop.fixtures(stage, seed):
        files |= as_files(fixtures)
    changed = [path for path in stage.fixtures.rglob("*.*") if path not in files]
    for path in changed:
        path.unlink()
    for path, text in files.items():
        if not path.exists() or path.read_bytes() != text.encode():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
            changed.append(path)
    return changed


def as_files(fixtures: Fixtures) -> dict[Path, str]:
    files = {tables.file_name(name): tables.as_csv(columns) for name, columns in fixtures.tables.items()}
    files["expected.json"] = _json(fixtures.expected)
    files["mistakes.json"] = _json(Mistakes(mistakes=fixtures.mistakes))
    return {fixtures.folder / name: text for name, text in files.items()}


def _json(record: Struct) -> str:
    """Indented, but with each innermost list on one line, so that a diff can be read."""
    text = msgspec.json.format(msgspec.json.encode(record), indent=2).decode()
    return (
        re.sub(r"\[\n[^\[\]{}]*\]", lambda found: re.sub(r"\n *", "", re.sub(r",\n *", ", ", found[0])), text)
        + "\n"
    )
