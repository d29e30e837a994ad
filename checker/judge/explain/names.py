"""Say what was found where a case wanted a name or a parameter that is not there.

Each function gives the sentence, and whether something that may be meant was found.
"""

import difflib

from checker.model.failure import Failure


def missing(failure: Failure, asked_for: set[str], code: str) -> tuple[str, bool]:
    """Names in `asked_for` belong to some task, and so are never a misspelling of another."""
    owner, _, name = failure.text[:200].rpartition(".")
    strays = [found[:80] for found in failure.found[:200] if found not in asked_for]
    if near := _nearest(name, strays):
        return f"Found {near}, but the task asks for {name}. Rename it: the name must match exactly.", True
    if not owner and (alike := [stray for stray in strays if stray[:1].isupper() and name[:1].isupper()]):
        return f"{name} is not written yet, or has another name. Found: {', '.join(alike[:5])}.", True
    if owner and name not in asked_for:
        others = f" It has: {', '.join(strays[:10])}." if strays else ""
        return f"The model has no attribute {name} at this point.{others}", False
    if owner and f"\ndef {name}(self" in code:
        return f"{name} is in your file, but is not a method of {owner}. Indent it like the others.", True
    return f"{name} is not written yet.", False


def signature(failure: Failure, code: str) -> tuple[str, bool]:
    """The text is the function's name, then a keyword that it lacks or else the number of arguments given."""
    name, _, given = failure.text[:200].partition(" ")
    takes = f"Your {name} takes ({', '.join(found[:40] for found in failure.found[:20])})"
    if not (given.isascii() and given.isdigit()):
        says = f"{takes}, but the task calls it with {given}=. It needs a parameter of exactly that name."
        return says, True
    says = f"{takes}, which does not fit this call. Give it the parameters that the task shows."
    if f"    def {name}(" in code and f"def {name}(self" not in code:
        says += " In a class, the first parameter is self."
    return says, False


def _nearest(name: str, names: list[str]) -> str | None:
    def bare(word: str) -> str:
        return word.lower().replace("_", "")

    by_bare = {bare(other): other for other in names}
    close = difflib.get_close_matches(bare(name), by_bare, n=1, cutoff=0.75)
    close = close or [other for other in by_bare if len(bare(name)) >= 4 and other.startswith(bare(name))]
    return by_bare[close[0]] if close else None
