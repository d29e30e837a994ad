"""The one record that every renderer reads. Scripts depend on its fields: add, never rename."""

from typing import Literal

from msgspec import Struct

from checker.model.failure import FailureKind

Status = Literal["passed", "failed", "error", "timeout", "skipped", "advice"]

# The `mistake` of a case that missed a name, where something like it was found.
NEAR_NAME = "near-name"


class CaseResult(Struct):
    name: str
    status: Status
    message: str = ""  # plain lines; they may quote the learner, so a renderer must escape them
    mistake: str | None = None
    line: int | None = None  # in a notebook, counted within `cell`
    file: str | None = None  # relative to the submission
    cell: int | None = None
    same_as: str | None = None  # the earlier case that failed for the same cause
    hidden: bool = False

    @property
    def failed(self) -> bool:
        return self.status in ("failed", "error", "timeout")


class StageResult(Struct):
    number: int
    slug: str
    title: str
    passed: bool
    score: int
    max_score: int
    cases: list[CaseResult]


class Result(Struct, kw_only=True):
    passed: bool
    score: int
    max_score: int
    stages: list[StageResult]
    submission: str  # the script that was run, or the file's or folder's name if there was none
    obstacle: FailureKind | None = None  # why nothing could be run
    versions: dict[str, str]  # of the course, stagecheck, Python and the course's libraries
    format: int = 1
