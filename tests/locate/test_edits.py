"""Properties of the edits, on real solutions in several styles."""

import ast
import random
from pathlib import Path

import pytest

from checker.edits.candidates import GROUPS
from checker.edits.scope import scopes
from checker.edits.text import CodeFile
from checker.submission.syntax import parse

SOLUTIONS = sorted((Path(__file__).parents[1] / "corpus" / "right").glob("s2_*.py"))


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_edits_give_python_and_tidying_keeps_their_meaning(path):
    file = CodeFile(path.read_text(encoding="utf-8-sig"))
    edits = [edit for scope in scopes(file) for _, group in GROUPS for edit in group(scope)]
    sample = random.Random(0).sample(edits, 40)
    trees = {edit: tree for edit in sample if (tree := parse(file.edited([edit])))}
    assert len(trees) >= 36
    for edit, tree in trees.items():
        assert ast.dump(ast.parse(file.edited([file.tidied(edit)]))) == ast.dump(tree)


def test_an_edit_lands_in_its_place_after_text_that_is_not_ascii():
    file = CodeFile('def f(é):\n    return "üñ" * (é + 1)\n')
    texts = {file.edited([file.tidied(edit)]) for edit in GROUPS[0][1](scopes(file)[0])}
    assert 'def f(é):\n    return "üñ" * (é - 1)\n' in texts
