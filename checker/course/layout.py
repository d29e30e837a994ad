"""Where the parts of a course are. Nothing here runs the course's code."""

import glob
import hashlib
import re
import sys
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from checker.course.bans import slips
from checker.course.settings import EVERY_STAGE, read_settings, read_text
from checker.model.errors import Fault, UsageError

SETTINGS = Path("stages", "course.toml")
# The folders of a course. No submission may read them.
FOLDERS = ("stages", "solution", "fixtures")
STAGE_FOLDER = re.compile(r"(\d+)-([a-z0-9][a-z0-9-]*)")
STUBS = re.compile(r"^```python stubs\n(.*?)^```", re.MULTILINE | re.DOTALL)
HINT_TOPIC = re.compile(r"^## About:(.*)", re.MULTILINE)

# These quote the reference or its answers, so only `author` commands may load them.
AUTHOR_ONLY = ("mistakes.py", "evidence.py")

# In a learners' copy: the slugs of the stages that are still to come.
UNRELEASED = "stages/unreleased.txt"

DATA = "stages/data"
# Data such as hidden-rows.csv is for hidden cases only, and is never given to learners.
PRIVATE_NAME = re.compile("hidden|mistakes|evidence", re.IGNORECASE)

# A wheel carries the course beside the package; a checkout is the course.
PACKAGE_PARENT = Path(__file__).resolve().parents[2]
SHIPPED = (PACKAGE_PARENT, PACKAGE_PARENT / "stagecheck_course")


class Definition(NamedTuple):
    """A class, function or method in a task's stubs."""

    name: str
    is_class: bool
    top_level: bool


