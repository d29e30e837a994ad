import ast
from pathlib import Path

import pytest

from checker.author.mutations import mutants_of

ROOT = Path(__file__).parents[2]

CLIP = """

def clip(x, low):
    if x < low:
        return low
    return x
"""

CASE = """

@case
def clipped(code):
    return [code.clip(x, 1.5) for x in (1.0, 1.5, 2.0)]
"""

LISTED = """
[[mutant]]
inside = "clip"
line = "if x <= low:"
reason = "At x = low, both branches give low."

[[mutant]]
inside = "clip"
line = "if x >= low:"
reason = "Not so."
"""


def test_survivors_are_shown_unless_listed(check, kmeans, append, snapshot):
    append(kmeans / "solution/kmeans.py", f"{CLIP}\n\nUNUSED = 1\n")
    append(kmeans / "solution/others/plain_python.py", CLIP)
    append(kmeans / "stages/01-assign/cases.py", CASE)
    (kmeans / "solution/harmless.toml").write_text(LISTED, encoding="utf-8-sig", newline="\r\n")
    done = check("author", "verify", "--mutants", cwd=kmeans)
    snapshot("verify-mutants", done.stdout[done.stdout.index("✗ Mutants") :])


@pytest.mark.parametrize(
    ("code", "changed"),
    [
        ("a - (b + c)", {"a + (b + c)", "a - (b - c)"}),
        ("-a**b", {"a**b", "-(a * b)"}),
        ("x[a:b]", {"x[:b]", "x[a:]"}),
        ("é = 'é' and not b", {"é = 'é' or not b", "é = 'é' and b"}),
        ("a += 0.5", {"a -= 0.5", "a += 1.0"}),
        ("f(0, True)", {"f(1, True)", "f(0, False)"}),
        ("a: int | None = f'{1 + 1}'", set()),
    ],
)
def test_operators(code, changed):
    assert {mutant.after for mutant in mutants_of("a.py", code)} == changed


def test_each_mutant_of_the_reference_is_other_python():
    text = (ROOT / "solution/logistic.py").read_text(encoding="utf-8")
    trees = [ast.unparse(ast.parse(mutant.text)) for mutant in mutants_of("logistic.py", text)]
    assert len(trees) > 50
    assert ast.unparse(ast.parse(text)) not in trees
