"""Which file of several is checked, and which others come with it, in a folder and in its zip."""

import json
import os
import shutil
import sys
import time
import zipfile
from pathlib import Path

import pytest

from checker.course.layout import load_course
from checker.submission.find import from_files, read_submission

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
RIGHT = (ROOT / "tests/samples/right/plain.py").read_text()
WRONG = RIGHT.replace("exp(-t)", "exp(t)")
CLASS, PROGRAM = RIGHT[: RIGHT.index("X, y =")], RIGHT[RIGHT.index("X, y =") :]
STARTER = (ROOT / "stages/starter/logistic.py").read_text()
LARGE = 51 * 2**20

links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def write(folder, files):
    """A number stands for a file of that size, and a Path for a link."""
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif isinstance(content, int):
            path.touch()
            os.truncate(path, content)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(folder):
    """As `zip -ry` does, it keeps links as links."""
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_symlink():
                member = zipfile.ZipInfo(name)
                member.external_attr = path.lstat().st_mode << 16
                archive.writestr(member, str(path.readlink()))
            else:
                archive.write(path, name)
    return folder.with_suffix(".zip")


@pytest.fixture
def read(tmp_path):
    """The submission that a folder of these files makes. Its zip must make the same one."""

    def both(files):
        folder = write(tmp_path / "hw", files)
        one, other = read_submission(folder, COURSE), read_submission(zipped(folder), COURSE)
        assert (one.script, one.files, bool(one.failure)) == (other.script, other.files, bool(other.failure))
        return one

    return both


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"logistic.py": CLASS, "scratch.ipynb": notebook(WRONG)}, "logistic.py"),
        ({"logistic.py": CLASS, "main.py": WRONG}, "logistic.py"),
        ({"logistic.py": "class Logistic(", "old.py": RIGHT}, "logistic.py"),
        ({"logistic.py": f'"""Mine.""" \n{CLASS}', "old.py": RIGHT}, "logistic.py"),
        ({"logistic.py": f'"""Never closed.\n{CLASS}', "old.py": RIGHT}, "logistic.py"),
        ({"logistic.py": RIGHT, "old/logistic.py": WRONG}, "logistic.py"),
        ({"src/Logistic.py": RIGHT, "try.py": WRONG}, "src/Logistic.py"),
        ({"logistic.py": RIGHT, "try.py": "import logistic\nprint(1)"}, "logistic.py"),
        ({"logistic.py": CLASS, "run.py": f"from logistic import *\n{PROGRAM}"}, "run.py"),
        (
            {
                "logistic.py": f"{CLASS}\ndef show(x): print(x)",
                "run.py": f"from logistic import *\n{PROGRAM}",
            },
            "run.py",
        ),
        (
            {
                "logistic.py": f"{CLASS}\ndef show(): print(1)\ndef main(): show()\nmain()",
                "try.py": "import logistic\nprint(1)",
            },
            "logistic.py",
        ),
        ({"logistic.py": CLASS, "hw.ipynb": notebook("%run logistic.py", PROGRAM)}, "hw.ipynb"),
        ({"logistic.py": CLASS, "test_it.py": "import logistic\nprint(1)"}, "logistic.py"),
        ({"logistic.py": STARTER, "hw.py": CLASS}, "hw.py"),
        ({"logistic.py": f"\ufeff# By Ada\n{STARTER}".replace("\n", "\r\n"), "hw.py": CLASS}, "hw.py"),
        ({"logistic.py": STARTER, "work/logistic.py": CLASS}, "work/logistic.py"),
        ({"logistic.py": "", "hw.ipynb": notebook(RIGHT)}, "hw.ipynb"),
        ({"logistic.py": STARTER, "notes.txt": ""}, "logistic.py"),
        ({"hw.ipynb": notebook(RIGHT), "copy.ipynb": notebook(RIGHT) + "\n"}, "copy.ipynb"),
        ({"a/logistic.py": RIGHT, "b/logistic.py": WRONG}, ""),
        ({"hw.ipynb": notebook(CLASS, PROGRAM), "hw.py": f"# In[1]:\n{WRONG}"}, ""),
    ],
)
def test_the_script_is_chosen(files, chosen, read):
    assert read(files).script == chosen


