"""What an edit has to work with: the variables, constants, conditions and helpers of the code around it."""

import ast
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from checker.edits.text import CodeFile, Node
from checker.model.shape import Kind, Shape


class Scope:
    """A function with those nested in it, or the statements at the top level of a file."""

    def __init__(self, file: CodeFile, function: ast.FunctionDef | None, owner: ast.ClassDef | None) -> None:
        self.file = file
        self.function = function
        self.owner = owner
        top_level = [part for part in file.tree.body if not isinstance(part, ast.FunctionDef | ast.ClassDef)]
        self.body = function.body if function else top_level
        self.parameters = [each.arg for each in function.args.args if each.arg != "self"] if function else []
        self.shapes: dict[ast.AST, Shape] = {}  # of the values that were seen when it ran
        self.wanted: set[str] = set()  # words that describe what fails, and may name a missing call
        self.attribute_shapes: dict[str, Shape] = {}  # as seen in any function

    @cached_property
    def nodes(self) -> list[tuple[Node, ast.AST]]:
        return list(walk(self.function or ast.Module(self.body, [])))

    @cached_property
    def values(self) -> dict[ast.expr, ast.AST]:
        """The expressions that give data, with their parents: not functions, modules, targets or words."""
        return {
            node: parent
            for node, parent in self.nodes
            if isinstance(node, ast.expr) and self._is_value(node, parent)
        }

    @cached_property
    def variables(self) -> dict[str, int]:
        """The first line on which each can be read. The object's attributes are among them."""
        first = dict.fromkeys([*self.parameters, *_attributes(self.owner)], 0)
        for node, _ in self.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
                first[node.id] = min(first.get(node.id, node.lineno), node.lineno)
            elif isinstance(node, ast.FunctionDef | ast.Lambda):
                first = {each.arg: node.lineno for each in node.args.args} | first
        return first

    @cached_property
    def reads(self) -> Counter[str]:
        return Counter(
            name
            for node, _ in self.nodes
            if (name := variable(node)) and isinstance(node.ctx, ast.Load)  # type: ignore[union-attr]
        )

    def shape_of(self, name: str) -> Shape | None:
        return self._variable_shapes.get(name) or self.attribute_shapes.get(name)

    def in_reach(self, line: int, *kinds: Kind) -> Iterator[tuple[str, float]]:
        """The variables that a line can read, each with what its use adds to an edit's cost."""
        for name, first in self.variables.items():
            shape = self.shape_of(name)
            if first <= line and (not kinds or not shape or shape.kind in kinds):
                # A variable that is set and never read was most likely meant to be used.
                unread = (
                    (0.1 if shape and shape.kind == "number" else 0.5) if name.startswith("self.") else -0.6
                )
                yield name, 0.0 if self.reads[name] else unread + self.novelty(name)

    def novelty(self, name: str) -> float:
        """An attribute or a helper that nothing in the file uses was most likely meant to be used."""
        member = name.removeprefix("self.")
        return -0.7 if member not in self.file.used and (member != name or name in self.helpers) else 0.0

    def unused_calls(self) -> Iterator[str]:
        """Ways to call the helpers that nothing calls."""
        for helper, count in self.helpers.items():
            if count == 1 and self.novelty(helper):
                yield from (f"{helper}({name})" for name in self.parameters)

    def lengths(self, line: int) -> Iterator[tuple[str, float]]:
        """One way to write each length that a line can measure."""
        seen = set()
        for name, _ in self.in_reach(line, "array", "sequence"):
            shape = self.shape_of(name)
            if (shape and shape.size[0] not in seen) or (not shape and name in self.parameters):
                seen.add(shape.size[0] if shape else None)
                yield f"len({name})", 0.0 if name in self.parameters else 0.3

    def operands(self, line: int) -> Iterator[tuple[str, Shape | None, float]]:
        """The variables in reach, and the items and the results of calls that the function uses."""
        for name, extra in self.in_reach(line):
            yield name, self.shape_of(name), extra
        yield from ((text, shape, 0.4) for text, shape in self._terms.items())

    @cached_property
    def helpers(self) -> dict[str, int]:
        """The learner's other functions and methods, each with its number of parameters."""
        return {
            prefix + part.name: sum(each.arg != "self" for each in part.args.args)
            for prefix, holder in (("", self.file.tree), ("self.", self.owner))
            for part in (holder.body if holder else [])
            if isinstance(part, ast.FunctionDef) and part is not self.function and part.name != "__init__"
        }

    @cached_property
    def conditions(self) -> list[str]:
        """What the class or the function tests anywhere, as far as it can be tested here."""
        holder = self.owner or self.function or self.file.tree
        tests = [node.test for node in ast.walk(holder) if isinstance(node, ast.If | ast.IfExp)]
        return list(dict.fromkeys(self.file.operand(test) for test in tests if self.can_read(test)))

    @cached_property
    def words(self) -> list[str]:
        """The short strings of the function, such as keys and the names of options."""
        constants = (node.value for node, parent in self.nodes if isinstance(node, ast.Constant))
        return list(dict.fromkeys(each for each in constants if isinstance(each, str) and len(each) < 40))[
            :20
        ]

    @cached_property
    def numpy(self) -> str | None:
        """The name that numpy is imported under."""
        imports = [part for part in self.file.tree.body if isinstance(part, ast.Import)]
        return next(
            (each.asname or "numpy" for part in imports for each in part.names if each.name == "numpy"), None
        )

    @cached_property
    def globals(self) -> set[str]:
        imports = [part for part in self.file.tree.body if isinstance(part, ast.Import | ast.ImportFrom)]
        modules = {(each.asname or each.name).partition(".")[0] for part in imports for each in part.names}
        return {"self", "len", "range", "float", "int", "sum", "list", "abs", *modules, *self.helpers}

    def can_read(self, node: ast.AST) -> bool:
        names = (
            part for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)
        )
        return all(name.id in self.variables or name.id in self.globals for name in names)

    @cached_property
    def _variable_shapes(self) -> dict[str, Shape]:
        shapes = {}
        for node, _ in self.nodes:
            target, value = (node.targets[0], node.value) if isinstance(node, ast.Assign) else (node, node)
            if (name := variable(target)) and (shape := self.shapes.get(value)):
                shapes[name] = shape
        return shapes

    @cached_property
    def _terms(self) -> dict[str, Shape]:
        terms = (node for node in self.shapes if isinstance(node, ast.Subscript | ast.Call))
        texts = {self.file.source(node): self.shapes[node] for node in terms}
        return {text: shape for text, shape in texts.items() if len(text) < 30 and shape.kind != "other"}

    def _is_value(self, node: ast.expr, parent: ast.AST) -> bool:
        if isinstance(node, ast.Slice | ast.Starred | ast.Lambda | ast.JoinedStr | ast.Yield | ast.NamedExpr):
            return False
        if isinstance(node, ast.Name) and node.id in self.globals and node.id not in self.variables:
            return False
        if self.body and node.lineno < self.body[0].lineno:
            return False  # a default, which can read no variable
        is_index = isinstance(node, ast.Tuple) and isinstance(parent, ast.Subscript)
        is_word = isinstance(node, ast.Constant) and isinstance(node.value, str)
        is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        return not (
            is_index or is_word or is_target or is_called(node, parent) or isinstance(parent, ast.Expr)
        )


