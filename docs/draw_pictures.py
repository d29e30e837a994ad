"""Draw the picture of each task, with the reference. Run it in the project's root:

    python -m docs.draw_pictures [STAGE ...]

It is no part of the course, because its code would give answers away. Learners get only the pictures.
"""

import io
import sys
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure
from PIL import Image
from scipy.optimize import minimize
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.preprocessing import scale

from solution import logistic
from solution.logistic import CustomLogisticRegression as Model
from stages.experiments import split_and_scaled

# These stay apart for readers who are colour-blind.
BLUE, ORANGE, GREEN, GREY, INK = "#1d5bbf", "#d9730d", "#2a9d8f", "#9aa3ae", "#1f2328"
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "lines.markersize": 4,
}

sigmoid = Model().sigmoid


def fitted(X: Any, y: Any, method: str = "fit", **settings: Any) -> Any:
    model = Model(**settings)
    getattr(model, method)(X, y)
    return model


def scatter_classes(axes: Any, X: Any, y: Any, names: tuple[str, str]) -> None:
    for label, (color, marker) in enumerate([(ORANGE, "^"), (BLUE, "o")]):
        axes.scatter(*X[y == label].T, 14, color, marker=marker, linewidths=0, label=names[label], zorder=3)


def loss_by_epoch(model: Any, X: Any, y: Any, loss: Any) -> Any:
    weights = model.history_[:: len(X)]
    return loss(sigmoid(weights[:, :1] + weights[:, 1:] @ X.T), y).mean(axis=1)


def probability(left: Any, right: Any) -> None:
    t = np.linspace(-6, 6, 200)
    left.plot(t, sigmoid(t), color=BLUE)
    left.hlines([0, 1], -6, 6, GREY, "dotted", linewidth=1)
    for score in (-2, 0, 2):
        left.plot(score, sigmoid(score), "o", color=INK)
        left.text(score + 0.35, sigmoid(score) - 0.04, f"σ({score}) = {sigmoid(score):.2f}")
    left.set(title="From a score to a probability", xlabel="score $t$", ylabel="probability $p$")

    _, X, _, y = logistic.load_data(logistic.FEATURES[:2])
    x1, x2 = np.meshgrid(np.linspace(-2, 2.8, 50), np.linspace(-2, 3.2, 50))
    p = sigmoid(0.77001597 - 2.12842434 * x1 - 2.39305793 * x2)
    lines = right.contour(x1, x2, p, [0.1, 0.5, 0.9], colors=[GREY, INK, GREY], linewidths=[1, 1.5, 1])
    right.clabel(lines, fmt="p = %.1f", fontsize=8, manual=[(2.1, -0.6), (1.7, -1.2), (1.2, -1.7)])
    scatter_classes(right, X, y, ("malignant", "benign"))
    right.set(title="The test rows", xlabel="worst concave points", ylabel="worst perimeter")
    right.set(xlim=(-2, 2.8), ylim=(-2, 3.2))
    right.legend(loc="upper left", frameon=True, framealpha=1)


def descent(left: Any, right: Any) -> None:
    b = np.linspace(-2, 4, 200)
    left.plot(b, (sigmoid(b) - 1) ** 2, color=GREY)
    path = fitted(np.ones((1, 1)), [1], "fit_mse", fit_intercept=False, l_rate=5, n_epoch=6).history_[:, 0]
    points = np.column_stack([path, (sigmoid(path) - 1) ** 2])
    left.plot(*points.T, "o", color=BLUE)
    arrow = {"arrowstyle": "->", "color": BLUE, "connectionstyle": "arc3,rad=-0.6"}
    for index in range(3):
        left.annotate("", points[index + 1], points[index], arrowprops=arrow)
    left.text(-0.1, 0.235, "start", ha="right")
    left.set(title="One weight, one row of class 1", xlabel="weight $b$", ylabel="squared error $E$")
    left.set(xlim=(-0.6, 2.6), ylim=(0, 0.42))

    X, _, y, _ = logistic.load_data(logistic.FEATURES)
    for rate, color in [(0.001, GREEN), (0.01, BLUE), (0.1, ORANGE)]:
        model = fitted(X, y, "fit_mse", l_rate=rate, n_epoch=30)
        right.plot(loss_by_epoch(model, X, y, logistic.squared_error), color=color, label=f"$r$ = {rate}")
    right.set(title="All the training rows", xlabel="epoch", ylabel="mean squared error", ylim=0)
    right.legend()


