"""The sentences that give a line, each with no more than was shown."""

import difflib

from checker.edits.text import Splice
from checker.judge.locate.trials import Change
from checker.model.failure import Frame
from checker.model.result import Basis, Location
from checker.submission.model import Submission

MAX_RIVALS = 2
MAX_WIDTH = 200
MAX_DIFFERENCE = 24


class Wording:
    """`cases` are the names of those that a location is for."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission

    def repair(
        self, cases: list[str], changes: tuple[Change, ...], gain: str, rivals: list[Change]
    ) -> Location:
        lines = list(dict.fromkeys(map(_frame, changes)))
        text = [f"With {' and '.join(map(self._described, changes))}, {gain}.", *map(self._quoted, lines)]
        if also := [frame for frame in dict.fromkeys(map(_frame, rivals)) if frame not in lines][:MAX_RIVALS]:
            places = " or ".join(map(self._place, also))
            text += [f"A change to {places} gave the right answers too, so the fault may be there."]
            text += map(self._quoted, also)
        return self._location(cases, text, "repair", lines[0])

    def mistake(self, cases: list[str], line: Frame) -> Location:
        text = [f"Only {self._place(line)} fits the likely cause.", self._quoted(line)]
        return self._location(cases, text, "mistake", line)

    def no_line(
        self, cases: list[str], searched: str, functions: list[str], untested: list[Frame]
    ) -> Location:
        text = [f"No small change was found that fixes '{searched}'."]
        if len(functions) > 1:
            text[0] += f" The functions that it ran are: {', '.join(functions[:12])}."
        if 0 < len(untested) <= 4:
            text += ["No case that passes ran these lines:", *map(self._quoted, untested)]
        return Location(cases, "\n".join(text))

    def _described(self, change: Change) -> str:
        edit, place = change.edit, self._place(_frame(change))
        match edit.splices:
            case [Splice(start, end)] if start == end:
                side = "before" if start <= change.scope.file.line_start(edit.line) else "after"
                return f"one more statement {side} {place}"
        return f"one change to {place}"

    def _location(self, cases: list[str], text: list[str], basis: Basis, frame: Frame) -> Location:
        place = self.submission.place(frame.file, frame.line)
        module = None if frame.file == self.submission.script else frame.file
        return Location(cases, "\n".join(text), basis, module, place.line, place.cell)

    def _place(self, frame: Frame) -> str:
        place = self.submission.place(frame.file, frame.line)
        line = f"line {place.line} of cell {place.cell}" if place.cell else f"line {place.line}"
        return line if frame.file == self.submission.script else f"{line} of {frame.file}"

    def _quoted(self, frame: Frame) -> str:
        line = self.submission.place(frame.file, frame.line).line
        return f"    {line} | {self.submission.source_line(frame.file, frame.line)[:MAX_WIDTH]}"


def difference(before: str, after: str) -> list[str]:
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=1))[3:]
    return [
        "..." if line.startswith("@@") else f"{line[0]} {line[1:MAX_WIDTH]}".rstrip()
        for line in lines[:MAX_DIFFERENCE]
    ]


def _frame(change: Change) -> Frame:
    return Frame(change.file, change.edit.line)
