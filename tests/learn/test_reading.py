"""Tasks, hints and the reference, on every kind of console."""

import ast
import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.course.fixtures import fixtures_of
from checker.course.layout import load_course, shipped_course
from checker.learn.hints import hint_order
from checker.learn.solution import excerpts
from checker.render.formula import encodable, formula_text
from checker.render.markdown import Terminal, as_html
from checker.render.text import Text

COURSE = load_course(shipped_course())
every_stage = pytest.mark.parametrize("stage", COURSE.stages, ids=lambda stage: stage.slug)


@pytest.mark.parametrize(
    ("latex", "shown", "in_ascii"),
    [
        (r"\sigma(t) = \frac{1}{1 + e^{-t}}", "σ(t) = 1 / (1 + e^(-t))", "sigma(t) = 1 / (1 + e^(-t))"),
        (r"b_j \leftarrow b_j - r \cdot x_{10}", "bⱼ ← bⱼ - r · x₁₀", "b_j <- b_j - r * x_10"),
        (r"\frac{(p - y)^2}{N}", "(p - y)² / N", "(p - y)^2 / N"),
        (r"\frac{(a) + (b)}{2N}", "((a) + (b)) / (2N)", "((a) + (b)) / (2N)"),
        (r"\lambda_1 \sum_j |b_j| \ge \hat{y}", "λ₁ ∑ⱼ |bⱼ| ≥ ŷ", "lambda_1 sum_j |b_j| >= y_hat"),
        (r"t = \ln \frac{p}{1 - p}", "t = ln (p / (1 - p))", "t = ln (p / (1 - p))"),
        (r"\frac{1}{N} \sum_c e^{t_c}", "(1/N) ∑_c e^(t_c)", "(1/N) sum_c e^(t_c)"),
        (r"\frac{\partial E}{\partial b_j}", "∂E / ∂bⱼ", "dE / db_j"),
        (r"\theta_{k-1}", "θₖ₋₁", "theta_(k-1)"),
        (r"X^\top e + x^\alpha y", "X^T e + x^α y", "X^T e + x^alpha y"),
        (r"w_\text{old} - 1", "w_old - 1", "w_old - 1"),
        (r"a = \frac{1}{N} \qquad b = 2", "a = 1/N    b = 2", "a = 1/N    b = 2"),
    ],
)
def test_formulas(latex, shown, in_ascii):
    assert formula_text(latex) == shown
    assert encodable(shown, "ascii") == in_ascii


@every_stage
@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp437"])
def test_every_task_and_hint_fits_a_console(stage, encoding):
    source = "\n\n".join([stage.task, *stage.hints])
    shown = Terminal(Text(80, encoding=encoding)).render(source)
    shown.encode(encoding)
    prose = [line for line in shown.splitlines() if line not in source.splitlines()]
    assert [line for line in prose if len(line) > 80 or re.search(r"[\\$]", line)] == []
    assert all(line in shown.splitlines() for line in stage.stubs.splitlines())


@every_stage
def test_every_formula_is_typeset(stage):
    assert not re.search(r"\$|\\[a-z]", as_html(stage.task, stage.folder))


@given(st.text("ab1 \n$*`|-#>[]()\\{}_^", max_size=60))
def test_any_markdown_can_be_shown(source):
    assert "\0" not in Terminal(Text(40)).render(source)


def test_a_wide_table_wraps_within_its_columns():
    table = f"| Key | Value |\n|---|---|\n| a | {'word ' * 12}|\n"
    assert Terminal(Text(40)).render(table).splitlines() == [
        "Key  Value",
        "---  " + "-" * 35,
        "a    " + " ".join(["word"] * 7),
        "     " + " ".join(["word"] * 5),
    ]


