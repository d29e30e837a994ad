"""What a learner reads agrees with the reference: a task's signatures, examples and quoted answers."""

import ast
import contextlib
import doctest
import io
import re
from collections.abc import Iterator
from typing import Any

from checker.author.answers import StageAnswers
from checker.author.solutions import import_reference, reference_sources
from checker.author.verify.section import Section
from checker.course.fixtures import CaseFixture
from checker.course.layout import Course, Stage
from checker.judge.score.compare import ABSOLUTE_DRIFT
from checker.judge.score.lines import lines_of
from checker.model.containers import untagged
from checker.model.errors import Fault
from checker.render.markdown import picture_file, pictures
from checker.submission.syntax import tree_of

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
TOKEN = re.compile(rf"(?P<number>{NUMBER})|\w+")

# How numpy writes a value differs between its versions, and a task may leave it out.
NUMPY_NOTATION = re.compile(
    r"\bnp\.(?:\w+(?=\()|(?=True_|False_))|(?<=True)_|(?<=False)_|\barray(?=\()|,\s*dtype=[^)]+"
)


def verify_hints(stage: Stage, section: Section) -> None:
    if not stage.hints or not all(stage.hints):
        raise Fault(
            f"{stage.folder / 'hints.md'}: a hint is missing. Write a numbered list, the gentlest hint first."
        )
    section.count(len(stage.hints), "hint")


def verify_hint_topics(answers: StageAnswers, section: Section) -> None:
    stage = answers.stage
    names = [each.name for part in answers.fixtures for case in part.expected.cases for each in case.as_shown]
    for phrase in dict.fromkeys(phrase for phrases in stage.hint_topics for phrase in phrases):
        if not any(phrase in name for name in names):
            section.faults.append(
                f"{stage.folder / 'hints.md'}: no case has '{phrase}' in its name. "
                "After 'About:', write parts of the cases' names, with commas between them."
            )


def verify_pictures(course: Course, stage: Stage, section: Section) -> None:
    shown = pictures(stage.task)
    for address in shown:
        if not picture_file(stage.folder, address):
            line = stage.task[: max(0, stage.task.find(address))].count("\n") + 1
            section.faults.append(
                f"{_at(stage, line)}: the picture {address} is not in the stage's folder. "
                "Put it there: a page fetches nothing."
            )
    section.count(len(shown), "picture")


def verify_quoted_answers(answers: StageAnswers, section: Section) -> None:
    cases = {case.id: case for case in answers.exact[0].expected.cases}
    with section.collecting():
        for line, name, text in _fences(answers.stage, r"text +case=(\S*)"):
            at = _at(answers.stage, line)
            if name not in cases:
                section.faults.append(
                    f"{at}: no visible case is named {name}. There are: {', '.join(cases)}."
                )
            elif not any(agree(text, _as_text(cases[name], variant)) for variant in answers.ways):
                right = next(case for case in answers.fixtures[0].expected.cases if case.id == name).expected
                section.faults.append(
                    f"{at}: the answer to {name} is {untagged(right)!r}. Fix whichever is wrong."
                )


def _as_text(case: CaseFixture, variant: str) -> str:
    answer = case.answer(variant)
    return "\n".join(lines_of(answer)) if case.run and case.run.compare == "lines" else repr(untagged(answer))


def verify_examples(course: Course, stage: Stage, section: Section) -> None:
    import numpy as np

    fences = list(_fences(stage, "(pycon)"))
    scope = {"np": np} | vars(import_reference(course)) if fences else {}
    for line, _, text in fences:
        try:
            examples = doctest.DocTestParser().get_examples(text, "the example")
        except ValueError as error:
            raise Fault(f"{_at(stage, line)}: {error}") from None
        for example in examples:
            with np.printoptions(precision=17, threshold=10**6):
                got, raised = _run(example.source, scope)
            if example.exc_msg:
                right = raised and got.partition(":")[0] == example.exc_msg.partition(":")[0].strip()
            else:
                right = not raised and (not example.want or agree(example.want, got))
            if not right:
                section.faults.append(
                    f"{_at(stage, line + example.lineno)}: the example disagrees with the reference.\n"
                    f"    >>> {example.source.strip()}\n"
                    f"    task       {' '.join(example.want.split()) or '(nothing)'}\n"
                    f"    reference  {' '.join(got.split())[:300] or '(nothing)'}\n"
                    "Fix whichever is wrong."
                )
    section.count(len(fences), "example")


def verify_stubs(course: Course, stage: Stage, section: Section) -> None:
    """A later stage may add parameters, so the reference's function may have more than the task's."""
    try:
        # A stub may be a method with no class above it.
        wanted = tree_of(f"class _:\n    pass\n{stage.stubs}")
    except SyntaxError as error:
        raise Fault(f"{stage.folder / 'task.md'}: the stubs are not Python: {error.text!r:.60}") from None
    try:
        trees = [tree_of(text) for text in reference_sources(course, None).values()]
    except SyntaxError:
        return  # asking the cases reports it
    for stub in _functions(wanted):
        same_name = (each for tree in trees for each in _functions(tree) if each.name == stub.name)
        if not any(_parameters(stub).items() <= _parameters(each).items() for each in same_name):
            line = stage.task[: stage.task.find(f"def {stub.name}")].count("\n") + 1
            section.faults.append(
                f"{_at(stage, line)}: the reference has no {stub.name}({ast.unparse(stub.args)}). "
                "Give both the same names and defaults."
            )


def agree(shown: str, true: str) -> bool:
    """Whether two texts have the same words, and the same numbers to the precision of the first."""
    ours, theirs = (list(TOKEN.finditer(NUMPY_NOTATION.sub("", text))) for text in (shown, true))
    return len(ours) == len(theirs) and all(map(_same_token, ours, theirs))


def _same_token(shown: re.Match[str], true: re.Match[str]) -> bool:
    if not (shown["number"] and true["number"]):
        return shown[0] == true[0]
    mantissa, _, exponent = shown[0].partition("e")
    unit = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    return abs(float(shown[0]) - float(true[0])) <= unit / 2 + ABSOLUTE_DRIFT


def _run(source: str, scope: dict[str, Any]) -> tuple[str, bool]:
    """What Python's prompt would show, and whether that is an error."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            exec(compile(source, "task.md", "single"), scope)
        except (Exception, SystemExit) as error:
            return f"{type(error).__name__}: {error}", True
    return output.getvalue(), False


def _fences(stage: Stage, info: str) -> Iterator[tuple[int, str, str]]:
    """Each block's first line, the group of `info`, and its text."""
    for found in re.finditer(rf"^ *```{info} *\n(.*?)^ *```", stage.task, re.MULTILINE | re.DOTALL):
        yield stage.task.count("\n", 0, found.start(2)) + 1, found[1], found[2]


def _at(stage: Stage, line: int) -> str:
    return f"{stage.folder / 'task.md'}:{line}"


def _functions(tree: ast.Module) -> list[ast.FunctionDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def _parameters(function: ast.FunctionDef) -> dict[str, str | None]:
    given = function.args
    names = [each.arg for each in (*given.args, *given.kwonlyargs)]
    # The defaults belong to the last parameters.
    defaults = [ast.unparse(each) if each else None for each in (*given.defaults, *given.kw_defaults)]
    return dict.fromkeys(names) | dict(zip(reversed(names), reversed(defaults), strict=False))
