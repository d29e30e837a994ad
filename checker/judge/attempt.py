"""A submission's answer to one case, set against the fixture."""

from functools import cached_property
from typing import Any

from checker.course.fixtures import CaseFixture
from checker.judge.compare import wrong_parts
from checker.worker.messages import Answer


class Attempt:
    def __init__(self, case: CaseFixture, answer: Answer) -> None:
        self.case = case
        self.answer = answer
        self.trouble = answer.trouble
        self._parts: dict[str, dict[str, Any]] = {}

    def wrong_parts(self, variant: str) -> dict[str, Any]:
        key = variant if variant in self.case.variants else ""
        if key not in self._parts and not self.trouble:
            self._parts[key] = wrong_parts(self.case, self.case.answer(variant), self.answer.value)
        return self._parts.get(key, {})

    def right(self, variant: str) -> bool:
        return not self.trouble and not self.wrong_parts(variant)

    def stopped_by(self, *kinds: str) -> bool:
        return self.trouble is not None and self.trouble.kind in kinds

    @cached_property
    def touched(self) -> set[str]:
        """The functions, methods and attributes that the case reached."""
        return {step.member for step in self.answer.steps}

    @cached_property
    def called(self) -> set[str]:
        """The functions and methods that the case called, constructors aside."""
        return {
            step.name
            for step in self.answer.steps
            if step.text.startswith((f"{step.name}(", f"model.{step.member}("))
        }
