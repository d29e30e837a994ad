"""What `grade` reads."""

import os
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.grade.downloads import recognise
from checker.grade.output import report_names

MAIN = "from model import double, square\nprint(double(1))\n"
METADATA = """\
---
submission_9:
  :submitters:
  - :name: Ada Byron
    :sid: 0123
    :email: ada@example.org
  :created_at: 2026-01-05 10:00:00.000000000 Z
submission_10:
  :history:
  - :submitters: [{":name": Nobody}]
    :created_at: !ruby/object:ActiveSupport::TimeWithZone {utc: &1 2027-01-01, time: *1}
  :submitters:
  - :name: Ada Byron
    :sid: '0123'
    :email: ada@example.org
  :created_at: 2026-01-06 10:00:00.000000000 Z
submission_11:
  :submitters:
  - :name: Bo
    :sid:
    :email: bo@example.org
  - :name: Cy
    :sid: 77
    :email: cy@example.org
"""


def returned(room):
    with zipfile.ZipFile(room.out / "reports.zip") as archive:
        return archive.namelist()


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_each_kind_of_submission_gets_a_row(room, name):
    files = {
        "lone.py": room.right,
        "model.py": room.right,
        "peeks.py": MAIN,  # its neighbour is somebody else's
        "two/main.py": MAIN,
        "two/model.py": room.wrong,
        "zipped.zip": room.write("one.zip", {"work/sums.py": room.right}).read_bytes(),
        "cut.zip": b"PK\x03\x04",
        "essay.pdf": "%PDF",
        "both/a.py": room.right,
        "both/b.py": room.wrong,
        ".DS_Store": "",
        "__MACOSX/._lone.py": "",
    }
    wrapper = "week 1/" if name.endswith("zip") else ""
    room.grade(room.write(name, {wrapper + file: content for file, content in files.items()}))
    assert room.column("status", "score") == {
        "both": "ambiguous 0",
        "cut.zip": "refused 0",
        "essay.pdf": "empty 0",
        "lone.py": "passed 20",
        "model.py": "passed 20",
        "peeks.py": "failed 0",
        "two": "failed 15",
        "zipped.zip": "passed 20",
    }
    assert len(list((room.out / "reports").iterdir())) == 16


def test_canvas_gives_each_file_its_own_name(room):
    files = {
        "byronada_11_900_main.py": MAIN,
        "byronada_11_901_model.py": room.wrong,
        "byronada_LATE_11_1000_model-1.py": room.right,
        "de_la_cruz_12_902_hw_1_2_final.py": room.wrong,
        "de_la_cruz_12_903_notes.txt": "",
        "LATE_anon_Xy3zQ_904_sums.py": room.right,
        "ngbo_13_text.html": "<p>sorry",
        "ott_14_905_main-7.py": MAIN,
        "ott_14_906_model-0b1f6c1e-7c55-4f0a-9d3e-52a6d1c07e44.py": room.right,
        "poe_15_907_part-1.py": room.right,
        "poe_15_908_part-2.py": "# my written answers",
        "team_2_103_909_main.py": MAIN,
        "team_2_103_910_model.py": room.right,
        "team_3_104_911_sums.py": room.wrong,
    }
    said = room.grade(room.write("submissions.zip", files)).stdout
    assert "8 submissions from Canvas" in said
    assert "only one member, so give the others this score (2)\n  - team_2: id 103\n" in said
    assert room.column("id", "late", "score") == {
        "byronada_LATE_11_1000_model-1.py": "11 yes 20",
        "de_la_cruz_12_902_hw_1_2_final.py": "12 no 15",
        "LATE_anon_Xy3zQ_904_sums.py": "Xy3zQ yes 20",
        "ngbo_13_text.html": "13 no 0",
        "ott_14_906_model-0b1f6c1e-7c55-4f0a-9d3e-52a6d1c07e44.py": "14 no 20",
        "poe_15_908_part-2.py": "15 no 20",
        "team_2_103_910_model.py": "103 no 20",
        "team_3_104_911_sums.py": "104 no 15",
    }
    assert returned(room) == list(room.rows())


