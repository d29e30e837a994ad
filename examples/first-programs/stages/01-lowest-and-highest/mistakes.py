from checker.mistakes import Edit


class LowestStartsAtZero(Edit):
    """The lowest mark starts at 0, so no positive mark can replace it. Start with the first mark."""

    old, new = "lowest = highest = marks[0]", "lowest, highest = 0, marks[0]"


class HighestStartsAtZero(Edit):
    """The highest mark starts at 0, so no negative mark can replace it. Start with the first mark."""

    old, new = "lowest = highest = marks[0]", "lowest, highest = marks[0], 0"
