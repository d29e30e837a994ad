"""Turn a cell into plain Python with the same lines. Magics become calls, which `worker.kernel` answers."""

import ast
import re
from typing import Any

from checker.submission.syntax import parse

# Matched by a search that must pass over them.
STRING_OR_COMMENT = r"""("{3}|'{3})(?s:.*?)(?:\1|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|#.*"""

CELL_MAGIC = re.compile(r"((?:[ \t]*(?:#.*)?\n)*+)[ \t]*%%(\S+) *(.*)\n((?s:.*))")
COMMAND = re.compile(rf"{STRING_OR_COMMENT}|^(?P<indent>[ \t]*)(?P<command>[!%](?:.*\\\n)*.*)", re.MULTILINE)
ANY_ESCAPE = re.compile(r"^[ \t]*[!%?,;/]|=[ \t]*[!%]|\?$", re.MULTILINE)
MAX_ESCAPES = 20  # IPython reads the whole cell again for each
TIMED_LINE = re.compile(r"""get_ipython\(\)\.run_line_magic\('time', ('.*'|".*")\)$""", re.MULTILINE)
MODULE_PATH = re.compile(r"(?:[\w-]{1,60}/){0,5}[\w-]{1,60}\.py")

# A cell of one line may leave out the % of these.
AUTOMAGIC = re.compile(
    r"(\s*)(alias|autocall|autoawait|automagic|autosave|cat|cd|clear|colors|conda|config|cp|debug|dhist|dirs|env"
    r"|hist|history|ldir|less|lf|lk|ll|load|load_ext|ls|lsmagic|lx|magic|mamba|man|matplotlib|micromamba|mkdir"
    r"|more|mv|pdb|pdef|pdoc|pinfo|pinfo2|pip|popd|pprint|precision|prun|psource|pushd|pwd|pycat|pylab|quickref"
    r"|reload_ext|reset|rm|rmdir|run|save|set_env|store|sx|system|tb|time|timeit|uv|who|who_ls|whos|xdel|xmode)"
    r"(?:[ \t]+([^=,\s].*))?"
)


def as_python(cell: str) -> str:
    """`cell` ends with a newline. What IPython cannot make sense of is left as it is."""
    heads: list[str] = []
    while magic := CELL_MAGIC.match(cell):
        before, name, rest, cell = magic.groups()
        if name not in ("time", "prun", "capture") or len(heads) > 5:
            return "".join(heads) + f"{before}get_ipython().run_cell_magic({name!r}, {rest!r}, {cell!r})\n"
        # The body stays in place, so that its lines can be named and its training left out.
        heads.append(before + (f"get_ipython().capture({rest!r})\n" if name == "capture" else "\n"))
    code = _automagic(cell) or (cell if parse(cell) else _transformed(cell))
    return "".join(heads) + TIMED_LINE.sub(_timed_statement, code)


def written_module(cell: str) -> tuple[str, str, bool] | None:
    """The module that a `%%writefile` cell saves, its text, and whether that is appended."""
    magic = CELL_MAGIC.match(cell)
    if not magic or magic[2] not in ("writefile", "file"):
        return None
    *options, name = [word.strip("'\"").removeprefix("./") for word in magic[3].split()] or [""]
    return (name, magic[4], bool(options)) if MODULE_PATH.fullmatch(name) else None


def _automagic(cell: str) -> str | None:
    line = AUTOMAGIC.fullmatch(cell.rstrip())
    if not line:
        return None
    blank_lines = "\n" * line[1].count("\n")
    call = f"get_ipython().run_line_magic({line[2]!r}, {line[3] or ''!r})"
    match parse(cell.strip()):
        case None:
            return f"{blank_lines}{call}\n"
        case ast.Module([ast.Expr()]):  # a variable of that name comes first
            return f"{blank_lines}{call} if {line[2]!r} not in globals() else {cell.strip()}\n"
    return None


def _transformed(cell: str) -> str:
    # Most cells need no more than this, and IPython is slow to import.
    if parse(code := COMMAND.sub(_call, cell)) or len(ANY_ESCAPE.findall(cell)) > MAX_ESCAPES:
        return code
    from IPython.core.inputtransformer2 import TransformerManager

    transformer: Any = TransformerManager
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")  # IPython drops them
    try:
        return "\n" * blank_lines + str(transformer().transform_cell(cell))
    except Exception:  # it passes on whatever its tokenizer raises
        return cell


def _call(found: re.Match[str]) -> str:
    if not found["command"]:
        return found[0]
    command = found["command"].replace("\\\n", " ")
    name, _, rest = command[1:].partition(" ")
    call = f"run_line_magic({name!r}, {rest!r})" if command[0] == "%" else f"system({command[1:]!r})"
    return f"{found['indent']}get_ipython().{call}" + "\n" * found[0].count("\n")


def _timed_statement(call: re.Match[str]) -> str:
    match parse(call[1]):
        case ast.Module([ast.Expr(ast.Constant(str(statement)))]) if "\n" not in statement and parse(
            statement
        ):
            return statement.strip() or "None"
    return call[0]
