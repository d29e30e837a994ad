from typing import Any

import numpy as np

from checker.plots import EXPECTED, YOURS, Answers, plot


@plot
def curve(
    figure: Any, sigmoid: Answers, on_example_1: Answers, on_example_2: Answers, on_example_3: Answers
) -> None:
    """The sigmoid turns t into a probability. Each answer is drawn at the right t: a right one lies on the curve."""
    left, right = figure.subplots(1, 2)
    _on_the_curve(left, "sigmoid(t)", [sigmoid], reach=10)
    _on_the_curve(
        right, "predict_proba on the example rows", [on_example_1, on_example_2, on_example_3], reach=8
    )
    left.set_ylabel("p")
    left.legend()


def _on_the_curve(axes: Any, title: str, cases: list[Answers], reach: float) -> None:
    p = np.concatenate([case.expected for case in cases])
    t, line = np.log(p / (1 - p)), np.linspace(-reach, reach, 200)
    axes.plot(line, 1 / (1 + np.exp(-line)), color=EXPECTED["color"])
    axes.plot(t, p, "o", **EXPECTED)
    axes.plot(t, np.concatenate([case.got for case in cases]), "o", **YOURS)
    axes.set(title=title, xlabel="t")
