"""Write only what can be read back, and never overwrite an author's file."""

from pathlib import Path
from typing import Any

import msgspec

from checker.model.errors import Fault, UsageError
from checker.system.disk import write_files


def as_read_back[T: msgspec.Struct](record: T, where: str) -> T:
    """The record as the judge will read it. A value that the judge would refuse is a fault at `where`."""
    try:
        text = msgspec.json.encode(record, enc_hook=_builtin)
        return msgspec.json.decode(text, type=type(record), strict=False)
    except (msgspec.ValidationError, TypeError, ValueError) as error:
        problem, _, option = str(error).partition(" - at `$.")
        raise Fault(
            f"{where}: {option.rstrip('`') or 'an option'} cannot have this value. {problem}."
        ) from None


def _builtin(value: Any) -> Any:
    if hasattr(value, "tolist"):  # a number of numpy's
        return value.tolist()
    raise TypeError(f"A fixture cannot hold a `{type(value).__name__}`")


def write_new(folder: Path, files: dict[str, bytes]) -> None:
    for name in files:
        if (folder / name).exists():
            raise UsageError(f"{folder / name} exists already. Remove it, or name another place.")
    try:
        write_files(folder, files)
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None
