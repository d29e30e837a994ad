"""Generated points, for both stages."""

from typing import Any

from numpy.random import Generator


def cloud(rng: Generator, rows: int, columns: int) -> dict[str, Any]:
    """No clear clusters, so that k-means needs several rounds; six decimals, so that no distances tie."""
    return {f"x{number + 1}": rng.uniform(-5, 5, rows) for number in range(columns)}
