"""What an author writes in `mistakes.py`. See docs/case-api.md.

A mistake is a class: its name gives the slug, and its docstring is the tutor's sentence. It derives from
a class of the reference, to replace a method, or from `Edit`, to replace a few words. Either kind may set:

    look_for   a pattern that finds the learner's line at fault
    shown_by   the one case that tells this mistake, where its other answers cannot be foreseen
    lacks      a pattern that all right code has; its absence tells a mistake whose answer rounding can change
"""


class Change:
    """The reference with `old` replaced by `new`."""

    old: str | tuple[str, ...]
    new: str | tuple[str, ...]
    inside: str | None = None  # "function", "method" or "Class.method"; None is the whole file


class Edit(Change):
    """A change that makes the reference wrong."""

    in_program = False  # the change is to what the program does, so the program case must reject it


class Variant(Change):
    """A change that leaves the reference right, though its answers differ. Variants combine freely."""