def two_losses(left: Any, right: Any) -> None:
    t = np.linspace(-5, 5, 200)
    for name, loss, color in [
        ("log-loss", logistic.log_loss, BLUE),
        ("squared error", logistic.squared_error, ORANGE),
    ]:
        values = loss(sigmoid(t), np.ones_like(t))
        left.plot(t, values, color=color, label=name)
        right.plot(t, -np.gradient(values, t), color=color)
    left.set(title="What a score costs", ylabel="loss")
    right.set(title="How hard it is pushed up", ylabel="steepness of the loss")
    for axes in (left, right):
        axes.set(xlabel="sure and wrong   ←   score $t$   →   sure and right", ylim=0)
    left.legend()


def error_curves(left: Any, right: Any) -> None:
    X, _, y, _ = logistic.load_data(logistic.FEATURES)
    model = fitted(X, y, "fit_log_loss", l_rate=0.01, n_epoch=1000)
    for epoch, name, color in [(0, "first epoch", ORANGE), (999, "last epoch", BLUE)]:
        errors = logistic.error_curve(model, X, y, logistic.log_loss, epoch)
        left.plot(errors, ".", color=color, label=name)
    left.set(title="Row by row", xlabel="training row", ylabel="log-loss / $N$", ylim=(0, 0.007))
    left.legend(ncols=2, loc="upper center")
    means = loss_by_epoch(model, X, y, logistic.log_loss)
    right.plot(means, color=GREY)
    right.scatter([0, 1000], means[[0, -1]], 40, [ORANGE, BLUE], zorder=3)
    right.set(title="Epoch by epoch", xlabel="epoch", ylabel="mean log-loss", ylim=0)


def shrinking(left: Any, right: Any) -> None:
    X, y, _, _ = split_and_scaled()
    names = [
        "worst radius",
        "worst concave points",
        "worst texture",
        "worst smoothness",
        "worst symmetry",
        "texture error",
    ]
    X = X[:, [list(load_breast_cancer().feature_names).index(name) for name in names]]
    strengths = np.geomspace(1, 300, 50)
    for axes, penalty in [(left, "l2"), (right, "l1")]:
        models = [fitted(X, y, l_rate=1, n_epoch=3000, penalty=penalty, C=1 / each) for each in strengths]
        axes.axhline(0, color=GREY, linewidth=1)
        for weights in np.array([model.coef_[1:] for model in models]).T:
            [line] = axes.semilogx(strengths, np.abs(weights), linewidth=1.5)
            axes.plot(strengths[weights == 0][:1], weights[weights == 0][:1], "o", color=line.get_color())
        axes.set(title=penalty.upper(), xlabel="strength of the penalty, $1 / C$", ylabel="size of weight")
    left.sharey(right)


def overfitting(left: Any, right: Any) -> None:
    X, y, X_test, y_test = split_and_scaled()
    strengths = np.geomspace(0.003, 300, 30)
    weights = [fitted(X, y, penalty="l2", C=1 / each, solver="lbfgs").coef_ for each in strengths]
    for rows, labels, name, color in [(X_test, y_test, "test rows", ORANGE), (X, y, "training rows", BLUE)]:
        left.semilogx(strengths, [Model().loss(rows, labels, b) for b in weights], color=color, label=name)
    left.set(title="Too little penalty, and too much", ylabel="mean log-loss", ylim=0)
    left.set_xlabel("strength of the penalty, $1 / C$")
    left.legend(loc="upper center")
    for penalty, name, color in [(None, "no penalty", GREY), ("l2", "L2", BLUE), ("l1", "L1", GREEN)]:
        sizes = np.abs(fitted(X, y, l_rate=1, n_epoch=20_000, penalty=penalty).coef_[1:])
        right.plot(np.arange(1, 31), np.sort(sizes)[::-1], "o-", color=color, linewidth=1, label=name)
    right.set(title="The 30 weights, at $C$ = 1", xlabel="from largest to smallest", ylabel="size of weight")
    right.legend()