TIMED = "x = 1\nif x:\n    y = 'a'"
EXPORTS = {
    "Jupyter": "#!/usr/bin/env python\n# coding: utf-8\n\n# # Stage 1\n\n# In[1]:\n\n\n"
    "get_ipython().run_line_magic('matplotlib', 'inline')\nget_ipython().system('pip install x')\n\n\n"
    f"# In[2]:\n\n\nget_ipython().run_cell_magic('time', '', {TIMED + chr(10)!r})\n\n\n# In[ ]:\n\n\n{RIGHT}",
    "VS Code": "# %% [markdown]\n# # Stage 1\n\n# %%\n%matplotlib inline\n!pip install x\n\n"
    f"# %%\n%%time\n{TIMED}\n\n# %%\n{RIGHT}",
    "Colab": '# -*- coding: utf-8 -*-\n"""hw.ipynb\n\nAutomatically generated by Colab.\n\n# Stage 1\n"""\n\n'
    "# Commented out IPython magic to ensure Python compatibility.\n# %matplotlib inline\n!pip install x\n\n"
    "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n# x = 1\n# if x:\n#     y = 'a'\n\n"
    f'"""Now the class."""\n\n{RIGHT}',
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_a_notebook_and_its_export_count_once(tool, read):
    saved = notebook("%matplotlib inline\n!pip install x", f"%%time\n{TIMED}", RIGHT)
    assert read({"hw.ipynb": saved, "exported.py": EXPORTS[tool]}).script == "hw.ipynb"


def test_choosing_is_linear_in_the_number_of_scripts():
    def seconds(count):
        files = {f"m{n}.py": f"import m{n + 1}\nprint({n})".encode() for n in range(count)}
        start = time.process_time()
        assert from_files("hw", files, COURSE).script == "m0.py"
        return time.process_time() - start

    assert seconds(2000) < 30 * min(seconds(200), seconds(200)) + 0.1


@links
def test_what_the_code_does_not_use_is_not_read(read, tmp_path, judge):
    unused = {
        "report.pdf": LARGE,
        "slides.pptx": 2**22,
        "latest.py": Path("hw.py"),
        "home": tmp_path,
        "backup.zip": b"PK\x03\x04 cut short",
        "a/" * 60 + "deep.txt": "",
    }
    dump = {f"data/{n}.txt": "" for n in range(2100)}
    submission = read({"hw.py": f"{RIGHT}load_breast_cancer()['data']  # see report.pdf\n"} | unused | dump)
    assert list(submission.files) == ["hw.py"]
    assert judge(tmp_path / "hw.zip", 1).passed


def test_unused_code_crowds_out_no_data(read):
    library = {f"vendor/m{n}.py": "" for n in range(2100)}
    submission = read({"src/hw.py": f"open('x.csv')\n{RIGHT}", "src/x.csv": 2**21} | library)
    assert (submission.script, submission.failure) == ("src/hw.py", None)
    assert "src/x.csv" in submission.files


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("from lib.model import *", "lib/model.py"),
        ("importlib.import_module('model')", "model.py"),
        ("get_ipython().run_cell_magic('time', '', 'x = 1\\nimport model')", "model.py"),
        ("get_ipython().run_line_magic('run', '-i my-model.py')", "my-model.py"),
        ("open('données 1.csv')", "données 1.csv"),
        ("open(Path('data') / name)", "data/x.bin"),
        ("open(f'part-{n}.csv')", "part-1.csv"),
        ("open('part%02d.npy' % n)", "part01.npy"),
        ("open(name + '.csv')", "train.csv"),
        ("glob('*.npz')", "a.npz"),
        ("json.load(open('settings.json'))", "named-there.csv"),
    ],
)
def test_what_the_code_uses_comes_with_a_file_as_with_its_folder(code, name, read, tmp_path):
    files = {"logistic.py": f"{code}\n{RIGHT}", "settings.json": '{"a": "named-there.csv"}', "b.pdf": 2**21}
    in_folder = read(files | {name: "" if name.endswith(".py") else 2**21}).files
    alone = read_submission(tmp_path / "hw/logistic.py", COURSE).files
    assert name in in_folder.keys() & alone.keys()
    assert "b.pdf" not in in_folder.keys() | alone.keys()


