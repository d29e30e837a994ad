"""Find code that is the same but for comments, layout and the names of variables."""

import ast
import hashlib
from collections.abc import Iterable, Iterator

from checker.course.layout import Course
from checker.submission.mentions import code_of, is_code
from checker.submission.syntax import parse

# Below this many nodes, about 15 lines, people who work alone write the same code.
MIN_SIZE = 100
# Work is the reference if this share of it is.
REFERENCE_SHARE = 0.75

Function = ast.FunctionDef | ast.AsyncFunctionDef

# The size of each function, method and other top-level statement, by a digest that starts with f for a function.
Pieces = dict[str, int]


def pieces_of(texts: Iterable[str]) -> Pieces:
    trees = filter(None, map(parse, texts))
    return dict(_piece(node) for tree in trees for node in _statements(tree.body))


def starter_pieces(course: Course) -> Pieces:
    """What every learner was given."""
    files = course.starter_files | course.data
    texts = [code_of(name, content) for name, content in files.items() if is_code(name)]
    return pieces_of([*texts, *(stage.stubs for stage in course.stages)])


def fingerprint(pieces: Pieces) -> str:
    """Equal for copies, and empty for short code. Where the functions are long enough, nothing else counts."""
    functions = {digest: size for digest, size in pieces.items() if digest.startswith("f")}
    compared = next((each for each in (functions, pieces) if sum(each.values()) >= MIN_SIZE), {})
    return "".join(sorted(compared))


def is_reference(pieces: Pieces, reference: Pieces) -> bool:
    shared = sum(size for digest, size in pieces.items() if digest in reference)
    return shared >= max(MIN_SIZE, REFERENCE_SHARE * sum(pieces.values()))


def variables_in(tree: ast.AST) -> set[str]:
    """The parameters, and the names that are assigned to."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            names.add(node.name)
    return names


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _statements(node.body)
        elif not isinstance(node, ast.Import | ast.ImportFrom) and not _does_nothing(node):
            yield node


def _does_nothing(node: object) -> bool:
    """Such as a docstring."""
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _piece(statement: ast.stmt) -> tuple[str, int]:
    """Walks with no recursion, since a learner's tree may be of any depth."""
    variables, numbers = variables_in(statement), dict[str, int]()
    nodes, words, size = list[object]([statement]), list[object](), 0
    for node in nodes:  # which grows meanwhile
        if isinstance(node, ast.Constant):
            words.append(hex(node.value) if isinstance(node.value, int) else ascii(node.value))
        elif isinstance(node, ast.AST):
            words.append(type(node).__name__)
            for field, value in ast.iter_fields(node):
                is_name = field in ("id", "name") or isinstance(node, ast.arg)
                if is_name and isinstance(value, str) and value in variables:
                    words.append(numbers.setdefault(value, len(numbers)))
                elif field not in ("ctx", "annotation", "returns"):
                    nodes.append(value)
        elif isinstance(node, list):
            items = [item for item in node if not _does_nothing(item)]
            words.append(len(items))
            nodes += items
        else:
            words.append(node)
        size += isinstance(node, ast.stmt | ast.expr)
    digest = hashlib.sha256(ascii(words).encode()).hexdigest()[:16]
    return f"{'f' if isinstance(statement, Function) else 's'}{digest}", size