def log_odds(left: Any, right: Any) -> None:
    x, dense = np.arange(1, 10), np.linspace(0.5, 9.5, 100)
    successes = np.random.RandomState(1).binomial(60, sigmoid(0.7 * (x - 5)))
    model = Model()
    model.fit_log_odds(x, successes, 60 - successes)
    z, (b0, b1) = model.log_odds(successes, 60 - successes), model.coef_
    left.plot(dense, sigmoid(b0 + b1 * dense), color=GREY)
    left.plot(x, successes / 60, "o", color=BLUE)
    left.set(title="As probabilities", xlabel="dose $x$", ylabel="share of successes $p$", ylim=(0, 1))
    right.plot(dense, b0 + b1 * dense, color=GREY)
    right.vlines(x, z, b0 + b1 * x, ORANGE)
    right.plot(x, z, "o", color=BLUE)
    right.set(title="As log-odds", xlabel="dose $x$", ylabel="log-odds $z$")


def margins(left: Any, right: Any) -> None:
    iris = load_iris()
    X, y = scale(iris.data[:100, :2]), iris.target[:100]
    models = {
        "Perceptron": fitted(X, y, "fit_perceptron", l_rate=0.01),
        "Logistic regression": fitted(X, y, l_rate=1, n_epoch=20_000),
    }
    x1 = np.array([-3.0, 3.0])
    for axes, (name, model) in zip((left, right), models.items(), strict=True):
        (b0, b1, b2), margin = model.coef_, model.margin(X, y)
        x2, reach = -(b0 + b1 * x1) / b2, margin * np.hypot(b1, b2) / abs(b2)
        axes.fill_between(x1, x2 - reach, x2 + reach, color="#dde1e6")
        axes.plot(x1, x2, color=INK, linewidth=1)
        scatter_classes(axes, X, y, ("setosa", "versicolor"))
        axes.scatter(*X[np.abs(b0 + X @ [b1, b2]).argmin()], 110, "none", edgecolors=INK, zorder=4)
        axes.set(title=f"{name}: margin {margin:.2f}", xlabel="sepal length", ylabel="sepal width")
        axes.set(xlim=(-2.1, 2.6), ylim=(-2.6, 2.9))


def rare_class(left: Any, right: Any) -> None:
    y = np.repeat([0, 1], [950, 50])
    X = np.random.RandomState(0).normal(1.6 * y)[:, None]
    x = np.linspace(-3, 4, 100)
    for choice, name, color in [(None, "no class weights", GREY), ("balanced", "balanced", BLUE)]:
        b0, b1 = fitted(X, y, class_weight=choice, solver="lbfgs").coef_
        left.plot(x, sigmoid(b0 + b1 * x), color=color, label=name)
    left.plot(X[:, 0], 1.1 * y - 0.05, "|", color=INK, markeredgewidth=0.5, markersize=6)
    left.axhline(0.5, color=GREY, linestyle="dotted", linewidth=1)
    left.set(title="Rows of class 1 (top) and class 0 (bottom)", xlabel="$x$", ylabel="probability $p$")
    left.legend(loc=(0.01, 0.62))
    factors = np.geomspace(1, 60, 14)
    alarms = np.array([fitted(X, y, class_weight={0: 1, 1: w}, solver="lbfgs").predict(X) for w in factors])
    right.semilogx(factors, alarms @ y / y.sum(), color=BLUE, label="recall")
    right.semilogx(factors, alarms @ y / alarms.sum(axis=1), color=ORANGE, label="precision")
    right.set_xticks([1, 3, 19, 60], ["1", "3", "19 (balanced)", "60"])
    right.set(title="The trade", xlabel="class weight of class 1, against 1 for class 0", ylim=(0, 1))
    right.legend(loc="center right")


