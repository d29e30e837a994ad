"""CSV files as spreadsheets save and open them."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from checker.model.errors import UsageError
from checker.render.text import harmless

MAX_BYTES = 50_000_000
HEADER_WITHIN = 20  # lines


class Sheet(Struct):
    rows: list[list[str]]
    top: int  # the header's row; a title may stand above it
    delimiter: str
    encoding: str

    @property
    def header(self) -> list[str]:
        return [fold(cell) for cell in self.rows[self.top]]

    def body(self) -> list[tuple[int, list[str]]]:
        """The rows under the header that hold something, numbered as a spreadsheet shows them."""
        numbered = list(enumerate(self.rows, 1))[self.top + 1 :]
        return [(number, row) for number, row in numbered if any(cell.strip() for cell in row)]

    def encode(self) -> bytes:
        return encode(self.rows, self.delimiter, self.encoding)


def read_sheet(path: Path, is_header: Callable[[list[list[str]]], bool], wanted: str) -> Sheet:
    """`is_header` is given the rows from a possible header on. `wanted` describes it, for the error."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is over {MAX_BYTES // 10**6} MB, which is too large for a class list.")
        data = path.read_bytes()
        encoding = json.detect_encoding(data)
        # Bytes of a legacy code page pass through, and are written back as they were.
        text = data.decode(encoding, "surrogateescape")
        for delimiter in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            for top in range(min(len(rows), HEADER_WITHIN)):
                if is_header(rows[top:]):
                    return _whole(path, text, Sheet(rows, top, delimiter, encoding))
    except (OSError, UnicodeError, csv.Error) as error:
        raise UsageError(f"Cannot read {path}: {error}. Save it as CSV UTF-8.") from None
    raise UsageError(f"{path} is not a CSV file with {wanted}. A workbook must be saved as CSV UTF-8.")


def _whole(path: Path, text: str, sheet: Sheet) -> Sheet:
    """A quote that is never closed would swallow the rows after it."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=sheet.delimiter, strict=True)
    try:
        for _ in reader:
            pass
    except csv.Error as error:
        raise UsageError(
            f"{path} has a stray quotation mark on or before line {reader.line_num}: {error}."
        ) from None
    width = len(sheet.header)
    for _, row in sheet.body():
        row += [""] * (width - len(row))
    return sheet


def encode(rows: Iterable[Iterable[object]], delimiter: str = ",", encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding, "surrogateescape")


def as_safe_cell(text: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits lines at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@])", r"\1'", one_line(text))


def one_line(text: str) -> str:
    return harmless(text).replace("\n", "\\n")


def fold(cell: str) -> str:
    """The form in which names are compared."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def number(cell: str) -> float | None:
    """Points, with either decimal mark. Three decimals might be thousands, and are not read."""
    cell = fold(cell)
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,](\d\d?|\d{4,}))?", cell) else None
