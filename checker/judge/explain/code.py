"""What can be read off the learner's code: where a function is, what it calls, and what it leaves undone."""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import TypeGuard

from checker.course.fixtures import MistakeFixture
from checker.model.failure import Frame
from checker.submission.model import Submission
from checker.submission.script import MAX_CODE
from checker.submission.syntax import parse
from checker.worker.messages import Loaded


class LearnerCode:
    """Functions are named as a worker names them: "f" or "Class.f"."""

    def __init__(self, submission: Submission, loaded: Loaded) -> None:
        self.submission = submission
        self.loaded = loaded
        self._definitions: dict[str, dict[int, ast.FunctionDef]] = {}

    def evident_mistake(self, called: list[str]) -> tuple[str, str, Frame] | None:
        """The slug, sentence and line of a mistake that any course's learners make, and that the code shows."""
        if read := self._reads_script_data(called):
            says = (
                f"{read.function} reads {read.expression}, a variable of your script, and so ignores what it "
                "was given in its place. Use only its arguments and self."
            )
            return "reads-script-variable", says, read
        if early := self._returns_from_loop(called):
            says = "This return is inside the loop, so the loop ends on its first pass. Indent it less."
            return "returns-inside-loop", says, early
        return None

    def function_of(self, mistake: MistakeFixture, called: list[str]) -> str | None:
        """The learner's function that a mistake is in or under."""
        if mistake.inside:
            owners = [name.rpartition(".")[0] for name in called]
            called = [mistake.inside, *(f"{owner}.{mistake.inside}" for owner in owners)]
        return next(iter(self.functions(called)), None)

    def functions(self, called: list[str]) -> list[str]:
        """Those of these names that are functions of the learner's. A constructor counts only if it is alone."""
        written = [name for name in dict.fromkeys(called) if name in self.loaded.functions]
        return [name for name in written if not name.endswith(".__init__")] or written[:1]

    def with_helpers(self, function: str) -> list[Frame]:
        """Where a function starts, and then each function that it calls."""
        return [Frame(file, node.lineno, node.name) for file, node in self._reached([function])]

    def lines_like(self, mistake: MistakeFixture, called: list[str]) -> list[Frame]:
        """The lines that fit a mistake's pattern, in its function and that one's helpers, or else in the program."""
        if not (function := self.function_of(mistake, called)):
            return [] if called else self.lines_of_program(mistake.look_for)
        return [
            Frame(file, line)
            for file, node in self._reached([function])
            for line in self._matching(file, _span(node), mistake.look_for)
        ]

    def lines_of_program(self, pattern: str | None) -> list[Frame]:
        modules = [file for file in self.submission.files if file.endswith(".py")]
        files = dict.fromkeys([self.submission.script, *modules])
        return [
            Frame(file, line) for file in files for line in self._matching(file, range(MAX_CODE), pattern)
        ]

    def unwritten(self, called: Iterable[str]) -> Frame | None:
        """A function that is still a stub, among these and those that they call."""
        for file, node in self._reached(called):
            body = _body(node)
            blanks = [part for part in ast.walk(node) if _is_blank(part)]
            if blanks or all(map(_does_nothing, body)):
                return Frame(file, (blanks or body or [node])[0].lineno, node.name)
        return None

    def _returns_from_loop(self, called: Iterable[str]) -> Frame | None:
        """A `return` that ends a loop on its first pass, whatever the data."""
        for file, node in self._reached(called):
            for loop in ast.walk(node):
                last = loop.body[-1] if isinstance(loop, ast.For) else None
                if isinstance(last, ast.Return) and not any(
                    isinstance(n, ast.Continue) for n in ast.walk(loop)
                ):
                    return Frame(file, last.lineno, node.name)
        return None

    def _reads_script_data(self, called: Iterable[str]) -> Frame | None:
        """Where one of these functions uses a data set or a model of the script's; `expression` is its name."""
        for file, node in self._reached(called):
            names = [
                part for statement in node.body for part in ast.walk(statement) if isinstance(part, ast.Name)
            ]
            own = {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
            own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
            for name in sorted(names, key=lambda name: name.lineno):
                if name.id in self.loaded.data and name.id not in own:
                    return Frame(file, name.lineno, node.name, name.id)
        return None

    def _reached(self, start: Iterable[str]) -> Iterator[tuple[str, ast.FunctionDef]]:
        names = list(dict.fromkeys(start))
        for name in names:  # which grows meanwhile
            file, line = self.loaded.functions.get(name, ("", 0))
            node = self._functions_in(file).get(line)
            if not node:
                continue
            yield file, node
            owner = name.rpartition(".")[0]
            for part in ast.walk(node):
                callee = part.func if isinstance(part, ast.Call) else None
                used = (
                    f"{owner}.{callee.attr}"
                    if isinstance(callee, ast.Attribute)
                    else getattr(callee, "id", "")
                )
                # Another module may have a helper of the same name.
                in_module = f"{PurePosixPath(file).stem}.{used}"
                used = (
                    in_module
                    if self.loaded.functions.get(in_module) not in (None, self.loaded.functions.get(used))
                    else used
                )
                if used in self.loaded.functions and used not in names:
                    names.append(used)

    def _functions_in(self, file: str) -> dict[int, ast.FunctionDef]:
        """By each line that Python may give as a function's first: that of its `def` or of a decorator."""
        if file not in self._definitions:
            text = self.submission.text(file)
            tree = parse(text) if len(text) <= MAX_CODE else None
            functions = [
                node for node in (ast.walk(tree) if tree else ()) if isinstance(node, ast.FunctionDef)
            ]
            self._definitions[file] = {
                line: node
                for node in functions
                for line in (node.lineno, *(d.lineno for d in node.decorator_list))
            }
        return self._definitions[file]

    def _matching(self, file: str, span: range, pattern: str | None) -> list[int]:
        if not pattern:
            return []
        lines = enumerate(self.submission.text(file).split("\n"), start=1)
        code = ((number, line[:500].partition("#")[0]) for number, line in lines if number in span)
        return [number for number, line in code if re.search(pattern, line) and "import " not in line]


def _body(node: ast.FunctionDef) -> list[ast.stmt]:
    return node.body[1:] if ast.get_docstring(node) is not None else node.body


def _span(node: ast.FunctionDef) -> range:
    body = _body(node)
    return range(body[0].lineno, (node.end_lineno or 0) + 1) if body else range(0)


def _is_blank(node: ast.AST) -> TypeGuard[ast.stmt]:
    """Whether a statement has `...` in place of a value."""
    value = node.value if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) else None
    return isinstance(value, ast.Constant) and value.value is Ellipsis and not _sets_attribute(node)


def _sets_attribute(node: ast.AST) -> bool:
    """`self.result = ...` in a constructor holds a place, and is no gap."""
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute)


def _does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplemented" in ast.dump(statement)
    value = statement.value if isinstance(statement, ast.Expr | ast.Assign) else None
    return isinstance(statement, ast.Pass) or (isinstance(value, ast.Constant) and value.value is Ellipsis)
