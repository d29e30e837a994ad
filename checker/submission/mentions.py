"""Which files and folders some code may use, judged by the names in its text. This errs on the wide side."""

import posixpath
import re
from fnmatch import translate
from importlib.util import decode_source

from checker.submission.notebook import code_cells
from checker.submission.script import MAX_CODE, is_notebook

MAX_PATTERNS = 100

RUNS = re.compile(r"(?:%run|^run|_magic\('run',) (.{0,1000})", re.MULTILINE)
IMPORTING = re.compile(rf"\bimport\b|import_module|__import__|{RUNS.pattern}")
# A key such as cancer["data"] names no folder.
KEY = re.compile(r"""(?<=[\w)\]])\[["']\w+["']\]""")
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sdi]|\[[\w-]+\]|\?|^(?=\.\w+$)")
PATTERN = re.compile(r"(?=.*\*)(?=.*\w\w)[\w .*-]+")


def is_code(name: str) -> bool:
    return name.lower().endswith(".py") or is_notebook(name)


def code_of(name: str, content: bytes) -> str:
    """The text of a script, or of a notebook's code cells. A damaged file gives what can be made out."""
    try:
        code = "\n".join(code_cells(content).values()) if is_notebook(name) else decode_source(content)
    except (SyntaxError, ValueError, LookupError):
        code = content.decode(errors="replace")
    return code[: 2 * MAX_CODE]


def imported_words(code: str) -> set[str]:
    """Every word on a line that imports or runs a file. The code need not be valid."""
    lines = (line[:1000] for line in re.split(r"\n|\\n", code))  # an export may hold a cell in a string
    return {word for line in lines if IMPORTING.search(line) for word in re.findall(r"\w+", line)}


class Mentions:
    def __init__(self) -> None:
        self._modules: set[str] = set()
        self._words: set[str] = set()
        self._patterns: dict[str, None] = {}
        self._any_pattern: re.Pattern[str] | None = None

    def add(self, text: str) -> None:
        self._modules |= imported_words(text)
        parts = dict.fromkeys(
            part for part in re.split(r"""["'/\\\n]""", KEY.sub("", text)) if len(part) < 256
        )
        self._words.update(parts)
        self._words.update(word for line in RUNS.findall(text) for word in re.split(r"[\s/']", line))
        for part in parts:
            # "*.csv", f"part-{n}.csv" and name + ".csv" each stand for several files.
            pattern = PLACEHOLDER.sub("*", part)
            if len(self._patterns) < MAX_PATTERNS and PATTERN.fullmatch(pattern):
                self._patterns[pattern] = None
                self._any_pattern = None

    def names(self, name: str) -> bool:
        """Whether the code imports it, or has its name, with or without the suffix, in a string or a path."""
        stem = name if is_notebook(name) else posixpath.splitext(name)[0]
        return name.removesuffix(".py") in self._modules or name in self._words or stem in self._words

    def matches(self, name: str) -> bool:
        """Whether a pattern in the code fits it. None fits code, which may be another learner's."""
        if not self._patterns or is_code(name):
            return False
        self._any_pattern = self._any_pattern or re.compile("|".join(map(translate, self._patterns)))
        return bool(self._any_pattern.match(name))
