from typing import Any

import numpy as np
from numpy.random import Generator

from checker.cases import Code, case, table

# Room for rounding each step to three decimals.
WITHIN = 1e-2


def groups(rng: Generator, x: Any, first: float, last: float) -> Any:
    """Probabilities that zigzag about a line. They stay between 0.2 and 0.8, where rounding matters least."""
    p = np.linspace(first, last, len(x)) + np.resize([1, -1], len(x)) * rng.uniform(0.04, 0.08, len(x))
    sizes = rng.permutation(np.geomspace(30, 300, len(x))).astype(int)
    successes = (p * sizes).round().astype(int)
    return {"x": x.round(1), "successes": successes, "failures": sizes - successes}


example = table(
    lambda rng: {
        "x": range(1, 8),
        "successes": [20, 22, 38, 15, 28, 17, 10],
        "failures": [7, 18, 22, 20, 32, 23, 20],
    }
)
doses = table(lambda rng: groups(rng, np.cumsum(rng.uniform(0.3, 0.8, 6)) - 0.5, 0.3, 0.7))
changes = table(lambda rng: groups(rng, np.cumsum(rng.uniform(0.2, 0.7, 9)) - 3, 0.68, 0.35))


def line(code: Code, counts: Any) -> Any:
    model = code.CustomLogisticRegression()
    model.fit_log_odds(*(counts[name].to_numpy() for name in ("x", "successes", "failures")))
    return model


@case(within=WITHIN, weight=3)
def log_odds(code: Code, example: Any, doses: Any) -> Any:
    """log_odds"""
    model = code.CustomLogisticRegression()
    return [
        model.log_odds(each["successes"].to_numpy(), each["failures"].to_numpy()) for each in (example, doses)
    ]


@case(within=WITHIN, weight=2)
def example_line(code: Code, example: Any) -> Any:
    """the line through the example's groups"""
    return line(code, example).coef_


@case(within=WITHIN, weight=2)
def other_lines(code: Code, doses: Any, changes: Any) -> Any:
    """the line through groups with other x"""
    return [line(code, counts).coef_ for counts in (doses, changes)]


@case(within=WITHIN, weight=3)
def r_squared(code: Code, example: Any, doses: Any, changes: Any) -> Any:
    """r_squared_"""
    return [line(code, counts).r_squared_ for counts in (example, doses, changes)]
