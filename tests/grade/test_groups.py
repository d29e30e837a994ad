"""What the class got wrong, who copied, and what goes back to the learners."""

import ast
import html
import io
import json
import re
import zipfile

from hypothesis import given
from hypothesis import strategies as st

from checker.grade.copying import fingerprint, pieces_of
from checker.grade.examples import as_literal
from checker.grade.groups import Groups
from checker.grade.store import Checked
from checker.grade.symptoms import Symptom
from checker.model.result import Location

LONG = """
def spread(values, weights):
    total = sum(weights[at] for at in range(len(values)))
    mean = sum(values[at] * weights[at] for at in range(len(values))) / total
    squares = [weights[at] * (values[at] - mean) ** 2 for at in range(len(values))]
    middle = sorted(values)[len(values) // 2] if values else mean
    if total <= 1 or not squares:
        raise ValueError("too few")
    return {"median": middle, "spread": (sum(squares) / (total - 1)) ** 0.5, "range": max(values) - min(values)}
"""


def disguised(code):
    code = code.replace("weights):", 'weights: list):\n    """Mine."""  # all mine')
    return code.replace("total", "n").replace("values", "xs") + "\nprint('done')\n"


def groups(said):
    return re.findall(r"^  - (\d+ × .*) \(stage", said, re.MULTILINE)


def test_failures_are_grouped_and_a_group_becomes_a_named_mistake(room):
    bodies = {
        "a": "return x * 2",
        "b": "return x + x",
        "c": "y = 2.0 * x\n    return y + 1e-9",
        "d": "return [0, 1, 4][x]",
        "e": "known = (0, 1, 4, 9)\n    return known[x]",
        "f": "return [][x]",  # the same error, but from another case on
        "g": "if x == 2: y = 4\n    return y",
        "h": "if x < 3: z = 4\n    return z",
        "i": "return x**3 / 2",
    }
    files = {f"{name}.py": room.right.replace("return x * x", body) for name, body in bodies.items()}
    files["j.py"] = broken = room.right.replace("2 * x", "(2 * x")
    files["k.ipynb"] = json.dumps({"cells": [{"cell_type": "code", "source": broken}]})
    source = room.write("class", files)
    assert groups(room.grade(source, "--no-locate").stdout) == [
        "3 × square(5) gives 10",
        "2 × square(5): IndexError: index out of range, in indexing",
        "2 × square(5): UnboundLocalError: cannot access local variable '…' where it is not associated with a value",
        "2 × SyntaxError: '(' was never closed",
    ]
    index = (room.out / "index.html").read_text("utf-8")
    assert "9 of the 11 with failing code" in index
    entry = html.unescape(re.search(r'<pre class="entry">(.*?)</pre>', index, re.DOTALL)[1])
    room.write("course", {"stages/02-square/mistakes.py": entry.replace("NameThisMistake", "Doubled")})
    assert room.check("--course", room.course, "author", "build", 2).returncode == 0
    assert groups(room.grade(source, "--no-locate").stdout)[0] == "3 × doubled"


def test_an_edit_splits_wrong_answers_and_a_likely_consequence_comes_last():
    found = Groups()

    def add(name, *answers, fixed=()):
        symptoms = [Symptom(stage, case, "answer", f"stage {stage}", case, case) for stage, case in answers]
        locations = {1: [Location(list(fixed), "", edit="+ x")]}
        found.add(name, Checked(None, symptoms=symptoms, locations=locations))

    for name in "abc":
        add(name, (1, "tie"), (2, "later"))
    add("d", (1, "empty"))
    add("e", (1, "tie"), (1, "empty"), fixed=["tie"])
    add("f", (1, "tie"), (1, "empty"))
    tie, empty, later = found.largest_first()
    assert ["".join(member.row for member in group.members) for group in (tie, empty, later)] == [
        "abce",
        "de",
        "abc",
    ]
    assert (tie.example.row, later.follows) == ("e", tie)


def test_copies_are_listed_and_reports_take_the_form_of_the_work(room):
    starter, other = LONG.replace("<= 1", "< 1"), LONG.replace("<= 1", "< 2")
    room.write("course", {"solution/sums.py": room.right + LONG, "stages/starter/sums.py": starter})
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": room.wrong + other}]})
    files = {
        "ada_1_11_sums.py": room.wrong + disguised(other),
        "bo_2_12_sums.ipynb": notebook,
        "cy_3_13_sums.py": room.right + disguised(LONG),
        "di_4_14_sums.py": room.right + starter,
        "ed_5_15_sums.zip": room.write("ed.zip", {"sums.py": room.right + starter}).read_bytes(),
    }
    room.write("out", {"overrides.csv": 'submission,stage,score,note\nada,,-1,"Late\nimport os"\n'})
    said = room.grade(room.write("class", files)).stdout
    assert "Identical code (1)\n  - ada, bo\n" in said
    assert "The reference's code (1)\n  - cy\n" in said

    with zipfile.ZipFile(room.out / "reports.zip") as archive:
        ada, bo, cy, _, ed = (archive.read(name) for name in files)
    assert ast.parse(ada).body == []
    assert b"# sums.py: 14 of 20 points" in ada
    assert b"lowered by 1: Late" in ada
    assert "got       7" in json.loads(bo)["cells"][0]["source"]
    assert b"<h1>ed</h1>" in zipfile.ZipFile(io.BytesIO(ed)).read("report.html")
    assert not re.search(rb"\b(ada|Late|Identical|reference)\b", bo + cy)
    edit = re.compile(r"^\+ +return ", re.MULTILINE)
    assert edit.search((room.out / "review/ada_1_11_sums.py.html").read_text("utf-8"))
    assert not edit.search((room.out / "reports/ada_1_11_sums.py.html").read_text("utf-8"))


@given(st.permutations(["values", "weights", "total", "squares", "first", "second"]))
def test_renaming_variables_hides_no_copy(names):
    new = dict(zip(["values", "weights", "total", "squares"], names, strict=False))
    renamed = re.sub("|".join(new), lambda name: new[name[0]], LONG)
    assert fingerprint(pieces_of([renamed])) == fingerprint(pieces_of([LONG])) != ""


def test_other_code_is_no_copy():
    changes = [("", ""), ("- mean", "- total"), ("** 2", "** 2.0"), ("max(", "min("), ("too few", "few")]
    assert len({fingerprint(pieces_of([LONG.replace(*change)])) for change in changes}) == len(changes)


@given(st.text("\"'\\\n\t\r\x1b:#[ aé"))
def test_no_code_escapes_from_the_entry(code):
    assert ast.literal_eval(as_literal(code)) == code
