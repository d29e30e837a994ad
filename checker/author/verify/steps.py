"""Join the short solutions in solution/steps/, each added to those before it as a learner would add it."""

import ast

from checker.course.layout import Stage
from checker.course.settings import read_text
from checker.model.errors import Fault
from checker.submission.syntax import tree_of

DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def script_after(stage: Stage) -> str:
    """The script of a learner who has copied every step up to this stage's.

    Imports add up. A function or a method replaces the one of its name, and a class gains members. The other
    statements are the program, and replace the program before them.
    """
    imports: list[ast.stmt] = []
    definitions: list[ast.stmt] = []
    program: list[ast.stmt] = []
    for earlier in stage.course.stages:
        if earlier.number <= stage.number and earlier.step.exists():
            others = []
            for node in _statements(earlier):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    imports.append(node)
                elif isinstance(node, DEFINITIONS):
                    _add(node, definitions)
                else:
                    others.append(node)
            program = others or program
    return ast.unparse(ast.Module([*imports, *definitions, *program], []))


def _statements(stage: Stage) -> list[ast.stmt]:
    try:
        tree = tree_of(read_text(stage.step))
    except SyntaxError as error:
        raise Fault(f"{stage.step}:{error.lineno}: {error.msg}") from None
    return tree.body[1:] if ast.get_docstring(tree) else list(tree.body)


def _add(new: ast.stmt, body: list[ast.stmt]) -> None:
    for index, old in enumerate(body):
        if isinstance(old, DEFINITIONS) and isinstance(new, DEFINITIONS) and old.name == new.name:
            if isinstance(old, ast.ClassDef) and isinstance(new, ast.ClassDef):
                for member in new.body:
                    _add(member, old.body)
            else:
                body[index] = new
            return
    body.append(new)
