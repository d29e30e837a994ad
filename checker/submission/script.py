"""Make a submission of one script or notebook, or say why Python cannot read it."""

import posixpath
from importlib.util import decode_source

from checker.submission import notebook
from checker.submission.model import Blocked, Submission
from checker.submission.syntax import syntax_error

MAX_CODE = 2**20


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def with_script(name: str, script: str, files: dict[str, bytes]) -> Submission:
    submission = Submission(name, script, dict(files))
    try:
        if is_notebook(script):
            cells = notebook.code_cells(files[script])
        else:
            cells = {0: decode_source(files[script])}
            if b"\0" in cells[0].encode():  # which also raises for text that a coding line made invalid
                raise ValueError
    except (SyntaxError, ValueError, LookupError):
        submission.blocked = Blocked("unreadable", _unreadable(script))
        return submission
    if sum(map(len, cells.values())) > MAX_CODE:
        submission.blocked = Blocked("refused", f"{script} has more than {MAX_CODE >> 20} MB of code.")
    elif is_notebook(script):
        _join_cells(submission, cells)
    else:
        code = cells[0]
        if notebook.COLAB_EXPORT.search(code):
            code = notebook.from_colab(code)
            submission.files[script] = code.encode()
            submission.shown = notebook.displayed(code, last_only=False)
        submission.blocked = _bad_syntax(submission, code, first_line=1)
    return submission


def _join_cells(submission: Submission, cells: dict[int, str]) -> None:
    parts, line = [], 1
    for number, cell in cells.items():
        if written := notebook.written_file(cell):
            module = posixpath.join(posixpath.dirname(submission.script), written[0])
            if not any(name.startswith(f"{module}/") for name in submission.files):
                submission.files[module] = written[1].encode()
            continue
        code = notebook.as_python(cell).rstrip() + "\n"
        submission.cells[line] = number
        submission.shown += [line + shown - 1 for shown in notebook.displayed(code, last_only=True)]
        submission.blocked = submission.blocked or _bad_syntax(submission, code, line)
        parts.append(code)
        line += code.count("\n")
    submission.files[submission.script] = "".join(parts).encode()


def _bad_syntax(submission: Submission, code: str, first_line: int) -> Blocked | None:
    error = syntax_error(code)
    if not error:
        return None
    line = error.lineno or 1
    place = submission.place(submission.script, first_line + line - 1)
    text = "".join(code.split("\n")[line - 1 : line])
    column = max((error.offset or 1) - 1 - (len(text) - len(text.lstrip())), 0)
    shown = [f"    {text.strip()[:200]}"] + ([f"    {' ' * column}^"] if column < 200 else [])
    lines = [f"Python cannot read this line ({place}):", *shown, f"{type(error).__name__}: {error.msg}"]
    return Blocked("syntax", "\n".join(lines), place)


def _unreadable(script: str) -> str:
    if is_notebook(script):
        return (
            f"{script} is damaged: it is cut short, or is not a notebook. "
            "Open it in Jupyter or Colab, and save or download it again."
        )
    return (
        f"Python cannot read {script}, because it is not saved as UTF-8 text (it may be UTF-16). "
        'In your editor choose "Save As", and pick UTF-8 as the encoding.'
    )
