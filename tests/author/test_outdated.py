"""Mistakes, cases and evidence that need what the reference, or this machine, does not have."""

import pytest

from checker.course.fixtures import Fixtures
from checker.course.layout import load_course
from checker.model.errors import Fault

STAGE = "stages/01-growth"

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


def test_evidence_that_needs_a_missing_module_is_skipped(check, built, edit, write):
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


def test_a_renamed_helper_names_every_mistake_that_it_breaks(check, released, append, write):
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


def test_a_subclass_may_take_its_options_from_shared_code(check, released, append, write):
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


def test_a_program_s_script_is_named_if_it_lacks_the_functions(released, write, append, rebuild):
    write(released, {"solution/marks.py": "print(1)\n"})
    append(
        released / STAGE / "cases.py", "from checker.cases import Program\none = Program('a', 'marks.py')\n"
    )
    with pytest.raises(Fault, match=r"the reference in .*marks\.py fails"):
        rebuild(released)
