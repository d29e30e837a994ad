"""Write new files, and never overwrite one."""

from pathlib import Path

from checker.errors import UsageError


def write_new(folder: Path, files: dict[str, bytes]) -> None:
    for name in files:
        if (folder / name).exists():
            raise UsageError(f"{folder / name} exists already. Remove it, or name another place.")
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be written: {error.strerror}.") from None
