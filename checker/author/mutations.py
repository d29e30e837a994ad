"""Change a Python file in one small way at a time."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from checker.edits.operators import mutations
from checker.edits.scope import walk
from checker.edits.text import CodeFile, last_line


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    inside: str  # the function, or "" at the top level
    before: str  # the lines that change, stripped and joined
    after: str
    text: str  # the whole file


def mutants_of(name: str, text: str) -> Iterator[Mutant]:
    file = CodeFile(text)
    functions = [node for node in ast.walk(file.tree) if isinstance(node, ast.FunctionDef)]
    inside = {node: function.name for function in functions for node in ast.walk(function)}
    for node, _ in walk(file.tree):
        start, end = file.line_start(node.lineno), file.line_start(last_line(node) + 1)
        for changed in mutations(node, file):
            edit = file.tidied(file.replacing(node, changed, 1))
            before, after = (_joined(file.edited(edits, start, end)) for edits in ([], [edit]))
            yield Mutant(name, node.lineno, inside.get(node, ""), before, after, file.edited([edit]))


def _joined(lines: str) -> str:
    return " ".join(line.strip() for line in lines.splitlines())
