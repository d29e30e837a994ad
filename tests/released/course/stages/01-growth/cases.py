from pathlib import Path

from checker.cases import case
from stages import rates

STARTS = [float(line) for line in (Path(__file__).parent / "starts.txt").read_text().split()]


@case
def two_years(code):
    return [code.population(start, rates.RATE, 2) for start in STARTS]


@case
def a_century(code):
    return [code.population(start, rates.RATE, 100) for start in STARTS]


@case
def does_not_raise(code):
    code.population(0.5, rates.RATE, 1)
    return "no error"
