"""Nothing is lost."""

import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest


def test_a_class_of_300_is_the_same_with_two_jobs_and_with_one_that_was_killed(room):
    source = room.mixed(300)
    room.grade(source, "--jobs", 2)
    statuses = Counter(room.column("status").values())
    assert statuses == {
        "passed": 180,
        "failed": 100,
        "timeout": 5,
        "refused": 5,
        "unreadable": 5,
        "syntax": 5,
    }
    expected = (room.out / "grades.csv").read_bytes()

    room.out = room.folder / "again"
    with room.start(source, "--jobs", "1") as run:
        room.pause_once_stored(run, 30)
        second = room.check(*room.arguments(source))
        run.kill()
    assert (second.returncode, second.stderr[:11]) == (2, "Another run")
    assert not (room.out / "grades.csv").exists()
    unchanged = re.search(r"(\d+) unchanged", room.grade(source, "--jobs", 1).stdout)
    assert 20 <= int(unchanged[1]) < 300
    assert (room.out / "grades.csv").read_bytes() == expected


def test_a_rerun_checks_what_changed_and_lists_who_moved(room, snapshot):
    misspelt = room.right.replace("square", "sqare")
    files = {"ada.py": room.wrong, "bo.py": misspelt, "cy.py": room.right, "di.py": room.endless, "ed.py": ""}
    source = room.write("class", files)
    room.grade(source)
    room.write("class", {"ada.py": room.right})
    (source / "ed.py").unlink()
    said = room.grade(source).stdout
    snapshot("grade-rerun", said.replace(str(room.out), "out").replace("\\", "/"))
    assert not list(room.out.glob("reports/ed.*"))
    assert "4 checked now" in room.grade(source, "--regrade").stdout

    with (room.course / "stages/course.toml").open("a") as settings:
        settings.write("[stage_points]\nsquare = 30\n")
    assert "cy.py: 20 of 20 → 40 of 40" in room.grade(source).stdout


def test_a_new_library_version_regrades(room):
    settings = room.course / "stages/course.toml"
    settings.write_text('libraries = ["abacus"]\n' + settings.read_text())
    source = room.write("class", {"ada.py": room.right})
    for version, checked in [(1, 1), (1, 0), (2, 1)]:
        site = room.write("site", {"abacus.dist-info/METADATA": f"Name: abacus\nVersion: {version}\n"})
        assert (
            f"{checked} checked now"
            in room.check(*room.arguments(source), env={"PYTHONPATH": str(site)}).stdout
        )


def test_a_broken_course_is_nobody_s_zero(room):
    source = room.write("class", {"ada.py": room.right})
    room.grade(source)
    room.write("class", {"bo.py": room.right})
    fixture = room.course / "fixtures/02-square/expected.json"
    whole = fixture.read_bytes()
    fixture.write_text("{")
    assert "2 of 2 got no verdict" in room.grade(source, code=3).stderr
    assert room.column("status", "score") == {"ada.py": "fault 20", "bo.py": "fault "}
    fixture.write_bytes(whole)
    assert "1 checked now" in room.grade(source).stdout
    assert set(room.column("status", "score").values()) == {"passed 20"}


def test_overrides_follow_a_learner_through_a_resubmission(room):
    source = room.write("class", {"ada_1_10_sums.py": room.wrong, "bo_2_11_sums.py": room.wrong})
    room.grade(source)
    overrides = (
        "\ufeffSubmission;Stage;Score;Note\r\nada_1_10_sums.py;2;7,5;<i>copied\r\n;;;\r\n2;;3;\r\nzed;;1;\r\n"
    )
    room.write("out", {"overrides.csv": overrides})
    room.write("class", {"ada_1_12_sums-1.py": room.right})
    assert "not among the submissions (1)\n  - zed" in room.grade(source, "--regrade").stdout
    assert list(room.column("score", "stage_1", "stage_2").values()) == ["17.5 10 7.5", "3 5 10"]
    assert "7.5: &lt;i&gt;copied" in (room.out / "reports/ada_1_12_sums-1.py.html").read_text("utf-8")
    assert (room.out / "overrides.csv").read_bytes() == overrides.encode()

    before = room.rows()
    for rows, cause in [
        ("ada,1,11,", "row 2: the score '11' is not a number from 0 to 10"),
        ("ada,3,1,", "no stage '3'"),
        ("ada,,1,\n1,,2,", "row 3: an earlier row"),
        ("ada,1,7,5,good", "more cells"),
        ('ada,1,7,"good\nbo,1,7,', "quotation mark"),
    ]:
        room.write("out", {"overrides.csv": f"submission,stage,score,note\n{rows}\n"})
        assert cause in room.grade(source, code=2).stderr
    assert room.rows() == before


def test_folders_inside_one_another(room):
    source = room.write("class", {"ada/sums.py": room.right})
    room.course = shutil.move(room.course, source / "course")
    room.out = source / "results" / "first"
    for _ in range(2):
        room.grade(source)
        assert room.column("score") == {"ada": "20"}
    room.out = room.folder
    room.grade(source)
    for room.out, cause in [(source, "could overwrite"), (source / "ada" / "out", "lies inside ada")]:
        assert cause in room.grade(source, code=2).stderr


def test_what_is_not_ours_is_not_overwritten(room):
    source = room.write("class", {"ada.py": room.right})
    room.write("out", {"grades.csv": "mine"})
    assert "Move it away" in room.grade(source, code=2).stderr
    store = room.out / "results.db"
    with closing(sqlite3.connect(store)) as database:
        database.execute("PRAGMA user_version = 99")
    newer = store.read_bytes()
    assert "newer stagecheck" in room.grade(source, code=2).stderr
    assert store.read_bytes() == newer
    store.write_text("not a database, whatever it is called")
    assert "is damaged" in room.grade(source, code=3).stderr
    assert (room.out / "grades.csv").read_text() == "mine"


def test_the_sandbox_is_on_by_default(room):
    if room.sandbox == "--no-sandbox":
        pytest.skip("needs a sandbox")
    source = room.write("class", {"ada.py": room.right})
    room.write("class", {"thief.py": f"exec(open({str(source / 'ada.py')!r}).read())"})
    room.check("--course", room.course, "grade", source, "--out", room.out)
    assert room.column("score")["thief.py"] == "0"
    room.grade(source, "--no-sandbox")
    assert room.column("score")["thief.py"] == "20"
