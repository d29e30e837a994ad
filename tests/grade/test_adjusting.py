"""Changes to a score, and points that a person awards."""

HEADER = "submission,stage,score,note\n"
BOOK = "Student,ID,Section,Sums (8)\nPoints Possible,,,50\nAda,1,A,\nBo,2,A,\nCy,3,A,7\nDi,4,A,\n"


def override(room, *rows):
    room.write("out", {"overrides.csv": HEADER + "".join(f"{row}\n" for row in rows)})


def test_changes_follow_a_resubmission_and_fixed_scores_are_listed(room):
    source = room.write("class", {f"{name}.py": room.wrong for name in ("ada", "bo", "cy", "di", "ed")})
    room.grade(source, "--no-locate")
    rows = ["ada,,-10%,late", "ada,1,-2,", "bo,,+2,", "cy,,-10.00%,", "cy,1,8,agreed", "di,1,-7,", "ed,,12,"]
    override(room, *rows)
    assert "has changed" not in room.grade(source, "--no-locate").stdout
    assert list(room.column("score").values()) == ["11.7", "17", "16.2", "10", "12"]

    room.write("class", {f"{name}.py": room.right for name in ("ada", "bo", "cy")})
    for _ in range(2):
        said = room.grade(source, "--no-locate").stdout
        assert "since its score was set (1)\n  - cy.py: Stage 1 was set to 8: agreed\n" in said
    assert "Above the maximum (1)\n  - bo.py: 22 of 20" in said
    assert list(room.column("score").values()) == ["16.2", "22", "16.2", "10", "12"]
    assert room.rows()["ada.py"]["note"] == "The total was lowered by 10%: late. Stage 1 was lowered by 2."

    override(room, "bo,,2,")
    assert 'Write "add 2"' in room.grade(source, code=2).stderr
    override(room, "bo,,add 2,", "cy,1,8,still agreed")
    assert "has changed" not in room.grade(source, "--no-locate").stdout
    assert list(room.column("score").values()) == ["20", "22", "18", "15", "15"]
    for score in ("10%", "-101%", "+21", "--2"):
        override(room, f"ada,,{score},")
        assert f"row 2: the score '{score}' is not" in room.grade(source, code=2).stderr


def test_manual_points(room):
    settings = room.course / "stages/course.toml"
    settings.write_text(settings.read_text() + "[manual]\nessay = 5\n")
    files = {"ada_1_11_sums.py": room.right, "bo_2_12_sums.py": room.right, "cy_3_13_sums.py": room.right}
    source = room.write("class", files | {"di_4_14_sums.py": b"\xff\xfe"})
    book = room.write("lms", {"book.csv": BOOK}) / "book.csv"

    def grade(*options):
        said = room.grade(source, "--gradebook", book, *options).stdout
        return said, [
            line.split(",")[3] for line in (room.out / "gradebook.csv").read_text().splitlines()[2:]
        ]

    assert grade("--manual", "none")[1] == ["50", "50", "50", ""]
    # Neither manual points nor a penalty make a grade of work that could not be run.
    override(room, "ada,Essay,4.5,Clear", "bo,,23,", "cy,essay,,", "di,essay,5,", "di,,-1,")
    said, column = grade()
    assert column == ["49", "46", "7", ""]
    assert "Manual points are missing (1)\n  - cy: essay\n" in said
    scores = room.column("score", "max_score", "manual_essay")
    assert list(scores.values()) == ["24.5 25 4.5", "23 25 ", "20 25 ", "4 25 5"]
    assert "Not marked yet: essay." in (room.out / "reports/cy_3_13_sums.py.html").read_text("utf-8")

    assert "one of: essay, none" in room.grade(source, "--manual", "esay", code=2).stderr
    for row, cause in [("ada,essay,6,", "from 0 to 5"), ("ada,essay,+1,", "without a sign")]:
        override(room, row)
        assert cause in room.grade(source, code=2).stderr
    settings.write_text(settings.read_text() + "square = 1\n")
    assert "rename 'square'" in room.grade(source, code=3).stderr
