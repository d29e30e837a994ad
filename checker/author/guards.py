"""Find the cases that code which does nothing would pass."""

import ast
import re

from checker.course.layout import Course, Stage
from checker.judge.score.attempt import Attempt
from checker.submission.syntax import parse

CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}


def emptied(sources: dict[str, str], stage: Stage) -> dict[str, str] | None:
    """The reference, with no body in the functions that the stage's task asks for. None if it asks for none."""
    names = _functions(stage) - CONSTRUCTORS
    changed = {}
    for file, text in sources.items():
        tree = parse(text) or ast.Module([], [])
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name in names:
                node.body = [ast.Pass()]
                changed[file] = tree
    return sources | {file: ast.unparse(tree) for file, tree in changed.items()} if changed else None


def may_test_a_setting(course: Course, stage: Stage, attempt: Attempt) -> bool:
    """A task can ask for work in an earlier stage's method just by giving the constructor a new setting."""
    own, called = _functions(stage), (attempt.touched & course.interface()) - CONSTRUCTORS
    return bool(own & CONSTRUCTORS and called and not called & own)


def _functions(stage: Stage) -> set[str]:
    return set(re.findall(r"def (\w+)", stage.stubs))
