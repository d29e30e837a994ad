"""What an edit has to work with: the variables, constants, conditions and helpers of the code around it."""

import ast
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from checker.edits.text import CodeFile, Node


class Scope:
    """A function with those nested in it, or the statements at the top level of a file."""

    def __init__(self, file: CodeFile, function: ast.FunctionDef | None, owner: ast.ClassDef | None) -> None:
        self.file = file
        self.function = function
        self.owner = owner
        top_level = [part for part in file.tree.body if not isinstance(part, ast.FunctionDef | ast.ClassDef)]
        self.body = function.body if function else top_level
        self.parameters = [each.arg for each in function.args.args if each.arg != "self"] if function else []

    @cached_property
    def nodes(self) -> list[tuple[Node, ast.AST]]:
        """Every statement and expression with its parent, but for annotations and the text of messages."""
        return list(_walk(self.function or ast.Module(self.body, [])))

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

    def in_reach(self, line: int) -> Iterator[tuple[str, float]]:
        """The variables that a line can read, each with what its use adds to an edit's cost."""
        for name, first in self.variables.items():
            if first <= line:
                # A variable that is set and never read was most likely meant to be used.
                unused, attribute = not self.reads[name], name.startswith("self.")
                yield name, (0.4 if attribute else -0.8) if unused else 0.0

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


def _walk(parent: ast.AST) -> Iterator[tuple[Node, ast.AST]]:
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if field in ("annotation", "returns", "decorator_list") or not isinstance(node, ast.AST):
                continue
            if isinstance(node, ast.expr | ast.stmt):
                yield node, parent
            if not isinstance(node, ast.JoinedStr):
                yield from _walk(node)
