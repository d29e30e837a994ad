"""Test sets: the inputs of cases, kept as CSV files that a learner can open."""

import csv
import hashlib
import io
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from checker.course.settings import read_text
from checker.model.errors import Fault

# A spreadsheet keeps this many decimals when it saves a file again.
DECIMALS = 6

Columns = dict[str, list[Any]]
Kind = Literal["int", "float", "text"]


class TableFixture(Struct):
    """What `build` wrote, so that an edited CSV file is noticed and a re-saved one is not."""

    columns: dict[str, Kind]
    digest: str


def file_name(table: str) -> str:
    return table.replace("_", "-") + ".csv"


def describe(columns: Columns) -> TableFixture:
    kinds = {name: _kind(values) for name, values in columns.items()}
    return TableFixture(kinds, hashlib.sha256(msgspec.json.encode(columns)).hexdigest()[:16])


def _kind(values: list[Any]) -> Kind:
    if any(isinstance(value, str) for value in values):
        return "text"
    return "float" if any(isinstance(value, float) for value in values) else "int"


def as_csv(columns: Columns) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([list(columns), *zip(*columns.values(), strict=True)])
    return text.getvalue()


def read_table(path: Path, built: TableFixture) -> Columns:
    return parse_table(read_text(path), path, built)


def parse_table(text: str, path: Path, built: TableFixture) -> Columns:
    # The header is known, so it tells which separator the spreadsheet's language uses.
    for separator in ",;\t":
        rows = ([cell.strip() for cell in row] for row in csv.reader(io.StringIO(text), delimiter=separator))
        header = next((row for row in rows if set(built.columns) <= set(row)), None)
        if header:
            break
    else:
        raise _edited(path, f"it has no header with the columns {', '.join(built.columns)}")
    columns: Columns = {name: [] for name in built.columns}
    for number, row in enumerate(filter(any, rows), start=1):
        cells = dict(zip(header, row, strict=False))
        for name, kind in built.columns.items():
            try:
                columns[name].append(_parse(cells.get(name, ""), kind))
            except (ValueError, OverflowError):
                raise _edited(path, f"row {number} has {cells.get(name, '')!r} for {name}") from None
    if describe(columns).digest != built.digest:
        raise _edited(path, "its values are not those that the expected outputs were built from")
    return columns


def _parse(cell: str, kind: Kind) -> Any:
    if kind == "text":
        return cell
    number = float(cell.replace(",", ".")) + 0.0
    return int(number) if kind == "int" and number.is_integer() else number


def _edited(path: Path, how: str) -> Fault:
    return Fault(f"{path} was changed: {how}. To write it again, run: check author build")
