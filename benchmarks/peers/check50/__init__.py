import re
import sys

import check50

EXPECTED = [0.38601, 0.99885, 0.03703, 0.12322, 0.26804, 0.47657, 0.91722, 0.878, 0.0193, 0.07406]


@check50.check()
def printout():
    """prints ten probabilities"""
    output = check50.run(f"{sys.executable} logistic.py").stdout(timeout=60)
    got = [float(number) for number in re.findall(r"0\.\d+", output)]
    if len(got) != 10 or any(abs(a - b) >= 1e-5 for a, b in zip(got, EXPECTED, strict=True)):
        raise check50.Failure("The probabilities are wrong.")
