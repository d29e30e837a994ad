"""Who is told of the faulty line, and who of the edit."""

import json
import shutil

import pytest

BUG = ("total = 0", "total = 1")
EDIT = "+     total = 0"


@pytest.fixture
def workspace(marks, with_bugs, check, tmp_path):
    shutil.copytree(marks, tmp_path / "course")
    check("--course", "course", "start", "work")
    (tmp_path / "work" / "marks.py").write_text(with_bugs(BUG))
    return tmp_path / "work"


def test_the_line_follows_the_verdict_and_the_edit_is_the_last_hint(workspace, check, snapshot):
    shown = [check(*command, cwd=workspace).stdout for command in (("stage", 1), ("hint",), ("hint",))]
    assert [EDIT in text for text in shown] == [False, False, True]
    snapshot("faulty-line", f"{shown[0]}\n$ check hint\n{shown[2]}")


def test_a_course_can_withhold_the_edit(workspace, check):
    settings = workspace.parent / "course" / "stages" / "course.toml"
    settings.write_text(f"edit_hint = false\n{settings.read_text()}")
    assert "With one change to line 2" in check("stage", 1, cwd=workspace).stdout
    assert "total = 0" not in check("hint", "--all", cwd=workspace).stdout
    assert "total = 0" not in (workspace / ".stagecheck" / "progress.json").read_text()


def test_the_search_changes_no_verdict(workspace, check):
    results = [
        check("stage", 1, "--format", "json", *more, cwd=workspace).json() for more in ([], ["--no-locate"])
    ]
    assert [result["stages"][0]["cases"][0]["basis"] for result in results] == ["repair", "function"]
    verdicts = [(each["score"], [case["status"] for case in each["stages"][0]["cases"]]) for each in results]
    assert verdicts[0] == verdicts[1]


def test_grade_searches_after_the_grades_and_only_the_instructor_sees_the_edit(
    marks, with_bugs, check, tmp_path, sandbox_option
):
    (tmp_path / "class").mkdir()
    for name in ("ada", "bo"):
        (tmp_path / "class" / f"{name}.py").write_text(with_bugs(BUG))
    command = ["--course", marks, "grade", "class", "--out", "out", sandbox_option]

    def first_cases():
        reports = sorted((tmp_path / "out" / "reports").glob("*.json"))
        cases = [json.loads(path.read_bytes())["stages"][0]["cases"][0] for path in reports]
        return [(case["basis"], case["file"], case["line"]) for case in cases]

    check(*command, "--no-locate")
    assert first_cases() == [("function", "ada.py", 1), ("function", "bo.py", 1)]
    grades = (tmp_path / "out" / "grades.csv").read_bytes()
    check(*command)
    assert first_cases() == [("repair", "ada.py", 2), ("repair", "bo.py", 2)]
    assert (tmp_path / "out" / "grades.csv").read_bytes() == grades
    assert "total = 0" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert not any(
        "total = 0" in path.read_text("utf-8") for path in (tmp_path / "out" / "reports").iterdir()
    )
