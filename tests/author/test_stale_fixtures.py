"""Fixtures that the released version built still check, and an edit to what they need is noticed."""

from pathlib import Path

import pytest

from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.model.errors import Fault

RELEASED = Path(__file__).parents[1] / "released" / "course"
STAGE = "stages/01-growth"


def test_released_fixtures_still_check_and_verify_finds_their_chaotic_record(check, released):
    assert check("stage", 1, "--reference", cwd=released).returncode == 0
    done = check("author", "verify", cwd=released)
    assert "the mistake rate-too-high records an answer to a_century that rounding can change" in done.stdout
    assert "The course has 1 fault." in done.stderr


def test_a_new_build_drops_that_record_marks_guards_and_draws_no_table_again(check, built):
    fixtures = Fixtures(load_course(built).stage(1))
    answers = fixtures.mistakes[0].answers["reference"]
    assert (answers["a_century"].unstable, answers["a_century"].parts) == (True, {})
    assert answers["two_years"].parts
    assert [case.id for case in fixtures.expected.cases if case.guard] == ["does_not_raise"]
    table = "fixtures/01-growth/hidden/starts.csv"
    assert (built / table).read_text() == (RELEASED / table).read_text()
    done = check("author", "verify", cwd=built)
    assert done.returncode == 0, done.stdout


def test_a_course_s_first_data_file_is_a_change(built, write):
    write(built, {"stages/data/first.csv": "1\n"})
    with pytest.raises(Fault, match="data has changed"):
        Fixtures(load_course(built).stage(1)).require_fresh()


@pytest.mark.parametrize("name", ["stages/rates.py", f"{STAGE}/starts.txt", "stages/rules.py"])
def test_an_edit_to_what_the_cases_need_is_a_fault(built, append, name):
    append(built / name, "1\n")
    with pytest.raises(Fault, match=f"{Path(name).name} has changed"):
        Fixtures(load_course(built).stage(1)).require_fresh()
