from checker.cases import case, table
from stages import rates

starts = table(lambda rng: {"x": rng.uniform(0.1, 0.9, size=3)})


@case
def other_starts(code, starts):
    return [code.population(start, rates.RATE, 3) for start in starts["x"]]
