"""A submission's line in the class's table: small enough to keep ten thousand of."""

from msgspec import Struct

from checker.grade.downloads import Entry
from checker.grade.overrides import Override, as_points
from checker.grade.sheets import as_safe_cell, encode
from checker.grade.store import Assignment, Grade
from checker.model.result import Result

LATE = {True: "yes", False: "no", None: ""}

# The work may be right, so its 0 is no grade until a person has looked.
NOT_RUN = ("ambiguous", "refused", "unreadable")


class Row(Struct, kw_only=True):
    entry: Entry
    report: str  # its files in reports/, less the suffix
    assignment: Assignment
    max_score: int
    overrides: list[Override]
    work: str  # a digest of its files' contents
    before: Grade | None  # of the last complete run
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
        return not self.unmarked and (self._set_by_hand or not (self.fault or in_doubt))

    @property
    def fixed(self) -> dict[int | str | None, float]:
        """The scores that a person gave, by part."""
        return {override.part: override.amount for override in self.overrides if not override.sign}

    @property
    def manual(self) -> dict[str, float | None]:
        return {name: self.fixed.get(name) for name in self.assignment.manual}

    @property
    def unmarked(self) -> list[str]:
        """The manual points that the total still lacks."""
        return [] if None in self.fixed else [name for name, given in self.manual.items() if given is None]

    @property
    def outdated(self) -> list[Override]:
        """The fixed scores that were given for other work than this."""
        return [each for each in self.overrides if not each.sign and self._written_for(each) != self.work]

    @property
    def note(self) -> str:
        notes = [self.fault] if self.fault else []
        if self.fault and self.digest:
            notes.append("The result is an earlier run's.")
        *earlier, last = [*notes, *self.remarks] or [""]
        return (
            "".join(f"{note} " if note.endswith((".", "!", "?")) else f"{note}. " for note in earlier) + last
        )

    @property
    def remarks(self) -> list[str]:
        """What the learner is told of the instructor's part in the score."""
        unmarked = [f"Not marked yet: {', '.join(self.unmarked)}."] if self.unmarked else []
        return [*map(str, self.overrides), *unmarked]

    def mark(self, result: Result | None) -> None:
        """Take the scores of the result, then the instructor's."""
        given = {stage.number: stage.score for stage in result.stages} if result else {}
        scores = {stage: self._overridden(stage, given.get(stage)) for stage in self.assignment.stages}
        self.stages = {stage: score for stage, score in scores.items() if score is not None}
        total = sum(self.stages.values()) + sum(filter(None, self.manual.values()))
        self.score = self._overridden(None, total if result else None)
        if result and not self.fault:
            self.status = _status(result)

    def as_grade(self) -> Grade:
        return Grade(
            self.entry.key,
            self.entry.name,
            self.report,
            self.digest,
            self.score,
            self.max_score,
            self.assignment,
            self.work,
            {str(override): self._written_for(override) for override in self.overrides},
        )

    @property
    def _set_by_hand(self) -> bool:
        return None in self.fixed or (self.score is not None and self.fixed.keys() >= self.stages.keys())

    def _overridden(self, part: int | None, score: float | None) -> float | None:
        """A fixed score comes first, and then each change in the order of its row."""
        score = self.fixed.get(part, score)
        if score is None:
            return None
        for override in self.overrides:
            if override.part == part and override.sign:
                score = override.applied_to(score)
        return as_points(score)

    def _written_for(self, override: Override) -> str:
        """A new row is about the work of the last run, which is what the instructor had to read."""
        before = self.before
        return (before.overrides.get(str(override), before.work) if before else "") or self.work


def grades_csv(rows: list[Row], assignment: Assignment) -> bytes:
    parts = [
        *(f"stage_{stage}" for stage in assignment.stages),
        *(f"manual_{name}" for name in assignment.manual),
    ]
    lines: list[list[object]] = [
        ["submission", "status", "score", "max_score", *parts, "learner", "id", "late", "note"]
    ]
    for row in rows:
        entry = row.entry
        scores = [row.score, row.max_score, *map(row.stages.get, assignment.stages), *row.manual.values()]
        about = [entry.learner, entry.id, LATE[entry.late], row.note]
        lines.append([as_safe_cell(entry.name), row.status, *scores, *map(as_safe_cell, about)])
    return encode(lines)


def _status(result: Result) -> str:
    if result.passed:
        return "passed"
    timed_out = any(case.status == "timeout" for stage in result.stages for case in stage.cases)
    return result.obstacle or ("timeout" if timed_out else "failed")
