"""The story that docs/grading.md tells, and what an update of the learners' copy leaves alone."""

import shutil

import pytest

from checker.author.release import MANIFEST, export_student
from checker.course.layout import load_course
from checker.model.errors import UsageError

BOOK = "Student,ID,Section,Week 1 (7),Week 2 (8)\nPoints Possible,,,20,15\nAda,1,A,,\nBo,2,A,,\nCy,3,A,,\n"
CUBE = "\n\ndef cube(x):\n    return x**3\n"


def test_a_term(room, snapshot):
    course, copy, work = room.course, room.folder / "copy", room.folder / "ada"
    cases, settings = course / "stages/02-square/cases.py", course / "stages/course.toml"
    third = {
        "solution/sums.py": room.right + CUBE,
        "stages/03-cube/task.md": "# Cubing\n\n```python stubs\ndef cube(x): ...\n```\n",
        "stages/03-cube/cases.py": cases.read_text().replace("square", "cube"),
        "stages/course.toml": settings.read_text() + '[manual]\nessay = 5\n[forbid]\ncube = ["pow"]\n',
    }
    room.write("course", third)
    said = []

    def run(*arguments, cwd=course):
        done = room.check(*arguments, cwd=cwd)
        assert done.returncode == 0, done.stdout + done.stderr
        said.append(f"$ check {' '.join(map(str, arguments))}\n{done.stdout}")

    def release(stages):
        run("author", "export", "student", copy, "--stages", stages)
        shutil.copytree(copy, work, dirs_exist_ok=True)

    def grade(week, stages, manual, book):
        room.out = room.folder / f"graded-{week}"
        options = ["--stages", stages, "--manual", manual, "--gradebook", book, "--column", f"Week {week}"]
        run(*room.arguments(room.folder / f"week-{week}", *options, "--no-locate")[2:])
        return [line.split(",")[3:] for line in (room.out / "gradebook.csv").read_text().splitlines()[2:]]

    run("author", "build")
    release("1-2")
    assert not [*work.glob("*/03-*"), *work.glob("solution")]
    assert "pip install -r requirements.txt" in (work / "README.md").read_text()
    assert (work / (work / "requirements.txt").read_text().split()[0]).is_file()

    signed = room.right.replace("x * x", "x * abs(x)")
    room.write("ada", {"sums.py": signed})
    assert [room.check(command, cwd=work).returncode for command in ("start", "all")] == [0, 0]
    run(cwd=work)
    room.write(
        "week-1", {"ada_1_11_sums.py": signed, "bo_2_12_sums.py": room.wrong, "cy_3_13_sums.py": room.right}
    )
    book = room.write("lms", {"book.csv": BOOK}) / "book.csv"
    assert grade(1, "1-2", "none", book) == [["20", ""], ["15", ""], ["20", ""]]

    cases.write_text(cases.read_text().replace("(5)", "(-5)").replace("of five", "of minus five"))
    run("author", "build", 2)
    assert grade(1, "1-2", "none", book) == [["15", ""], ["15", ""], ["20", ""]]
    shutil.copy(room.out / "gradebook.csv", book)

    release("1-3")
    assert (work / "sums.py").read_text() == signed
    run("list", cwd=work)
    told = room.check("stage", 3, "--no-locate", cwd=work).stdout
    assert "An update has changed stage 2, which you had passed." in told
    assert "Stage 2 passed before, and fails now." in told

    wrong = room.right + CUBE.replace("x**3", "x * 4")
    files = {"ada_1_21_sums.py": room.right + CUBE, "bo_LATE_2_22_sums.py": wrong, "cy_3_23_sums.py": wrong}
    source = room.write("week-2", files)
    overrides = "submission,stage,score,note\nbo,,-10%,Late\nada,essay,4,\nbo,essay,5,\n"
    room.write("graded-2", {"overrides.csv": overrides})
    assert grade(2, "3", "essay", book) == [["15", "14"], ["15", "9"], ["20", ""]]

    (source / "bo_LATE_2_22_sums.py").unlink()
    room.write("week-2", {"bo_LATE_2_24_sums-1.py": room.right + CUBE})
    room.write("graded-2", {"overrides.csv": overrides + "cy,essay,3,\n"})
    assert grade(2, "3", "essay", book) == [["15", "14"], ["15", "13.5"], ["20", "8"]]
    told = "\n".join(said[1:]).replace(f" {room.sandbox}", "").replace("\\", "/")
    snapshot("term", told.replace(f"{room.folder.as_posix()}/", ""))


def test_an_update_touches_only_what_an_export_wrote(room):
    copy = room.folder / "copy"

    def export(stages):
        course = load_course(room.course)
        return export_student(course, copy, course.select(stages))

    export("1-2")
    own = {"README.md": "Ours", "notes.md": "Mine", "stages/01-double/extra.txt": "More"}
    task = copy / "stages/02-square/task.md"
    room.write("copy", own | {"stages/02-square/task.md": "Edited"})
    with pytest.raises(UsageError, match=r"task\.md is not as an export left it"):
        export("1")
    assert (task.read_text(), (copy / "stages/02-square/cases.py").exists()) == ("Edited", True)

    task.write_bytes((room.course / "stages/02-square/task.md").read_bytes().replace(b"\n", b"\r\n"))
    assert export("1") == ([], [], ["02-square"], ["README.md"])
    assert not list(copy.glob("*/02-*"))
    assert {name: (copy / name).read_text() for name in own} == own

    room.write("copy", {MANIFEST: '{"format": 1, "files": {"../course/solution/sums.py": ""}}'})
    with pytest.raises(UsageError, match="leads out of"):
        export("1")
