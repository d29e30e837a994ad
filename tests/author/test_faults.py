"""`verify` finds each kind of fault, all in one run, and says where it is and how to fix it."""

import json

import pytest

from checker.author.verify.task import agree
from checker.system.sandbox import why_unavailable

# Where there is no sandbox, `verify` would add a remark to the snapshots.
NO_REMARK = ["--no-sandbox"] if why_unavailable() else []


def test_an_edited_fixture_and_the_texts(check, kmeans, edit, append, contents, snapshot):
    path = kmeans / "fixtures/01-assign/expected.json"
    fixture = json.loads(path.read_text())
    fixture["cases"][0]["expected"][4][1] += 0.001
    path.write_text(json.dumps(fixture))
    task = kmeans / "stages/01-assign/task.md"
    edit(task, "4.24264", "4.24265")
    edit(task, "def assign(points, centres)", "def assign(points, centers)")
    append(task, "\n```text case=tie\n[0, 2]\n```\n\n```text case=more_columns\n[]\n```\n")
    (kmeans / "stages/01-assign/hints.md").unlink()
    (kmeans / "fixtures/02-fit/old.csv").write_text("x\n1\n")
    edit(kmeans / "stages/02-fit/mistakes.py", "Use their mean.", "Use the mean.")
    (kmeans / "stages/starter/kmeans.py").write_text((kmeans / "solution/kmeans.py").read_text())
    edit(kmeans / "solution/others/plain_python.py", "rounds: int = 10", "rounds: int = 9")
    before = contents(kmeans)
    done = check("author", "verify", *NO_REMARK, cwd=kmeans)
    snapshot("verify-texts", done.stdout + done.stderr)
    assert done.returncode == 3
    assert contents(kmeans) == before


def test_building_cannot_bless_a_wrong_reference(check, kmeans, edit, snapshot):
    edit(kmeans / "solution/kmeans.py", "range(self.rounds)", "range(self.rounds - 1 or 1)")
    stale = check("author", "verify", 2, cwd=kmeans)
    assert "fixtures/02-fit/expected.json is stale" in stale.stdout
    assert "fixtures/02-fit/hidden/expected.json is stale" in stale.stdout
    snapshot("build-changed", check("author", "build", cwd=kmeans).stdout)
    done = check("author", "verify", 2, cwd=kmeans)
    assert done.returncode == 3
    assert "stale" not in done.stdout
    assert "stages/02-fit/evidence.py:10: the reference disagrees with its evidence" in done.stdout


WEAK_MISTAKES = '''

class Harmless(Edit):
    """It changes nothing."""
    old, new = "gaps**2", "gaps * gaps"


class NearlyRight(Edit):
    """It is a little too large."""
    old, new, shown_by = "np.sqrt(", "0.015 + np.sqrt(", "roughly"


class SquaresAgain(Edit):
    """It is another mistake's twin."""
    old, new = "np.sqrt(", "np.abs("


class Outdated(Edit):
    """The reference no longer says this."""
    old, new = "np.hypot(", "max("


class Unfinished(Edit):
    """It is not Python."""
    old, new = "np.sqrt(", "np.sqrt(("


class Transposed(Edit):
    """A calling form undoes it."""
    inside, old, new = "assign", "points, centres)", "centres, points)"
'''

LOOSE_CASES = '''

@case(within=0.01)
def roughly(code):
    return code.distances(np.array([[70.0]]), np.array([[0.0]]))


def swapped(method, points, centres):
    """It takes the centres first."""
    return method(centres, points)


FORMS = {"assign": [[swapped]]}
'''


def test_weak_mistakes_and_marginal_tolerances(check, kmeans, edit, append, snapshot):
    append(kmeans / "stages/01-assign/mistakes.py", WEAK_MISTAKES)
    append(kmeans / "stages/01-assign/cases.py", LOOSE_CASES)
    other = kmeans / "solution/others/plain_python.py"
    edit(other, "math.dist(point, centre)", "math.dist(point, centre) + 0.008 * (len(point) == 1)")
    done = check("author", "verify", *NO_REMARK, 1, cwd=kmeans)
    snapshot("verify-mistakes", done.stdout + done.stderr)
    assert done.returncode == 3


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("solution/kmeans.py", "return np.sqrt(", "return np.random.rand() + np.sqrt("),
        ("stages/clouds.py", "rng.uniform", "__import__('numpy').random.uniform"),
    ],
)
def test_what_is_not_repeatable(check, kmeans, edit, file, old, new):
    edit(kmeans / file, old, new)
    done = check("author", "verify", 1, cwd=kmeans)
    assert done.returncode == 3
    assert "stages/01-assign/cases.py: the reference is not repeatable" in done.stdout


BROKEN_PLOT = """from checker.plots import plot

@plot
def centres(figure, one_round):
    figure.scatter(one_round.expected)
"""


def test_a_broken_file_is_reported_with_its_line(check, kmeans, edit):
    edit(kmeans / "stages/01-assign/cases.py", "12, 2))", "12, 2)")
    edit(kmeans / "stages/02-fit/mistakes.py", "class AssignedOnce(KMeans)", "class AssignedOnce(Kmeans)")
    edit(kmeans / "stages/02-fit/evidence.py", "model.fit(points)", "model.train(points)")
    (kmeans / "stages/02-fit/plots.py").write_text(BROKEN_PLOT)
    done = check("author", "verify", cwd=kmeans)
    assert done.returncode == 3
    assert "stages/02-fit/plots.py:5: AttributeError" in done.stdout
    assert "stages/01-assign/cases.py:8: SyntaxError" in done.stdout
    assert "stages/02-fit/mistakes.py:29: NameError" in done.stdout
    assert "stages/02-fit/evidence.py:15: AttributeError" in done.stdout
    learner = check("stage", 1, "--reference", cwd=kmeans)
    assert learner.returncode == 3
    assert "cases.py:8: SyntaxError" in learner.stderr


def test_a_solution_that_is_right_on_one_seed_only(check, kmeans, edit, append):
    # The one number is negative on odd seeds, and there the solution is wrong.
    cases = "\nsigns = table(lambda rng: {'x': [abs(rng.normal()) * (-1) ** rng.bit_generator.seed_seq.entropy[0]]})\n"
    cases += "@case\ndef sign(code, signs):\n    return code.distances(signs.to_numpy(), np.zeros((1, 1)))\n"
    append(kmeans / "stages/01-assign/cases.py", cases)
    other = kmeans / "solution/others/plain_python.py"
    edit(other, "[[math.dist(point, centre)", "[[math.dist(point, centre) if len(point) > 1 else point[0]")
    done = check("author", "verify", 1, "--seeds", 2, cwd=kmeans)
    assert "✓ Solutions" in done.stdout
    assert "plain_python.py fails 'sign' in stage 1 with seed 1." in done.stdout
    assert "with seed 2" not in done.stdout


@pytest.mark.parametrize(
    ("shown", "true", "same"),
    [
        ("0.38", "np.float64(0.37754)", True),
        ("0.37", "0.37754", False),
        ("0.37750", "0.37754", False),
        ("-0.5", "0.5", False),
        ("5.5e-04", "0.00054945", True),
        ("[1, 0]", "array([1, 0], dtype=int32)", True),
        ("[1, 0]", "array([1, 0, 0])", False),
        ("True", "np.True_", True),
        ("True", "np.False_", False),
        ("{'x1': 0.5}", "{'x2': 0.5}", False),
        ("0.5", "nan", False),
    ],
)
def test_a_task_shows_numbers_at_its_own_precision(shown, true, same):
    assert agree(shown, true) == same
