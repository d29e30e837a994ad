"""What a stage's tables are drawn from. No export carries these files."""

import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from checker.course.fixtures import FORMAT, Fixtures
from checker.course.layout import Stage
from checker.course.settings import read_text
from checker.model.errors import Fault
from checker.model.versions import decode_json


class Seed(Struct):
    format: int
    seed: Annotated[int, Meta(ge=0)] = 0


def seed_of(stage: Stage) -> int:
    """Every build writes this file, so its format is that of the whole folder."""
    return _read(stage.fixtures / "seed.json") or 0


def secret_of(stage: Stage) -> int:
    """The hidden draw's seed. Learners can find the other by trying, so this one is too long for that."""
    path = Fixtures(stage, hidden=True, redrawn=True).folder / "seed.json"
    return (_read(path) if stage.course.settings.hidden_draw else None) or secrets.randbits(128)


def _read(path: Path) -> int | None:
    try:
        return decode_json(path, read_text(path), Seed, FORMAT).seed if path.exists() else None
    except msgspec.DecodeError as error:
        raise Fault(f"{path} is damaged: {error}. Delete it, and run: check author build") from None
