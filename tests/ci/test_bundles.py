"""The exported bundles, run by their own scripts.

Installing needs a package index, so by default a bundle's wheel goes into an environment that borrows our
libraries. With STAGECHECK_TEST_INSTALL=1 the bundles' own installers run.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import zipfile
from importlib import metadata
from pathlib import Path

import psutil
import pytest
import yaml
from junitparser import JUnitXml

from checker.author.bundles import export_classroom50, export_github, export_gradescope
from checker.course.layout import load_course
from checker.model.errors import Fault, UsageError
from checker.system.sandbox import why_unavailable

ROOT = Path(__file__).parents[2]
RIGHT, WRONG = ROOT / "tests/samples/right/plain.py", ROOT / "tests/samples/wrong/bias_left_out.py"
REAL_INSTALL = bool(os.environ.get("STAGECHECK_TEST_INSTALL"))

sandboxed = pytest.mark.skipif(bool(why_unavailable()), reason=why_unavailable() or "")


@pytest.fixture(scope="module")
def course():
    return load_course(ROOT)


@pytest.fixture(scope="module")
def autograder(course):
    """Gradescope's /autograder, once setup.sh has run."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        export_gradescope(course, root / "bundle.zip", stages="1")
        with zipfile.ZipFile(root / "bundle.zip") as archive:
            archive.extractall(root / "source")
            (root / "source/run_autograder").chmod(archive.getinfo("run_autograder").external_attr >> 16)
        if REAL_INSTALL:
            environment = os.environ | {"AUTOGRADER_ROOT": folder}
            subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
        else:
            pytest.importorskip("pip")
            venv = root / "stagecheck/venv"
            subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
            next(venv.glob("lib/*/site-packages")).joinpath("ours.pth").write_text(
                sysconfig.get_path("purelib")
            )
            install = ["-m", "pip", "install", "--no-index", "--ignore-installed", *root.glob("source/*.whl")]
            subprocess.run([venv / "bin/python", *install], check=True)
        yield root


def run_autograder(root, *files):
    """Its results, and the most memory in MB that all its processes held at once."""
    for folder in (root / "submission", root / "results"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for file in files:
        shutil.copy(file, root / "submission")
    environment = os.environ | {"AUTOGRADER_ROOT": str(root)}
    script, peak = psutil.Popen([root / "source/run_autograder"], cwd=root, env=environment), 0
    while script.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(child.memory_info().rss for child in script.children(recursive=True)))
        time.sleep(0.05)
    assert script.returncode == 0
    return json.loads((root / "results/results.json").read_text()), peak >> 20


@sandboxed
@pytest.mark.parametrize(
    ("files", "scores", "said"),
    [([RIGHT], [10], "✓ sigmoid"), ([WRONG], range(1, 10), "Likely cause"), ([], [0], "no Python file")],
    ids=["right", "wrong", "missing"],
)
def test_gradescope_gets_valid_results(autograder, files, scores, said):
    results, peak = run_autograder(autograder, *files)
    (test,) = results["tests"]
    assert results["score"] == test["score"]
    assert test["score"] in scores
    assert (test["number"], test["max_score"]) == ("1", 10)
    assert test["status"] == ("passed" if files == [RIGHT] else "failed")
    assert said in results["output"] + test["output"]
    assert 0 < peak < 768


@sandboxed
def test_a_fault_on_gradescope_is_marked_as_not_graded(autograder):
    fixture = autograder / "source/course/fixtures/01-sigmoid/expected.json"
    content = fixture.read_bytes()
    fixture.write_text("{")
    try:
        results, _ = run_autograder(autograder, RIGHT)
    finally:
        fixture.write_bytes(content)
    assert results["output"].startswith("Not graded")
    assert results["tests"] == [{"name": "Not graded", "status": "failed", "score": 0, "max_score": 0}]