def is_called(node: ast.AST, parent: ast.AST) -> bool:
    return isinstance(parent, ast.Call) and parent.func is node


def scopes(file: CodeFile) -> list[Scope]:
    """Those of the top-level functions, and of the methods of top-level classes."""
    holders: list[ast.Module | ast.ClassDef] = [file.tree]
    holders += [part for part in file.tree.body if isinstance(part, ast.ClassDef)]
    return [
        Scope(file, part, holder if isinstance(holder, ast.ClassDef) else None)
        for holder in holders
        for part in holder.body
        if isinstance(part, ast.FunctionDef)
    ]


def variable(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id="self"), attr=name):
            return f"self.{name}"
    return None


def _attributes(owner: ast.ClassDef | None) -> list[str]:
    nodes = ast.walk(owner) if owner else ()
    stored = (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    return list(filter(None, map(variable, stored)))


def walk(parent: ast.AST) -> Iterator[tuple[Node, ast.AST]]:
    """Every statement and expression with its parent, but for annotations, decorators and the text of messages."""
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if field in ("annotation", "returns", "decorator_list") or not isinstance(node, ast.AST):
                continue
            if isinstance(node, ast.expr | ast.stmt):
                yield node, parent
            if not isinstance(node, ast.JoinedStr):
                yield from walk(node)
