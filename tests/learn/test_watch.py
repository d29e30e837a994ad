"""`check watch`, through a pseudo-terminal."""

import os
import sys

import psutil
import pytest

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def watch(desk):
    started = []

    def start(*arguments):
        terminal = pexpect.spawn(
            sys.executable,
            ["-m", "checker", "watch", *arguments],
            cwd=desk.root,
            env=os.environ | {"NO_COLOR": "1", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            timeout=60,
        )
        started.append(terminal)
        return terminal

    yield start
    for terminal in started:
        terminal.close(force=True)


def sees(terminal, *texts):
    """Wait for each text in turn, and return all that was shown meanwhile."""
    shown = ""
    for text in texts:
        terminal.expect_exact(text)
        shown += terminal.before + text
    return shown


def quit_with(terminal, key):
    children = psutil.Process(terminal.pid).children(recursive=True)
    terminal.send(key)
    terminal.expect(pexpect.EOF)
    assert terminal.getecho()
    terminal.close()
    assert not psutil.wait_procs(children, timeout=10)[1]
    return terminal.exitstatus


def test_through_a_course(desk, watch):
    terminal = watch()
    sees(terminal, "double is not written yet", "save sums.py to check stage 1")
    for key, text in [
        ("h", "Hint 1 of 2"),
        ("h", "Hint 2 of 2"),
        ("t", "Return 2x"),
        ("l", "3  Printing"),
    ]:
        terminal.send(key)
        sees(terminal, text)
    desk.save(desk.first)
    assert "✗" not in sees(terminal, "Passed", "On to Stage 2", "to check stage 2")
    desk.save(desk.first.replace("2 * x", "x"))
    sees(terminal, "Stage 2 of 3", "Stage 1 passed before, and fails now", "to check stage 2")
    desk.save(desk.whole)
    sees(terminal, "Passed", "On to Stage 3", "It passes already", "3 of 3 stages passed")
    assert quit_with(terminal, "q") == 0
    assert desk.marks() == "✓✓✓"


def test_a_long_task_is_paged(desk, watch):
    with (desk.course / "stages/01-double/task.md").open("a") as task:
        task.write("".join(f"- item {number}.\n" for number in range(1, 51)))
    terminal = watch()
    sees(terminal, "to check stage 1")
    terminal.send("t")
    assert "item 20." not in sees(terminal, "Return 2x", "space next page", "lines left")
    terminal.send(" ")
    assert "item 50." not in sees(terminal, "item 20.", "lines left")
    terminal.send(" ")
    sees(terminal, "item 50.", "q quit")
    terminal.send("tq")
    sees(terminal, "q close", "q quit")
    terminal.send("t")
    sees(terminal, "lines left")
    desk.save(desk.first)
    assert "lines left" not in sees(terminal, "Passed", "to check stage 2")
    assert quit_with(terminal, "q") == 0


def test_a_broken_program_of_another_stage_is_noticed(desk, watch):
    desk.save(desk.whole)
    desk.check("stage", 3)
    desk.save(desk.second)
    sees(watch(), "On to Stage 2", "Stage 3 passed before, and fails now", "to check stage 3")


@pytest.mark.parametrize("options", [(), ("--poll",)])
def test_every_kind_of_save_is_seen(desk, watch, options):
    (desk.root / "lib").mkdir()
    module = desk.root / "lib" / "factor.py"
    module.write_text("FACTOR = 5\n")
    desk.save("from lib.factor import FACTOR\n" + desk.first.replace("2 *", "FACTOR *"))
    terminal = watch("--stage", "double", *options)
    sees(terminal, "15", "to check stage 1")
    module.write_text("FACTOR = 2\n")
    assert "On to" not in sees(terminal, "Passed", "to check stage 1")
    (draft := desk.root / ".sums.py.tmp").write_text(desk.first.replace("2 *", "7 *"))
    draft.replace(desk.script)
    sees(terminal, "21", "to check stage 1")
    desk.script.unlink()
    sees(terminal, "There is no file")
    desk.save(desk.first)
    sees(terminal, "Passed")
    assert quit_with(terminal, "\x03") == 130


def test_a_newer_save_cancels_the_run(desk, watch):
    desk.save(desk.second + "import time\nfor _ in range(600): time.sleep(1)\nprint([1.0, 1.0, 1.0])\n")
    (settings := desk.course / "stages/course.toml").write_text(
        settings.read_text() + "[limits]\nstatement_seconds = 600\n"
    )
    terminal = watch("--stage", "3")
    sees(terminal, "your program is still running")
    terminal.send("l")
    sees(terminal, "0 of 3 stages passed")
    desk.save(desk.whole)
    assert "✗" not in sees(terminal, "Passed")


def test_the_faulty_line_follows_the_verdict(desk, watch):
    terminal = watch()
    sees(terminal, "save sums.py to check stage 1")
    desk.save(desk.first.replace("2 * x", "2 + x"))
    sees(terminal, "0 of 10 points", "With one change to line 3, every case passes.")
    desk.save(desk.first)
    sees(terminal, "save sums.py to check stage 2")


def test_saves_leave_nothing_behind(desk, watch):
    terminal = watch("--stage", "1")
    sees(terminal, "to check stage 1")
    process, held = psutil.Process(terminal.pid), []
    for factor in range(101, 121):
        desk.save(desk.first.replace("2 *", f"{factor} *"))
        sees(terminal, str(3 * factor), "to check stage 1")
        held.append((len(process.children(recursive=True)), process.num_fds()))
    assert min(held[-5:]) <= min(held[:5])


def test_another_file_marks_no_progress(desk, watch):
    (desk.root / "friend.py").write_text(desk.second)
    terminal = watch("friend.py")
    sees(terminal, "On to Stage 3", "to check stage 3")
    assert quit_with(terminal, "q") == 0
    assert desk.marks() == "   "


def spares_of(terminal):
    children = psutil.Process(terminal.pid).children()
    return [child for child in children if "-P" in child.cmdline()]


@pytest.mark.parametrize("ending", ["q", "kill"])
def test_without_fork_each_save_finds_a_spare_and_none_is_left(desk, watch, monkeypatch, tmp_path, ending):
    monkeypatch.setenv("STAGECHECK_SPAWN", "1")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    terminal = watch("--stage", "1")
    used = []
    for turn in range(3):
        sees(terminal, "to check stage 1")
        spares = spares_of(terminal)
        if turn == 2:
            for spare in spares[:-1]:
                spare.kill()
                while spare.status() != psutil.STATUS_ZOMBIE:
                    pass
        # It fails, so the search for the faulty line takes workers too.
        desk.save(desk.first.replace("2 * x", "int(f'worker {os.getpid()}')") + f"import os  # {turn}\n")
        terminal.expect(r"worker (\d+)'")
        used.append(int(terminal.match[1]))
        assert used[-1] in [spare.pid for spare in spares]
    assert len(set(used)) == 3
    sees(terminal, "to check stage 1")
    spares = spares_of(terminal)
    assert len(spares) == 3
    if ending == "q":
        assert quit_with(terminal, "q") == 0
    else:
        terminal.kill(9)
        psutil.wait_procs(spares, timeout=5)
        assert all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in spares)
