"""Code that uses what is new in Python 3.15 is checked as any other."""

import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.version_info < (3, 15), reason="needs Python 3.15")

NEW_SYNTAX = [
    ("import numpy", "lazy import never_used\nlazy import numpy"),
    ("from sklearn", "lazy from sklearn"),
    ("def sigmoid(self, t):", 'def sigmoid[T](self, t: T) -> NotDefined:\n        note = t"{t:>4}"'),
    ("np.dot(row, coef_[1:])", "sum([*[x * w] for x, w in zip(row, coef_[1:])])"),
    ("self.l_rate = l_rate", 'self.l_rate = {**each for each in [frozendict(rate=l_rate)]}["rate"]'),
]


@pytest.fixture
def two_files(solution, tmp_path):
    """A program that uses the class only after its training, which is left out for the class cases."""

    def write(importing, name, in_model=""):
        definition, start, rest = solution().read_text().partition("X, y = ")
        program = textwrap.indent(f"fit()\n{start}{rest}".replace("CustomLogisticRegression", name), "    ")
        libraries = definition.partition("class ")[0]
        (tmp_path / "model.py").write_text(in_model + definition)
        (tmp_path / "logistic.py").write_text(
            f"{libraries}{importing}\ndef fit(): pass\ndef main():\n{program}main()\n"
        )
        return tmp_path

    return write


def test_right_code_passes(solution, said):
    assert said(solution(*NEW_SYNTAX)) == ""


def test_the_faulty_line_is_found(solution, check):
    path = solution(*NEW_SYNTAX, ("[x * w]", "[x + w]"))
    [stage] = check("stage", 1, path, "--no-sandbox", "--format", "json").json()["stages"]
    [line] = {case["line"] for case in stage["cases"] if case["status"] == "failed"}
    assert "[x + w]" in path.read_text().splitlines()[line - 1]


def test_a_lazy_import_hides_no_ban(solution, said):
    path = solution(("1 / (1 + np.exp(-t))", "expit(t)"), before="lazy from scipy.special import expit")
    assert "does not allow scipy.special.expit" in said(path)


@pytest.mark.parametrize(
    ("importing", "name"),
    [
        ("lazy from model import CustomLogisticRegression", "CustomLogisticRegression"),
        ("lazy import model as own", "own.CustomLogisticRegression"),
        ("__lazy_modules__ = ['model']\nimport model as own", "own.CustomLogisticRegression"),
    ],
)
def test_the_class_may_be_imported_lazily(two_files, said, importing, name):
    assert said(two_files(importing, name)) == ""


def test_a_lazy_import_that_fails_gives_its_own_error(two_files, said):
    name = "CustomLogisticRegression"
    message = said(two_files(f"lazy from model import {name}", name, in_model="def (\n"))
    assert "SyntaxError" in message
    assert "lazy_import" not in message


def test_a_lazy_import_that_fails_hides_no_class_of_another_module(two_files, said):
    name = "CustomLogisticRegression"
    assert said(two_files(f"lazy from missing import {name}\nimport model as own", f"own.{name}")) == ""
