from typing import Any

import numpy as np
import pandas as pd

from checker.cases import Code, case, table

NAMES = ["Ada", "Ben", "Chen", "Dara", "Eli", "Femi"]


@table
def students(rng: np.random.Generator) -> Any:
    return {"name": NAMES, "mark": rng.choice(100, size=len(NAMES), replace=False)}


@case(types=True, weight=2)
def six_students(code: Code, students: pd.DataFrame) -> Any:
    return code.ranking(list(zip(students["name"], students["mark"].tolist(), strict=True)))


@case(types=True)
def same_mark(code: Code) -> Any:
    """students with the same mark"""
    return code.ranking([("Noor", 62), ("Ada", 91), ("Ben", 62), ("Zoe", 62)])


# `return students` would pass this, so it earns its point only beside a case above.
@case(types=True, guard=True)
def no_students(code: Code) -> Any:
    return code.ranking([])
