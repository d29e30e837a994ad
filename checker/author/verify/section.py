"""What one section of `verify` found."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from checker.model.errors import Fault
from checker.render.text import counted


@dataclass
class Section:
    subject: str
    covered: list[str] = field(default_factory=list)  # such as "12 mistakes"
    faults: list[str] = field(default_factory=list)  # each with its file and its fix
    notes: list[str] = field(default_factory=list)  # what could not be checked

    def count(self, number: int, one: str, many: str = "") -> None:
        if number:
            self.covered.append(counted(number, one, many))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.faults.append(str(fault))