@pytest.mark.parametrize(
    ("number", "failed", "first"),
    [
        (1, "", "arguments of `__init__`"),
        (1, "predict_proba on rows", "Which number goes with which feature"),
        (2, "fit_mse with fit_intercept=False", "With no bias"),
        (2, "predict with fit_intercept=False", "already gives a row's probability"),
        (2, "the program prints the weights and the accuracy", "or only the accuracy"),
        (10, "lbfgs raises ValueError with an L1 part", "Which penalties have an L1 part"),
    ],
)
def test_hints_start_from_the_failure(number, failed, first):
    stage = COURSE.stage(number)
    assert first in stage.hints[hint_order(stage, failed)[0]]


@every_stage
def test_every_case_has_hints_that_begin_with_a_question_and_end_with_code(stage):
    for case in [each for whole in fixtures_of(stage).expected.cases for each in whole.as_shown]:
        order = hint_order(stage, case.name)
        assert any(phrase in case.name for phrase in stage.hint_topics[order[0]]), case.name
        assert "?" in stage.hints[order[0]]
        assert "`" in stage.hints[order[-1]]


def test_hints_about_an_earlier_failure_make_way(desk):
    (desk.course / "stages/02-root/hints.md").write_text(
        "1. Any.\n\n## About: root\n\n1. Roots?\n\n## About: large root, huge\n\n1. Large?\n"
    )
    desk.save(desk.second.replace("x ** 0.5", "min(x ** 0.5, 9)"))
    desk.check("stage", 2, "--no-locate")
    assert re.findall(r"Hint . of 3\n(.*)", desk.check("hint", 2, "--all").stdout) == [
        "Large?",
        "Roots?",
        "Any.",
    ]
    desk.save(desk.first)
    desk.check("stage", 2, "--no-locate")
    said = desk.check("hint", 2).stdout
    assert re.findall(r"Hint . of 2\n(.*)", said) == ["Roots?", "Any."]
    assert "one more" not in said


def test_without_headings_a_hint_is_about_the_function_that_it_names(desk):
    (desk.course / "stages/01-double/hints.md").write_text("1. The program.\n2. Think.\n3. `double`.\n")
    assert hint_order(load_course(desk.course).stage(1), "double") == [1, 2, 0]


@every_stage
def test_a_stage_has_a_small_picture_and_a_solution_that_gives_no_later_stage_away(stage):
    assert 'src="data:image/png' in as_html(stage.task, stage.folder)
    assert (stage.folder / "picture.png").stat().st_size < 40_000

    def names(stages):
        return {name for each in stages for name in re.findall(r"(?:def |class |, +)(\w+)", each.stubs)}

    later = names(COURSE.stages[stage.number :]) - names(COURSE.stages[: stage.number])
    assert not later & set(re.findall(r"(?:def |class |self\.)(\w+)", stage.step.read_text()))


def test_steps_are_shown_and_verified(desk):
    steps = desk.course / "solution/steps"
    steps.mkdir()
    (steps / "01-double.py").write_text(desk.first + "\nprint([1.0, 1.0, 1.0])\n")
    (steps / "02-root.py").write_text("class Sums:\n    def root(self, x):\n        return self.double(x)\n")
    (steps / "03-print.py").write_text("print([Sums().double(x) for x in (1.5, 2.5, 3.5)])\n")
    (steps / "04-gone.py").write_text("")
    (desk.course / "stages/01-double/hints.md").write_text("## About: double, triple\n1. Think.\n")
    (desk.course / "stages/03-print/task.md").write_text("# Printing\n\n![a picture](lost.png)\n")
    said = " ".join(desk.check("author", "verify", cwd=desk.course).stdout.split())
    for fault in (
        "02-root.py, added to the steps before it, fails 'root'",
        "04-gone.py is named after no stage",
        "no case has 'triple'",
        "task.md:3: the picture lost.png is not in",
    ):
        assert fault in said
    assert said.count("added to the steps") == said.count("no case has") == 1
    desk.save(desk.whole)
    desk.check("stage", 3)
    assert desk.check("solution", 3).stdout.endswith("# sums.py\n" + (steps / "03-print.py").read_text())


