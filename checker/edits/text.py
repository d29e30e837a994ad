"""An edit, and the file that it applies to."""

import ast
import itertools
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from checker.submission.syntax import parse, tree_of

Node = ast.expr | ast.stmt

# Other texts for one expression or statement, each with the cost of that edit.
Changes = Iterator[tuple[str, float]]

# These need no brackets, wherever they stand.
ATOMS = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.List, ast.Dict, ast.ListComp, ast.Slice)


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    cost: float  # about 1 for the slips that beginners make most, and 4 for a long shot
    line: int
    splices: tuple[Splice, ...]

    def overlaps(self, other: "Edit") -> bool:
        pairs = itertools.product(self.splices, other.splices)
        return any(
            one.start == two.start or (one.start < two.end and two.start < one.end) for one, two in pairs
        )


class CodeFile:
    """Raises SyntaxError if the text is not Python."""

    def __init__(self, text: str) -> None:
        self.text = text if text.endswith("\n") else f"{text}\n"
        self.tree = tree_of(self.text)
        self.lines = self.text.split("\n")
        self._starts = [0, 0, *itertools.accumulate(len(line) + 1 for line in self.lines)]

    @cached_property
    def used(self) -> set[str]:
        """The names and attributes that are read anywhere."""
        nodes = (node for node in ast.walk(self.tree) if isinstance(getattr(node, "ctx", None), ast.Load))
        return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes}

    def line_start(self, line: int) -> int:
        return self._starts[line]

    def starts_a_line(self, offset: int) -> bool:
        return offset == 0 or self.text[offset - 1] == "\n"

    def span(self, node: Node) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(last_line(node), node.end_col_offset)

    def source(self, node: Node) -> str:
        return self.text[slice(*self.span(node))]

    def operand(self, node: ast.expr) -> str:
        """An expression's text, in a form that can stand beside any operator."""
        return self.source(node) if isinstance(node, ATOMS) else f"({self.source(node)})"

    def indent(self, statement: ast.stmt) -> str | None:
        """None for a statement that shares its first line with another."""
        before = self.lines[statement.lineno - 1][: statement.col_offset]
        return None if before.strip() else before

    def replacing(self, node: Node, text: str, cost: float) -> Edit:
        if isinstance(node, ast.expr) and not isinstance(node, ast.Slice):
            # A tuple that holds a slice can have no brackets.
            text = text if isinstance(node, ast.Tuple) else f"({text})"
        return Edit(cost, node.lineno, (Splice(*self.span(node), text),))

    def edited(self, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
        """The text, or a part of it that holds the edits, with the edits made."""
        parts = []
        for splice in sorted(splice for edit in edits for splice in edit.splices):
            parts += [self.text[start : splice.start], splice.text]
            start = splice.end
        return "".join([*parts, self.text[start:end]])

    def tidied(self, edit: Edit) -> Edit:
        """The same edit as a person would write it, with no brackets that it does not need."""
        [splice, *others] = edit.splices
        meaning = self._meaning(edit)
        opened = []
        for bracket in re.finditer(r"[()]", splice.text) if meaning and not others else ():
            if bracket[0] == "(":
                opened.append(bracket.start())
            elif opened:
                text, first, last = splice.text, opened.pop(), bracket.start()
                shorter = splice._replace(text=text[:first] + text[first + 1 : last] + text[last + 1 :])
                if self._meaning(edit._replace(splices=(shorter,))) == meaning:
                    return self.tidied(edit._replace(splices=(shorter,)))
        return edit

    def _meaning(self, edit: Edit) -> str | None:
        """The syntax tree of the top-level statement or the method that holds an edit."""
        [splice] = edit.splices[:1]
        members = (
            part
            for node in self.tree.body
            for part in (node.body if isinstance(node, ast.ClassDef) else [node])
        )
        for node in members:
            start, end = self.line_start(node.lineno), self.line_start(last_line(node) + 1)
            if start <= splice.start < end:
                tree = parse(("if 1:\n" if node.col_offset else "") + self.edited([edit], start, end))
                return ast.dump(tree) if tree else None
        return None

    def _offset(self, line: int, column: int | None) -> int:
        text = self.lines[line - 1]  # ast counts columns in bytes
        return self._starts[line] + (column or 0 if text.isascii() else len(text.encode()[:column].decode()))


def last_line(node: Node) -> int:
    return node.end_lineno or node.lineno
