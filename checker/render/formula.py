"""LaTeX formulas as one line of text, and any text as a console without Unicode can show it."""

import re
import unicodedata
from functools import cache
from typing import Any

SUBSCRIPTS = dict(zip("0123456789ijk+-", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ₊₋", strict=True))
SUPERSCRIPTS = dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))

# Stands for the wide space between two formulas on one line, while other spaces are tidied.
GAP = "␣"

SPELLINGS = {
    "·": "*", "×": "x", "−": "-", "–": "-", "—": "--", "←": "<-", "→": "->", "≤": "<=", "≥": ">=", "≠": "!=",
    "≈": "~", "±": "+/-", "∑": "sum", "∏": "prod", "√": "sqrt", "∞": "infinity", "∂": "d", "∇": "grad ",
    "‖": "||", "∣": "|", "∈": "in", "∝": "~", "⊤": "T", "′": "'", "‘": "'", "’": "'", "“": '"', "”": '"',
    "\N{COMBINING CIRCUMFLEX ACCENT}": "_hat", "\N{COMBINING MACRON}": "_bar", "\N{COMBINING OVERLINE}": "_bar",
}  # fmt: skip


def formula_text(latex: str) -> str:
    parsing, converter = _converter()
    # Without braces, a macro as a script would lose its own argument, or the space after it.
    latex = re.sub(r"(?<!\\)([_^])(\\[a-zA-Z]+(?:\{[^{}]*\})*)", r"\1{\2}", latex)
    # pylatexenc takes these two for plain characters. As macros, they get their argument.
    latex = re.sub(r"(?<!\\)[_^]", lambda mark: r"\lowered " if mark[0] == "_" else r"\raised ", latex)
    text = converter.latex_to_text(latex, latex_context=parsing)
    text = re.sub(r"([‖|]) ?(\S+?) ?\1", r"\1\2\1", " ".join(text.split()))
    text = _fractions_closed(re.sub(r"(?<=[(\[]) | (?=[)\],])", "", text))
    return re.sub(f" ?({GAP} ?)+", "    ", text)


def _fractions_closed(text: str) -> str:
    """A fraction, marked ⟦so⟧, needs brackets after a function and before a factor or a power."""
    while fraction := re.search(r"⟦([^⟦⟧]*)⟧", text):
        before, after = text[: fraction.start()], text[fraction.end() :]
        bound = re.search(r"(ln|log|exp|/) ?$", before) or re.match(r" ?[\w(∑∏√|‖^⟦]", after)
        text = f"{before}({fraction[1]}){after}" if bound else before + fraction[1] + after
    return text


def encodable(text: str, encoding: str) -> str:
    """Spell out the symbols that this encoding lacks."""

    def spell(match: re.Match[str]) -> str:
        return (
            match[0] if match[0].encode(encoding, "ignore").decode(encoding) == match[0] else _ascii(match[0])
        )

    lowered, raised = "".join(SUBSCRIPTS.values()), "".join(SUPERSCRIPTS.values())
    return re.sub(f"[{lowered}]+|[{raised}]+|[^\0-~]", spell, text)


def _ascii(symbol: str) -> str:
    if symbol in SPELLINGS:
        return SPELLINGS[symbol]
    if greek := re.fullmatch(r"GREEK (\w+) LETTER (\w+)", unicodedata.name(symbol[0], "")):
        name = greek[2].lower().replace("lamda", "lambda")  # as Unicode spells it
        return name if greek[1] == "SMALL" else name.title()
    mark = "_" if symbol[0] in SUBSCRIPTS.values() else "^" if symbol[0] in SUPERSCRIPTS.values() else ""
    plain = "".join(
        SPELLINGS.get(part, "" if unicodedata.combining(part) else part)
        for part in unicodedata.normalize("NFKD", symbol)
    )
    return mark + _grouped(plain) if mark else plain


def _grouped(text: str) -> str:
    """In brackets, unless it is a single term already."""
    outside, found = text, 1
    while found:
        outside, found = re.subn(r"\([^()]*\)|‖[^‖]*‖", "", outside)
    return text if re.fullmatch(r"[\w.'∂√^]*", outside) else f"({text})"


@cache
def _converter() -> tuple[Any, Any]:
    from pylatexenc import latex2text, latexwalker, macrospec

    class Spaced(latex2text.LatexNodes2Text):  # type: ignore[misc]
        """Keeps the space that the author typed after a symbol, which LaTeX swallows."""

        def macro_node_to_text(self, node: Any) -> str:
            bare = not (node.nodeargd and node.nodeargd.argnlist)
            spaced = bare and node.macroname != "partial"
            return f"{super().macro_node_to_text(node)}{node.macro_post_space if spaced else ''}"

    def arguments(node: Any) -> list[str]:
        return [
            " ".join(converter.nodelist_to_text([part]).split()) for part in node.nodeargd.argnlist if part
        ]

    def script(mark: str, small: dict[str, str]) -> Any:
        def write(node: Any) -> str:
            text = "".join(arguments(node)).replace(" ", "")
            if set(text) <= set(small):
                return "".join(map(small.__getitem__, text))
            return mark + (text if re.fullmatch(r"[a-zA-Z]+|.", text) else f"({text})")

        return write

    def fraction(node: Any) -> str:
        above, below = arguments(node)
        # 1/2N could be read either way.
        below = f"({below})" if re.match(r"[\d.]+[^\d.]\w*$", below) else _grouped(below)
        return f"⟦{above}/{below}⟧" if len(above + below) < 4 else f"⟦{_grouped(above)} / {below}⟧"

    writers = {"lowered": script("_", SUBSCRIPTS), "raised": script("^", SUPERSCRIPTS)}
    fractions = dict.fromkeys(("frac", "tfrac", "dfrac"), fraction)
    symbols = {"lVert": "‖", "rVert": "‖", "|": "‖", "lvert": "|", "rvert": "|", "mid": "|", "top": "T"}
    symbols |= {"le": "≤", "ge": "≥", "ne": "≠", "gets": "←", "dots": "…", "ldots": "…", "cdots": "…"}
    symbols |= {"quad": GAP, "qquad": GAP}
    parsing = latexwalker.get_default_latex_context_db()
    shapes = dict.fromkeys(writers, "{") | dict.fromkeys(fractions, "{{")
    parsing.add_context_category(
        "ours", [macrospec.MacroSpec(*shape) for shape in shapes.items()], prepend=True
    )
    writing = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(*macro) for macro in (writers | fractions | symbols).items()]
    writing.add_context_category("ours", macros, prepend=True)
    converter = Spaced(writing, strict_latex_spaces=True)
    return parsing, converter
