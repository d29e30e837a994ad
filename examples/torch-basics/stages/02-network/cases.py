from typing import Any

import numpy as np
import pandas as pd
import torch

from checker.cases import Code, case, table


@table
def points(rng: np.random.Generator) -> Any:
    x, y = rng.normal(size=(2, 12))
    return {"x": x, "y": y, "label": (x * y > 0).astype(int)}


def network(code: Code) -> Any:
    """The learner's network with our weights, so that its answers do not depend on how it drew its own."""
    model = code.Network(2, 4, 2)
    weights = torch.arange(22.0).sin()
    model.load_state_dict(
        {
            "hidden.weight": weights[:8].reshape(4, 2),
            "hidden.bias": weights[8:12],
            "output.weight": weights[12:20].reshape(2, 4),
            "output.bias": weights[20:],
        }
    )
    return model


def tensors(points: pd.DataFrame) -> Any:
    return torch.tensor(points[["x", "y"]].to_numpy(), dtype=torch.float32), torch.tensor(
        points["label"].to_numpy()
    )


@case
def layers(code: Code) -> Any:
    """the layers of a Network"""
    return {name: list(value.shape) for name, value in code.Network(3, 5, 2).named_parameters()}


@case(within=1e-4)
def scores(code: Code, points: pd.DataFrame) -> Any:
    """the scores of a Network"""
    x, _ = tensors(points)
    return network(code)(x)


@case(within=1e-4)
def losses(code: Code, points: pd.DataFrame) -> Any:
    """train returns the losses"""
    return code.train(network(code), *tensors(points), 0.5, 4)


@case(within=1e-4)
def trained(code: Code, points: pd.DataFrame) -> Any:
    """train changes the model"""
    model = network(code)
    code.train(model, *tensors(points), 0.2, 3)
    return model.hidden.weight
