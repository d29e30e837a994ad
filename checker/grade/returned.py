"""The report that goes back to a learner. Canvas gives it the name of their own file, so it takes that form."""

import io
import json
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from checker.grade.rows import Row
from checker.model.result import Result
from checker.render.text import Text, harmless, stage_text


def in_form_of(name: str, row: Row, result: Result, html: str) -> str | bytes:
    match PurePosixPath(name).suffix.lower():
        case ".html" | ".htm":
            return html
        case ".zip":
            with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
                archive.writestr("report.html", html)
            return content.getvalue()
        case ".py":
            # Python would obey a coding comment in the first two lines.
            lines = ["Your report. It is not your code.", "", *_text(row, result).split("\n")]
            return "".join(f"# {line}".rstrip() + "\n" for line in lines)
        case ".ipynb":
            cell = {"cell_type": "raw", "metadata": {}, "source": _text(row, result)}
            return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1)
        case _:
            return _text(row, result) + "\n"


def _text(row: Row, result: Result) -> str:
    parts = [harmless(f"{result.submission}: {result.score} of {result.max_score} points")]
    if row.remarks:
        parts.append("\n".join(["From your instructor", *Text().wrapped("\n".join(row.remarks))]))
    for stage in result.stages:
        heading = f"{Text().heading(stage.number, stage.title)}: {stage.score} of {stage.max_score}"
        parts += [heading, stage_text(stage)]
    return "\n\n".join(parts)
