"""The result record as it is."""

import msgspec

from checker.model.result import Result


def render(result: Result) -> str:
    return msgspec.json.format(msgspec.json.encode(result), indent=2).decode()
