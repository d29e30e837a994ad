from typing import Any

import numpy as np

from checker.plots import EXPECTED, YOURS, Answers, plot


@plot
def sizes(figure: Any, coefficients: Answers) -> None:
    """The size of each weight in your table, by penalty. L2 shrinks all the weights; L1 sets the weakest to 0."""
    features, expected = coefficients.expected["index"], coefficients.expected["columns"]
    panels = figure.subplots(1, len(expected), sharey=True)
    for axes, name in zip(panels, expected, strict=True):
        axes.bar(features, np.abs(expected[name]), 0.6, color=EXPECTED["color"], label=EXPECTED["label"])
        axes.plot(features, np.abs(coefficients.got["columns"][name]), "o", clip_on=False, **YOURS)
        axes.set_title(name)
        axes.tick_params("x", labelrotation=30)
    panels[0].set_ylabel("size of the weight")
    panels[-1].legend()
