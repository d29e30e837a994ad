from checker.mistakes import Edit


class LowestFirst(Edit):
    """The lowest mark comes first. Turn your comparison around."""

    inside = "ranking"
    old, new = ">= mark", "<= mark"


class TiesReversed(Edit):
    """Students with the same mark come out in reverse order. A new student goes after those with an equal mark."""

    inside = "ranking"
    old, new = ">= mark", "> mark"