def test_a_folder_that_the_code_lists_is_as_it_was(read):
    files = {"hw.py": "os.listdir('images')", "images/cats/1.png": 2**21, "images/dogs/1.png": ""}
    assert read(files).files.keys() == files.keys()


def test_code_can_write_into_an_empty_folder(tmp_path, said):
    write(tmp_path, {"hw/hw.py": f"open('plots/a.txt', 'w')\n{RIGHT}"})
    (tmp_path / "hw/plots").mkdir()
    assert said(tmp_path / "hw") == said(tmp_path / "hw/hw.py") == said(zipped(tmp_path / "hw")) == ""


@links
@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"main.py": f"from model import *\n{PROGRAM}", "model.py": Path("/x")}, "model.py is a link"),
        ({"hw.py": f"import a\n{RIGHT}", "a.py": "import lib.b", "lib": Path("/")}, "but lib is a link"),
        ({"logistic.py": Path("/x"), "old.py": WRONG}, "logistic.py is a link"),
        ({"hw.ipynb": LARGE, "old.py": WRONG}, "hw.ipynb is too large"),
        ({"logistic.py": STARTER, "hw.zip": b"PK"}, "hw.zip is damaged"),
        ({"a/" * 60 + "hw.py": RIGHT}, "too deep"),
    ],
)
def test_work_that_cannot_be_had_is_refused_with_the_cause(files, words, read):
    failure = read(files).failure
    assert failure.kind == "refused"
    assert words in failure.text


@links
@pytest.mark.parametrize(
    ("code", "files", "words"),
    [
        ("open('big.csv')", {"big.csv": LARGE}, "big.csv is too large"),
        ("open('x.csv')", {"x.csv": Path("/etc/passwd")}, "x.csv is a link"),
        ("open(f'data/{0}.txt')", {"data/0.txt": 2**21, "data/1.txt": LARGE}, "data/*.txt is too large"),
        ("open('ba'[::-1])", {"ab": 2**21}, "the code does not name it"),
    ],
)
def test_data_that_cannot_be_had_is_named_when_the_code_reads_it(code, files, words, tmp_path, said):
    assert words in said(write(tmp_path, {"logistic.py": f"{code}\n{RIGHT}"} | files))


def test_no_course_and_no_grades_come_with_a_submission(read, course_copy, tmp_path):
    shutil.copytree(course_copy, tmp_path / "hw/course")
    code = f"'course/fixtures', 'solution/logistic.py', '*.json', 'out/grades.csv', '.env'\n{RIGHT}"
    grades = dict.fromkeys(["out/results.db", "out/overrides.csv", "out/grades.csv", ".env"], "secret")
    in_folder = read({"hw.py": code} | grades).files
    for files in (in_folder, read_submission(tmp_path / "hw/hw.py", COURSE).files):
        assert [name for name in files if files[name]] == ["hw.py"]


def test_the_reference_has_its_own_modules(course_copy):
    write(course_copy, {"solution/main.py": "import logistic"})
    files = read_submission(course_copy / "solution/main.py", load_course(course_copy)).files
    assert "logistic.py" in files


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"hw.ipynb.json": notebook(RIGHT)}, "Rename it to hw.ipynb"),
        ({"hw.pdf": LARGE, "notes.txt": ""}, "hw.pdf is a PDF"),
    ],
)
def test_a_format_that_is_not_read_is_named(files, words, read, tmp_path):
    for submission in (read(files), read_submission(tmp_path / "hw" / next(iter(files)), COURSE)):
        assert submission.failure.kind == "empty"
        assert words in submission.failure.text
