"""Write a stage's fixtures."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from checker.author.answers import StageAnswers
from checker.author.differences import in_cases, in_mistakes, in_tables
from checker.author.runner import AuthorRunner
from checker.author.seeds import Seed, seed_of
from checker.course import tables
from checker.course.fixtures import FORMAT, Fixtures, Mistakes
from checker.course.layout import Stage
from checker.model.errors import Fault


def build(runner: AuthorRunner, stage: Stage, seed: int | None = None) -> dict[Path, list[str]]:
    """Returns the files that changed, and how. Nothing is written until every answer is in."""
    saved = seed_of(stage)
    answers = StageAnswers(runner, stage, saved if seed is None else seed)
    answers.require_stable_reference()
    answers.record_mistakes()
    files = as_files(answers)
    how = _changes(answers)
    changed = {path: ["removed"] for path in leftovers(stage, files)}
    for path in changed:
        path.unlink()
    for path, text in files.items():
        if not path.exists() or path.read_bytes() != text.encode():
            changed[path] = how[path] if path.exists() else ["new"]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
    return changed


def leftovers(stage: Stage, files: Collection[Path]) -> list[Path]:
    """Files of the kinds that `build` writes, which it would write no longer."""
    found = [*stage.fixtures.rglob("*.csv"), *stage.fixtures.rglob("*.json")]
    return sorted(path for path in found if path not in files)


def _changes(answers: StageAnswers) -> dict[Path, list[str]]:
    how = defaultdict(list)
    for exact, new in zip(answers.exact, answers.fixtures, strict=True):
        old = new.on_disk()
        for changes in (in_tables(old, new), in_cases(old, exact), in_mistakes(old, new)):
            with suppress(Fault):  # a missing or damaged file is simply written again
                for name, change in changes:
                    how[new.folder / name].append(change)
    return how


def as_files(answers: StageAnswers) -> dict[Path, str]:
    files = {answers.stage.fixtures / "seed.json": _json(Seed(FORMAT, answers.seed))}
    for fixtures in answers.fixtures:
        files |= _files_of(fixtures)
        if fixtures.redrawn:
            files[fixtures.folder / "seed.json"] = _json(Seed(FORMAT, answers.secret))
    return files


def _files_of(fixtures: Fixtures) -> dict[Path, str]:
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
