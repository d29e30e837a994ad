"""Nothing is lost."""

import re
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import psutil
import pytest

import checker

RELEASED = Path(__file__).parents[1] / "released" / "graded"


def test_a_class_is_the_same_with_two_jobs_and_with_one_that_was_killed(room):
    source = room.mixed(120)
    room.grade(source, "--jobs", 2)
    statuses = Counter(room.column("status").values())
    assert statuses == {"passed": 72, "failed": 40, "timeout": 2, "refused": 2, "unreadable": 2, "syntax": 2}
    expected = (room.out / "grades.csv").read_bytes()

    room.out = room.folder / "again"
    with room.start(source, "--jobs", "1") as run:
        room.pause_once_stored(run, 30)
        second = room.check(*room.arguments(source))
        run.kill()
    assert (second.returncode, second.stderr[:11]) == (2, "Another run")
    assert not (room.out / "grades.csv").exists()
    unchanged = re.search(r"(\d+) unchanged", room.grade(source, "--jobs", 1).stdout)
    assert 20 <= int(unchanged[1]) < 120
    assert (room.out / "grades.csv").read_bytes() == expected


def test_a_rerun_checks_what_changed_and_lists_who_moved(room, snapshot):
    misspelt = room.right.replace("square", "sqare")
    files = {"ada.py": room.wrong, "bo.py": misspelt, "cy.py": room.right, "di.py": room.endless, "ed.py": ""}
    source = room.write("class", files)
    room.grade(source)
    room.write("class", {"ada.py": room.right})
    (source / "ed.py").unlink()
    said = room.grade(source).stdout
    snapshot(
        "grade-rerun",
        said.replace(str(room.out), "out").replace(str(room.course), "course").replace("\\", "/"),
    )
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


def test_other_code_under_the_same_version_number_regrades(room):
    source = room.write("class", {"ada.py": room.right})
    copy = shutil.copytree(Path(checker.__file__).parent, room.folder / "checker")  # `python -m` prefers it
    room.grade(source)
    with (copy / "result.py").open("a") as code:
        code.write("# A fix.\n")
    assert "1 checked now" in room.grade(source).stdout


def test_a_course_edited_during_a_run_changes_no_grade(room):
    source = room.write("class", {f"{at}.py": room.right for at in range(40)})
    cases = room.course / "stages/02-square/cases.py"
    room.write("course", {"stages/02-square/hidden.py": cases.read_text()})
    room.check("--course", room.course, "author", "build")
    room.write("class", {"last.py": room.right})
    with room.start(source, "--jobs", "1") as run:
        room.pause_once_stored(run, 0)
        assert not (room.out / "grades.csv").exists()
        for folder in ("stages", "fixtures"):
            shutil.rmtree(room.course / folder)
        psutil.Process(run.pid).resume()
        assert run.wait() == 0, run.stdout.read()
    assert set(room.column("status", "score").values()) == {"passed 20"}
    assert '"hidden":true' in (room.out / "reports/last.py.json").read_text()


def test_a_damaged_row_is_named_and_written_again(room):
    source = room.write("class", dict.fromkeys(["a.py", "b.py", "c.py", "d.py"], room.right))
    room.grade(source, "--jobs", 1)
    with closing(sqlite3.connect(room.out / "results.db")) as database, database:
        database.execute("UPDATE results SET checked = substr(checked, 1, 50) WHERE rowid = 1")
        database.execute("UPDATE results SET checked = 'text' WHERE rowid = 2")
        database.execute("UPDATE grades SET grade = '{' WHERE key = 'file:c.py'")
    said = room.grade(source).stdout
    assert "Damaged in results.db, and written again (3)\n  - a.py\n  - b.py\n  - c.py\n" in said
    assert set(room.column("score").values()) == {"20"}
    assert "Damaged" not in room.grade(source).stdout


