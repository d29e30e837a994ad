"""Write whole files and folders."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@contextmanager
def replacing(path: Path, writer: int = 0) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is whole. Writers that share no lock need their own numbers."""
    draft = path.with_name(f".{path.name}.partial-{writer}")
    with draft.open("wb") as file:
        yield file
    draft.replace(path)
