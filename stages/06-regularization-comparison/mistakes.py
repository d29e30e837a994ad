from checker.mistakes import Edit

SCALE = "X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)"


class _InComparison(Edit):
    inside = "compare_regularization"


class ScalerSawAllRows(_InComparison):
    """The scaler is fitted on all the rows, so the test rows leak into the training. Split first, and fit it
    on the training rows only."""

    look_for = r"(?i)scaler.*\.fit|fit_transform"
    old, new = ".fit(X_train)\n", ".fit(X)\n"


class ScalerFittedAgain(_InComparison):
    """The scaler is fitted again on the test rows, which puts them on another scale than the model learnt.
    Only transform them."""

    look_for = r"fit(_transform)?\(\w*te"
    old, new = "scaler.transform(X_test)", "scaler.fit_transform(X_test)"


class NotScaled(_InComparison):
    """The models are fitted on the features as they come. transform returns the scaled rows: keep them, and
    give those to the models."""

    look_for = r"\.fit\(.*,"
    old, new = SCALE, "X_train, X_test = X_train.to_numpy(), X_test.to_numpy()"


class TestRowsNotScaled(_InComparison):
    """The models predict on test rows that are not scaled. Transform them with the same scaler."""

    look_for = r"predict\("
    old, new = "scaler.transform(X_test)", "X_test.to_numpy()"


class ScaledByPandas(_InComparison):
    """The features are divided by pandas' std, which differs slightly from StandardScaler's. Use the scaler."""

    look_for = r"std\("
    old, new = SCALE, f"scaler.scale_ = X_train.std().to_numpy(); {SCALE}"


class OldSeed(_InComparison):
    """The split is made with random_state=43, as in stages 1 to 4. This task uses 42."""

    look_for = "random_state"
    old, new = "random_state=42", "random_state=43"


class Stratified(_InComparison):
    """The split is stratified, which picks other rows. Call train_test_split just as the task does."""

    look_for = "stratify"
    old, new = "random_state=42", "random_state=42, stratify=y"


class TrainingAccuracy(_InComparison):
    """The accuracy is the one that the training rows give. Measure it on the test rows."""

    look_for = r"(predict|score|accuracy)\w*\(.*train"
    old, new = "predicted == y_test", "model.predict(X_train) == y_train"


class ReportArgumentsSwapped(_InComparison):
    """classification_report has its arguments swapped, which swaps precision and recall. The true labels
    come first."""

    look_for = r"classification_report\("
    old, new = "(y_test, predicted,", "(predicted, y_test,"


class BiasInTheTable(_InComparison):
    """The table has a row for the bias. It should have one for each feature, and no other."""

    look_for = r"(?i)intercept[\"']|bias[\"']|DataFrame"
    old = "pd.DataFrame(weights, index=X.columns)"
    new = (
        "pd.DataFrame({name: np.append(getattr(m, 'intercept_', m.coef_[0] * m.fit_intercept), weights[name]) "
        "for name, m in models.items()}, index=['bias', *X.columns])"
    )


class FeaturesNotNamed(_InComparison):
    """The table's rows are numbered. Name them after the features, with index=X.columns."""

    look_for = "DataFrame"
    old, new = ", index=X.columns", ""


class TableTransposed(_InComparison):
    """The table has a row for each model. It should have a row for each feature, and a column for each model."""

    look_for = "DataFrame"
    old, new = "index=X.columns)", "index=X.columns).T"


class SizesInTheTable(_InComparison):
    """The table holds absolute values. Those are for the figure: in the table, the weights keep their signs."""

    look_for = r"abs\("
    old, new = "index=X.columns)", "index=X.columns).abs()"


class BiasForFirstWeight(Edit):
    """The last entry of coef_ is dropped from your own models, so the bias is taken for a weight. The bias comes
    first: keep coef_[1:]."""

    look_for = r"\[:-1\]|\[: *len|coef_"
    old, new = "model.coef_[1:] if", "model.coef_[:-1] if"


class BiasCountedAsZero(_InComparison):
    """A bias of 0 is counted among the zeros. Count the weights alone."""

    look_for = r"== *0|count_nonzero|isclose"
    old, new = "weights[name] == 0", "models[name].coef_ == 0"


class NonZerosCounted(_InComparison):
    """zeros counts the weights that are not 0. Count those that are: np.sum(weights == 0)."""

    look_for = r"!= *0|count_nonzero"
    old, new = "weights[name] == 0", "weights[name] != 0"


class SignedWeightsPlotted(_InComparison):
    """The lines show the weights with their signs. Plot their sizes, with np.abs."""

    look_for = r"plot\("
    old, new = "np.abs(weights[name])", "weights[name]"


class SortedWeightsPlotted(_InComparison):
    """The lines show the sizes from the largest down. Keep them in the order of the features."""

    look_for = "sort"
    old, new = "np.abs(weights[name])", "np.sort(np.abs(weights[name]))[::-1]"


class FigureForEachModel(_InComparison):
    """Each model gets a figure of its own. Make one figure before the loop, and show it only after the loop."""

    look_for = r"figure\(|subplots\(|show\("
    old, new = "axes.plot(", "_, axes = plt.subplots(); axes.plot("


class NoLegend(_InComparison):
    """The figure has no legend. Call plt.legend() after the lines are drawn, and before any plt.show()."""

    look_for = r"legend|plot\("
    old, new = "axes.legend()", "pass"
