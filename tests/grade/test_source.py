"""A class is read alike from a folder and from the zips that real tools make of it."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from checker.grade.source import open_source
from checker.model.errors import Fault, UsageError
from checker.model.failure import Failed

RIGHT = "def double(x):\n    return 2 * x\n"
MAIN = "from model import double, square\nprint(double(1))\n"


def with_zip(folder, archive):
    subprocess.run(["zip", "-qry", archive, folder.name], cwd=folder.parent, check=True)


def with_shutil(folder, archive):
    shutil.make_archive(str(archive.with_suffix("")), "zip", folder)


def with_git(folder, archive):
    git = ["git", f"--git-dir={archive}.git", f"--work-tree={folder}"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "add", "-A"], check=True)
    tree = subprocess.check_output([*git, "write-tree"], text=True).strip()
    subprocess.run([*git, "archive", "--prefix=term/week 1/", "-o", archive, tree], check=True)


def as_on_windows(folder, archive):
    """PowerShell 5 writes backslashes, in the entries of folders too."""
    with zipfile.ZipFile(archive, "w") as opened:
        for path in sorted(folder.rglob("*")):
            member = zipfile.ZipInfo()
            member.filename = "\\".join(
                [*path.relative_to(folder.parent).parts, *([""] if path.is_dir() else [])]
            )
            opened.writestr(member, b"" if path.is_dir() else path.read_bytes())


def read(path, ungrouped=False):
    """Each submission's files, or why it is refused."""
    found = {}
    with open_source(path, "sums.py", [], ungrouped) as source:
        for entry in source.entries:
            try:
                found[entry.name] = source.read(entry)
            except (Failed, Fault) as error:
                found[entry.name] = error
    return found


@pytest.mark.parametrize("pack", [with_zip, with_shutil, with_git, as_on_windows])
def test_a_zip_is_read_as_its_folder_and_as_what_unzipping_gives(pack, room, tmp_path):
    if (tool := {with_zip: "zip", with_git: "git"}.get(pack)) and not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    files = {
        "ada/sums.py": RIGHT,
        "bo/hw/main.py": MAIN,
        "bo/hw/model.py": RIGHT,
        "bo/hw/.ipynb_checkpoints/main.py": "",
        "José/hw.py": f"open('données.csv')\n{RIGHT}",
        "José/données.csv": "1",
        "cy.zip": room.write("cy.zip", {"hw/": "", "hw/sums.py": RIGHT}).read_bytes(),
        "di/work.zip": (tmp_path / "cy.zip").read_bytes(),
        "sums.py": RIGHT,
        "__MACOSX/._sums.py": "",
    }
    folder, archive = room.write("class", files), tmp_path / "download.zip"
    pack(folder, archive)
    expected = read(folder)
    assert set(expected) == {"ada", "bo", "José", "cy.zip", "di", "sums.py"}
    assert sorted(expected["bo"]) == ["hw/main.py", "hw/model.py"]
    assert expected["di"]["work/hw/sums.py"] == expected["cy.zip"]["hw/sums.py"] == RIGHT.encode()
    assert read(archive) == expected
    if pack in (with_shutil, with_git):
        shutil.unpack_archive(archive, tmp_path / "unzipped")
        assert read(tmp_path / "unzipped") == expected


LAYOUTS = [
    ("w/ada.py w/bo.py w/sums.py", "ada.py bo.py sums.py"),
    ("w/x/ada.py w/x/bo.py", "ada.py bo.py"),
    ("w/ada/sums.py w/bo/sums.py w/cy.pdf", "ada bo cy.pdf"),
    ("in/ada.py in/bo.pdf", "ada.py bo.pdf"),  # the wrapper has the source's own name
    ("in/ada/main.py in/ada/model.py", "ada"),
    ("ada/sums.py", "ada"),
    ("ada/sums.py ada/report.pdf ada/test_sums.py", "ada"),
    ("ada/main.py ada/model.py", "ada"),
    ("ada/hw.py ada/hw.ipynb", "ada"),
    ("ada/src/hw.py ada/README.md", "ada"),
    ("ada/sums.py bo.pdf", "ada bo.pdf"),
    ("Ada_7_assignsubmission_file/a.py Ada_7_assignsubmission_file/b.py", "Ada_7_assignsubmission_file"),
    ("w/ada_101_9001_hw.py", "ada_101_9001_hw.py"),
    ("w/ada.py w/sums.py", None),
    ("w/ada.py w/bo.pdf", None),
    ("w/ada/sums.py w/bo.pdf", None),
    ("w/ada.py w/bo.py w/sums.py README.md", None),
]


@pytest.mark.parametrize("name", ["in", "in.zip"])
@pytest.mark.parametrize(("paths", "rows"), LAYOUTS)
def test_a_wrapper_is_told_from_a_class_of_one_or_nothing_is_graded(name, paths, rows, room):
    source = room.write(name, {path: MAIN if "main" in path else RIGHT for path in paths.split()})
    if rows:
        assert list(read(source)) == rows.split()
        return
    with pytest.raises(UsageError, match=r"(?s)one learner's.*--ungrouped.*a class of \d.*give w itself"):
        read(source)
    assert "w" in read(source, ungrouped=True)
    if source.is_dir():
        assert len(read(source / "w")) > 1


def test_a_folder_that_holds_only_the_download_is_not_one_learner(room, tmp_path):
    (tmp_path / "in").mkdir()
    archive = room.write("in/week.zip", dict.fromkeys(["week/ada.py", "week/bo.py", "week/sums.py"], RIGHT))
    with pytest.raises(UsageError, match="two ways"):
        read(tmp_path / "in")
    shutil.unpack_archive(archive, tmp_path / "in")
    with pytest.raises(UsageError, match="two ways"):
        read(tmp_path / "in")


@pytest.mark.skipif(sys.platform != "linux", reason="needs long paths and pipes")
def test_one_pathological_submission_stops_nobody_else(room):
    files = {
        "ada/sums.py": room.right,
        "ada/report.pdf": "",
        "bo.py": room.wrong,
        "huge.py": "",
        "pipe/a.txt": "",
    }
    source = room.write("class", files)
    for name in ("ada/report.pdf", "huge.py"):
        os.truncate(source / name, 2**36)
    os.mkfifo(source / "pipe/sums.py")
    subprocess.run(["mkdir", "-p", source / "deep" / ("a/" * 1100)], check=True)
    try:
        room.grade(source)
    finally:
        subprocess.run(["rm", "-rf", source], check=True)  # too deep for shutil
    refused = dict.fromkeys(["deep", "huge.py", "pipe"], "refused")
    assert room.column("status") == {"ada": "passed", "bo.py": "failed"} | refused


def test_damage_in_the_class_zip_matters_only_where_it_is_used(room):
    files = {"ada/sums.py": RIGHT, "ada/a.txt": "MARK", "bo/sums.py": "open('a.txt')", "bo/a.txt": "MARK"}
    source = room.write("class.zip", files | {"cy/" + "a/" * 1100 + "a.py": ""})
    source.write_bytes(source.read_bytes().replace(b"MARK", b"mark"))
    found = read(source)
    assert found["ada"]["sums.py"] == RIGHT.encode()
    assert isinstance(found["bo"], Fault)
