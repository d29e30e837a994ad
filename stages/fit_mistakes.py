"""The parts of the reference's `fit` that the mistakes of several stages change."""

L2_TERM = "l2 * coef * self._penalised(coef)"
GRADIENT = f"(errors @ rows + {L2_TERM}) / len(rows)"
STEP = "stepped = before - self.l_rate * self._smooth_gradient(rows, y, row_weights, before)"
PULL = "self.l_rate * l1 / len(rows) * self._penalised(self.coef_)"
SHRINK = "np.sign(stepped) * np.maximum(np.abs(stepped) - pull, 0)"

# What they look like in a learner's code.
A_STRENGTH = r"self\.C\b"
AN_L2_TERM = (
    r"(l2|lam\w*|alpha|strength|reg\w*)\)? *[*/].*(coef|\bw\b|\bb\b|weights|theta)|(coef|\bw|\bb).*/ *self\.C"
)
A_PULL = r"rate.*(l1|lam|alpha|strength|self\.C)|(thresh\w*|shrink\w*|move|pull) *=|sign\("
