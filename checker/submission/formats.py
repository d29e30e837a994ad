"""Formats that can hold a learner's code but are not read, and how to get a file that is."""

import re
from pathlib import PurePosixPath

HEAD = 2**20

MARIMO = (rb"^app = (?:marimo|mo)\.App\(", rb"^@app\.(?:cell|function|class_definition)\b")
NOTEBOOK = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:cells|metadata|nbformat|nbformat_minor)"\s*:')
EXTRA_SUFFIX = re.compile(r"(.+\.(?:py|ipynb))(?:\.(?:txt|json|bak)| ?\(\d+\))", re.I)

HAND_IN = "Hand in the .py file or the .ipynb notebook"
COPY = "Copy the Python code into a .py file or an .ipynb notebook, and hand that in."
DESCRIPTIONS = {
    ".html .htm .mhtml": f"a web page. {HAND_IN} that it was made from.",
    ".pdf": f"a PDF. {HAND_IN} that it was made from.",
    ".doc .docx .odt .rtf .pages": f"a word processor's document. {COPY}",
    ".rmd": f"an R Markdown document. {COPY}",
    ".qmd": "a Quarto document. Make a notebook of it with `quarto convert`, and hand that in.",
    ".pyc": "compiled Python. Hand in the .py file that it was made from.",
    ".rar .7z .tar .tgz .gz .bz2 .xz": "an archive, but not a zip. Hand in a .zip, or the files themselves.",
    ".url .webloc .lnk": f"a link, not the work itself. {HAND_IN} that it points to.",
}


def unread_format(name: str, content: bytes) -> str | None:
    """What this file is and what to hand in instead, or None if it is no format that we know and do not read."""
    path = PurePosixPath(name)
    suffix, head = path.suffix.lower(), content[:HEAD]
    if suffix != ".ipynb" and NOTEBOOK.match(head) and b'"cell_type"' in head:
        stem = re.sub(r"(?i)\.(ipynb|py)\b.*|\.\w+$", "", path.name)
        return f"{name} is a Jupyter notebook under another name. Rename it to {stem}.ipynb."
    if renamed := EXTRA_SUFFIX.fullmatch(path.name):
        return (
            f"{name} is not read, because its name does not end in .py or .ipynb. Rename it to {renamed[1]}."
        )
    if suffix == ".py" and _is_marimo(head):
        return (
            f"{name} is a marimo notebook, which is not read. Hand in the script that this command makes:\n"
            f"    marimo export script {path.name} -o script.py"
        )
    if suffix == ".ipynb" and re.match(rb"(?i)\s*<(!doctype html|html)", head):
        return f"{name} is a web page that shows a notebook. Download the notebook itself (the raw file)."
    for suffixes, description in DESCRIPTIONS.items():
        if suffix in suffixes.split():
            return f"{name} is {description}"
    return None


def _is_marimo(code: bytes) -> bool:
    return all(re.search(sign, code, re.MULTILINE) for sign in MARIMO)
