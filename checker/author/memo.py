"""Remember the training in the reference's program during one `author` command.

Most mistakes in a program leave its training alone, and training again for each would take minutes.
`memoised` puts a decorator on each training function, and so a worker imports this module.
"""

import ast
import functools
import hashlib
import os
import pickle
import posixpath
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from checker.model.failure import Frame
from checker.submission.model import Submission
from checker.system.disk import replacing
from checker.worker.statements import lines_of, names_in, names_set

DECORATOR = '@__import__("checker.author.memo", fromlist="_").remembered'
# A file beside each of the reference's modules, which says where the memo is kept.
FOLDER = ".memo"


def memoised(submission: Submission, training: list[str], folder: Path) -> Submission:
    """A script with cells is left as it is, because their line numbers are fixed."""
    if submission.cells or not training:
        return submission
    definition = re.compile(rf"^([ \t]*)(?=def (?:{'|'.join(map(re.escape, training))})\()".encode(), re.M)
    files = {
        name: definition.sub(rf"\1{DECORATOR}\n\1".encode(), content) if name.endswith(".py") else content
        for name, content in submission.files.items()
    }
    notes = {posixpath.join(posixpath.dirname(name), FOLDER): os.fsencode(folder) for name in files}
    return replace(submission, files=files | notes)


def original_frame(frame: Frame, submission: Submission) -> Frame:
    """The same place in the text without the decorators."""
    above = submission.text(frame.file).split("\n")[: frame.line - 1]
    return replace(frame, line=frame.line - sum(line.strip() == DECORATOR for line in above))


def remembered(train: Callable[..., Any]) -> Callable[..., Any]:
    """Call a training method, or give its object the state that the same call left before."""
    if hasattr(train, "__wrapped__"):
        return train  # by the worker, which is loading the script for the class cases
    file = Path(train.__code__.co_filename)
    folder = Path(os.fsdecode(file.with_name(FOLDER).read_bytes()))

    @functools.wraps(train)
    def call(*args: Any, **options: Any) -> Any:
        try:
            state = vars(args[0])
            inputs = pickle.dumps((train.__name__, state, args[1:], options))
        except (IndexError, TypeError, AttributeError, pickle.PicklingError):
            return train(*args, **options)
        code = _code_behind(file, train.__code__.co_firstlineno) + _other_modules(file)
        path = folder / hashlib.sha256(code + inputs).hexdigest()
        if path.exists():
            trained, gave_self = pickle.loads(path.read_bytes())
            state.update(trained)
            return args[0] if gave_self else None
        result = train(*args, **options)
        if result is None or result is args[0]:
            with replacing(path, os.getpid()) as draft:
                pickle.dump((state, result is not None), draft)
        return result

    return call


def _other_modules(file: Path) -> bytes:
    """The other modules of the reference that were imported. A mistake in any of them may change the training."""
    scopes = (getattr(module, "__dict__", {}) for name, module in sys.modules.items() if name != "__main__")
    paths = {
        Path(scope["__file__"]) for scope in scopes if scope.get("__submission__") and "__file__" in scope
    }
    return b"".join(path.read_bytes() for path in sorted(paths - {file}))


@functools.cache
def _code_behind(file: Path, line: int) -> bytes:
    """The class or function at this line, and every statement that it depends on by name."""
    body = ast.parse(file.read_bytes()).body
    needed = [part for part in body if line in lines_of(part)]
    for part in needed:  # which grows meanwhile
        used = names_in(part)
        needed += [other for other in body if other not in needed and used.intersection(names_set(other))]
    return " ".join(map(ast.dump, needed)).encode()
