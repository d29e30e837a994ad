"""Find the slips in `[forbid]`, where a misspelt name would silently ban nothing."""

import builtins
import importlib.util
from collections.abc import Collection, Iterator

from checker.course.settings import EVERY_STAGE, LOOPS, Settings


def slips(settings: Settings, slugs: Collection[str]) -> Iterator[str]:
    """Those that show without importing anything. `author build` and `verify` look further."""
    for slug, names in settings.forbid.items():
        if slug != EVERY_STAGE and slug not in slugs:
            yield f"[forbid] has '{slug}', which is no stage's slug. Write one of: {', '.join([EVERY_STAGE, *slugs])}."
        for name in names:
            first, *rest = name.split(".")
            if not all(map(str.isidentifier, [first, *rest] if first or len(rest) != 1 else rest)):
                yield f"[forbid] has '{name}'. Write a name such as heapq, numpy.sort, sorted, .sort or {LOOPS}."
            elif first and name != LOOPS and first not in vars(builtins) and not _is_installed(first):
                yield (
                    f"[forbid] has '{name}', but {first} is neither a built-in nor an installed module. If it is a "
                    "library, install it. Otherwise write a module's full name, and a method with a dot before it, as "
                    "in numpy.sort and .sort."
                )


def _is_installed(module: str) -> bool:
    return module != "__main__" and importlib.util.find_spec(module) is not None
