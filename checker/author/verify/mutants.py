"""The cases notice small changes to the reference, but for those that solution/harmless.toml explains."""

import itertools
import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from checker.author.answers import StageAnswers, ask
from checker.author.mutations import Mutant, mutants_of
from checker.author.runner import AuthorRunner
from checker.author.solutions import as_submission, reference_sources
from checker.author.verify.section import Section
from checker.course.fixtures import CaseFixture, Fixtures
from checker.course.layout import Course
from checker.course.settings import read_text
from checker.model.errors import Fault
from checker.model.versions import require_format
from checker.submission.syntax import parse

FORMAT = 1


class Harmless(Struct, forbid_unknown_fields=True):
    """A mutant that changes nothing that a task specifies."""

    inside: str
    line: str
    reason: Annotated[str, Meta(min_length=1)]


class _Listed(Struct, forbid_unknown_fields=True):
    format: int = FORMAT
    mutant: list[Harmless] = []


def verify_harmless(course: Course) -> Section:
    """Each entry is a mutant of today's reference. This runs nothing, so every `verify` does it."""
    section, path = Section("Mutants"), course.solution / "harmless.toml"
    with section.collecting():
        if listed := _read(path):
            known = {_key(each.inside, each.after) for each in _mutants(course)}
            for entry in (listed[key] for key in sorted(listed.keys() - known)):
                section.faults.append(
                    f"{path} lists a change that {entry.inside or 'the top level'} of the reference no longer has. "
                    f"Bring it up to date, or delete it:\n    {entry.line}"
                )
    return section


def verify_mutants(runner: AuthorRunner, answered: list[StageAnswers]) -> Section:
    section, solution = verify_harmless(runner.course), runner.course.solution
    path, listed = solution / "harmless.toml", {}
    with section.collecting():
        listed = _read(path)
    mutants = _mutants(runner.course)
    caught = runner.threads.map(_MutantRunner(runner, answered).catches, mutants)
    survivors = [mutant for mutant, dead in zip(mutants, caught, strict=True) if not dead]
    for mutant in survivors:
        if _key(mutant.inside, mutant.after) not in listed:
            section.faults.append(
                f"{solution / mutant.file}:{mutant.line}: no case notices this change"
                f"{f' in {mutant.inside}' if mutant.inside else ''}.\n"
                f"    - {mutant.before}\n    + {mutant.after}\n"
                f"Add a case or, if the task allows the change, list it in {path}."
            )
    surviving = {_key(mutant.inside, mutant.after) for mutant in survivors}
    for key in sorted(listed.keys() & {_key(mutant.inside, mutant.after) for mutant in mutants} - surviving):
        section.faults.append(f"{path} lists a mutant that is caught. Delete it:\n    {listed[key].line}")
    dead = len(mutants) - len(survivors)
    section.covered.append(f"{dead} of {len(mutants)} caught ({dead / max(len(mutants), 1):.1%})")
    if harmless := sum(_key(mutant.inside, mutant.after) in listed for mutant in survivors):
        section.covered.append(f"{harmless} listed as harmless")
    return section


def _mutants(course: Course) -> list[Mutant]:
    sources = reference_sources(course, None)
    return [mutant for file, text in sources.items() if parse(text) for mutant in mutants_of(file, text)]


def _read(path: Path) -> dict[tuple[str, str], Harmless]:
    try:
        listed = msgspec.toml.decode(read_text(path), type=_Listed) if path.exists() else _Listed()
    except msgspec.DecodeError as error:
        raise Fault(f"{path}: {error}") from None
    require_format(path, listed.format, FORMAT)
    return {_key(each.inside, each.line): each for each in listed.mutant}


def _key(inside: str, line: str) -> tuple[str, str]:
    """An entry fits a mutant however the two are spaced, bracketed and quoted."""
    return inside, re.sub(r"[\s()'\"]", "", line)


class _MutantRunner:
    def __init__(self, runner: AuthorRunner, answered: list[StageAnswers]) -> None:
        self.runner = runner
        self.answered = answered
        # Neighbouring mutants tend to fail the same case, so the latest to catch one is asked first.
        self.last_catch: dict[tuple[str, str], int] = {}
        self.clock = itertools.count(1)

    def catches(self, mutant: Mutant) -> bool:
        sources = reference_sources(self.runner.course, None)
        reaching = self.answered
        if mutant.file != self.runner.course.settings.reference:
            # One stage's program is no part of any other.
            reaching = [each for each in reaching if next(iter(each.sources)) == mutant.file] or reaching
        for kind in ((False, False), (True, False), (True, True)):
            parts = [
                part for each in reaching for part in each.fixtures if (part.hidden, part.redrawn) == kind
            ]
            calls = [
                (part, case) for part in parts for case in part.calls if not case.advice and not case.run
            ]
            if self._fails(mutant, sources, calls):
                return True
        programs = [
            (each.sources, part, case)
            for each in reaching
            for part in each.fixtures
            for case in part.expected.cases
            if case.program or case.run
        ]
        programs.sort(key=lambda each: self._rank(*each[1:]))
        return any(self._fails(mutant, own, [(part, case)]) for own, part, case in programs)

    def _fails(
        self, mutant: Mutant, sources: dict[str, str], cases: list[tuple[Fixtures, CaseFixture]]
    ) -> bool:
        submission = as_submission(self.runner.course, sources | {mutant.file: mutant.text})
        # One variant must explain a stage's every answer.
        variants = {part: part.expected.variants for part, _ in cases}
        with self.runner.session(submission, *variants) as session:
            for part, case in sorted(cases, key=lambda each: self._rank(*each)):
                variants[part] = list(filter(ask(session, part, case).right, variants[part]))
                if not variants[part]:
                    self.last_catch[part.stage.name, case.id] = next(self.clock)
                    return True
        return False

    def _rank(self, part: Fixtures, case: CaseFixture) -> int:
        return -self.last_catch.get((part.stage.name, case.id), 0)
