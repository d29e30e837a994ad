from typing import Any

import numpy as np

from checker.plots import EXPECTED, YOURS, Answers, plot


@plot
def lines(figure: Any, boundaries: Answers, separable: Any) -> None:
    """Where t = 0. The perceptron stops at the first line that separates the classes, however near a row it passes.
    Logistic regression continues toward the middle of the gap."""
    X, y = separable.iloc[:, :2].to_numpy(), separable.iloc[:, -1].to_numpy()
    low, high = X.min(axis=0) - 0.5, X.max(axis=0) + 0.5
    panels = figure.subplots(1, 2, sharey=True)
    for axes, name in zip(panels, ("perceptron", "logistic"), strict=True):
        for label, fill in enumerate(("white", "black")):
            axes.scatter(*X[y == label].T, 22, fill, edgecolors="black", zorder=3, label=f"class {label}")
        axes.plot(*_line(boundaries.expected[name]), **EXPECTED)
        axes.plot(*_line(boundaries.got[name]), **YOURS)
        axes.set(title=name, xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel="$x_1$")
    panels[0].set_ylabel("$x_2$")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right upper")


def _line(coef: list[float]) -> Any:
    """Two points of the boundary, far out on either side. Weights of 0 give NaN, and so no line."""
    b = np.array(coef) / np.linalg.norm(coef[1:])
    return (-b[0] * b[1:] + np.outer([-20, 20], [-b[2], b[1]])).T
