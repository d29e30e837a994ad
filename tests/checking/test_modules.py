"""A learner's modules are theirs, whatever else has the same name."""

from pathlib import Path

import pytest

PLAIN = (Path(__file__).parents[1] / "samples/right/plain.py").read_text()
MODEL, _, PROGRAM = PLAIN.rpartition("\n\n\n")
PICKLES = "import pickle\nassert type(pickle.loads(pickle.dumps(model))) is type(model)\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(
    "files",
    [
        ["stages.py"],
        ["checker.py"],
        ["yaml.py"],
        ["stages/model.py"],
        ["rich/model.py"],
        ["code/__init__.py", "code/model.py"],
    ],
)
def test_no_name_hides_a_module(files, tmp_path, said):
    name = files[-1].removesuffix(".py").replace("/", ".")
    main = f"import {name}\nfrom {name} import *\nassert {name}.np is np\n{PROGRAM}\n{PICKLES}"
    main += f"import importlib\nassert importlib.reload(importlib.import_module({name!r})) is {name}"
    write(tmp_path, dict.fromkeys(files, "") | {files[-1]: MODEL, "main.py": main})
    assert said(tmp_path) == ""


def test_cold_as_warm_and_the_notebook_call_beside_a_module_named_checker(tmp_path, check, said):
    names = ["stages", "click", "packaging", "msgspec", "joblib", "checker", "random"]
    main = "".join(f"import {name}\nassert {name}.MINE\n" for name in names)
    main += f"from checker.notebook import check\nimport time, os\n{PLAIN}\ncheck(1)"
    strays = dict.fromkeys(["numpy.py", "sklearn.py", "time.py", "os.py"], "raise RuntimeError")
    write(tmp_path, {f"{name}.py": "MINE = True" for name in names} | strays | {"main.py": main})
    assert said(tmp_path / "main.py") == ""
    assert check("stage", 1, "main.py", "--no-sandbox", env={"STAGECHECK_SPAWN": "1"}).returncode == 0


def test_a_folder_of_data_hides_no_library(tmp_path, said):
    main = f"import csv, yaml\ncsv.reader, yaml.load\n{PLAIN}"
    assert said(write(tmp_path, {"csv/a.csv": "", "yaml/a.yaml": "", "main.py": main})) == ""


def test_an_error_in_such_a_module_names_its_line(tmp_path, said):
    main = f"from stages import *\nimport stages\nstages.nothing\n{PROGRAM}"
    message = said(write(tmp_path, {"stages.py": MODEL.replace("np.exp", "np.expo"), "main.py": main}))
    assert "stages.py:13, in sigmoid" in message
    assert "module 'stages' has no attribute 'nothing'" in message


def test_a_module_fails_as_it_does_in_plain_python(tmp_path, said):
    write(
        tmp_path, {"extra.py": "import not_installed", "late.py": "x = 1\nfrom __future__ import annotations"}
    )
    write(tmp_path, {"a.py": f"try:\n    import extra\nexcept ImportError:\n    pass\n{PLAIN}"})
    write(tmp_path, {"b.py": f"import extra\n{PLAIN}", "c.py": f"import late\n{PLAIN}"})
    assert said(tmp_path / "a.py") == ""
    assert "No module named 'not_installed'" in said(tmp_path / "b.py")
    assert "late.py:2" in said(tmp_path / "c.py")
