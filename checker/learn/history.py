"""Turn the cells that a kernel has run into a submission that defines what the kernel now defines.

Running them all again would do that, but with every old training run and every slip. So a cell counts
only as far as it ran, and only while something that it did is still in use.
"""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.submission import notebook
from checker.submission.files import read_with_neighbours
from checker.submission.magics import as_python
from checker.submission.model import Submission
from checker.submission.script import with_cells
from checker.submission.syntax import parse
from checker.worker.statements import names_set

NAME = "notebook.ipynb"

DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
RESETS = re.compile(r"^%reset( +-[fs]+)* *$", re.MULTILINE)
SETS_ANY_NAME = re.compile(r"run_line_magic\('(run|pylab)'|get_ipython\(\)\.capture\('[^']")


@dataclass
class ExecutedCell:
    number: int
    code: str
    statements: list[ast.stmt]

    def __post_init__(self) -> None:
        self.sets: set[str] = set()
        self.reads: set[str] = set()  # from earlier cells
        for statement in self.statements:
            self.reads |= _names_read(statement) - self.sets
            self.sets.update(names_set(statement))
        if SETS_ANY_NAME.search(as_python(self.code)):
            self.sets.add("*")


def from_history(history: Mapping[int, str], failed_at: Mapping[int, int], folder: Path) -> Submission:
    """`history` has each cell's text by its execution count, and `failed_at` the line at which one raised."""
    ran: list[ExecutedCell] = []
    for number, text in history.items():
        if RESETS.search(text):
            ran.clear()
        if cell := _as_far_as_it_ran(number, text, failed_at.get(number)):
            ran.append(cell)
    cells = _in_use(_newest_definitions_first(_in_use(ran)))
    code = "\n".join(cell.code for cell in cells).encode(errors="replace")
    files = read_with_neighbours(folder / NAME, code + b"\n")
    return with_cells(
        Submission(NAME, NAME, files), [notebook.Cell(cell.code, cell.number) for cell in cells]
    )


def _as_far_as_it_ran(number: int, text: str, failed_at: int | None) -> ExecutedCell | None:
    tree = parse(as_python(text + "\n"))
    statements = tree.body if tree else []
    if failed_at:
        statements = [part for part in statements if (part.end_lineno or 0) < failed_at]
        text = "\n".join(text.split("\n")[: statements[-1].end_lineno if statements else 0])
    return ExecutedCell(number, text.removesuffix("\n") + "\n", statements) if statements else None


def _in_use(cells: list[ExecutedCell]) -> list[ExecutedCell]:
    kept: list[ExecutedCell] = []
    needed: set[str] = set()  # names that the kept cells read before they set them
    replaced: set[str] = set()
    for cell in reversed(cells):
        is_latest = cell.sets - replaced or "*" in cell.sets
        if is_latest or needed & (cell.sets | _changed(cell)) or not (cell.sets or cell.reads & replaced):
            kept.append(cell)
            needed = needed - cell.sets | cell.reads
            replaced |= cell.sets
    return kept[::-1]


def _newest_definitions_first(cells: list[ExecutedCell]) -> list[ExecutedCell]:
    """A class that was fixed after the program last ran goes before the program, as it does in the notebook."""
    ordered: list[ExecutedCell] = []
    for cell in cells:
        ordered.insert(_place(cell, ordered), cell)
    return ordered


def _place(cell: ExecutedCell, earlier: list[ExecutedCell]) -> int:
    """Just after the version that it replaces, and after the first cell to set each name that it reads."""

    def setting(names: set[str]) -> list[int]:
        return [place for place, other in enumerate(earlier, 1) if other.sets & names]

    defined = {part.name for part in cell.statements if isinstance(part, ast.ClassDef | ast.FunctionDef)}
    if not setting(defined) or not all(isinstance(part, DEFINITIONS) for part in cell.statements):
        return len(earlier)
    return max(setting(defined) + [place for name in cell.reads for place in setting({name})[:1]])


def _names_read(node: ast.AST) -> set[str]:
    names = [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        parameters = {inner.arg for inner in ast.walk(node) if isinstance(inner, ast.arg)}
        return read - parameters - {name.id for name in names if isinstance(name.ctx, ast.Store)}
    updated = [inner.target for inner in ast.walk(node) if isinstance(inner, ast.AugAssign)]
    return read | {target.id for target in updated if isinstance(target, ast.Name)}


def _changed(cell: ExecutedCell) -> set[str]:
    """What a cell may have altered in place, as `model.fit(X, y)` and `X["a"] = 1` do."""
    acting = [part for part in cell.statements if not isinstance(part, DEFINITIONS)]
    nodes = [node for statement in acting for node in ast.walk(statement)]
    targets: list[ast.expr] = [
        node
        for node in nodes
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
    ]
    for call in (
        node.value for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ):
        if isinstance(call.func, ast.Attribute):
            targets.append(call.func)
        elif getattr(call.func, "id", "") not in ("print", "display"):
            targets += call.args
    return set().union(*map(_names_read, targets))
