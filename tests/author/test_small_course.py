"""Stale fixtures, exports, options, guards and rounding, on a small course that the released version built."""

import json
import shutil
from pathlib import Path

import pytest

from checker.author.answers import StageAnswers
from checker.author.build import build
from checker.author.copies import copy_of, left_out
from checker.author.questions import draft
from checker.author.runner import AuthorRunner
from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.model.errors import Fault

RELEASED = Path(__file__).parents[1] / "released" / "course"
STAGE = "stages/01-growth"


def copied(source, target):
    return shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))


def rebuild(root):
    course = load_course(root)
    with AuthorRunner(course) as runner:
        build(runner, course.stage(1))


@pytest.fixture
def released(tmp_path):
    return copied(RELEASED, tmp_path / "course")


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    root = copied(RELEASED, tmp_path_factory.mktemp("built") / "course")
    rebuild(root)
    return root


@pytest.fixture
def built(built_once, tmp_path):
    return copied(built_once, tmp_path / "course")


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def test_released_fixtures_still_check_and_verify_finds_their_chaotic_record(check, released):
    assert check("stage", 1, "--reference", cwd=released).returncode == 0
    done = check("author", "verify", cwd=released)
    assert "the mistake rate-too-high records an answer to a_century that rounding can change" in done.stdout
    assert "The course has 1 fault." in done.stderr


def test_a_new_build_drops_that_record_marks_guards_and_draws_no_table_again(check, built):
    fixtures = Fixtures(load_course(built).stage(1))
    answers = fixtures.mistakes[0].answers["reference"]
    assert (answers["a_century"].unstable, answers["a_century"].parts) == (True, {})
    assert answers["two_years"].parts
    assert [case.id for case in fixtures.expected.cases if case.guard] == ["does_not_raise"]
    table = "fixtures/01-growth/hidden/starts.csv"
    assert (built / table).read_text() == (RELEASED / table).read_text()
    done = check("author", "verify", cwd=built)
    assert done.returncode == 0, done.stdout


def test_a_course_s_first_data_file_is_a_change(built, write):
    write(built, {"stages/data/first.csv": "1\n"})
    with pytest.raises(Fault, match="data has changed"):
        Fixtures(load_course(built).stage(1)).require_fresh()


@pytest.mark.parametrize("name", ["stages/rates.py", f"{STAGE}/starts.txt", "stages/rules.py"])
def test_an_edit_to_what_the_cases_need_is_a_fault(built, append, name):
    append(built / name, "1\n")
    with pytest.raises(Fault, match=f"{Path(name).name} has changed"):
        Fixtures(load_course(built).stage(1)).require_fresh()


def test_the_learners_copy_checks_and_notices_edits_but_not_line_endings(check, built, tmp_path, edit):
    write(built, {f"{STAGE}/solution_draft.py": "", f"{STAGE}/exam-points.csv": "ada,3\n"})
    said = check("author", "export", "student", tmp_path / "copy", cwd=built).stdout
    assert said.split()[-2:] == [f"{STAGE}/exam-points.csv", f"{STAGE}/solution_draft.py"]
    assert not [*tmp_path.glob("copy/**/solution_draft.py"), *tmp_path.glob("copy/**/exam-points.csv")]
    shutil.copy(built / "solution/growth.py", tmp_path)
    rates = tmp_path / "copy/stages/rates.py"
    rates.write_text(rates.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert check("--course", "copy", "stage", 1, "growth.py").returncode == 0
    edit(rates, "2.7", "2.8")
    done = check("--course", "copy", "stage", 1, "growth.py")
    assert (done.returncode, "rates.py has changed" in done.stderr) == (3, True)


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ('open(HERE / "a.csv")', ["a.csv"]),
        ('open(HERE / "data" / "b.csv")', ["data/b.csv"]),
        ('open(os.path.join(HERE, "data/b.csv"))', ["data/b.csv"]),
        ('[open(HERE / f"set-{n}.csv") for n in range(2)]', ["set-1.csv"]),
        ('[open(HERE / "set-{}.csv".format(n)) for n in range(2)]', ["set-1.csv"]),
        ('[open(HERE / (name + ".csv")) for name in ["a"]]', ["a.csv"]),
        ('HERE.glob("set-*.csv")', ["set-1.csv"]),
        ('(HERE / "data").iterdir()', ["data/b.csv", "data/c.csv"]),
        ('(HERE / "data").glob("*.csv")', ["data/b.csv", "data/c.csv"]),
        ("def later():\n    from . import near", ["near.py", "a.csv"]),
        ('Program("it prints", "growth.py"), {"data": 1}', []),
    ],
)
def test_a_copy_holds_the_data_that_code_names(built, code, needed):
    names = ["a.csv", "set-1.csv", "marks.csv", "data/b.csv", "data/c.csv", "growth.py"]
    files = dict.fromkeys(names, "") | {"near.py": 'NAME = "a.csv"'}
    write(built / STAGE, files | {"plots.py": code})
    course = load_course(built)
    for hidden in (False, True):
        assert {name for name in files if f"{STAGE}/{name}" in copy_of(course, hidden)} == set(needed)
        assert set(left_out(course, hidden)) == {f"{STAGE}/{name}" for name in files if name not in needed}


