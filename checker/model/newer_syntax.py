"""Tell a learner whose Python is newer than ours why a line that runs for them is a syntax error here."""

import re
import sys

# The version that brought each, and a pattern for the line followed by the error's message.
FEATURES = [
    ((3, 14), "A t-string", r"""(?i)[\s(\[=,](r?t|tr)["'].*\{"""),
    ((3, 14), "Listing exceptions without parentheses", r"\nmultiple exception types must be"),
    ((3, 15), "A lazy import", r"^\s*lazy +(import|from)\b"),
    (
        (3, 15),
        "Unpacking in a comprehension",
        r"\n(iterable|dict) unpacking cannot be used in (dict )?comprehension",
    ),
]


def with_version(message: str, line: str) -> str:
    """A syntax error's message, and the Python in use if the line looks like newer syntax."""
    for version, feature, pattern in reversed(FEATURES):
        if sys.version_info < version and re.search(pattern, f"{line.rstrip()[:300]}\n{message}"):
            return (
                f"{message}\nThis check runs on Python 3.{sys.version_info.minor}. "
                f"{feature} needs Python 3.{version[1]} or later."
            )
    return message
