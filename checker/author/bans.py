"""Each name that a stage bans exists. Unlike a check, this imports the libraries to find out."""

import builtins
import importlib
import inspect
import pkgutil
from contextlib import suppress

from checker.course.layout import SETTINGS, Stage
from checker.course.settings import LOOPS
from checker.model.errors import Fault


def require_known_bans(stage: Stage) -> None:
    settings, start = stage.course.settings, f"{stage.course.root / SETTINGS}: [forbid] has"
    for name in stage.bans:
        if name.startswith("."):
            if not _is_a_method(name[1:], ["numpy", "pandas", *settings.preload, *settings.libraries]):
                raise Fault(
                    f"{start} '{name}', but no class of Python or of the course's libraries has such a method. "
                    "Correct it, or list the module of its class under `preload`."
                )
        elif name != LOOPS:
            try:
                value = pkgutil.resolve_name(
                    f"builtins.{name}" if name.partition(".")[0] in vars(builtins) else name
                )
            except (ImportError, AttributeError) as error:
                raise Fault(f"{start} '{name}', which does not exist: {error}") from None
            if not callable(value) and not inspect.ismodule(value) and not _has_methods(value):
                raise Fault(f"{start} '{name}', which cannot be called. Ban a module, a class or a function.")


def _has_methods(value: object) -> bool:
    return type(value).__module__ != "builtins"


def _is_a_method(name: str, modules: list[str]) -> bool:
    for module in ["builtins", *modules]:
        with suppress(ImportError):
            importlib.import_module(module)
        classes, seen = list[type]([object]), set[int]()
        for each in classes:  # which grows meanwhile
            if name in vars(each) and callable(getattr(each, name, None)):
                return True
            children: list[type] = type.__subclasses__(each)
            new = [child for child in children if id(child) not in seen]
            seen.update(map(id, new))
            classes += new
    return False
