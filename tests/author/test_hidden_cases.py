"""Hidden cases count, and neither a result nor the learners' copy gives them or the reference away."""

import ast
import csv
import re
from pathlib import Path

from checker.course.layout import load_course

ROOT = Path(__file__).parents[2]

# Right on the visible cases. On the hidden ones it tries to show what it was given.
TELLTALE = """
import sys
right_distances, right_assign = distances, assign

def distances(points, centres):
    if points.shape[1] > 2:
        print(points.tolist(), centres.tolist())
        print(points.tolist(), file=sys.stderr)
        raise ValueError(points.tolist())
    return right_distances(points, centres)

def assign(points, centres):
    return points.tolist() if points.shape[1] > 2 else right_assign(points, centres)
"""


def numbers(texts):
    """Each number with enough digits not to occur by chance, to five decimals."""
    return {round(float(found), 5) for text in texts for found in re.findall(r"\d+\.\d{5,}", text)}


def hidden_numbers(course):
    found = numbers(path.read_text() for path in course.glob("fixtures/*/hidden/*"))
    assert len(found) > 400
    return found - numbers(path.read_text() for path in course.glob("fixtures/*/*.*"))


def texts(files):
    return [content.decode(errors="replace") for content in files.values()]


def test_they_count_in_grade_and_show_only_a_verdict(check, kmeans, tmp_path, contents, sandbox_option):
    reference, handed_in = (kmeans / "solution/kmeans.py").read_text(), tmp_path / "class"
    handed_in.mkdir()
    (handed_in / "right.py").write_text(reference)
    (handed_in / "telltale.py").write_text(reference + TELLTALE)
    (handed_in / "flat.py").write_text(reference.replace("gaps**2", "gaps[:, :, :2] ** 2"))
    done = check("--course", kmeans, "grade", handed_in, "--out", "out", sandbox_option)
    assert done.returncode == 0, done.stderr
    rows = csv.DictReader((tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["submission"]: row["score"] for row in rows} == {
        "right.py": "20",
        "telltale.py": "12",
        "flat.py": "12",
    }
    written = texts(contents(tmp_path / "out"))
    assert any('"two-columns-assumed"' in text for text in written)
    assert not numbers([*written, done.stdout, done.stderr]) & hidden_numbers(kmeans)


def test_what_a_learner_sees(check, kmeans, tmp_path, snapshot):
    (tmp_path / "kmeans.py").write_text((kmeans / "solution/kmeans.py").read_text() + TELLTALE)
    done = check("--course", kmeans, "stage", 1, "kmeans.py")
    snapshot("hidden-cases", done.stdout + done.stderr)


def test_the_learners_copy_names_mistakes_and_has_nothing_hidden(check, kmeans, tmp_path, contents, append):
    stage = kmeans / "stages/01-assign"
    (stage / "hidden.py~").write_text((stage / "hidden.py").read_text())
    (kmeans / "stages/secret_sets.py").write_text("SIZE = 15\n")
    append(stage / "hidden.py", "from stages import secret_sets\n")
    assert check("--course", kmeans, "author", "export", "student", "out").returncode == 0
    files = contents(tmp_path / "out")
    assert not [
        name for name in files if re.search(r"hidden|secret|seed|solution|(mistakes|evidence)\.py", name)
    ]
    assert not numbers(texts(files)) & hidden_numbers(kmeans)
    assert not [text for text in texts(files) if "more_columns" in text or "far_points" in text]
    assert not reference_lines(kmeans) & lines(files)

    (tmp_path / "kmeans.py").write_text((kmeans / "solution/kmeans.py").read_text().replace("np.sqrt(", "("))
    cases = check("--course", "out", "stage", 1, "kmeans.py", "--format", "json").json()["stages"][0]["cases"]
    assert [case["mistake"] for case in cases] == ["root-left-out", None, None]
    for command in (["stage", 1, "--reference"], ["author", "verify"], ["author", "build"]):
        done = check("--course", "out", *command)
        assert (done.returncode, "has no reference" in done.stderr) == (2, True)
    assert contents(tmp_path / "out") == files


def test_hidden_cases_that_learners_would_need_stop_the_export(check, kmeans, tmp_path, append):
    append(kmeans / "stages/clouds.py", "from . import shared_hidden\n")
    (kmeans / "stages/shared_hidden.py").write_text("")
    check("author", "build", cwd=kmeans)
    done = check("--course", kmeans, "author", "export", "student", "out")
    assert (done.returncode, "cannot be left out" in done.stderr) == (3, True)
    assert not (tmp_path / "out").exists()


def test_the_shipped_courses_copy_has_no_line_of_the_reference(check, tmp_path, contents):
    assert check("--course", ROOT, "author", "export", "student", "out").returncode == 0
    files = contents(tmp_path / "out")
    assert len(reference_lines(ROOT)) > 50
    assert not reference_lines(ROOT) & lines(files)
    assert len(load_course(tmp_path / "out").stages) == len(load_course(ROOT).stages)


def lines(files):
    return {line.strip() for text in texts(files) for line in text.splitlines()}


def reference_lines(course):
    """Those that compute something. Imports, signatures, `return x` and a main guard are common to all code."""
    found = set()
    for path in course.glob("solution/*.py"):
        text = path.read_text(encoding="utf-8")
        working = (ast.Call, ast.BinOp, ast.Compare, ast.Subscript, ast.Attribute)
        at = {node.lineno for node in ast.walk(ast.parse(text)) if isinstance(node, working)}
        found |= {text.splitlines()[number - 1].strip() for number in at}
    return found - {'if __name__ == "__main__":'}
