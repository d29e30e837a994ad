"""A class gets the same grades however it arrives, and none where it is not clear what it is."""

import csv
import json
import random
import shutil

import pytest

MAIN = "from model import double, square\nprint(double(1))\n"


def random_class(room, seed):
    """Each learner's files, and the status and score that they deserve."""
    chance = random.Random(seed)
    kinds = []
    for code, grade in [(room.right, "passed 20"), (room.wrong, "failed 15")]:
        cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": code}]
        name = chance.choice(["sums", "hw 1", "2027_1_final", "part-2", "attempt_1", "é"])
        kinds += [
            ({f"{name}.py": code}, grade),
            ({f"{name}.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})}, grade),
            ({"main.py": MAIN, "model.py": code, "notes.txt": "Hello"}, grade),
            ({"work.zip": room.write("work.zip", {"main.py": MAIN, "model.py": code}).read_bytes()}, grade),
            ({"part-1.py": code, "part-2.py": "# Answers\n"}, grade),
        ]
    kinds += [({"a.py": room.right, "b.py": room.wrong}, "ambiguous 0"), ({"essay.pdf": "%PDF"}, "empty 0")]
    chance.shuffle(kinds)
    names = ["".join(chance.choices("abcdefgh_", k=6)).strip("_") + "z" for _ in kinds]
    return list(zip(names, chance.sample(range(1, 3000), len(kinds)), kinds, strict=True))


LAYOUTS = {
    "folders": "{name}/{file}",
    "canvas": "{name}_{id}_{upload}_{file}",
    "canvas groups": "{name}_7_{id}_{upload}_{file}",
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle flat": "{name}_{id}_assignsubmission_file_{file}",
    "blackboard": "HW_1_{name}_attempt_2027-01-02-10-00-00_{file}",
    "gradescope": "submission_{id}/{file}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_class_gets_the_same_grades_in_every_layout(room, layout):
    learners, files, uploads = random_class(room, seed=11), {}, iter(range(9000, 9999))
    for name, number, (own, _) in learners:
        for file, content in own.items():
            files[LAYOUTS[layout].format(name=name, id=number, upload=next(uploads), file=file)] = content
        if layout == "blackboard":
            files[f"HW_1_{name}_attempt_2027-01-02-10-00-00.txt"] = f"Name: {name} ({name})\n"
    if layout == "gradescope":
        files["submission_metadata.yml"] = "".join(
            f"submission_{number}:\n  :submitters:\n  - :name: {name}\n" for name, number, _ in learners
        )
    folder = room.write("class", files)
    for source in (folder, shutil.make_archive(room.folder / "download", "zip", folder)):
        room.out = room.folder / f"out-{source == folder}"
        room.grade(source, "--no-locate")
        with (room.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            grades = [
                ((row["learner"] or row["submission"]).removesuffix("_7"), f"{row['status']} {row['score']}")
                for row in csv.DictReader(file)
            ]
        assert sorted(grades) == sorted((name, grade) for name, _, (_, grade) in learners)


@pytest.mark.parametrize(
    "names",
    [
        ["lab_1_1001_sums.py", "lab_1_1002_sums.py", "lab_1_1003_sums.py"],
        ["am_101_1001_ada.py", "am_101_1002_bo.py", "pm_102_1003_cy.py"],
    ],
)
def test_where_two_readings_are_possible_the_user_picks(room, names):
    source = room.write("class", dict.fromkeys(names, room.right))
    said = room.grade(source, code=2).stderr
    assert all(word in said for word in (names[0], names[1], "--grouped", "--ungrouped"))
    assert not room.out.exists()
    assert "from Canvas" in room.grade(source, "--grouped").stdout
    assert len(room.rows()) < 3


def test_the_class_of_another_course_is_not_graded(room):
    source = room.write("class", {"ada.py": "def kmeans(x):\n    double = square = x\n", "bo.pdf": ""})
    assert f"the course 'Sums' in {room.course}" in room.grade(source, code=2).stderr
    assert not room.out.exists()
    inner = room.write("work.zip", {"a.py": "square = lambda x: x * x"}).read_bytes()
    room.grade(room.write("class", {"cy/work.zip": inner}))
    assert room.column("score") == {"ada.py": "0", "bo.pdf": "0", "cy": "10"}
