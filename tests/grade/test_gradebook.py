import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.grade.sheets import encode, inert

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
    done = room.grade(
        source, "--gradebook", room.write("lms", {"book.csv": content}) / "book.csv", *options, code=code
    )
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
    assert "Fits several rows of the gradebook (1)\n  - 11.py" in said
    assert "Ng, Zoë: 008, zoe.py" in said


def test_a_fault_leaves_the_grade_that_was_there(room):
    (room.course / "fixtures/01-double/expected.json").unlink()
    fill(
        room, room.write("class", {"ada.py": room.right}), CANVAS.format("9", ""), "--column", "Sums", code=3
    )
    assert (room.out / "gradebook.csv").read_bytes() == saved(CANVAS.format("9", ""))


def test_a_workbook_is_named(room):
    workbook = room.write("book.zip", {"xl/workbook.xml": "<x/>"}).read_bytes()
    assert "CSV UTF-8" in fill(room, room.write("class", {"ada.py": ""}), workbook, code=2)


@given(st.text(st.sampled_from('=+-@;," \t\r\n\x1ba1')))
def test_no_name_becomes_a_formula(name):
    [line] = encode([[inert(name), "passed"]]).decode().splitlines()
    for delimiter in ",;":
        [cells] = csv.reader([line], delimiter=delimiter)
        assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)
