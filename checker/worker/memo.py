"""Remember the reference's training during one `author` command.

Most mistakes in a program leave its training alone, and training again for each would take minutes.
Only the course's own code is ever run this way: a learner's is not.
"""

import ast
import hashlib
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from checker.worker.statements import names_set


def fingerprint(tree: ast.Module, function: ast.FunctionDef) -> str:
    """A digest of the class or function that trains, and of every statement that it depends on by name."""
    needed = [part for part in tree.body if part.lineno <= function.lineno <= (part.end_lineno or 0)]
    for part in needed:  # which grows meanwhile
        used = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        needed += [
            other for other in tree.body if other not in needed and used.intersection(names_set(other))
        ]
    return hashlib.sha256(" ".join([function.name, *map(ast.dump, needed)]).encode()).hexdigest()


def call(
    folder: Path, key: str, train: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]
) -> Any:
    """Call a training method, or give its object the state that the same call left before."""
    try:
        state = vars(args[0])
        path = folder / hashlib.sha256(key.encode() + pickle.dumps((state, args[1:], options))).hexdigest()
    except (IndexError, TypeError, AttributeError, pickle.PicklingError):
        return train(*args, **options)
    if path.exists():
        remembered, gave_self = pickle.loads(path.read_bytes())
        state.update(remembered)
        return args[0] if gave_self else None
    result = train(*args, **options)
    if result is None or result is args[0]:
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps((state, result is not None)))
        draft.replace(path)
    return result
