"""A task's or a hint's Markdown, for a terminal and for a page.

Code is printed with no margin and no padding, so that stubs can be copied from the screen as they are.
"""

import base64
import mimetypes
import re
from itertools import zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import click
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from checker.render.formula import encodable, formula_text
from checker.render.text import Text

# Stands for a space at which a line must not break.
NO_BREAK = "\0"

STYLES: dict[str, dict[str, Any]] = {
    "strong": {"bold": True},
    "em": {"italic": True},
    "link": {"underline": True},
}


def _parser(source: str, **math: Any) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    if "$" in source:
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, **math)
    return parser


def _untitled(source: str) -> str:
    """A task's title is in the stage's heading already."""
    return re.sub(r"\A\s*# .*", "", source)


def pictures(source: str) -> list[str]:
    """The addresses of the pictures that a text shows."""
    nodes = Node(_parser(source).parse(source)).walk()
    return [unquote(str(node.attrs["src"])) for node in nodes if node.type == "image"]


def picture_file(folder: Path, address: str) -> Path | None:
    """Only a file in the stage's folder reaches the learners' copy."""
    path = folder / address
    return (
        path if path.is_relative_to(folder) and ".." not in Path(address).parts and path.is_file() else None
    )


def as_html(source: str, folder: Path) -> str:
    """Nothing is left to fetch: formulas become MathML, and the pictures in `folder` are embedded."""
    from latex2mathml.converter import convert
    from markupsafe import escape

    def image(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        if path := picture_file(folder, unquote(token.attrs["src"])):
            content = base64.b64encode(path.read_bytes()).decode()
            token.attrs["src"] = f"data:{mimetypes.guess_type(path)[0]};base64,{content}"
        caption = token.attrs.pop("title", "")
        shown: str = renderer.image(tokens, index, options, env)
        return f'{shown}<span class="caption soft">{escape(caption)}</span>' if caption else shown

    def mathml(latex: str, options: dict[str, Any]) -> str:
        typeset = convert(latex, display="block" if options["display_mode"] else "inline")
        # A browser would put spaces around the bars of |b|, and around the minus of = -1.
        typeset = re.sub(r"<mo(?=[^>]*>&#x0007C;<)", '<mo lspace="0" rspace="0"', typeset)
        typeset = re.sub(r"((&#x000(3D|28|2C);|\[)</mo><mo)(?=>&#x02212;)", r'\1 form="prefix"', typeset)
        # Or y ln p would run together.
        return re.sub(r"<mi>([a-z]{2,})</mi>", r'<mo lspace="0.17em" rspace="0.17em">\1</mo>', typeset)

    parser = _parser(source, renderer=mathml)
    parser.add_render_rule("image", image)
    return str(parser.render(_untitled(source)))


class Terminal:
    def __init__(self, text: Text) -> None:
        self.text = text

    def render(self, source: str) -> str:
        shown = "\n".join(self._blocks(Node(_parser(source).parse(_untitled(source))), self.text.width))
        return shown if self.text.color else click.unstyle(shown)

    def _blocks(self, parent: Node, width: int) -> list[str]:
        lines: list[str] = []
        for node in parent.children:
            if lines:
                lines.append("")
            lines += self._block(node, width)
        return lines

    def _block(self, node: Node, width: int) -> list[str]:
        match node.type:
            case "heading":
                return _wrapped(click.style(self._inline(node), bold=True, underline=True), width)
            case "fence" | "code_block":
                return [click.style(line, fg="cyan") for line in self._encodable(node.content).splitlines()]
            case "math_block":
                rows = [self._formula(row) for row in _rows(node.content)]
                return [f"    {line}" for row in rows for line in _wrapped(row, width - 4)]
            case "bullet_list" | "ordered_list":
                return [line for item in node.children for line in self._item(item, width)]
            case "blockquote":
                return [f"  {line}".rstrip() for line in self._blocks(node, width - 2)]
            case "table":
                return self._table([row for part in node.children for row in part.children], width)
        return _wrapped(self._inline(node), width)

    def _item(self, item: Node, width: int) -> list[str]:
        mark = f"{item.info}. " if item.info else "- "
        lines = self._blocks(item, width - len(mark))
        return [((" " * len(mark) if at else mark) + line).rstrip() for at, line in enumerate(lines)]

    def _table(self, rows: list[Node], width: int) -> list[str]:
        cells = [[self._inline(cell) for cell in row.children] for row in rows]
        columns = list(zip(*cells, strict=True))
        widths = [max(map(_length, column)) for column in columns]
        least = [max(_length(word) for cell in column for word in cell.split(" ")) for column in columns]
        while sum(widths) + 2 * len(widths) - 2 > width and widths != least:
            widths[max(range(len(widths)), key=lambda at: widths[at] - least[at])] -= 1
        cells.insert(1, ["-" * room for room in widths])
        return [
            "  ".join(
                part + " " * (room - _length(part)) for part, room in zip(line, widths, strict=True)
            ).rstrip()
            for row in cells
            for line in zip_longest(*map(_wrapped, row, widths), fillvalue="")
        ]

    def _inline(self, node: Node) -> str:
        match node.type:
            case "text":
                return self._encodable(node.content)
            case "softbreak" | "hardbreak":
                return " "
            case "code_inline":
                code = self._unbroken(self._encodable(node.content))
                return click.style(code, fg="cyan") if self.text.color else f"`{code}`"
            case "math_inline" | "math_inline_double":
                return self._unbroken(self._formula(node.content))
        inside = "".join(map(self._inline, node.children))
        if node.type == "image":
            return f"[Picture: {inside}]"
        inside = click.style(inside, **STYLES[node.type]) if node.type in STYLES else inside
        address = str(node.attrs["href"]) if node.type == "link" else ""
        return inside if address in inside else f"{inside} ({address})"

    def _formula(self, latex: str) -> str:
        return click.style(self._encodable(formula_text(latex)), fg="yellow")

    def _unbroken(self, text: str) -> str:
        return text.replace(" ", NO_BREAK) if _length(text) <= self.text.width - 6 else text

    def _encodable(self, text: str) -> str:
        return encodable(text, self.text.encoding)


def _rows(latex: str) -> list[str]:
    """A displayed formula's lines."""
    latex = re.sub(
        r"\\begin\{cases\}(.*?)\\end\{cases\}", lambda cases: cases[1].replace(r"\\", ";"), latex, flags=re.S
    )
    return re.sub(r"\\(begin|end)\{\w+\*?\}|(?<!\\)&", " ", latex).split(r"\\")


def _length(text: str) -> int:
    return len(click.unstyle(text))


def _wrapped(text: str, width: int) -> list[str]:
    """textwrap would count the colour codes."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and _length(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [line.replace(NO_BREAK, " ") for line in lines]
