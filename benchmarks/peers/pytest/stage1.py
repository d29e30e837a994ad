import re
import runpy

import pytest

EXPECTED = [0.38601, 0.99885, 0.03703, 0.12322, 0.26804, 0.47657, 0.91722, 0.878, 0.0193, 0.07406]


def test_stage_1(capsys):
    model = runpy.run_path("logistic.py", run_name="__main__")["CustomLogisticRegression"]()
    got = [float(number) for number in re.findall(r"0\.\d+", capsys.readouterr().out)]
    assert got == pytest.approx(EXPECTED, abs=1e-5)
    assert model.sigmoid(0.0) == 0.5