def test_data_that_is_named_as_hidden_goes_only_with_hidden_cases(built):
    write(built / STAGE, {"hidden-rows.csv": "", "plots.py": 'NAME = "hidden-rows.csv"'})
    copies = (copy_of(load_course(built), hidden) for hidden in (False, True))
    assert [f"{STAGE}/hidden-rows.csv" in files for files in copies] == [False, True]


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"extra = case({option})(lambda code: 1)"
            for option in [
                "weight=0.5",
                "weight=-1",
                "digits=1.5",
                "digits=-999",
                "within=float('nan')",
                "within='a'",
                "seconds=[1]",
                "advice=True",
                "guard=print",
            ]
        ),
        "extra = Program('it prints', 'growth.py', least_digits_of={'a': 0.5})",
        "t = table(lambda rng: {' x': [1]}); extra = case(lambda code, t: 1)",
        "t = table(lambda rng: {'x': [1, 'a']}); extra = case(lambda code, t: 1)",
    ],
)
def test_what_the_judge_could_not_read_is_refused_with_its_line(released, line):
    write(released, {f"{STAGE}/cases.py": f"from checker.cases import Program, case, table\n\n{line}\n"})
    course = load_course(released)
    with pytest.raises(Fault, match=r"cases\.py:3: "):
        draft(course, course.stage(1), False, 0)


def test_numbers_of_other_types_work(released):
    options = "weight=2.0, digits=np.int64(3), within=np.float64(0.5)"
    text = f"import numpy as np\nfrom checker.cases import case\none = case({options})(lambda code: 1)\n"
    write(released, {f"{STAGE}/cases.py": text})
    course = load_course(released)
    [case] = draft(course, course.stage(1), False, 0).expected.cases
    assert json.dumps([case.weight, case.digits, case.within]) == "[2, 3, 0.5]"


def test_a_stage_needs_a_case_that_is_no_guard(released):
    text = "from checker.cases import case\n@case\ndef one(code):\n    code.population(0.5, 2, 1)\n"
    write(released, {f"{STAGE}/cases.py": text})
    (released / STAGE / "hidden.py").unlink()
    course = load_course(released)
    with AuthorRunner(course) as runner:
        assert not StageAnswers(runner, course.stage(1), 0).fixtures[0].calls[0].guard
    guarded = copied(released, released.with_name("guarded"))
    write(guarded, {f"{STAGE}/cases.py": text.replace("@case", "@case(guard=True)")})
    with pytest.raises(Fault, match="only guards"):
        rebuild(guarded)


ROUNDING = """
import json

def population(start, rate, years):
    for _ in range(years):
        start = rate * start * (1 - start)
    return start

def from_a_library():
    return population(*json.loads("[0.3, 3.9, 100]"))

def from_a_table(frame):
    return population(frame["x"], 3.9, 100)

def passes(marks):
    return [mark >= 0.7 for mark in marks]

def over(values, limit):
    return sum(values) > limit
"""
ROUNDING_CASES = """
import numpy as np
import pandas as pd
from checker.cases import case

chaos = case(name="a")(lambda code: code.population(0.3, 3.9, 100))
loaded = case(name="b")(lambda code: code.from_a_library())
frame = case(name="c")(lambda code: code.from_a_table(pd.DataFrame({"x": [0.3, 0.6]})))
computed_tie = case(name="d")(lambda code: code.over([0.1, 0.2], 0.3))
typed_tie = case(name="e")(lambda code: code.passes([0.7, 0.6]) + code.passes(np.array([0.7])))
exact_tie = case(name="f")(lambda code: code.over([0.25, 0.25], 0.5))
steady = case(name="g", within=0)(lambda code: code.population(0.3, 2.1, 0))
"""