def test_moodle_in_folders_and_flat(room):
    files = {
        "Ada Byron_7_assignsubmission_file_/main.py": MAIN,
        "Ada Byron_7_assignsubmission_file_/model.py": room.right,
        "Ada Byron_7_assignsubmission_onlinetext_/onlinetext.html": "hello",
        ". Zoë_8_assignsubmission_file/sums.py": room.wrong,
        "Bo Ng_9_assignsubmission_file_main.py": MAIN,
        "Bo Ng_9_assignsubmission_file_model.py": room.right,
    }
    room.grade(room.write("download.zip", files))
    assert list(room.column("learner", "id", "score").values()) == [
        ". Zoë 8 15",
        "Ada Byron 7 20",
        "Bo Ng 9 20",
    ]
    assert returned(room) == [
        ". Zoë_8_assignsubmission_file/report.html",
        "Ada Byron_7_assignsubmission_file_/report.html",
        "Bo Ng_9_assignsubmission_file_report.html",
    ]


@pytest.mark.parametrize("name", ["export", "export.zip"])
def test_gradescope_with_a_resubmission_and_a_pair(room, name):
    files = {"submission_metadata.yml": METADATA, "submission_9/a.py": room.wrong}
    files |= {"submission_10/a.py": room.right, "submission_11/a.py": room.wrong}
    room.grade(room.write(name, {f"assignment_5_export/{file}": text for file, text in files.items()}))
    assert room.column("learner", "id", "score") == {
        "submission_10": "Ada Byron 0123 20",
        "submission_11": "Bo; Cy bo@example.org; 77 15",
    }


def test_a_damaged_entry_costs_only_its_row_and_is_no_zero(room):
    files = {"a.py": room.right, "b.py": room.right + "# MARK", "../c.py": room.right}
    source = room.write("class.zip", files)
    source.write_bytes(source.read_bytes().replace(b"MARK", b"mark"))
    assert "Download it again" in room.grade(source, code=3).stdout
    assert room.column("status", "score") == {"../c.py": "refused 0", "a.py": "passed 20", "b.py": "fault "}
    assert [name for name in returned(room) if "/" in name] == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, and names that are not UTF-8")
def test_links_are_refused_and_any_name_will_do(room):
    names = [os.fsdecode(b"caf\xe9.py"), "x" * 250 + ".py", "Ada.py", "ada.py"]
    source = room.write("class", dict.fromkeys(names, room.right))
    (source / "link").symlink_to(room.course / "solution")
    room.grade(source)
    assert list(room.column("status").values()) == ["passed"] * 3 + ["refused", "passed"]
    assert len({path.name.lower() for path in (room.out / "reports").iterdir()}) == 10


def test_what_is_no_class_is_named_and_nothing_is_written(room):
    assert "check all" in room.grade(room.write("one", {"a.py": ""}) / "a.py", code=2).stderr
    assert "no submissions" in room.grade(room.write("none", {".DS_Store": ""}), code=2).stderr
    damaged = room.write("export", {"submission_metadata.yml": "a: [", "submission_1/a.py": ""})
    assert "submission_metadata.yml is damaged" in room.grade(damaged, code=2).stderr
    assert not room.out.exists()


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["hw_1_2_a.py", "hw_1_3_b.py", "ada.py", "bo.py", "cy.py"], []),
        (["hw_2027_01_ada.py", "hw_2027_01_bo.py"], []),
        (["hw_2027_11_ada.py", "hw_2027_11_bo.py"], []),
        (["ada_2027_11_hw.py", "bo_2027_11_hw.py"], []),
        (["hw_1_2_ada.py", "hw_1_3_bo.py"], ["--ungrouped"]),
    ],
)
def test_names_that_only_look_like_canvas_s(room, names, options):
    room.grade(room.write("class", dict.fromkeys(names, room.right)), *options)
    assert list(room.rows()) == sorted(names)


PIECES = [
    "ada",
    "Ada",
    "_",
    "_1_",
    "2_",
    "LATE_",
    "anon_",
    "-1",
    ".py",
    ".csv",
    "_3_assignsubmission_file",
    ":",
    "_attempt_2027-01-02-10-00-00",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join), unique=True))
def test_every_item_belongs_to_one_submission(items):
    _, entries = recognise(items, {})
    assert sorted(item for entry in entries for item in (*dict(entry.items), *entry.replaced)) == sorted(
        items
    )
    assert len({entry.key for entry in entries}) == len(entries)
    assert len({name.lower() for name in report_names(entries)}) == len(entries)
