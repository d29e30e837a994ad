"""Which work `stage`, `all` and `watch` put in the sandbox, and which course they use for it."""

import os
import shutil
import subprocess
import sys

import pytest

from checker.system.sandbox import why_unavailable

needs_sandbox = pytest.mark.skipif(bool(why_unavailable()), reason=why_unavailable() or "")


@pytest.fixture
def appeal(desk, tmp_path):
    """Someone else's right work, which leaves a mark outside its folder if it can."""
    (folder := tmp_path / "appeal").mkdir()
    (folder / ".stagecheck").mkdir()  # it was handed in with its workspace
    mark = f"try: open({str(tmp_path / 'mark')!r}, 'w')\nexcept OSError: pass\n"
    (folder / "sums.py").write_text(mark + desk.whole)
    return folder


def escaped(appeal):
    mark = appeal.parent / "mark"
    found = mark.exists()
    mark.unlink(missing_ok=True)
    return found


@needs_sandbox
def test_only_work_in_the_current_workspace_runs_free(desk, appeal):
    shutil.copy(appeal / "sums.py", desk.script)
    (desk.root / "link").symlink_to(appeal)
    for words, free in [
        (["stage", 1], True),
        (["all", "."], True),
        (["stage", 1, appeal / "sums.py"], False),
        (["all", "link"], False),
        (["all", appeal, "--no-sandbox"], True),
        (["stage", 1, appeal, "--sandbox"], False),
    ]:
        done = desk.check(*words)
        assert (done.returncode, done.stderr, escaped(appeal)) == (0, "", free), words
        assert "Doubling" in done.stdout  # the workspace's course, not the shipped one


@needs_sandbox
def test_a_file_tried_inside_a_course_is_checked_by_that_course(desk, appeal):
    shutil.copy(appeal / "sums.py", desk.course)
    for words in (["stage", 1], ["stage", 1, "sums.py"], ["stage", 1, "."]):
        done = desk.check(*words, cwd=desk.course)
        assert (done.returncode, done.stderr, escaped(appeal)) == (0, "", False), words


@needs_sandbox
@pytest.mark.parametrize(("options", "free"), [([], False), (["--no-sandbox"], True)])
def test_watch_sandboxes_someone_elses_work(options, free, desk, appeal):
    command = [sys.executable, "-m", "checker", "watch", appeal, "--stage", "1", *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=desk.root, env=os.environ | {"PYTHONUTF8": "1"}, **pipes) as watch:
        try:
            assert any("10 of 10" in line for line in watch.stdout)
        finally:
            watch.communicate("q", timeout=30)
    assert escaped(appeal) == free


@needs_sandbox
def test_packages_and_data_come_along_but_no_link_is_followed(desk, appeal):
    (appeal / "lib").mkdir()
    (appeal / "lib/model.py").write_text(desk.first)
    (appeal / "numbers.txt").write_text("[3.0, 5.0, 7.0]")
    (appeal / "sums.py").write_text("from lib.model import Sums\nprint(open('numbers.txt').read())")
    assert desk.check("all", appeal / "sums.py", "--stages", "1,3", "--sandbox").returncode == 0
    (appeal / "copied.py").symlink_to(desk.course / "solution/sums.py")
    assert "copied.py is a link" in desk.check("all", appeal / "copied.py").stderr


def test_where_there_is_no_sandbox_only_asking_for_it_is_refused(desk, appeal):
    start = "from checker.system import sandbox; sandbox.why_unavailable = lambda: 'none here'\n"
    start += "import runpy; runpy.run_module('checker', run_name='__main__')"

    def run(*options):
        command = [sys.executable, "-c", start, "stage", "1", appeal, *options]
        return subprocess.run(command, cwd=desk.root, capture_output=True, encoding="utf-8", errors="replace")

    assert run().returncode == 0
    refused = run("--sandbox")
    assert (refused.returncode, "none here" in refused.stderr) == (2, True)
