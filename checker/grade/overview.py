"""What the class did as a whole, and what needs a person. It sees each result once and keeps none."""

import re
import statistics
from collections import Counter, defaultdict

from msgspec import Struct

from checker.course.layout import Course, Stage
from checker.course.settings import read_text
from checker.grade.copying import fingerprint, is_reference, pieces_of
from checker.grade.rows import Row
from checker.grade.store import Checked, Grade
from checker.model.result import NEAR_NAME, Result

FAILURE_HEADINGS = {
    "ambiguous": "More than one solution",
    "empty": "No code found",
    "refused": "Files refused",
    "unreadable": "Files that cannot be read",
}
NOT_GRADED = "Not graded, through no fault of the learner's"


class Remark(Struct):
    rows: list[Row]
    text: str


class CaseRate(Struct):
    hidden: bool = True
    passed: int = 0
    judged: int = 0


class Overview:
    def __init__(self, stages: list[Stage], original: Course) -> None:
        self.stages = stages
        self.reference = original.reference_modules()  # the run's private copy has none
        steps = [read_text(stage.step) for stage in original.stages if stage.step.exists()]
        self.rows: list[Row] = []
        self.full: Counter[int] = Counter()  # by stage, how many passed it
        self.partial: Counter[int] = Counter()
        self.cases: dict[int, dict[str, CaseRate]] = defaultdict(dict)  # by stage and name
        self.moved: list[Remark] = []
        self._looks: dict[str, list[Remark]] = {NOT_GRADED: []}
        self._reference_pieces = pieces_of([*self.reference.values(), *steps])
        self._by_code: dict[str, list[Row]] = defaultdict(list)

    def add(self, row: Row, checked: Checked | None) -> None:
        self.rows.append(row)
        if row.fault:
            self.look(NOT_GRADED, row.note, row)
        self._add_overrides(row)
        if row.entry.replaced:
            self.look("Handed in again", f"Passed over: {', '.join(row.entry.replaced)}", row)
        if row.entry.doubt:
            self.look("Two files of one name", row.entry.doubt, row)
        if not checked:
            return
        result = checked.result
        self._add_rates(result)
        if is_reference(checked.pieces, self._reference_pieces):
            self.look("The reference's code", "", row)
        elif code := fingerprint(checked.pieces):
            self._by_code[code].append(row)
        failed = [(stage.number, case) for stage in result.stages for case in stage.cases if case.failed]
        if row.fixed.keys() - row.manual.keys() and not row.outdated:
            return  # a person has looked
        if result.obstacle in FAILURE_HEADINGS:
            self.look(FAILURE_HEADINGS[result.obstacle], failed[0][1].message if failed else "", row)
        if near := next((case for _, case in failed if case.mistake == NEAR_NAME), None):
            self.look("Nearly the right name", near.message.rpartition("\n")[2], row)
        if slow := next(
            (f"Stage {stage}: {case.name}" for stage, case in failed if case.status == "timeout"), None
        ):
            self.look("Ran out of time", slow, row)

    def _add_rates(self, result: Result) -> None:
        for stage in result.stages:
            if stage.passed or stage.score:
                (self.full if stage.passed else self.partial)[stage.number] += 1
            for case in stage.cases:
                if case.failed or case.status == "passed":
                    rate = self.cases[stage.number].setdefault(case.name, CaseRate())
                    rate.hidden &= (
                        case.hidden
                    )  # a visible case is shown as hidden when it fails the hidden draw
                    rate.judged += 1
                    rate.passed += not case.failed

    def _add_overrides(self, row: Row) -> None:
        if row.unmarked:
            self.look("Manual points are missing", ", ".join(row.unmarked), row)
        if row.outdated:
            self.look("The work has changed since its score was set", " ".join(map(str, row.outdated)), row)
        if others := [
            each for each in row.overrides if each.part not in row.manual and each not in row.outdated
        ]:
            self.look("Overridden", " ".join(map(str, others)), row)
        if row.score is not None and row.score > row.max_score:
            self.look("Above the maximum", _shown(row), row)

    def look(self, heading: str, text: str, *rows: Row) -> None:
        # The items of a list would run together.
        text = " ".join(re.sub(r"(?<![.:\s])\n", "; ", text[:1000].strip()).split())
        self._looks.setdefault(heading, []).append(
            Remark(list(rows), text if len(text) <= 300 else f"{text[:300]}…")
        )

    def finish(self, earlier: dict[str, Grade]) -> None:
        for rows in sorted(self._by_code.values(), key=len, reverse=True):
            if len(rows) > 1:
                self.look("Identical code", "", *rows)
        gone = dict(earlier)
        for row in self.rows:
            before = gone.pop(row.entry.key, None)
            if before and _shown(before) != _shown(row):
                self.moved.append(Remark([row], f"{_shown(before)} → {_shown(row)}"))
        self.moved += [
            Remark([], f"{grade.name}: {_shown(grade)} → no longer there") for grade in gone.values()
        ]

    @property
    def looks(self) -> dict[str, list[Remark]]:
        return {heading: remarks for heading, remarks in self._looks.items() if remarks}

    @property
    def scores(self) -> list[float]:
        return [row.score for row in self.rows if row.score is not None]

    @property
    def median(self) -> float:
        return statistics.median(self.scores)

    @property
    def statuses(self) -> list[tuple[str, int]]:
        return Counter(row.status for row in self.rows).most_common()


def _shown(grade: Grade | Row) -> str:
    return "no grade" if grade.score is None else f"{grade.score:g} of {grade.max_score}"
