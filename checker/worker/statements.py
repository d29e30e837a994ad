"""Facts about one top-level statement."""

import ast


def names_set(statement: ast.stmt) -> list[str]:
    """The top-level names that a statement gives a value."""
    names, nodes = [], list[ast.AST]([statement])
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        else:
            nodes += ast.iter_child_nodes(node)
    return names


def statements_in(tree: ast.Module) -> list[ast.AST]:
    """At any depth, with their `except` and `case` clauses. Far quicker than a walk through every expression."""
    nodes = list[ast.AST](tree.body)
    for node in nodes:  # which grows meanwhile
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            nodes += getattr(node, block, ())
    return nodes


def first_line(statement: ast.stmt) -> int:
    """Decorators included."""
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def lines_of(statement: ast.stmt) -> range:
    return range(first_line(statement), (statement.end_lineno or statement.lineno) + 1)


def names_in(node: ast.AST) -> set[str]:
    """The variables that code reads or sets, at any depth."""
    names = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
    return names - {"__used__", "__looped__", "__decorating__"}  # which `Bans` puts in


def awaits(node: ast.AST) -> bool:
    """Whether code awaits outside any function, as only a notebook may."""
    nodes = [node]
    for node in nodes:  # which grows meanwhile
        if isinstance(node, ast.Await | ast.AsyncFor | ast.AsyncWith) or getattr(node, "is_async", False):
            return True
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes += ast.iter_child_nodes(node)
    return False


def mark_training(tree: ast.Module, names: list[str]) -> None:
    """Give each function of these names the decorator `__training__`, which the caller provides."""
    for node in statements_in(tree):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            node.decorator_list.append(ast.copy_location(ast.Name("__training__", ast.Load()), node))
