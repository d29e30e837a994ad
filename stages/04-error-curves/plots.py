from typing import Any

from checker.plots import EXPECTED, YOURS, Answers, plot


@plot
def error_curves(figure: Any, printout: Answers) -> None:
    """Each training row's error, on the altered copy of the data. The spikes of the last epoch
    are rows that the model gets wrong."""
    figure.set_figheight(5)
    grid = figure.subplots(2, 2, sharex=True)
    for row, fit in zip(grid, ("mse", "logloss"), strict=True):
        for axes, epoch in zip(row, ("first", "last"), strict=True):
            key = f"{fit}_error_{epoch}"
            axes.plot(printout.expected[key], **EXPECTED | {"linewidth": 3})
            axes.plot(printout.got[key], **YOURS | {"linewidth": 0.7})
            axes.set_title(key)
    figure.supxlabel("training row", fontsize="medium")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper right", ncols=2)