def test_an_unstable_reference_is_a_fault_and_a_typed_tie_is_not(check, released, contents):
    write(released, {"solution/growth.py": ROUNDING, f"{STAGE}/cases.py": ROUNDING_CASES})
    before = contents(released)
    done = check("author", "build", cwd=released)
    named = [line.partition("answer to ")[2].partition(",")[0] for line in done.stderr.splitlines()]
    assert (done.returncode, named) == (3, ["chaos", "loaded", "frame", "computed_tie"])
    assert contents(released) == before


EVIDENCE = '''
from growth import population
from not_installed.models import oracle

from checker.evidence import evidence

PUBLISHED = oracle(0.5)

@evidence
def first():
    """an oracle"""
    return population(0.5, 2, 1), PUBLISHED

@evidence
def second():
    """another oracle"""
    import also_missing

@evidence
def third():
    """a sum on paper"""
    return population(0.5, 2, 1), 0.5
'''


def test_evidence_that_needs_a_missing_module_is_skipped(check, built, edit):
    write(built, {f"{STAGE}/evidence.py": EVIDENCE})
    done = check("author", "verify", cwd=built)
    assert done.returncode == 0, done.stdout
    for text in ("1 piece of evidence", "Skipped the evidence from an oracle", "pip install also_missing"):
        assert text in done.stdout
    edit(built / STAGE / "evidence.py", "1), 0.5", "1), 0.6")
    write(
        built, {"solution/harmless.toml": '[[mutant]]\ninside = "gone"\nline = "x = 2"\nreason = "None."\n'}
    )
    said = check("author", "verify", cwd=built).stdout
    assert "disagrees with its evidence: a sum on paper" in said
    assert "harmless.toml lists a change that gone of the reference no longer has" in said


MODEL = """
def _scale(x):
    return x

class Model:
    def run(self, x):
        return self._step(_scale(x)) + 1

    def _step(self, x):
        return 2 * x
"""
MISTAKES = '''
from growth import Model, _scale
from checker.mistakes import Edit

class Inside(Edit):
    """A."""
    inside, old, new = "_step", "2 * x", "x"

class OldWords(Edit):
    """B."""
    old, new = "self._step(", "("

class NewWords(Edit):
    """C."""
    old, new = "+ 1", "+ self._step(1)"

class Overrides(Model):
    """D."""
    def _step(self, x):
        return super()._step(x) + 1

class Calls(Model):
    """E."""
    def run(self, x):
        return self._step(_scale(x))

class Untouched(Model):
    """F."""
    def run(self, x):
        return self._own(x)

    def _own(self, x):
        return x
'''


def test_a_renamed_helper_names_every_mistake_that_it_breaks(check, released, append):
    write(released, {f"{STAGE}/mistakes.py": MISTAKES})
    append(released / "solution/growth.py", MODEL.replace("_step", "_move").replace("_scale", "_size"))
    for command in ("build", "verify"):
        done = check("author", command, cwd=released)
        lines = [line.partition("mistakes.py:")[2] for line in (done.stdout + done.stderr).splitlines()]
        assert [line.partition(", which")[0] for line in lines if " needs " in line] == [
            "5: inside needs _step",
            "9: old-words needs 'self._step(' in any file",
            "13: new-words needs _step",
            "17: overrides needs Model._step",
            "22: calls needs _scale and _step",
        ]
        assert done.returncode == 3


def test_a_subclass_may_take_its_options_from_shared_code(check, released, append):
    mistake = 'class Wrong(Model):\n    """A."""\n    look_for = str(RATE)\n    def run(self, x): return 0\n'
    append(released / "solution/growth.py", MODEL)
    write(
        released,
        {f"{STAGE}/mistakes.py": f"from growth import Model\nfrom stages.rates import RATE\n{mistake}"},
    )
    append(released / STAGE / "cases.py", "@case\ndef runs(code):\n    return code.Model().run(1)\n")
    assert check("author", "build", cwd=released).returncode == 0
    [record] = Fixtures(load_course(released).stage(1)).mistakes
    assert (record.look_for, record.answers["reference"]["runs"].parts) == ("2.7", {"": 0})


def test_an_unstable_mistake_is_named_by_what_the_code_lacks(check, released, append, edit):
    append(released / STAGE / "mistakes.py", '    lacks = r"= rate "\n')
    edit(released / STAGE / "cases.py", "@case\ndef two_years", "def two_years")
    rebuild(released)
    right = (released / "solution/growth.py").read_text()
    for rate, named in [("3.8", "rate-too-high"), ("rate / 2", None)]:
        write(released.parent, {"growth.py": right.replace("rate * start", f"{rate} * start")})
        result = check("--course", released, "stage", 1, "growth.py", "--format", "json").json()
        assert result["stages"][0]["cases"][0]["mistake"] == named
