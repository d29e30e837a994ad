"""What the terminal can show."""

import os
import shutil
import sys

from checker.render.text import Text

MAX_WIDTH = 100


def is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def console_text() -> Text:
    color = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and not is_dumb()
    return Text(min(shutil.get_terminal_size().columns, MAX_WIDTH), color, sys.stdout.encoding or "utf-8")
