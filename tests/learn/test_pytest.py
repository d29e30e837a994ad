"""The pytest plugin, run as an editor runs it."""

import os
import subprocess
import sys


def run_pytest(cwd, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "checker.pytest_plugin", "-q", *arguments],
        cwd=cwd,
        env=os.environ
        | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "80", "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )


def collected(desk):
    return [line for line in run_pytest(desk.root, "--collect-only").stdout.splitlines() if "::" in line]


def test_the_cases_of_the_stages_reached_are_tests(desk):
    (desk.root / "test_own.py").write_text("def test_own():\n    assert 1 + 1 == 2\n")
    assert collected(desk) == ["sums.py::stage_01_double", "test_own.py::test_own"]

    # The program's error would stop pytest, if that imported the file.
    desk.save(desk.first + "raise SystemError\n")
    passed = run_pytest(desk.root, f"{desk.script}::stage_01_double")
    assert (passed.returncode, "1 passed" in passed.stdout) == (0, True)
    assert "next: check task 2" in passed.stdout

    desk.save(desk.second.replace("2 * x", "2 + x").replace("x ** 0.5", "min(x, 99) ** 0.5"))
    failed = run_pytest(desk.root)
    assert (failed.returncode, "2 failed, 2 passed" in failed.stdout) == (1, True)
    assert "model.double(3)\nexpected  6\ngot       5\n" in failed.stdout
    assert "With one change to line 3, every case passes." in failed.stdout
    assert "This case is hidden" in failed.stdout
    assert "7654321" not in failed.stdout
    # Stage 1 is broken now, and stage 2 stays in the editor's list.
    assert collected(desk)[1:3] == ["sums.py::stage_02_root", "sums.py::stage_02_a_large_root"]

    desk.save("class Sums(:\n")
    unparsed = run_pytest(desk.root, "-k", "stage_02")
    assert "2 failed, 2 deselected" in unparsed.stdout
    assert "SyntaxError" in unparsed.stdout or "sums.py:1" in unparsed.stdout

    (desk.course / "stages/01-double/cases.py").write_text("# changed\n")
    desk.save(desk.first)
    assert "1 error" in run_pytest(desk.root, "sums.py::stage_01_double").stdout


def test_outside_a_workspace_nothing_is_imported(tmp_path):
    (tmp_path / "logistic.py").write_text("")
    (tmp_path / "test_imports.py").write_text(
        "import sys\n\ndef test_imports():\n"
        "    assert [name for name in sys.modules if name.startswith('checker.')] == ['checker.pytest_plugin']\n"
    )
    assert "1 passed" in run_pytest(tmp_path).stdout
