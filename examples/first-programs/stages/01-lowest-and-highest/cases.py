from typing import Any

import numpy as np
import pandas as pd

from checker.cases import Code, case, table


@table
def exam(rng: np.random.Generator) -> Any:
    return {"mark": rng.integers(1, 101, size=9)}


# With types=True a list is not a tuple, as the task says.
@case(types=True)
def four_marks(code: Code) -> Any:
    return code.lowest_and_highest([62, 48, 91, 75])


@case(types=True)
def nine_marks(code: Code, exam: pd.DataFrame) -> Any:
    return code.lowest_and_highest(exam["mark"].tolist())


@case(types=True)
def negative_marks(code: Code) -> Any:
    return code.lowest_and_highest([-2, -7, -12])


@case(types=True)
def one_mark(code: Code) -> Any:
    return code.lowest_and_highest([55])
