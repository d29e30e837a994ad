"""Join a notebook's cells into one file of Python, and keep what the learner typed on each line."""

import ast
import re

from msgspec import Struct, field

from checker.model.newer_syntax import with_version
from checker.submission.magics import as_python
from checker.submission.model import TypedLine
from checker.submission.notebook import Cell
from checker.submission.syntax import parse, syntax_error

# What a cell that cannot be parsed seems to define.
DEFINED = re.compile(r"^(?:(?:class|def) +(\w+)|(?:from [\w.]+ )?import (.*)|([\w, ]+)=(?!=))", re.MULTILINE)


class Joined(Struct):
    code: list[str] = field(default_factory=list)
    typed: list[TypedLine] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    shown: list[int] = field(default_factory=list)

    def content(self) -> bytes:
        # An export's coding line no longer holds.
        head = [re.sub(r"^(\s*#.*?coding)[:=]", r"\1", line) for line in self.code[:2]]
        return "\n".join([*head, *self.code[2:], ""]).encode()


def normalised(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode()).removesuffix("\n") + "\n"


def join(cells: list[Cell], show_all: bool = False) -> Joined:
    """`show_all` is for an export that does not say where its cells end."""
    joined = Joined()
    for cell in cells:
        text, before = normalised(cell.text), len(joined.code)
        python, typed = as_python(text), text[:-1].split("\n")
        code = python.removesuffix("\n").split("\n")
        if tree := parse(python):
            statements = tree.body if show_all else tree.body[-1:]
            joined.shown += [before + part.lineno for part in statements if _is_shown(part, code)]
        else:
            code = _raising(python, len(typed))
        joined.starts.append(before + 1)
        joined.code += code
        for at in range(len(code)):
            number = cell.line if cell.packed else cell.line + at
            joined.typed.append(TypedLine(cell.number, number, "".join(typed[at : at + 1])))
    return joined


def _is_shown(statement: ast.stmt, code: list[str]) -> bool:
    if not isinstance(statement, ast.Expr) or isinstance(statement.value, ast.Constant):
        return False
    end = (statement.end_lineno or 1) - 1
    return not "".join(code[end : end + 1]).encode()[statement.end_col_offset :].lstrip().startswith(b";")


def _raising(python: str, length: int) -> list[str]:
    """A cell that raises this one's syntax error on the same line, in a statement that would set its names."""
    error = syntax_error(python, parse_only=True) or SyntaxError()
    line = max(min(error.lineno or 1, length), 1)
    message = with_version(str(error.msg), "".join(python.split("\n")[line - 1 : line]))
    words = re.findall(r"\b[A-Za-z_]\w*", " ".join(map("".join, DEFINED.findall(python))))
    names = [word for word in list(dict.fromkeys(words))[:100] if parse(f"{word} = 0")]
    failing = f"get_ipython().fail({type(error).__name__}({message!r}))"
    return [*[""] * (line - 1), " = ".join([*names, failing])]