class Stage:
    def __init__(self, course: "Course", name: str) -> None:
        number, _, self.slug = name.partition("-")
        self.course = course
        self.name = name
        self.number = int(number)
        self.folder = course.root / "stages" / name
        self.fixtures = course.root / "fixtures" / name
        self.step = course.solution / "steps" / f"{name}.py"  # this stage's short solution, if it has one
        self.points = course.settings.stage_points.get(self.slug, course.settings.points)
        forbid = course.settings.forbid
        self.bans = list(dict.fromkeys([*forbid.get(EVERY_STAGE, []), *forbid.get(self.slug, [])]))

    @cached_property
    def task(self) -> str:
        return read_text(self.folder / "task.md")

    @cached_property
    def version(self) -> str:
        """Changes with the task, the visible cases, their answers and the bans."""
        paths = [self.folder / "task.md", self.fixtures / "expected.json"]
        texts = [read_text(path).strip() for path in paths if path.exists()]
        return hashlib.sha256("\0".join([*texts, *self.bans]).encode()).hexdigest()[:12]

    @cached_property
    def title(self) -> str:
        heading = re.search(r"^# +(.+)", self.task, re.MULTILINE)
        return heading[1].strip() if heading else self.slug

    @cached_property
    def stubs(self) -> str:
        """The signatures that the task asks for."""
        return "\n".join(STUBS.findall(self.task))

    @cached_property
    def definitions(self) -> list[Definition]:
        found = re.findall(r"^([ \t]*)(class|def|async def) (\w+)", self.stubs, re.MULTILINE)
        return [Definition(name, kind == "class", not indent) for indent, kind, name in found]

    @property
    def functions(self) -> set[str]:
        """The names of the functions and methods that the task asks for."""
        return {each.name for each in self.definitions if not each.is_class}

    @property
    def hints(self) -> list[str]:
        """The items of the numbered lists in `hints.md`, gentlest first."""
        return [text for _, text in self._hints()]

    @property
    def hint_topics(self) -> list[list[str]]:
        """For each hint, the phrases in the `## About:` heading above it. They are parts of cases' names."""
        return [phrases for phrases, _ in self._hints()]

    def _hints(self) -> Iterator[tuple[list[str], str]]:
        path = self.folder / "hints.md"
        parts = ["", *HINT_TOPIC.split(read_text(path) if path.exists() else "")]
        for heading, items in zip(parts[::2], parts[1::2], strict=True):
            phrases = [phrase.strip() for phrase in heading.split(",") if phrase.strip()]
            for item in re.split(r"^\d+\. +", items, flags=re.MULTILINE)[1:]:
                yield phrases, re.sub(r"\n {1,3}", "\n", item.strip())


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = read_settings(root / SETTINGS)
        self.solution = root / "solution"
        self.unreleased = read_text(root / UNRELEASED).split() if (root / UNRELEASED).exists() else []
        self.starter = root / "stages" / "starter"
        names = [path.name for path in (root / "stages").iterdir() if STAGE_FOLDER.fullmatch(path.name)]
        self.stages = sorted((Stage(self, name) for name in names), key=lambda stage: stage.number)
        for index, stage in enumerate(self.stages):
            for earlier in self.stages[:index]:
                if stage.number == earlier.number or stage.slug == earlier.slug:
                    raise Fault(f"{earlier.folder} and {stage.name} share a number or a slug. Rename one.")
        # Only in the author's copy: a learner's may lack some stages, and their machine a banned library.
        slugs = [stage.slug for stage in self.stages]
        if self.solution.is_dir() and (slip := next(slips(self.settings, slugs), None)):
            raise Fault(f"{root / SETTINGS}: {slip}")

    def stage(self, key: str | int) -> Stage:
        """Find a stage by its number or its slug."""
        for stage in self.stages:
            if str(key).lstrip("0") == str(stage.number) or key in (stage.slug, stage.name):
                return stage
        raise UsageError(f"This course has no stage '{key}'. To see its stages, run: check list")

    def select(self, wanted: str | None) -> list[Stage]:
        """Find the stages in a list such as `1-4,7,some-slug`; None means all."""
        if wanted is None:
            return self.stages
        chosen: set[int] = set()
        for part in wanted.replace(" ", "").split(","):
            ends = part.split("-") if re.fullmatch(r"\d+-\d+", part) else [part, part]
            first, last = (self.stage(end).number for end in ends)
            if first > last:
                raise UsageError(f"The range {part} runs backwards. Write {last}-{first}.")
            chosen.update(range(first, last + 1))
        return [stage for stage in self.stages if stage.number in chosen]

    def interface(self, top_level: bool = False) -> set[str]:
        """The names of the classes, functions and methods that the tasks ask for."""
        asked = (each for stage in self.stages for each in stage.definitions)
        return {each.name for each in asked if each.top_level or not top_level}

    def examples(self) -> list[Path]:
        """The example files, which every script finds beside it."""
        paths = (
            path for each in self.settings.examples for path in sorted(self.root.glob(f"fixtures/{each}"))
        )
        return [path for path in paths if "hidden" not in path.relative_to(self.root).parts]

    def files(self) -> dict[str, bytes]:
        """All that checking needs, and nothing of the reference."""
        names = (f"{top}/{name}" for top in ("fixtures", "stages") for name in names_under(self.root / top))
        return {name: (self.root / name).read_bytes() for name in names if not name.endswith(AUTHOR_ONLY)}

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The files that are in the working folder of every run, by their paths there."""
        folder = self.root / DATA
        return {
            name: (folder / name).read_bytes()
            for name in names_under(folder)
            if not PRIVATE_NAME.search(name)
        }

    @cached_property
    def starter_files(self) -> dict[str, bytes]:
        return {name: (self.starter / name).read_bytes() for name in names_under(self.starter)}

    def reference_files(self) -> list[str]:
        """The paths in solution/, but for the other solutions and the steps. A learners' copy has none."""
        return [name for name in names_under(self.solution) if not name.startswith(("others/", "steps/"))]

    def reference_modules(self) -> dict[str, str]:
        return {
            name: read_text(self.solution / name) for name in self.reference_files() if name.endswith(".py")
        }

    def versions(self) -> dict[str, str]:
        """What a verdict depends on, besides the submission."""
        return dict(self._versions)

    @cached_property
    def _versions(self) -> dict[str, str]:
        from importlib import metadata

        digest = hashlib.sha256()
        for name, content in sorted(self.files().items()):
            digest.update(name.encode() + hashlib.sha256(content.replace(b"\r\n", b"\n")).digest())
        versions = {"course": digest.hexdigest()[:12], "python": sys.version.split()[0]}
        for name in ("stagecheck", *self.settings.libraries):
            try:
                versions[name] = metadata.version(name)
            except metadata.PackageNotFoundError:
                raise Fault(f"This course needs {name}, which is not installed.") from None
        return versions


def as_ranges(numbers: Collection[int]) -> str:
    """Such as "stages 1-4,7", in the form that --stages takes."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    spans = [f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]
    return f"{'stages' if len(numbers) > 1 else 'stage'} {','.join(spans)}"


def names_under(folder: Path) -> list[str]:
    """The files' relative paths, without hidden ones and bytecode."""
    # Unlike Path.rglob, this follows a link to a folder.
    paths = sorted(map(Path, glob.glob("**", root_dir=folder, recursive=True)))  # noqa: PTH207
    return [path.as_posix() for path in paths if (folder / path).is_file() and path.suffix != ".pyc"]


def load_course(root: Path) -> Course:
    root = root.resolve()
    if not (root / SETTINGS).is_file():
        raise UsageError(f"{root} is not a course: it has no {SETTINGS.as_posix()}.")
    return Course(root)


def find_course(here: Path) -> Path | None:
    """The root of the course that a folder belongs to."""
    return next((folder for folder in (here, *here.parents) if (folder / SETTINGS).is_file()), None)


def shipped_course() -> Path:
    for root in SHIPPED:
        if (root / SETTINGS).is_file():
            return root
    raise UsageError("No course is installed. Name one with: check --course DIR")
