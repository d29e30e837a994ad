"""A submission's answer to one case, set against the fixture."""

from functools import cached_property
from typing import Any

from checker.course.fixtures import CaseFixture
from checker.judge.score import printed
from checker.judge.score.compare import wrong_parts
from checker.judge.score.goals import missed
from checker.judge.score.lines import lines_of
from checker.worker.messages import Answer


class Attempt:
    def __init__(self, case: CaseFixture, answer: Answer) -> None:
        self.case = case
        self.output = answer.value if case.run and isinstance(answer.value, str) else None
        if self.output is not None and case.run and case.run.compare == "result":
            self.output = "\n".join(lines_of(self.output))
            result = next(printed.results_in(self.output.encode(errors="replace"), case.expected), None)
            answer = Answer(printed.parse(result, case.expected) if result else None)
        self.answer = answer
        self.failure = answer.failure
        self._parts: dict[str, dict[str, Any]] = {}

    def wrong_parts(self, variant: str) -> dict[str, Any]:
        key = variant if variant in self.case.variants else ""
        if key not in self._parts and not self.failure:
            case, value = self.case, self.answer.value
            self._parts[key] = (
                missed(case, value) if case.goal else wrong_parts(case, case.answer(variant), value)
            )
        return self._parts.get(key, {})

    def right(self, variant: str) -> bool:
        return not self.failure and not self.wrong_parts(variant)

    @cached_property
    def by_key(self) -> "dict[str, Attempt]":
        """For a program that is judged key by key, an attempt for each key."""
        got = self.answer.value
        return {key: Attempt(case, Answer(got and {key: got[key]})) for key, case in self.case.by_key.items()}

    def stopped_by(self, *kinds: str) -> bool:
        return self.failure is not None and self.failure.kind in kinds

    @cached_property
    def touched(self) -> set[str]:
        """The functions, methods and attributes that the case reached."""
        return {step.member for step in self.answer.steps}

    @property
    def called(self) -> set[str]:
        """The functions and methods that the case called, constructors aside."""
        return {step.name for step in self.answer.steps if step.called}
