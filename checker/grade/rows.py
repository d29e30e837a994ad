"""A submission's line in the class's table: small enough to keep ten thousand of."""

from msgspec import Struct

from checker.grade.downloads import Entry
from checker.grade.overrides import Override
from checker.grade.sheets import as_safe_cell, encode
from checker.model.result import Result

LATE = {True: "yes", False: "no", None: ""}

# The work may be right, so its 0 is no grade until a person has looked.
NOT_RUN = ("ambiguous", "refused", "unreadable")


class Row(Struct, kw_only=True):
    entry: Entry
    report: str  # its files in reports/, less the suffix
    max_score: int
    overrides: list[Override]
    digest: str | None = None  # of its result in the store
    fault: str = ""  # why this run gave no result; any that it has is an earlier run's
    status: str = "fault"
    stages: dict[int, float] = {}
    score: float | None = None

    @property
    def has_verdict(self) -> bool:
        return not self.fault or self._set_by_hand

    @property
    def settled(self) -> bool:
        """Whether the score may go into a gradebook."""
        in_doubt = self.status in NOT_RUN or (self.entry.doubt and self.status != "passed")
        return self._set_by_hand or not (self.fault or in_doubt)

    @property
    def _set_by_hand(self) -> bool:
        given = {override.stage for override in self.overrides}
        return None in given or (self.score is not None and given >= self.stages.keys())

    @property
    def note(self) -> str:
        notes = [self.fault] if self.fault else []
        if self.fault and self.digest:
            notes.append("The result is an earlier run's.")
        return " ".join([*notes, *map(str, self.overrides)])

    def mark(self, result: Result | None) -> None:
        """Take the scores of the result, then the instructor's."""
        given = {override.stage: override.score for override in self.overrides}
        self.stages = {stage.number: stage.score for stage in result.stages} if result else {}
        self.stages |= {stage: score for stage, score in given.items() if stage is not None}
        self.score = given.get(None, _points(sum(self.stages.values())) if result else None)
        if result and not self.fault:
            self.status = _status(result)


def grades_csv(rows: list[Row], stages: list[int]) -> bytes:
    header = ["submission", "status", "score", "max_score", *(f"stage_{stage}" for stage in stages)]
    lines: list[list[object]] = [[*header, "learner", "id", "late", "note"]]
    for row in rows:
        entry = row.entry
        scores = [row.score, row.max_score, *map(row.stages.get, stages)]
        about = [entry.learner, entry.id, LATE[entry.late], row.note]
        lines.append([as_safe_cell(entry.name), row.status, *scores, *map(as_safe_cell, about)])
    return encode(lines)


def _status(result: Result) -> str:
    if result.passed:
        return "passed"
    timed_out = any(case.status == "timeout" for stage in result.stages for case in stage.cases)
    return result.obstacle or ("timeout" if timed_out else "failed")


def _points(total: float) -> float:
    return int(total) if total == int(total) else round(total, 4)
