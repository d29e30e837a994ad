from typing import Any

import numpy as np
import pandas as pd
import torch

from checker.cases import Code, case, table


@table
def scores(rng: np.random.Generator) -> Any:
    return rng.normal(size=(4, 3))


# float32 keeps about seven digits, and the last of them depend on the order of the operations.
@case(within=1e-4)
def four_rows(code: Code, scores: pd.DataFrame) -> Any:
    return code.softmax(torch.tensor(scores.to_numpy(), dtype=torch.float32))


@case(within=1e-4)
def large_scores(code: Code) -> Any:
    return code.softmax(torch.tensor([[1000.0, 999.0, 0.0], [-1000.0, -998.0, -999.0]]))


@case(within=1e-4)
def gradient(code: Code, scores: pd.DataFrame) -> Any:
    """gradients flow through softmax"""
    x = torch.tensor(scores.to_numpy(), dtype=torch.float32, requires_grad=True)
    code.softmax(x)[:, 0].sum().backward()
    return x.grad
