"""Tell a folder that wraps a class from the folder of a class of one. The rules are the same for a zip."""

from contextlib import suppress
from typing import Literal

from checker.grade.downloads import recognise
from checker.grade.gradescope import METADATA
from checker.model.failure import Failed
from checker.submission.choose import NOT_THE_WORK, stem_of
from checker.submission.listing import MAX_BYTES, is_zip, own_items, walk
from checker.submission.mentions import code_of, imported_words, is_code
from checker.submission.tree import File, Folder, Item, Items

SURELY_A_CLASS = 20  # pieces of work side by side

Reading = Literal["class", "one", "either"]


def reading_of(items: Items, script: str) -> Reading:
    """Weigh the separate pieces of work among a folder's items against the signs that they are one learner's."""
    if is_download(items):
        return "class"
    if len(items) == 1:
        return "one"
    works = []
    for name, item in own_items(items).items():
        if _holds_code(name, item) and not NOT_THE_WORK.fullmatch(name) and name not in ("test", "tests"):
            works.append(name)
        if len(works) >= SURELY_A_CLASS:
            return "class"
    imported = {word for name in works for word in _imports(name, items[name]) - {stem_of(name)}}
    stems = set(map(stem_of, works))  # a notebook and its export share one, and so do a folder and its zip
    separate = len(stems - imported)
    signs = len(stems & imported) + len(works) - len(stems) + len({script, "main.py", "src"} & set(works))
    if separate <= 1:
        return "one" if signs else "either"
    return "class" if separate > 2 * signs else "either"


def is_download(items: Items) -> bool:
    return METADATA in items or bool(recognise(list(items), {})[0])


def may_hold_code(name: str, item: Item) -> bool:
    return isinstance(item, Folder) or is_code(name) or is_zip(name, item)


def _holds_code(name: str, item: Item) -> bool:
    with suppress(Failed):
        return any(is_code(path) or is_zip(path, held) for path, held in walk({name: item}).items())
    return True


def _imports(name: str, item: Item) -> set[str]:
    if isinstance(item, File) and is_code(name) and item.size <= MAX_BYTES:
        with suppress(Exception), item.open() as stream:  # reading the submission reports it
            return imported_words(code_of(name, stream.read(item.size)))
    return set()
