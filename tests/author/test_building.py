import csv

import pytest


def test_a_seed_draws_new_inputs_and_is_kept(check, kmeans, contents):
    before = contents(kmeans)
    check("author", "build", 1, "--seed", 7, cwd=kmeans)
    after = contents(kmeans)
    changed = {name for name in before if before[name] != after[name]}
    assert {"fixtures/01-assign/points.csv", "fixtures/01-assign/hidden/far-points.csv"} <= changed
    assert all(name.startswith("fixtures/01-assign/") for name in changed)
    assert check("author", "build", 1, cwd=kmeans).stdout == "Stage 1 · assign: no change\n"
    assert contents(kmeans) == after


def test_a_failed_build_loses_nothing(check, kmeans, edit, contents):
    edit(kmeans / "solution/kmeans.py", "np.newaxis", "np.new_axis")
    edit(kmeans / "fixtures/02-fit/seed.json", '"format": 1', '"format": 2')
    before = contents(kmeans)
    broken, newer = (check("author", "build", stage, cwd=kmeans) for stage in (1, 2))
    assert (broken.returncode, newer.returncode) == (3, 3)
    assert "kmeans.py:12" in broken.stderr
    assert "is in format 2" in newer.stderr
    assert contents(kmeans) == before


def test_an_error_inside_a_case_is_reported_with_its_line(check, kmeans, edit):
    edit(kmeans / "stages/01-assign/hidden.py", "far_points.to_numpy()[6:]", "far_points.to_array()[6:]")
    done = check("author", "build", 1, cwd=kmeans)
    assert done.returncode == 3
    assert "hidden.py:19: AttributeError" in done.stderr


def test_files_as_windows_and_spreadsheets_save_them(check, kmeans):
    for path in [*kmeans.glob("stages/**/*.*"), *kmeans.glob("solution/*.py"), *kmeans.rglob("*.json")]:
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    for path in kmeans.rglob("*.csv"):
        rows = [[cell.replace(".", ",") for cell in row] for row in csv.reader(path.read_text().splitlines())]
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=";").writerows([*rows, [""] * len(rows[0])])
    done = check("author", "verify", cwd=kmeans)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["new", "Bad Slug"], "lower-case words"),
        (["new", "../out"], "lower-case words"),
        (["new", "12"], "lower-case words"),
        (["new", "assign"], "exists already"),
        (["init", "."], "exists already"),
        (["verify", "9"], "no stage '9'"),
        (["verify", "1", "--mutants"], "takes no STAGES"),
        (["export", "student", "."], "is not empty"),
    ],
)
def test_wrong_usage_changes_nothing(check, kmeans, contents, arguments, says):
    before = contents(kmeans)
    done = check("author", *arguments, cwd=kmeans)
    assert done.returncode == 2
    assert says in done.stderr
    assert contents(kmeans) == before


@pytest.mark.parametrize(
    "arguments",
    [["new", "extra"], ["build"], ["verify"], ["export", "student", "out"], ["export", "github", "out"]],
)
def test_the_shipped_course_is_never_used_by_default(check, arguments):
    done = check("author", *arguments)
    assert done.returncode == 2
    assert "not in a course" in done.stderr


def test_older_solutions_leave_out_a_new_stage_but_not_a_new_constructor(check, kmeans):
    assert check("author", "new", "max", cwd=kmeans).returncode == 0
    done = check("author", "verify", 3, cwd=kmeans)
    assert (done.returncode, "plain_python.py leaves out stage 3" in done.stdout) == (0, True)
    (kmeans / "stages/03-max/task.md").write_text("```python stubs\n    def __init__(self, k): ...\n```\n")
    (kmeans / "solution/others/plain_python.py").write_text("class KMeans: ...\n")
    assert (
        "plain_python.py fails 'a short list' in stage 3" in check("author", "verify", 3, cwd=kmeans).stdout
    )
