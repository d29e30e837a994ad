"""Find the cases that code which does nothing would pass."""

import ast

from checker.course.layout import Course, Stage
from checker.judge.score.attempt import Attempt
from checker.submission.syntax import parse

CONSTRUCTORS = {"__init__", "__new__", "__post_init__"}


def emptied(sources: dict[str, str], stage: Stage) -> dict[str, str] | None:
    """The reference, with no body in the functions that the stage's task asks for. None if it asks for none."""
    names = stage.functions - CONSTRUCTORS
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
    own, called = stage.functions, (attempt.touched & course.interface()) - CONSTRUCTORS
    return bool(own & CONSTRUCTORS and called and not called & own)
