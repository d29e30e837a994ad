"""Code that never ends, or ends badly, gets a plain message and leaves nothing behind."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and sessions")
limits_memory = pytest.mark.skipif(
    sys.platform == "darwin" or "WINEPREFIX" in os.environ, reason="the system itself refuses no memory"
)

# Only the case with no intercept reaches this line, so the others show that the check goes on.
NO_INTERCEPT = "return self.sigmoid(np.dot(row, coef_))"
SLEEP = [sys.executable, "-c", "import time; time.sleep(99)"]
SLEEPER = f"import subprocess; subprocess.Popen({SLEEP}, start_new_session=True)"


@pytest.fixture
def temporary(tmp_path):
    """The checker's temporary folder. When the test ends it must be empty, with no process working in it."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    yield folder
    wait_until(lambda: not list(folder.iterdir()) and not working_in(folder))


def working_in(folder):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            found += [process] * process.cwd().startswith(str(folder.resolve()))
    return found


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("still not so after 30 s")


@pytest.fixture
def strict(course_copy):
    limits = "[limits]\ncase_seconds = 0.3\nstatement_seconds = 0.3\nprogram_seconds = 2\noutput_mb = 5\n\n"
    path = course_copy / "stages" / "course.toml"
    path.write_text(path.read_text().replace("[[explanations]]", f"{limits}[[explanations]]", 1))
    return course_copy


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("while True: pass", "timeout", "Timed out"),
        ("return sum(__import__('itertools').count())", "timeout", "Timed out"),
        ("exec('while 1:\\n try:\\n  while 1: len(())\\n except: pass')", "timeout", "Timed out"),
        ("[__import__('time').sleep(0.1) for _ in range(9999)]", "timeout", "sat waiting"),
        ("return self.predict_proba(row, coef_)", "error", "keeps calling itself"),
        ("__import__('os')._exit(3)", "error", "process ended (exit code 3)"),
        pytest.param(
            "__import__('ctypes').string_at(0)", "error", "process ended (Segmentation fault", marks=posix
        ),
        pytest.param("return bytearray(b'x') * 2**32", "error", "too much memory", marks=limits_memory),
        pytest.param("open('big', 'wb').write(b'x' * 2**27)", "error", "wrote too much", marks=posix),
        pytest.param(f"{SLEEPER}; 1 / 0", "error", "ZeroDivisionError", marks=posix),
    ],
)
def test_a_runaway_method(body, status, words, solution, check, strict, temporary):
    path = solution((NO_INTERCEPT, body))
    # A search would sleep again in each of its trials.
    options = ["--format", "json", "--no-sandbox", *(["--no-locate"] if "sleep" in body else [])]
    done = check("--course", strict, "stage", 1, path, *options, env={"TMPDIR": str(temporary)})
    [case] = [case for case in done.json()["stages"][0]["cases"] if case["status"] != "passed"]
    assert (case["name"], case["status"], case["line"]) == (
        "predict_proba with fit_intercept=False",
        status,
        18,
    )
    assert words in case["message"]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("while True: pass", "Timed out"),
        ("while True: print('x' * 9999)", "printed or wrote too much"),
        ("import os; os._exit(1)", "process ended (exit code 1)"),
    ],
)
@pytest.mark.parametrize("spawn", ["", "1"])
def test_a_runaway_program_spares_the_class(statement, words, spawn, solution, check, strict, temporary):
    path = solution(before=statement)
    env = {"TMPDIR": str(temporary), "STAGECHECK_SPAWN": spawn}
    # Without fork, a search would import the libraries again after each death.
    options = ["--format", "json", *(["--no-locate"] if spawn else [])]
    [stage] = check("--course", strict, "stage", 1, path, *options, env=env).json()["stages"]
    *calls, program = stage["cases"]
    assert {case["status"] for case in calls} == {"passed"}
    assert words in program["message"]
    assert program["line"] == 1


def test_the_result_counts_amid_200_mb_of_output(solution, said):
    noise = "for i in range(100_000): print('row', i, [0.25, 0.5, 0.75], 'x' * 975)"
    assert said(solution(before=noise, after=noise)) == ""


@posix
@pytest.mark.parametrize(
    ("ending", "spawn"), [("SIGINT", ""), ("SIGINT", "1"), ("SIGTERM", ""), ("SIGKILL", "")]
)
def test_class_cases_show_first_and_an_interruption_leaves_nothing(ending, spawn, solution, temporary):
    if ending == "SIGKILL" and sys.platform != "linux":
        pytest.skip("only a fork server can clear up after this")
    train = f"    def fit_mse(self):\n        {SLEEPER}\n        while True: pass\n\n    def sigmoid"
    path = solution(("    def sigmoid", train), after="model.fit_mse()")
    command = [sys.executable, "-m", "checker", "stage", "1", str(path), "--no-sandbox"]
    env = os.environ | {"TMPDIR": str(temporary), "STAGECHECK_SPAWN": spawn}
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as check:
        try:
            shown = "".join(
                iter(lambda: "" if "still running" in (line := check.stdout.readline()) else line, "")
            )
            wait_until(lambda: any("sleep(99)" in " ".join(each.cmdline()) for each in working_in(temporary)))
        finally:
            check.send_signal(getattr(signal, ending))
        assert "Traceback" not in check.stdout.read()
    assert "predict_proba with fit_intercept=False" in shown
    assert check.returncode == (-9 if ending == "SIGKILL" else 130)


def test_a_spawned_worker_does_not_outlive_a_killed_judge(solution, tmp_path):
    """The worker is in a call that lets no other thread run."""
    (folder := tmp_path / "temporary").mkdir()
    child = f"__import__('subprocess').Popen({SLEEP}); open({str(tmp_path / 'begun')!r}, 'w')"
    path = solution((NO_INTERCEPT, f"{child}; sum(__import__('itertools').count())"))
    command = [sys.executable, "-m", "checker", "stage", "1", str(path), "--no-sandbox"]
    env = os.environ | {"TMPDIR": str(folder), "STAGECHECK_SPAWN": "1"}
    with psutil.Popen(command, env=env, stdout=subprocess.DEVNULL) as judge:
        try:
            wait_until((tmp_path / "begun").exists)
            started = judge.children(recursive=True)
        finally:
            judge.kill()
    assert len(started) >= 2
    wait_until(lambda: not any(map(is_alive, started)))
    wait_until(lambda: sys.platform == "win32" or not list(folder.iterdir()))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_no_stage_waits_for_a_program_that_is_stuck_in_an_endless_method(solution, check, strict):
    path = solution(("if self.fit_intercept:", "while True: pass\n        if 0:"))
    stages = check(
        "--course", strict, "all", path, "--stages", "1-4", "--format", "json", "--no-locate"
    ).json()["stages"]
    programs = [next(case for case in stage["cases"] if case["status"] == "skipped") for stage in stages]
    assert {case["message"] for case in programs} == {
        "Not waited for, because predict_proba ran out of time."
    }
    assert not any(stage["passed"] for stage in stages)
