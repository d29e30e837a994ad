"""What a learner who is stuck gets: their prints in a failure, and `check debug`."""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from checker.author.verify.steps import script_after
from checker.course.layout import load_course
from checker.system.sandbox import why_unavailable
from checker.worker.calls import TopLevel
from checker.worker.transcript import Transcript

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {"NO_COLOR": "1", "TERM": "dumb", "PYTHONIOENCODING": "utf-8"}

# Right for 3, and wrong for 4.5.
CHATTY = """\
import sys
print("loading")

class Sums:
    def double(self, x):
        for n in range(5000):
            print("line", n)
        print("\\x1b[2Jx is", x, file=sys.stderr)
        return 2 * int(x)
"""


@pytest.fixture
def terminal():
    pexpect = pytest.importorskip("pexpect")
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    started = []

    def start(cwd, *arguments):
        command = ["-m", "checker", *map(str, arguments)]
        spawned = pexpect.spawn(
            sys.executable, command, cwd=cwd, env=os.environ | ENVIRONMENT, encoding="utf-8", timeout=90
        )
        started.append(spawned)

        def answer(line=None):
            """Type a line, and return all that is shown up to the debugger's next prompt, or to the end."""
            if line is not None:
                spawned.sendline(line)
            if spawned.expect_exact(["(Pdb) ", pexpect.EOF]):
                spawned.close()
            return spawned.before.replace("\r\n", "\n")

        spawned.answer = answer
        return spawned

    yield start
    for spawned in started:
        spawned.close(force=True)


@pytest.mark.parametrize(
    ("stage", "right", "wrong", "method", "question", "value"),
    [
        (2, "* p * (1 - p)", "* p", "fit_mse", "X_train.shape, self.n_epoch", "((5, 3), 1)"),
        (5, "self.l_rate * l1 / N", "self.l_rate * l1", "fit", "self.penalty", "'l1'"),
        (11, "gradient / len(X)", "gradient", "fit", "X.shape, self.n_epoch", "((11, 3), 1)"),
    ],
)
def test_one_command_stops_in_the_method(tmp_path, terminal, stage, right, wrong, method, question, value):
    script = script_after(load_course(ROOT).stage(stage))
    assert script.count(right) == 1
    (tmp_path / ".stagecheck").mkdir()
    (tmp_path / "logistic.py").write_text(script.replace(right, wrong))
    debugger = terminal(tmp_path, "debug", stage, "--pdb")
    assert re.search(rf"\n> logistic\.py\(\d+\){method}\(\)\n", debugger.answer())
    assert f"\n{value}\n" in debugger.answer(f"p {question}")
    debugger.answer("q")
    assert debugger.exitstatus == 1


def test_a_failure_shows_its_own_prints_and_debug_shows_them_all(desk, snapshot):
    desk.save(CHATTY)
    checked, debugged = desk.check("stage", "--no-locate"), desk.check("debug")
    assert (checked.returncode, debugged.returncode) == (1, 1)
    assert debugged.stdout.count("line 0\n") == 2
    assert "\x1b[2Jx is 4.5" in debugged.stderr
    snapshot("learn/debug", checked.stdout + "\n" + re.sub(r"(?m)^(line \d+\n)+", "...\n", debugged.stdout))
    assert desk.script.read_text() == CHATTY

    # Now it is the first call that is wrong, and what the second printed would mislead.
    desk.save(CHATTY.replace("2 * int(x)", "9"))
    message = desk.check("stage", "--no-locate").stdout
    assert "x is 3" in message
    assert "x is 4.5" not in message


def test_a_later_case_with_the_same_cause_shows_that_cause(check, tmp_path):
    (tmp_path / "logistic.py").write_text("import nothere\n")
    assert "CustomLogisticRegression" in check("debug", 2, "--case", "five epochs", "--no-sandbox").stdout


def test_the_starter_is_not_searched(check):
    check("start")
    assert "Where to look" not in check("stage").stdout


def test_hidden_cases_show_no_prints_and_cannot_be_debugged(desk):
    desk.save(
        desk.first + "    def root(self, x):\n        print('x is', x)\n        return min(x, 99) ** 0.5\n"
    )
    runs = [desk.check(*words) for words in (["stage", 2], ["debug", 2], ["debug", 2, "--case", "large"])]
    assert [run.returncode for run in runs] == [1, 0, 2]
    assert all("x is" not in run.stdout + run.stderr for run in runs)
    assert "check debug" not in runs[0].stdout
    assert "Hidden cases cannot be debugged" in runs[1].stdout
    assert "Hidden cases cannot be debugged" in runs[2].stderr