@pytest.mark.skipif(sys.platform == "win32", reason="runs shell scripts")
@pytest.mark.parametrize(
    ("programs", "called"),
    [
        ({"python3": 0, "apt-get": 1}, ["python3", "bash"]),
        ({"python3": 1, "apt-get": 0}, ["python3", "apt-get", "apt-get", "bash"]),
        ({"python3": 1, "dnf": 0}, ["python3", "dnf", "bash"]),
        ({"python3": 1}, ["python3"]),
    ],
)
def test_setup_installs_only_what_is_missing_with_what_the_image_has(tmp_path, programs, called):
    """`programs` gives the exit code of each stand-in."""
    for name, code in (programs | {"bash": 0}).items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name}\nexit {code}\n")
        (tmp_path / name).chmod(0o755)
    command = [shutil.which("bash"), ROOT / "checker/author/bundle/setup.sh"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.stdout.split() == called
    assert bool(done.returncode) == ("Install them" in done.stderr) == ("bash" not in called)


@sandboxed
def test_the_installer_takes_a_relative_folder(tmp_path):
    """The stand-in for Python prints its arguments and fails, so nothing is installed."""
    (tmp_path / "python3").write_text('#!/bin/sh\necho "$@"\nexit 1\n')
    (tmp_path / "python3").chmod(0o755)
    command = ["bash", ROOT / "checker/author/bundle/install.sh", "trial/stagecheck"]
    env = {"PATH": f"{tmp_path}:{os.defpath}"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert f"--target {tmp_path}/trial/stagecheck/uv " in done.stdout


@sandboxed
def test_classroom50_gets_its_keys_and_no_others(course, autograder, tmp_path):
    export_classroom50(course, tmp_path / "bundle", stages="1")
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    shutil.copy(WRONG, checkout / "logistic.py")
    (checkout / "result.json").write_text('{"score": 10}')
    (checkout / "msgspec.py").write_text("raise SystemExit(9)")
    names = ["CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL", "REVIEW_URL"]
    environment = os.environ | {name: name.lower() for name in names} | {"GITHUB_STEP_SUMMARY": ""}
    if not REAL_INSTALL:
        environment["STAGECHECK_HOME"] = str(autograder / "stagecheck")
    command = [sys.executable, tmp_path / "bundle/autograder.py"]
    log = subprocess.check_output(command, cwd=checkout, env=environment, encoding="utf-8")
    result = json.loads((checkout / "result.json").read_text())
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result.pop("datetime"))
    assert (score := result["score"]) in range(1, 10)
    name = f"Stage 1: {course.stage(1).title}"
    assert result == {
        "schema": "classroom50/result/v1",
        "classroom": "classroom",
        "assignment": "assignment",
        "submission": "submission_tag",
        "commit": "commit_url",
        "release": "release_url",
        "review": "review_url",
        "score": score,
        "max-score": 10,
        "tests": [{"test-name": name, "passed": False, "score": score, "max-score": 10}],
    }
    assert "::error file=logistic.py,line=17," in log


@sandboxed
def test_the_workflows_steps_annotate_the_learners_line(course, autograder, tmp_path):
    repository = tmp_path / "repository"
    export_github(course, repository, stages="1")
    (repository / "src").mkdir()
    shutil.copy(WRONG, repository / "src/logistic.py")
    steps = yaml.safe_load((repository / ".github/workflows/check.yml").read_text())["jobs"]["check"]["steps"]
    script = "\n".join(["pip() { :; }", *(f"({step['run']})" for step in steps if "run" in step)])
    environment = os.environ | {
        "PATH": f"{autograder}/stagecheck/venv/bin:{os.environ['PATH']}",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
    }
    done = subprocess.run(["bash", "-ec", script], cwd=repository, env=environment, capture_output=True)
    assert done.returncode == 1, done.stderr
    assert b"\n::error file=src/logistic.py,line=17," in done.stdout
    assert "Likely cause" in (tmp_path / "summary").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_workflows_pass_actionlint(course, tmp_path):
    export_github(course, tmp_path, stages="1")
    workflows = [*tmp_path.glob(".github/workflows/*"), *ROOT.glob(".github/workflows/*")]
    assert len(workflows) > 1
    subprocess.run(["actionlint", *workflows], check=True)


@pytest.mark.parametrize("export", [export_github, export_classroom50, export_gradescope])
def test_what_a_bundle_holds(course_copy, tmp_path, export):
    course, out = load_course(course_copy), tmp_path / "out"
    (course.stage(2).folder / "hidden.py").write_text("")
    export(course, out, stages="1")
    (wheel,) = out.rglob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.partition("/")[0].partition("-")[0] for name in archive.namelist()} == {
            "checker",
            "stagecheck",
        }
    names = {part for path in out.rglob("*") for part in path.relative_to(out).parts}
    assert not names & {"solution", "mistakes.py"}
    assert not [name for name in names if name.endswith("mistakes.py")]
    assert any("hidden" in name for name in names) == (export is export_gradescope)
    pins = wheel.with_name("requirements.txt").read_text().split()
    assert f"threadpoolctl=={metadata.version('threadpoolctl')}" in pins
    assert sys.platform != "linux" or all("==" in pin for pin in pins)


def test_a_bundle_pins_only_what_its_course_and_the_checker_need(tmp_path):
    root = shutil.copytree(ROOT / "examples/k-means", tmp_path / "course")

    def pinned(name):
        export_classroom50(load_course(root), tmp_path / name)
        return {pin.partition("==")[0] for pin in (tmp_path / name / "requirements.txt").read_text().split()}

    assert pinned("plain") & {"numpy", "msgspec", "scipy", "scikit-learn"} == {"numpy", "msgspec"}
    (root / "solution/others/with_scipy.py").write_text("from scipy.spatial import distance\n")
    assert pinned("with-scipy") & {"scipy", "scikit-learn"} == {"scipy"}


def test_an_export_overwrites_nothing(course, tmp_path):
    (tmp_path / "setup.sh").write_text("mine")
    with pytest.raises(UsageError, match="exists already"):
        export_gradescope(course, tmp_path, stages="1")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_stale_fixtures_are_not_exported(course_copy, tmp_path):
    with (course_copy / "stages/01-sigmoid/cases.py").open("a") as cases:
        cases.write("ADDED = 1\n")
    with pytest.raises(Fault, match="check author build 1"):
        export_gradescope(load_course(course_copy), tmp_path / "bundle.zip")
    assert not (tmp_path / "bundle.zip").exists()


def test_junit_from_the_command_is_read_back(check, tmp_path):
    (tmp_path / "=1+1 &b.py").write_text(
        "class CustomLogisticRegression:\n"
        "    def __init__(self, *args, **options):\n"
        "        raise ValueError('<b>\\x1b[2J\\0]]>\\n::error::x')\n"
    )
    assert check("stage", 1, "=1+1 &b.py", "--format", "junit", "--output", "r.xml").returncode == 1
    (suite,) = JUnitXml.fromfile(str(tmp_path / "r.xml"))
    assert "<b>\\x1b[2J\\x00]]>" in next(iter(suite)).result[0].text
    assert "=1+1 &b.py" in next(iter(suite)).result[0].text
    assert suite.errors + suite.failures == suite.tests
