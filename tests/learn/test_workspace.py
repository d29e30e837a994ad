"""Starting, and whose progress a check is."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest


def test_start_never_overwrites(check, tmp_path):
    (tmp_path / "logistic.py").write_text("mine")
    said = check("start").stdout
    assert "logistic.py  (yours, left as it is)" in said
    assert (tmp_path / "logistic.py").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == [f"example-{n}.csv" for n in (1, 2, 3)]


def test_a_first_stage_as_the_learner_sees_it(desk, snapshot):
    screens = []
    for step in [
        "",
        "task",
        "stage",
        "hint",
        "hint",
        "solution 1",
        desk.first,
        "stage",
        "solution 1",
        "list",
        "",
    ]:
        if "\n" in step:
            desk.save(step)
            continue
        done = desk.check(*step.split())
        screens.append(f"$ check {step}".strip() + f"\n{done.stdout}{done.stderr}[exit {done.returncode}]\n")
    snapshot("learn/first-stage", "\n".join(screens))
    assert desk.script.read_text() == desk.first


def test_commands_work_in_a_subfolder(desk):
    desk.save(desk.first)
    (notes := desk.root / "notes").mkdir()
    assert desk.check("stage", cwd=notes).returncode == 0
    assert "Stage 2 of 3" in desk.check("task", cwd=notes).stdout


def test_only_the_learners_own_file_marks_progress(desk):
    desk.save(desk.first)
    (desk.root / "friend.py").write_text(desk.whole)
    before = desk.progress.read_bytes()
    other_course = shutil.copytree(desk.course, desk.root.parent / "other")
    for arguments in [("stage", "friend.py"), ("all", "--reference"), ("--course", other_course, "stage", 1)]:
        assert desk.check(*arguments).returncode == 0
    assert desk.progress.read_bytes() == before
    assert desk.check("stage", "sums.py").returncode == 0
    assert desk.marks() == "✓  "
    assert desk.check("stage", ".", "--format", "json").json()["stages"][0]["number"] == 2


def test_a_bare_file_is_checked_and_nothing_is_left(sums, desk, check, tmp_path):
    (bare := tmp_path / "bare").mkdir()
    assert "check start" in check("--course", sums, "stage", cwd=bare).stderr
    (bare / "sums.py").write_text(desk.first)
    assert check("--course", sums, "stage", 1, cwd=bare).returncode == 0
    assert "--all" in check("--course", sums, "hint", cwd=bare).stdout
    assert [path.name for path in bare.iterdir()] == ["sums.py"]


def test_breaking_an_earlier_stage_is_noticed_and_so_is_mending_it(desk):
    desk.save(desk.whole)
    assert desk.check("all").returncode == 0
    desk.save(desk.whole.replace("2 * x", "3 * x").replace("0.5", "0.6"))
    assert "Stage 1 passed before, and fails now. So does stage 2." in desk.check("stage", 3).stdout
    assert desk.marks() == "✗✗✓"
    assert desk.check("solution", 1).returncode == 0
    desk.save(desk.whole)
    desk.check("stage")
    assert desk.marks() == "✓✓✓"


def test_a_syntax_error_costs_one_check_to_undo(desk):
    desk.save(desk.whole)
    desk.check("all")
    desk.save(desk.whole + "def (")
    desk.check("all")
    assert desk.marks() == "✗✗✗"
    desk.save(desk.whole)
    desk.check("stage")
    assert "You have finished" in desk.check().stdout


@pytest.mark.parametrize(
    "content", [b'{"format": 1, "stag', b"", b"\xff\xfe", b'{"format": 1, "stages": []}']
)
def test_damaged_progress_is_kept(desk, content):
    desk.progress.write_bytes(content)
    done = desk.check("stage")
    assert (done.returncode, "is damaged" in done.stderr) == (2, True)
    assert desk.check("--course", desk.course, "start").returncode == 0
    assert desk.progress.with_name("progress-damaged-1.json").read_bytes() == content
    assert desk.marks() == "   "


def test_newer_progress_is_left_alone(desk):
    desk.progress.write_text(newer := '{"format": 2, "stages": []}')
    for command in ("stage", "hint", "start"):
        done = desk.check(command)
        assert (done.returncode, "newer stagecheck" in done.stderr) == (2, True)
    assert desk.progress.read_text() == newer


def test_a_verdict_stands_where_progress_cannot_be_saved(desk):
    desk.save(desk.first)
    desk.progress.with_name(".progress.json.partial-0").mkdir()  # where the new file is written
    done = desk.check("stage")
    assert (done.returncode, "cannot be saved" in done.stderr) == (0, True)


def test_commands_at_once_lose_nothing(desk):
    (desk.course / "stages/01-double/hints.md").write_text("".join(f"{n}. Think.\n" for n in range(1, 10)))
    desk.save(desk.whole)
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                lambda command: desk.check(*command), [("hint", 1)] * 5 + [("stage", n) for n in (1, 2, 3)]
            )
        )
    assert desk.marks() == "✓✓✓"
    assert len(json.loads(desk.progress.read_text())["stages"]["double"]["hints"]) == 5


def test_a_course_that_has_moved(desk):
    moved = desk.course.rename(desk.course.with_name("moved"))
    assert "check --course DIR start" in desk.check("list").stderr
    desk.check("--course", moved, "start")
    assert desk.check("list").stdout.startswith("Sums")


def test_a_workspace_supplies_no_course_under_the_sandbox(desk):
    desk.save(desk.first)
    before = desk.progress.read_bytes()
    named = desk.check("--course", desk.course, "stage", 1, "--sandbox")
    if "no sandbox" in named.stderr:
        pytest.skip("needs the sandbox")
    assert named.returncode == 0
    assert desk.progress.read_bytes() == before

    shutil.copytree(desk.course, desk.root, dirs_exist_ok=True)
    desk.script.rename(desk.root / "logistic.py")
    done = desk.check("stage", 1, "--sandbox", "--format", "json", cwd=desk.root / "fixtures")
    assert done.json()["stages"][0]["slug"] == "sigmoid"
    assert done.stderr.count("so it is not used") == 2


def test_output_never_replaces_code(desk):
    before = desk.script.read_bytes()
    assert desk.check("stage", "--reference", "--output", "sums.py").returncode == 2
    assert desk.check("stage", 1, ".", "--output", "sums.py").returncode == 2
    assert desk.script.read_bytes() == before