@pytest.mark.skipif(sys.platform == "win32", reason="the browser is a shell command")
def test_a_task_opens_as_a_page_in_the_learners_copy(desk, tmp_path):
    folder = desk.course / "stages/01-double"
    shutil.copy(COURSE.stage(1).folder / "picture.png", folder)
    with (folder / "task.md").open("a") as task:
        task.write('\n![a curve](picture.png "Up & <down>")\n\n![not ours](../../solution/sums.py)\n')
    assert desk.check("author", "export", "student", tmp_path / "copy", cwd=desk.course).returncode == 0
    desk.check("--course", tmp_path / "copy", "start")
    said = desk.check("task").stdout
    assert "check task 1 --open" in said
    assert "[Picture: a curve]" in said
    opened = desk.check("task", "--open", env={"BROWSER": "echo browser got %s"}).stdout
    path = desk.root / ".stagecheck/task-1.html"
    assert f"browser got {path.as_uri()}" in opened
    page = path.read_text(encoding="utf-8")
    assert page.count("data:image/png") == page.count(";base64,") == 1
    assert "Up &amp; &lt;down&gt;" in page
    assert "<math" in page


@every_stage
def test_a_solution_has_what_the_task_asks_for(stage):
    code = "\n".join(excerpts(COURSE, stage).values())
    ast.parse(code)
    assert code
    assert set(re.findall(r"def \w+", stage.stubs)) <= set(re.findall(r"def \w+", code))


def test_a_solution_has_its_helpers_and_no_other_stage(desk, snapshot):
    desk.save(desk.whole)
    desk.check("all")
    snapshot("learn/solutions", "\n".join(desk.check("solution", number).stdout for number in (2, 3)))
    shutil.rmtree(desk.course / "solution")
    assert "kept the reference out of this copy" in desk.check("solution", 1).stderr


@pytest.mark.parametrize("command", ["", "task 1", "list", "hint 1", "start"])
def test_a_console_without_unicode(check, command):
    said = check(*command.split(), env={"PYTHONIOENCODING": "ascii"}).stdout
    assert said.isascii()
    assert not re.search(r"(?<![\w)])\?", said)  # which would stand for a lost symbol
    assert "\x1b" not in said


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color(tmp_path, no_color, coloured):
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    terminal = pytest.importorskip("pexpect").spawn(
        sys.executable, ["-m", "checker", "task"], cwd=tmp_path, env=env
    )
    assert (b"\x1b[" in terminal.read()) == coloured


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
@pytest.mark.parametrize("command", ["task", "stage", "stage --format json", "watch"])
def test_a_closed_pipe_is_quiet(desk, command):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [sys.executable, "-m", "checker", *command.split()]
    done = subprocess.run(
        arguments, cwd=desk.root, stdin=subprocess.DEVNULL, stdout=writing, stderr=subprocess.PIPE, timeout=60
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("typed", "offered"), [("ta", ["task"]), ("task ", ["1", "2", "3"]), ("stage r", ["root"])]
)
def test_completion(desk, typed, offered):
    env = {
        "_CHECK_COMPLETE": "bash_complete",
        "COMP_WORDS": f"check {typed}",
        "COMP_CWORD": str(typed.count(" ") + 1),
    }
    assert desk.check(env=env).stdout.split() == [f"plain,{word}" for word in offered]


def test_help_version_and_the_completion_script(check):
    assert "check watch  " in check("--help").stdout
    assert re.fullmatch(r"stagecheck \d\S+\n", check("--version").stdout)
    assert "_CHECK_COMPLETE" in check("completion", "fish").stdout


@pytest.mark.parametrize("command", ["--help", "list", "task", "hint"])
def test_quick_commands_load_nothing_heavy(desk, command):
    imported = desk.check(command, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "checker.cli.main" in imported
    assert not re.search(r"\| +(numpy|rich|jinja2|latex2mathml|checker\.judge|checker\.run)$", imported, re.M)
