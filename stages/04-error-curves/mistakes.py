from checker.mistakes import Edit, Variant
from stages.shared_mistakes import PopulationStd  # noqa: F401

A_LOG = r"\blog(10|2)?\("
A_SQUARE = r"\*\* *2|square|pow\("
CURVE = "(error(p, y) / N).tolist()"


class MseAfterUpdate(Variant):
    """A row's squared error may be taken after that row's update."""

    inside = "error_curve"
    old, new = "[:N]", "[int(error is squared_error) :][:N]"


class LogLossAfterUpdate(Variant):
    """A row's log-loss may be taken after that row's update."""

    inside = "error_curve"
    old, new = "[:N]", "[int(error is log_loss) :][:N]"


class MseAccuracyRepeated(Edit):
    """logloss_accuracy is the accuracy of the MSE model. Predict with the weights that fit_log_loss gave."""

    look_for = "logloss_accuracy"
    old, new = "accuracy(by_log_loss,", "accuracy(by_mse,"


class LogLossAccuracyRepeated(Edit):
    """mse_accuracy is the accuracy of the log-loss model. If one model is fitted twice, the second fit
    replaces its weights: measure before that, or use two models."""

    look_for = "mse_accuracy"
    old, new = "accuracy(by_mse,", "accuracy(by_log_loss,"


class OwnAccuracyForSklearn(Edit):
    """sklearn_accuracy is the accuracy of your log-loss model. Predict with scikit-learn's own model."""

    look_for = "sklearn_accuracy"
    old, new = "accuracy(library,", "accuracy(by_log_loss,"


class MseAccuracyForSklearn(Edit):
    """sklearn_accuracy is the accuracy of your MSE model. Predict with scikit-learn's own model."""

    look_for = "sklearn_accuracy"
    old, new = "accuracy(library,", "accuracy(by_mse,"


class SklearnInterceptDropped(Edit):
    """sklearn_accuracy is what scikit-learn's weights give without their bias, which it keeps apart, in
    intercept_. Make LogisticRegression() with its defaults, and call its own predict."""

    look_for = r"\.coef_\[0\]|\.coef_\.|\bLogisticRegression\("
    old, new = "    first, last =", "    library.intercept_ *= 0\n    first, last ="


class NotDividedByN(Edit):
    """The errors are not divided by N, the number of training rows."""

    look_for = r"^[^/]*((err|loss|curve|first|last)\w*\.append\(|\) *\*\* *2)[^/]*$"
    old, new = CURVE, "error(p, y).tolist()"


class WholeSetCost(Edit):
    """Each entry is the mean error of all the training rows. It should be the error of that one row, over N."""

    look_for = f"{A_SQUARE}|{A_LOG}"
    old, new = CURVE, "[float(error(model.predict_proba(X, coef), y).mean()) for coef in weights]"


class RunningSum(Edit):
    """Each entry adds up the rows so far. It should be the error of that one row alone, over N."""

    look_for = r"(err|loss|cost|total|sum)\w* *[-+]="
    old, new = CURVE, "np.cumsum(error(p, y) / N).tolist()"


class RunningMean(Edit):
    """Each entry is the mean of the rows so far. It should be the error of that one row alone, over N."""

    look_for = f"{A_SQUARE}|{A_LOG}"
    old, new = CURVE, "(np.cumsum(error(p, y)) / np.arange(1, N + 1)).tolist()"


class RawResiduals(Edit):
    """The entries are p - y itself. Square it, and divide by N."""

    look_for = r"append\("
    old, new = CURVE, "(p - y if error is squared_error else error(p, y) / N).tolist()"


class NotSquared(Edit):
    """The difference p - y is not squared."""

    look_for = r"- *[\w\[\]]+ *\*\* *2|^(?!.*(\*|square|log)).*append\(.* - "
    old, new = "(p - y) ** 2", "p - y"


class LogBaseTen(Edit):
    """The log-loss uses base 10. Use the natural logarithm, np.log."""

    inside, look_for = "log_loss", "log10"
    old, new = "np.log(", "np.log10("


class LogLossSign(Edit):
    """The log-loss has lost its leading minus. The log of a probability is negative, and a loss is not."""

    inside, look_for = "log_loss", A_LOG
    old, new = "-(y", "(y"


class LogLossBrackets(Edit):
    """The minus applies only to the first term of the log-loss. Put brackets around both terms."""

    inside, look_for = "log_loss", A_LOG
    old, new = "-(y * np", "(-y * np"


class MeasuredAfterTheEpoch(Edit):
    """The errors are computed once the epoch is over, all with the same weights. Record each row's error
    when its turn comes, inside the loop over the rows."""

    inside, look_for = "error_curve", f"{A_SQUARE}|{A_LOG}"
    old, new = "predict_proba(row, coef)", "predict_proba(row, model.history_[(epoch + 1) * N])"


class SecondEpochAsFirst(Edit):
    """The "first" curves come from the second epoch. range(n_epoch) counts from 0."""

    look_for = r"(?i)(epoch|\b[ei])\w* *== *1\b|(?<!shape)(?<!coef_)\[1\]"
    old, new = "first, last = 0,", "first, last = 1,"


class LastButOneEpoch(Edit):
    """The "last" curves come from the second-to-last epoch. The last is number n_epoch - 1, counting from 0."""

    look_for = r"n_epoch *- *[12]|\[-2\]"
    old, new = "0, 999", "0, 998"


class _NeverReached(Edit):
    look_for = r"== *(self\.)?n_epoch *:"
    old = "    print(result)"


class MseLastEpochNeverReached(_NeverReached):
    """Nothing is recorded for the last epoch. range(n_epoch) counts from 0, so the last is n_epoch - 1."""

    new = '    print(result | {"mse_error_last": []})'


class LogLossLastEpochNeverReached(_NeverReached):
    """Nothing is recorded for the last epoch of fit_log_loss. It is number n_epoch - 1, counting from 0."""

    new = '    print(result | {"logloss_error_last": []})'


class EpochsSwapped(Edit):
    """A "first" curve holds the last epoch's errors, or a "last" curve the first's. Keep a separate list for
    each of the two epochs."""

    look_for = "_error_first"
    old, new = "0, 999", "999, 0"


class BothEpochsInOneList(Edit):
    """One list holds the errors of both the first and the last epoch. Give each epoch a list of its own:
    a = b = [] makes two names for one list."""

    look_for = r"= *[\w.]+ *= *\[\]"
    old = "    print(result)"
    new = """    for fit in ("mse", "logloss"):
        result[f"{fit}_error_first"] += result[f"{fit}_error_last"]
        result[f"{fit}_error_last"] = result[f"{fit}_error_first"]
    print(result)"""
