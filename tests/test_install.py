"""The product as a learner gets it: installed, away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_wheel_carries_the_course(tmp_path):
    pytest.importorskip("hatchling")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    environment = {"base": tmp_path / "env", "platbase": tmp_path / "env"}
    venv.create(tmp_path / "env", with_pip=True)
    scripts, packages = (
        Path(sysconfig.get_path(part, "venv", environment)) for part in ("scripts", "purelib")
    )
    wheel = next(tmp_path.glob("*.whl"))
    subprocess.run(
        [scripts / "python", "-m", "pip", "install", "-q", "--no-deps", "--no-index", wheel], check=True
    )
    # The libraries are borrowed from this environment, to spare a download. Its own .pth files are not read.
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    def check(*arguments, cwd=tmp_path / "work"):
        env = os.environ | {"PYTHONIOENCODING": "utf-8", "BROWSER": "true"}
        return subprocess.run(
            [scripts / "check", *arguments], cwd=cwd, env=env, capture_output=True, encoding="utf-8"
        )

    assert check("start", "work", cwd=tmp_path).returncode == 0
    assert (tmp_path / "work" / "example-1.csv").exists()
    assert check("task", "--open").returncode == 0
    assert "data:image/png" in (tmp_path / "work/.stagecheck/task-1.html").read_text(encoding="utf-8")
    starter = check("stage", "1")
    assert starter.returncode == 1
    assert "is not written yet" in starter.stdout

    tests = subprocess.run(
        [scripts / "python", "-m", "pytest", "--collect-only", "-q"],
        cwd=tmp_path / "work",
        capture_output=True,
    )
    assert b"logistic.py::stage_01_sigmoid" in tests.stdout

    (tmp_path / "work" / "logistic.py").write_bytes((ROOT / "tests/samples/right/plain.py").read_bytes())
    assert check("stage", "1").returncode == 0
    assert (packages / "stagecheck_course" / "solution" / "logistic.py").exists()
