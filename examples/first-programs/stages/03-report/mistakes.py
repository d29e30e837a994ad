from checker.mistakes import Edit


class NumberedFromZero(Edit):
    """The places are numbered from 0. The first place is 1."""

    inside = "main"
    old, new = "start=1", "start=0"


class WholeDivision(Edit):
    """The mean loses its decimals. Divide with /, because // rounds down."""

    inside = "main"
    old, new = "total / count", "total // count"


class MeanNotRounded(Edit):
    """The mean has too many decimals. Print it with one, as f"{mean:.1f}" does."""

    inside = "main"
    old, new = ":.1f", ""


class MarksAsText(Edit):
    """The marks are compared as text, so "9" comes before "80". Convert each with int() when you read it."""

    inside = "main"
    old, new = ("int(digits)", "sum(mark"), ("digits", "sum(int(mark)")
