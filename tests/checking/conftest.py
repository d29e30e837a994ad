from pathlib import Path

import pytest

PLAIN = (Path(__file__).parents[1] / "samples" / "right" / "plain.py").read_text()


@pytest.fixture
def solution(tmp_path):
    """Write a right stage 1 solution with some changes, and give its path."""

    def write(*changes, before="", after="", name="logistic.py"):
        text = PLAIN
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{before}\n{text}{after}\n" if before else f"{text}{after}\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def said(judge):
    """Everything that a check of this path tells the learner; empty if it passes."""

    def messages(path, stages=1):
        result = judge(path, stages)
        failures = [case for stage in result.stages for case in stage.cases if case.failed]
        assert result.passed == (not failures)
        return "\n".join(case.message for case in failures)

    return messages
