"""The contract of `stage` and `all`: exit codes and the result record."""

import json
from pathlib import Path


def test_each_stage_is_checked_with_its_own_script_of_the_reference(check):
    result = check("all", "--reference", "--stages", "1,2,12", "--format", "json").json()
    assert [(stage["number"], stage["score"]) for stage in result["stages"]] == [(1, 10), (2, 10), (12, 10)]
    assert (result["passed"], result["score"], result["max_score"]) == (True, 30, 30)


def test_a_failure_as_text(check, solution, snapshot):
    done = check("stage", "sigmoid", solution(("coef_[0] + ", "")).name)
    assert done.returncode == 1
    snapshot("bias-left-out", done.stdout)


def test_a_failure_as_json(check, solution, tmp_path):
    done = check("stage", 1, solution(("coef_[0] + ", "")), "--format", "json", "--output", "out/result.json")
    result = json.loads((tmp_path / "out" / "result.json").read_text())
    assert (done.returncode, done.stdout, result["passed"], result["score"]) == (1, "", False, 3)
    assert {"course", "python", "numpy", "pandas", "scikit-learn"} <= result["versions"].keys()
    case = result["stages"][0]["cases"][2]
    assert (case["status"], case["mistake"], case["line"]) == ("failed", "bias-left-out", 17)


def test_wrong_usage_exits_with_2(check, solution):
    assert "check start" in check("stage", 1).stderr
    path = solution(name="work/a.py")
    for arguments in (
        ["stage", 1],
        ["stage", 99, path],
        ["stage", 1, "missing.py"],
        ["stage", 1, path, "--reference"],
        ["stage", 1, path, "--output", path],
        ["all", path, "--stages", "4-1"],
    ):
        assert check(*arguments).returncode == 2


def test_a_broken_course_exits_with_3_and_names_the_line(check, solution, course_copy):
    cases = course_copy / "stages" / "01-sigmoid" / "cases.py"
    cases.write_text(f"\n1 / 0\n{cases.read_text()}")
    done = check("--course", course_copy, "stage", 1, solution())
    assert done.returncode == 3
    assert "cases.py:2: ZeroDivisionError" in done.stderr


def test_the_readme_shows_a_real_failure():
    tests = Path(__file__).parents[1]
    shown = (tests / "snapshots" / "bias-left-out.txt").read_text(encoding="utf-8")
    assert shown in (tests.parent / "README.md").read_text(encoding="utf-8")
