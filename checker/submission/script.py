"""Make a submission of one script or notebook, or say why Python cannot read it."""

import contextlib
import posixpath
from importlib.util import decode_source

from checker.model.failure import Failure, Frame
from checker.model.newer_syntax import with_version
from checker.submission import notebook
from checker.submission.cells import join, normalised
from checker.submission.formats import unread_format
from checker.submission.magics import written_module
from checker.submission.model import Place, Submission
from checker.submission.notebook import Cell
from checker.submission.syntax import syntax_error

MAX_CODE = 2**20


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def with_script(name: str, script: str, files: dict[str, bytes]) -> Submission:
    submission = Submission(name, script, dict(files))
    if message := unread_format(script, files[script]):
        submission.failure = Failure("unreadable", message)
        return submission
    try:
        cells = _saved_cells(files[script]) if is_notebook(script) else [Cell(_source(files[script]))]
    except (SyntaxError, ValueError, LookupError):
        submission.failure = Failure("unreadable", _unreadable(script))
        return submission
    if _size(cells) > MAX_CODE:
        submission.failure = Failure("refused", f"{script} has more than {MAX_CODE >> 20} MB of code.")
    elif is_notebook(script):
        with_cells(submission, cells)
    elif exported := notebook.exported_cells(cells[0].text):
        with_cells(submission, exported, show_all=bool(notebook.COLAB.search(cells[0].text)))
    else:
        submission.failure = _bad_syntax(script, cells[0].text)
    return submission


def with_cells(submission: Submission, cells: list[Cell], show_all: bool = False) -> Submission:
    """Make these cells the script, and turn the notebooks that they run with `%run` into Python too."""
    joined = join(cells, show_all)
    submission.cells, submission.shown = joined.starts, joined.shown
    converted, room = {submission.script: joined}, MAX_CODE
    runs = [line for line in joined.code if "run_line_magic('run'" in line]
    for file in filter(is_notebook, submission.files):
        if file not in converted and any(posixpath.basename(file) in line for line in runs[:100]):
            with contextlib.suppress(ValueError):
                others = _saved_cells(submission.files[file])
                if (room := room - _size(others)) >= 0:
                    converted[file] = join(others)
    _add_written_modules(submission, cells)
    for file, python in converted.items():
        submission.files[file], submission.typed[file] = python.content(), python.typed
    return submission


def _add_written_modules(submission: Submission, cells: list[Cell]) -> None:
    """The worker writes them when it comes to their cells. They are here too, so that their lines can be shown."""
    written: dict[str, str] = {}
    for name, text, appended in filter(None, (written_module(normalised(cell.text)) for cell in cells)):
        module = posixpath.join(posixpath.dirname(submission.script), name)
        if not appended or module in written:
            written[module] = written[module] + text if appended else text
    for module, text in list(written.items())[:100]:
        if not any(
            name.startswith(f"{module}/") or module.startswith(f"{name}/") for name in submission.files
        ):
            submission.files[module] = text.encode()


def _saved_cells(content: bytes) -> list[Cell]:
    return [Cell(text, number) for number, text in notebook.code_cells(content).items()]


def _source(content: bytes) -> str:
    source = decode_source(content)
    if b"\0" in source.encode():  # which also raises for text that a coding line made invalid
        raise ValueError
    return source


def _size(cells: list[Cell]) -> int:
    return sum(len(cell.text) + 1 for cell in cells)


def _bad_syntax(script: str, code: str) -> Failure | None:
    error = syntax_error(code)
    if not error:
        return None
    place = Place(script, error.lineno or 1)
    text = "".join(code.split("\n")[place.line - 1 : place.line])
    column = max((error.offset or 1) - 1 - (len(text) - len(text.lstrip())), 0)
    shown = [f"    {text.strip()[:200]}"] + ([f"    {' ' * column}^"] if column < 200 else [])
    why = f"{type(error).__name__}: {with_version(error.msg, text)}"
    return Failure(
        "syntax",
        "\n".join([f"Python cannot read this line ({place}):", *shown, why]),
        frames=[Frame(script, place.line)],
    )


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
