import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.grade.sheets import as_safe_cell, encode

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Sums (8),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Byron, Ada",11,007,ada,A,4.00,{},80
"Ng, Zoë",12,008,zoe,A,,{},
"Ott, Cy",13,11,cy,A,,3,
"Poe, Di",14,010,di,A,,EX,
"""
MOODLE = """\
{},Full name,Email address,Status,{},{},Feedback comments
{who}7,Ada Byron,ada@example.org,Submitted,{{}},100.00,"Good,\nthank you"
{who}8,Bo Ng,bo@example.org,No submission,,100.00,
"""


def saved(text, delimiter=",", encoding="utf-8"):
    return encode(csv.reader(io.StringIO(text)), delimiter, encoding)


def fill(room, source, content, *options, code=0):
    book = room.write("lms", {"book.csv": content}) / "book.csv"
    done = room.grade(source, "--gradebook", book, "--no-locate", *options, code=code)
    return done.stdout + done.stderr


def test_canvas_as_downloaded_and_as_saved_again(room):
    files = {
        "ada_11_1_a.py": room.right,
        "zoe_12_2_a.py": room.wrong,
        "di_14_3_a.py": room.wrong,
        "x_99_4_a.py": "",
    }
    source = room.write("class", files)
    blank, filled = CANVAS.format("", "2"), CANVAS.format("10", "7.5")
    assert "It has: 'Quiz (7)', 'Sums (8)'" in fill(room, source, blank, code=2)
    assert "out of '(read only)'" in fill(room, source, blank, "--column", "Final Score", code=2)
    assert not room.out.exists()
    for title, form in [
        ("", (",", "utf-8")),
        ("", (",", "utf-8-sig")),
        ("Term 1\n\n", (";", "cp1252")),
        ("", ("\t", "utf-16")),
    ]:
        said = fill(room, source, saved(title + blank, *form), "--column", "sums")
        assert (room.out / "gradebook.csv").read_bytes() == saved(title + filled, *form)
    assert "Not in the gradebook (1)\n  - x_99_4_a.py" in said
    assert "with no submission (1)\n  - Ott, Cy" in said
    assert "Ng, Zoë: 2 → 7.5" in said
    assert "scaled from 20 to 10" in said
    assert "is an earlier run's" in room.grade(source).stdout


@pytest.mark.parametrize(
    ("headers", "who", "options"),
    [
        (("Identifier", "Grade", "Maximum Grade"), "Participant ", []),
        (("ID", "Bewertung", "Bestwertung"), "Teilnehmer/in", ["--column", "Bewertung"]),
    ],
)
def test_moodle_in_any_language(room, headers, who, options):
    source = room.write("class", {"Ada Byron_7_assignsubmission_file/a.py": room.wrong})
    sheet = MOODLE.format(*headers, who=who)
    fill(room, source, sheet.format(""), *options)
    assert (room.out / "gradebook.csv").read_bytes() == saved(sheet.format("75"))


def test_plain_files_match_exactly_or_not_at_all(room):
    files = {"ADA.py": room.right, "zoe.py": room.right, "008/a.py": room.wrong, "11.py": room.wrong}
    said = fill(room, room.write("class", files), CANVAS.format("", ""), "--column", "Sums (8)")
    assert (room.out / "gradebook.csv").read_bytes() == saved(CANVAS.format("10", ""))
    assert "Fits several rows of the gradebook (1)\n  - 11.py: Byron, Ada or Ott, Cy" in said
    assert "Ng, Zoë: 008, zoe.py" in said


def test_a_fault_leaves_the_grade_that_was_there(room):
    (room.course / "fixtures/01-double/expected.json").unlink()
    fill(
        room, room.write("class", {"ada.py": room.right}), CANVAS.format("9", ""), "--column", "Sums", code=3
    )
    assert (room.out / "gradebook.csv").read_bytes() == saved(CANVAS.format("9", ""))


def test_canvas_with_split_names_and_a_group(room):
    sheet = "LastName,FirstName,ID,Section,Sums (8)\n    Points Possible,,,,10\nByron,Ada,11,A,{}\nNg,Bo,103,A,{}\n"
    files = {"byronada_11_900_2027_a.py": room.right, "owls_103_901_a.py": room.wrong}
    said = fill(room, room.write("class", files), sheet.format("", ""))
    assert (room.out / "gradebook.csv").read_bytes() == saved(sheet.format("10", "7.5"))
    assert "give the others this score (1)\n  - owls: Ng, Bo\n" in said


def test_work_that_a_person_must_look_at_keeps_its_grade(room):
    sheet = "Student,ID,Section,Sums (8)\n" + "".join(
        f"{name},{at},A,{{}}\n" for at, name in enumerate("abcde", 1)
    )
    files = {
        "a_1_10_one.py": room.right,
        "a_1_11_other.py": room.wrong,
        "b_2_12_a.zip": "PK",
        "c_3_13_a.ipynb": "{",
    }
    files |= {"d_4_14_sums.py": room.wrong, "d_4_15_sums-1.py": "# notes", "e_5_16_a.py": "x = ("}
    source = room.write("class", files)
    said = fill(room, source, sheet.format(*"88888"))
    assert (room.out / "gradebook.csv").read_bytes() == saved(sheet.format(*"88880"))
    assert "d: It has both sums.py and sums-1.py" in said
    room.write("out", {"overrides.csv": "submission,stage,score\na,,19\nb,1,9\nc,1,9\nc,2,3\nd,,15\n"})
    fill(room, source, sheet.format(*"88888"))
    assert (room.out / "gradebook.csv").read_bytes() == saved(sheet.format(19, 8, 12, 15, 0))


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Identifier,Full name,Status,Group,Grade,Maximum grade", []),
        ("ID,Name,Status,Gruppe,Bewertung,Bestwertung", ["--column", "Bewertung"]),
    ],
)
def test_moodle_teams_go_by_name_since_their_ids_are_not_people_s(room, header, options):
    teams = ["R&D_1", "Blue", "R&D_1", "Default group", "Green", "Old"]
    sheet = "\n".join(
        [header, *(f"Participant {n},P{n},,{team},{{}},100.000" for n, team in enumerate(teams, 11))]
    )
    files = {
        "Ramp;D 1_12_assignsubmission_file/a.py": room.right,
        "Blue_11_assignsubmission_file_a.py": room.wrong,
        "Default group_assignsubmission_file/a.py": "def double(x): return x + x",
        "Renamed_15_assignsubmission_file/a.py": room.right,
        "Old-P16_16_assignsubmission_file_/a.py": room.right,
    }
    said = fill(room, room.write("class", files), sheet.format("", "75.000", "", "", "", ""), *options)
    assert (room.out / "gradebook.csv").read_bytes() == saved(sheet.format(100, 75, 100, 50, "", 100))
    assert "Not in the gradebook (1)\n  - Renamed_15" in said
    assert "Had another grade" not in said
    assert "Import this first" in said


def test_moodle_s_scale_takes_no_numbers(room):
    sheet = 'Identifier,Full name,Status,Grade,Scale\nParticipant 7,Ada,,,"Poor\nGood"\n'
    assert "on a scale" in fill(room, room.write("class", {"ada.py": room.right}), sheet, code=2)


def test_blackboard_s_last_attempt_counts(room):
    first, last = "HW_1_{}_attempt_2027-01-02-10-00-00", "HW_1_{}_attempt_2027-01-03-09-00-00"
    files = {
        first.format("ada") + ".txt": "Name: Ada Byron (ada)",
        first.format("ada") + "_sums.py": room.right,
        last.format("ada") + ".txt": "Name: Ada Byron (ada)",
        last.format("ada") + "_hw.py": room.wrong,
        first.format("b_ada") + "_a.py": room.right,
        first.format("cy") + ".txt": "Name: Cy Ott (cy)",
    }
    sheet = (
        "Last Name,First Name,Username,Total [Total Pts: up to 50 Score] |1,HW_1 [Total Pts: 40 Score] |2\n"
        "Byron,Ada,ada,,{}\nAda,B,b_ada,,{}\nOtt,Cy,cy,,{}\n"
    )
    said = fill(
        room, room.write("class.zip", files), saved(sheet.format(*["Needs Grading"] * 3), "\t", "utf-16")
    )
    assert (room.out / "gradebook.csv").read_bytes() == saved(sheet.format(30, 40, 0), "\t", "utf-16")
    assert "3 submissions from Blackboard" in said
    assert "Handed in again (1)" in said
    assert "Had another grade" not in said


def test_a_workbook_is_named(room):
    workbook = room.write("book.zip", {"xl/workbook.xml": "<x/>"}).read_bytes()
    assert "CSV UTF-8" in fill(room, room.write("class", {"ada.py": ""}), workbook, code=2)


@given(st.text(st.sampled_from('=+-@;," \t\r\n\x1ba1')))
def test_no_name_becomes_a_formula(name):
    [line] = encode([[as_safe_cell(name), "passed"]]).decode().splitlines()
    for delimiter in ",;":
        [cells] = csv.reader([line], delimiter=delimiter)
        assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)
