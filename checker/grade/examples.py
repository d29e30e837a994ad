"""What is shown of a group: one member's failure and code, and the start of an entry for `mistakes.py`."""

import ast
import re
import textwrap
from contextlib import suppress
from typing import NamedTuple

from checker.course.fixtures import fixtures_of
from checker.course.layout import Stage
from checker.grade.copying import Function
from checker.grade.groups import Group, Member
from checker.grade.store import Checked
from checker.grade.work import Part
from checker.model.errors import Fault
from checker.model.result import CaseResult
from checker.render.text import harmless
from checker.submission.syntax import parse

MAX_LINES = 24
ENTRY = '''\
from checker.mistakes import Edit


class NameThisMistake(Edit):
    """Say what is wrong, and what to do about it."""

'''


class Definition(NamedTuple):
    name: str  # "function" or "Class.method"
    lines: range
    text: str


class Example(NamedTuple):
    member: Member
    stage: Stage
    case: CaseResult
    part: Part | None
    lines: range  # of the part, to show
    says: str  # the tutor's sentence, if the mistake is one of the course's
    entry: str  # for mistakes.py, if it is not


def example_of(group: Group, checked: Checked, stage: Stage, reference: dict[str, str]) -> Example:
    member = group.example
    result = next(each for each in checked.with_locations().stages if each.number == member.stage)
    case = next(each for each in result.cases if each.failed and each.name == member.cases[0])
    code = [part for part in checked.work if not part.prose]
    first = code[0] if code and group.kind != "unwritten" else None
    part = next((part for part in code if part.holds(case)), first)
    line = case.line if part and part.holds(case) and case.line else 1
    own = next((each for each in _definitions(part.text if part else "") if line in each.lines), None)
    around = own.lines if own else range(1, len(part.lines) + 1 if part else 1)
    start = max(min(line - MAX_LINES // 2, around.stop - MAX_LINES), around.start)
    lines = range(start, min(start + MAX_LINES, around.stop))
    if group.kind == "mistake":
        return Example(member, stage, case, part, lines, _says(stage, group.title), "")
    can_be_named = group.kind != "unwritten" and not checked.result.obstacle
    return Example(member, stage, case, part, lines, "", _entry(own, reference) if can_be_named else "")


def _entry(own: Definition | None, reference: dict[str, str]) -> str:
    """The reference with the learner's function in place of its own gives the group's answers."""
    definitions = (each for text in reference.values() for each in _definitions(text))
    right = next((each for each in definitions if own and each.name == own.name), None)
    if not own or not right:
        return f'{ENTRY}    old = ""  # some words of the reference\n    new = ""  # what makes them wrong\n'
    margin = right.text[: len(right.text) - len(right.text.lstrip())]
    wrong = textwrap.indent(textwrap.dedent(own.text), margin)
    return f'{ENTRY}    inside = "{right.name}"\n    old = {as_literal(right.text)}\n    new = {as_literal(wrong)}\n'


def as_literal(code: str) -> str:
    """As a string literal that nothing in the code can end."""
    if harmless(code) != code:
        return repr(code)
    escaped = re.sub(r'\\|"(?=""|"*\Z)', r"\\\g<0>", code)
    return f'"""\\\n{escaped}"""'


def _definitions(code: str) -> list[Definition]:
    tree, lines, found = parse(code), code.split("\n"), []
    for top in tree.body if tree else []:
        for node in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(node, Function):
                name = f"{top.name}.{node.name}" if isinstance(top, ast.ClassDef) else node.name
                span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
                found.append(Definition(name, span, "\n".join(lines[span.start - 1 : span.stop - 1])))
    return found


def _says(stage: Stage, slug: str) -> str:
    with suppress(Fault):  # a broken course is reported in the rows
        for fixtures in fixtures_of(stage).parts:
            for mistake in fixtures.mistakes:
                if mistake.slug == slug:
                    return mistake.says
    return ""
