"""A learner's or a grader's copy of a course holds what its stages need, and nothing else."""

import shutil

import pytest

from checker.author.copies import copy_of, left_out
from checker.course.layout import load_course

STAGE = "stages/01-growth"


def test_the_learners_copy_checks_and_notices_edits_but_not_line_endings(check, built, tmp_path, edit, write):
    write(built, {f"{STAGE}/solution_draft.py": "", f"{STAGE}/exam-points.csv": "ada,3\n"})
    said = check("author", "export", "student", tmp_path / "copy", cwd=built).stdout
    assert said.split()[-2:] == [f"{STAGE}/exam-points.csv", f"{STAGE}/solution_draft.py"]
    assert not [*tmp_path.glob("copy/**/solution_draft.py"), *tmp_path.glob("copy/**/exam-points.csv")]
    shutil.copy(built / "solution/growth.py", tmp_path)
    rates = tmp_path / "copy/stages/rates.py"
    rates.write_text(rates.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert check("--course", "copy", "stage", 1, "growth.py").returncode == 0
    edit(rates, "2.7", "2.8")
    done = check("--course", "copy", "stage", 1, "growth.py")
    assert (done.returncode, "rates.py has changed" in done.stderr) == (3, True)


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ('open(HERE / "a.csv")', ["a.csv"]),
        ('open(HERE / "data" / "b.csv")', ["data/b.csv"]),
        ('open(os.path.join(HERE, "data/b.csv"))', ["data/b.csv"]),
        ('[open(HERE / f"set-{n}.csv") for n in range(2)]', ["set-1.csv"]),
        ('[open(HERE / "set-{}.csv".format(n)) for n in range(2)]', ["set-1.csv"]),
        ('[open(HERE / (name + ".csv")) for name in ["a"]]', ["a.csv"]),
        ('HERE.glob("set-*.csv")', ["set-1.csv"]),
        ('(HERE / "data").iterdir()', ["data/b.csv", "data/c.csv"]),
        ('(HERE / "data").glob("*.csv")', ["data/b.csv", "data/c.csv"]),
        ("def later():\n    from . import near", ["near.py", "a.csv"]),
        ('Program("it prints", "growth.py"), {"data": 1}', []),
    ],
)
def test_a_copy_holds_the_data_that_code_names(built, code, needed, write):
    names = ["a.csv", "set-1.csv", "marks.csv", "data/b.csv", "data/c.csv", "growth.py"]
    files = dict.fromkeys(names, "") | {"near.py": 'NAME = "a.csv"'}
    write(built / STAGE, files | {"plots.py": code})
    course = load_course(built)
    for hidden in (False, True):
        assert {name for name in files if f"{STAGE}/{name}" in copy_of(course, hidden)} == set(needed)
        assert set(left_out(course, hidden)) == {f"{STAGE}/{name}" for name in files if name not in needed}


def test_data_that_is_named_as_hidden_goes_only_with_hidden_cases(built, write):
    write(built / STAGE, {"hidden-rows.csv": "", "plots.py": 'NAME = "hidden-rows.csv"'})
    copies = (copy_of(load_course(built), hidden) for hidden in (False, True))
    assert [f"{STAGE}/hidden-rows.csv" in files for files in copies] == [False, True]