def solvers(left: Any, right: Any) -> None:
    X, y, _, _ = split_and_scaled()
    X = X[:, [20, 4]] * [1, 3]  # unequal scales make the valley narrow
    model = Model(fit_intercept=False, penalty="l2", C=0.5)

    def loss(b: Any) -> float:
        return float(model.loss(X, y, b))

    by_steps = [np.zeros(2)]
    for _ in range(60):
        by_steps.append(by_steps[-1] - model.gradient(X, y, by_steps[-1]))
    by_lbfgs = [np.zeros(2)]
    found = minimize(loss, np.zeros(2), method="L-BFGS-B", callback=lambda b: by_lbfgs.append(b.copy()))
    b1, b2 = np.linspace(-5.5, 0.3, 60), np.linspace(-1.2, 0.4, 60)
    heights = [[loss(np.array([one, two])) for one in b1] for two in b2]
    left.contour(b1, b2, heights, found.fun + np.geomspace(0.002, 0.6, 8), colors=GREY, linewidths=0.7)
    for path, name, color in [(by_steps, "gradient descent", ORANGE), (by_lbfgs, "L-BFGS", BLUE)]:
        left.plot(*np.transpose(path), "o-", color=color, linewidth=1, markersize=3)
        above = [loss(b) - found.fun for b in path]
        right.semilogy(above, "o-", color=color, linewidth=1, markersize=3, label=name)
    left.text(0, 0.07, "start", ha="center")
    left.set(title="One bowl, two ways down", xlabel="$b_1$", ylabel="$b_2$")
    right.set(title="How fast", xlabel="step", ylabel="$J$ above its minimum", ylim=(1e-7, 1))
    right.legend(loc="lower right")


def softmax(left: Any, right: Any) -> None:
    x = np.linspace(-4, 4, 200)
    t = np.array([0, 1.5, -0.3]) + np.outer(x, [-1.3, 0.1, 1.4])
    p = logistic.CustomSoftmaxRegression().softmax(t)
    for k, color in enumerate([BLUE, ORANGE, GREEN]):
        left.plot(x, t[:, k], color=color, label=f"class {k}")
        right.plot(x, p[:, k], color=color)
    left.set(title="A score for each class", xlabel="$x$", ylabel="score $t_k$")
    right.set(title="After softmax", xlabel="$x$", ylabel="probability $p_k$", ylim=(0, 1))
    left.legend(loc="lower center")


def levels(left: Any, right: Any) -> None:
    thresholds, score, t = np.array([-1.0, 1.5]), 0.7, np.linspace(-6, 7, 261)
    probabilities = logistic.CustomOrdinalRegression().class_probabilities
    [shares] = probabilities(np.array([[score]]), thresholds, np.ones(1))
    curves, edges = probabilities(t[:, None], thresholds, np.ones(1)), [-6, *thresholds, 7]
    for k, (name, color) in enumerate([("mild", BLUE), ("moderate", GREEN), ("severe", ORANGE)]):
        part = np.linspace(edges[k], edges[k + 1], 100)
        left.fill_between(part, Model().sigmoid_derivative(part - score), color=color, linewidth=0)
        left.text([-1.8, 0.25, 2.5][k], 0.02, f"{shares[k]:.2f}", color="white", ha="center", weight="bold")
        right.plot(t, curves[:, k], color=color, label=f"{k}: {name}")
    for axes in (left, right):
        axes.set_xticks(thresholds, [r"$\theta_0$", r"$\theta_1$"])
        axes.grid(axis="x", color=INK, linestyle="dotted")
    left.plot(score, 0.25, "o", color=INK)
    left.text(score, 0.26, "$t$", ha="center")
    left.set(title="One row", xlabel="score plus noise", yticks=[], ylim=(0, 0.29))
    right.set(title="Every score", xlabel="score $t$", ylabel="probability of the level", ylim=(0, 1))
    right.legend(loc="center right")


PICTURES = {
    "sigmoid": probability,
    "fit-mse": descent,
    "fit-log-loss": two_losses,
    "error-curves": error_curves,
    "map-priors": shrinking,
    "regularization-comparison": overfitting,
    "log-odds": log_odds,
    "perceptron": margins,
    "imbalance-and-elastic-net": rare_class,
    "solvers": solvers,
    "softmax": softmax,
    "ordinal": levels,
}


def save(slug: str, path: Path) -> None:
    png = io.BytesIO()
    with style.context(STYLE, after_reset=True):
        figure = Figure(figsize=(8, 3.1), layout="constrained")
        PICTURES[slug](*figure.subplots(1, 2))
        figure.savefig(png, format="png", dpi=160)
    # A palette makes the file about a quarter of the size.
    Image.open(png).convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


def main(numbers: list[int]) -> None:
    for folder in sorted(Path("stages").glob("[0-9]*")):
        number, _, slug = folder.name.partition("-")
        if int(number) in numbers or not numbers:
            save(slug, folder / "picture.png")


if __name__ == "__main__":
    main([int(number) for number in sys.argv[1:]])