def test_what_the_first_release_stored_opens_whole(room):
    shutil.copytree(RELEASED, room.out)
    files = {"ada_1_10_sums.py": room.right, "bo_2_11_sums.py": room.wrong, "cy_3_12_sums.py": room.wrong}
    source = room.write("class", files | {"di_4_13_sums.py": room.right})
    expected = room.rows()
    assert "the grades of stages 1-2, and" in room.grade(source, "--stages", 2, code=2).stderr
    (source / "ada_1_10_sums.py").unlink()
    said = room.grade(source).stdout
    assert "3 checked now" in said
    assert "last run (1)\n  - ada_1_10_sums.py: 20 of 20 → no longer there" in said
    assert "Damaged" not in said
    assert all(room.rows()[name] == expected[name] for name in ("bo_2_11_sums.py", "cy_3_12_sums.py"))


def test_another_assignment_replaces_nothing_unasked(room):
    source = room.write("class", {"ada.py": room.wrong, "bo.py": room.wrong})
    header = "submission,stage,score,note\n"
    room.grade(source, "--stages", 1)
    first = room.rows()
    room.write("out", {"overrides.csv": f"{header}ada,,9,\n"})
    assert "give --replace" in room.grade(source, code=2).stderr
    assert 'write "stage 1" to leave it' in room.grade(source, "--replace", code=2).stderr
    assert room.rows() == first

    room.write("out", {"overrides.csv": f"{header}ada,stage 1,9,\nbo,stages 1-2,3,\n"})
    room.grade(source, "--replace")
    assert room.column("score") == {"ada.py": "19", "bo.py": "3"}
    room.grade(source, "--stages", 2, "--replace")
    assert room.column("score") == {"ada.py": "10", "bo.py": "10"}

    settings = room.course / "stages/course.toml"
    settings.write_text(settings.read_text().replace("Sums", "Products"))
    assert "grades of the course 'Sums'" in room.grade(source, "--stages", 2, "--replace", code=2).stderr


def test_a_broken_course_is_nobody_s_zero(room):
    source = room.write("class", {"ada.py": room.right})
    room.grade(source)
    room.write("class", {"bo.py": room.right})
    fixture = room.course / "fixtures/02-square/expected.json"
    whole = fixture.read_bytes()
    fixture.write_text("{")
    done = room.grade(source, code=3)
    assert "2 of 2 got no verdict" in done.stderr
    assert f"{fixture} is damaged" in room.rows()["bo.py"]["note"]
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
    (source / "ada_1_10_sums.py").unlink()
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
        ("José,1,7,", "CSV UTF-8"),
        ("ada,1,7,Très bien", "CSV UTF-8"),
    ]:
        room.write("out", {"overrides.csv": f"submission,stage,score,note\n{rows}\n".encode("cp1252")})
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
    reference = room.course / "solution/sums.py"
    room.write("class", {"original.py": f"exec(open({str(reference)!r}).read())"})
    # This one reads the answers from the copy of the course that the run uses.
    answers = f"{tempfile.gettempdir()}/course-*/fixtures/01-double/expected.json"
    room.write("class", {"peek.py": f"import glob\nexec(open(glob.glob({answers!r})[0]) and {room.right!r})"})
    room.check("--course", room.course, "grade", source, "--out", room.out)
    assert room.column("score") == {"ada.py": "20", "peek.py": "0", "original.py": "0", "thief.py": "0"}
    room.grade(source, "--no-sandbox")
    assert set(room.column("score").values()) == {"20"}


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_stage_may_be_a_linked_folder(room):
    stage = room.course / "stages/02-square"
    stage.symlink_to(stage.rename(room.folder / "elsewhere"))
    room.grade(room.write("class", {"ada.py": room.right}))
    assert room.column("score") == {"ada.py": "20"}


@pytest.mark.skipif(sys.platform != "linux", reason="only a fork server clears up everything")
def test_a_killed_run_leaves_no_copy_of_the_course(room, monkeypatch):
    (temporary := room.folder / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with room.start(room.mixed(60), "--jobs", "1") as run:
        room.pause_once_stored(run, 1)
        assert list(temporary.glob("course-*/fixtures"))
        started = psutil.Process(run.pid).children()
        run.kill()
    psutil.wait_procs(started, timeout=30)
    assert not list(temporary.iterdir())