@pytest.mark.parametrize("stop", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_breakpoint_fails_a_check_and_stops_debug(desk, terminal, stop):
    desk.save(desk.first.replace("return", f"{stop}\n        return") + "Sums().double(99)\n")
    assert "To stop there, run: check debug" in " ".join(desk.check("stage", "--no-locate").stdout.split())
    debugger = terminal(desk.root, "debug")
    shown = debugger.answer()
    assert "while your file loaded was skipped" in shown
    assert re.search(r"\n> sums\.py\([34]\)double\(\)\n", shown)
    assert "\n3\n" in debugger.answer("p x")
    debugger.answer("c")
    assert "\n4.5\n" in debugger.answer("p x")
    assert debugger.answer("c").endswith("9.0\n")
    assert debugger.exitstatus == 0


def test_pdb_stops_in_the_call_that_fails_and_again_at_its_error(desk, terminal):
    desk.save(desk.first.replace("2 * x", "twice(x)") + "def twice(n):\n    return [0, 2, 4, 6][n]\n")
    debugger = terminal(desk.root, "debug", "--pdb")
    assert "> sums.py(3)double()" in debugger.answer()
    assert "\n4.5\n" in debugger.answer("p x")
    shown = debugger.answer("c")
    assert 'File "sums.py", line 5, in twice' in shown
    assert "> sums.py(5)twice()" in shown
    assert "checker" not in shown + debugger.answer("where")


def test_code_that_ends_its_process_can_be_stepped_through(desk, terminal):
    desk.save("import os\n" + desk.first.replace("return 2 * x", "os._exit(7)") + "Sums().double(99)\n")
    debugger = terminal(desk.root, "debug", "--pdb")
    assert "> sums.py(4)double()" in debugger.answer()
    assert "ended with exit code 7" in debugger.answer("c")


def test_a_program_is_stepped_through_and_ctrl_c_shows_where_it_was(desk, terminal):
    desk.save("first = 3.0\nsecond = 5.5\nprint([first, second, 7.0])\n")
    debugger = terminal(desk.root, "debug", 3, "--pdb")
    assert "> sums.py(1)<module>()" in debugger.answer()
    assert "> sums.py(2)<module>()" in debugger.answer("n")
    assert "\n[3.0, 5.5, 7.0]\n" in debugger.answer("c")

    # It is endless only on a terminal, so that the test need not wait for a check's time limit.
    endless = "print('spinning')\n        while sys.stdout.isatty(): pass\n        return x"
    desk.save("import sys\n" + desk.first.replace("return 2 * x", endless))
    running = terminal(desk.root, "debug", 1)
    running.expect_exact("\nspinning\r\n")
    running.sendintr()
    assert re.search(r'File "sums.py", line [45], in double', running.answer())
    assert running.exitstatus == 130


@pytest.mark.skipif(bool(why_unavailable()), reason="needs the sandbox")
def test_work_from_outside_the_workspace_runs_only_if_it_is_trusted(desk, tmp_path):
    mark, other = tmp_path / "ran", tmp_path / "other.py"
    other.write_text(f"open({str(mark)!r}, 'w').close()\n{desk.first.replace('2 *', '3 *')}")
    refused = desk.check("debug", 1, other)
    assert (refused.returncode, mark.exists()) == (2, False)
    assert "add --no-sandbox" in refused.stderr
    assert (desk.check("debug", other, "--no-sandbox").returncode, mark.exists()) == (1, True)


def test_the_pasted_calls_are_in_the_chosen_form_and_give_the_same_answer(check, tmp_path):
    script = (ROOT / "tests/samples/right/frames_only.py").read_text()
    (tmp_path / ".stagecheck").mkdir()
    (tmp_path / "logistic.py").write_text(script)
    shown = check("debug", 2, "--case", "FIVE EPOCHS").stdout
    pasted = shown.partition("below your code:")[2].partition("Running it now")[0]
    assert "pd.DataFrame(" in pasted
    scope = {"__name__": "pasted"}
    exec(script[: script.index("\n\n\n", script.index("class "))] + pasted, scope)
    printed = [float(number) for number in re.findall(r"-?\d\.\d+", shown.splitlines()[-1])]
    assert list(scope["model"].coef_) == pytest.approx(printed, abs=1e-5)


VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | arrays.arrays(
        st.sampled_from(["f8", "f4", "i8", "u1", "?"]), arrays.array_shapes(min_side=0, max_side=3)
    )
    | st.lists(st.floats(), min_size=1, max_size=3).map(lambda v: pd.Series(v, index=range(1, len(v) + 1)))
    | st.lists(st.integers(0, 9), min_size=1, max_size=3).map(lambda v: pd.DataFrame({"a": v, "b": 0.5}))
    | st.floats().map(np.float64),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(st.text(max_size=2), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=40)
@given(VALUES, VALUES)
def test_a_transcript_repeats_any_arguments(first, second):
    got = []

    class Box:
        def put(self, x, *, other):
            got.append((self, x, other))

    bans = Mock()
    names = SimpleNamespace(lookup=lambda *key: Box, is_module=lambda value: False, bans=bans, modules=[np])
    calls = Transcript(names, {}, True, False)
    code = TopLevel(calls)
    one, two = code.Box(), code.Box()
    one.put(first, other=second)
    one.put(second, other=two)
    scope = {"Box": Box}
    exec("\n".join(step.text for step in calls.steps), scope)
    with np.printoptions(floatmode="unique"):
        assert repr(got[2][1:]) == repr((first, second))
        assert repr(got[3][1]) == repr(second)
    assert (got[3][0], got[3][2]) == (scope["model"], scope["model2"])
