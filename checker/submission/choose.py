"""Choose the script to run among several."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath

from checker.course.fixtures import Fixtures
from checker.course.layout import Course
from checker.model.errors import Fault
from checker.submission.formats import unread_format
from checker.submission.mentions import RUNS, code_of, imported_words, is_code
from checker.submission.notebook import exported_cells
from checker.submission.script import MAX_CODE, is_notebook
from checker.submission.syntax import parse

NOT_THE_WORK = re.compile(r"test_.*|tests?\.py|.*_test\.py|conftest\.py|setup\.py|__init__\.py")

# Group 1 is a docstring, or a text cell as Colab exports it. Comments and other strings are matched to be kept.
TEXT = re.compile(r'(^""".*?""")|""".*?(?:"""|\Z)|#[^\n]*', re.MULTILINE | re.DOTALL)
NOT_PYTHON = re.compile(r"^[#%!?]|get_ipython\(\)|= ?[!%]|\?$")


def best_scripts(files: dict[str, bytes], course: Course) -> list[str]:
    """Narrow the candidates by each sign in turn, passing over a sign that none of them shows."""
    names = sorted(filter(is_code, files), key=lambda name: (name.count("/"), name))
    if len(names) < 2:
        return names
    text = {name: code_of(name, files[name]) for name in names}
    imports = {name: imported_words(text[name]) - {stem_of(name)} for name in names}
    imported = {word for name in names if not is_test(name) for word in imports[name]}
    asked_for = course.interface(top_level=True)
    notebook_of = exports(text)
    unwritten = unwritten_files(text, course)
    written = {stem_of(name) for name in names if name not in unwritten}
    working = {stem_of(name) for name in names if any(word in text[name] for word in asked_for)}

    def narrow(sign: Callable[[str], object]) -> None:
        names[:] = [name for name in names if sign(name)] or names

    def prints(name: str) -> bool:
        return is_notebook(name) or name in notebook_of or _prints(text[name])

    def is_program_of(own: str, name: str) -> bool:
        defined = re.findall(r"(?m)^(?:class|def) (\w+)", text[name])
        return stem_of(own) in imports[name] and asked_for.isdisjoint(defined) and not is_test(name)

    exported = set(notebook_of.values())
    narrow(lambda name: name not in exported)
    narrow(lambda name: name not in unwritten or written & imports[name])
    if own := [name for name in names if has_course_name(name, course)]:
        own = [name for name in own if name.count("/") == own[0].count("/")]
        # The course's file may hold only the class, and leave the printing to a script that imports it.
        programs = [name for name in names if is_program_of(own[0], name) and prints(name)]
        names = programs if programs and not prints(own[0]) and asks_for_a_program(course) else own
    narrow(lambda name: not is_test(name))
    narrow(lambda name: not unread_format(name, files[name]))
    narrow(lambda name: any(word in text[name] for word in asked_for) or working & imports[name])
    narrow(prints)
    narrow(lambda name: stem_of(name) not in imported)
    narrow(lambda name: PurePosixPath(name).name == "main.py")
    different = {text[name]: name for name in reversed(names)}.values()  # copies count once
    named = set(own)
    return sorted({name if name in named else notebook_of.get(name, name) for name in different})


def has_course_name(name: str, course: Course) -> bool:
    return PurePosixPath(name).name.lower() == course.settings.script.lower()


def exports(text: dict[str, str]) -> dict[str, str]:
    """The scripts that have the same code as a notebook, each with that notebook."""
    notebooks = {_statements(text[name]): name for name in reversed(text) if is_notebook(name)}
    scripts = {name: _statements(text[name]) for name in text if notebooks and not is_notebook(name)}
    return {name: notebooks[lines] for name, lines in scripts.items() if lines and lines in notebooks}


def _statements(code: str) -> tuple[str, ...]:
    """The lines that a notebook and any export of it have in common."""
    code = "\n".join(cell.text for cell in exported_cells(code)) or code
    code = TEXT.sub(lambda found: "" if found[1] else found[0], code)
    lines = (line.rstrip() for line in code.split("\n"))
    return tuple(line for line in lines if line and not NOT_PYTHON.search(line.lstrip()))


def unwritten_files(text: dict[str, str], course: Course) -> set[str]:
    """The files that have no code, or only a starter's, whatever their comments and line ends."""
    starters = (*course.starter_files.items(), *course.data.items())
    given = {(), *(_statements(code_of(name, content)) for name, content in starters if is_code(name))}
    return {name for name, code in text.items() if _statements(code) in given and not RUNS.search(code)}


def asks_for_a_program(course: Course) -> bool:
    for stage in course.stages:
        with suppress(Fault):  # a stage that is not built yet
            if Fixtures(stage).script:
                return True
    return False


def stem_of(name: str) -> str:
    return PurePosixPath(name).stem


def is_test(name: str) -> bool:
    return bool(NOT_THE_WORK.fullmatch(PurePosixPath(name).name))


def _prints(code: str) -> bool:
    """Whether a file's top level prints, or names a function that does. One that cannot be parsed may."""
    tree = parse(code) if len(code) <= MAX_CODE else None
    if not tree:
        return True
    reached: list[ast.stmt] = []
    functions: dict[str, ast.stmt] = {}
    for part in tree.body:
        if isinstance(part, ast.FunctionDef) and not part.decorator_list:
            functions[part.name] = part
        elif not isinstance(part, ast.ClassDef):
            reached.append(part)
    for part in reached:  # which grows meanwhile
        names = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(part)}
        if names & {"print", "pprint"}:
            return True
        reached += [functions.pop(name) for name in names if name in functions]
    return False
