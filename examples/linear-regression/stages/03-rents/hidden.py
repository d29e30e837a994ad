from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from checker.cases import Code, case, table


@table
def unseen_flats(rng: np.random.Generator) -> Any:
    return pd.read_csv(Path(__file__).with_name("hidden-flats.csv"))


# The visible cases' rents are all in flats.csv, where code could look them up. These are not.
@case(weight=2, at_most=60, rmse="unseen_flats.rent")
def unseen_rents(code: Code, unseen_flats: pd.DataFrame) -> Any:
    """predict_rents on flats that you have not seen"""
    return code.predict_rents(unseen_flats)
