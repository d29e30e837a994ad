"""In a workspace, each case of the stages reached so far is a pytest test of the learner's file."""

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from checker.cli.course_option import CourseOption
from checker.cli.display import Display, how_to_debug
from checker.cli.round import Round
from checker.course.fixtures import fixtures_of
from checker.course.layout import Stage
from checker.learn.learner import Learner
from checker.model.errors import CheckError
from checker.model.result import CaseResult, Result
from checker.render.text import Text, harmless
from checker.run.launcher import Launcher
from checker.run.preloading import for_one
from checker.submission.find import read_submission


def register(config: pytest.Config) -> None:
    try:
        learner = CourseOption(None).learner()
        if learner.workspace and learner.course.stages:
            config.pluginmanager.register(WorkspacePlugin(learner, learner.workspace.root))
    except CheckError as error:
        raise pytest.UsageError(
            f"{harmless(str(error))}\nTo do without the course's cases: -p no:stagecheck"
        ) from None


class WorkspacePlugin:
    def __init__(self, learner: Learner, root: Path) -> None:
        self.learner = learner
        settings = learner.course.settings
        paths = [root / name for name in settings.modules or [settings.script]]
        self.file = next(filter(Path.is_file, paths), None)
        self.outcome: Result | CheckError | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        """pytest would import a file that is named on its command line, and so run its training in this process."""
        others = yield
        if not self.file or file_path.name != self.file.name or not file_path.samefile(self.file):
            return others
        collector = LearnersFile.from_parent(parent, path=file_path)
        collector.plugin = self
        return [collector]

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if isinstance(self.outcome, Result):
            terminalreporter.section("stagecheck")
            text = Text(encoding="ascii")
            terminalreporter.line(text.summary(self.outcome, self.learner.course.stages[-1].number))
            for line in how_to_debug(self.outcome, []):
                terminalreporter.line(line)

    def reached(self) -> list[Stage]:
        """A stage that an edit has broken does not take the later ones' tests away."""
        stages, progress = self.learner.course.stages, self.learner.progress
        unlocked = [at + 1 for at, stage in enumerate(stages) if progress.of(stage).earned]
        return stages[: max([stages.index(self.learner.stage()), *unlocked]) + 1]

    def result(self, session: pytest.Session) -> Result:
        """One check, of the stages whose tests were selected, serves them all."""
        if self.outcome is None:
            stages = [item.stage for item in session.items if isinstance(item, CaseTest)]
            try:
                self.outcome = self._check([each for each in self.learner.course.stages if each in stages])
            except CheckError as error:
                self.outcome = error
        if isinstance(self.outcome, CheckError):
            pytest.fail(harmless(str(self.outcome)), pytrace=False)
        return self.outcome

    def _check(self, stages: list[Stage]) -> Result:
        course = self.learner.course
        submission = read_submission(self.learner.work(None), course)
        with Launcher(course, for_one(course, submission, stages)) as launcher:
            checking = Round(self.learner, launcher, submission, Display())
            result = checking.check(stages)
            checking.locate()
        return result


class LearnersFile(pytest.File):
    plugin: WorkspacePlugin

    def collect(self) -> Iterator["CaseTest"]:
        """Names are identifiers, because editors put them in dotted paths and in `-k` expressions."""
        taken: set[str] = set()
        for stage in self.plugin.reached():
            for case, hidden in self._cases(stage):
                name = re.sub(r"\W+", "_", f"stage {stage.number:02} {case}").strip("_")
                while name in taken:
                    name += "_"
                taken.add(name)
                test = CaseTest.from_parent(self, name=name)
                test.plugin, test.stage, test.case, test.hidden = self.plugin, stage, case, hidden
                yield test

    def _cases(self, stage: Stage) -> list[tuple[str, bool]]:
        """The name of each case that counts, and whether it is one of hidden.py."""
        try:
            parts = [part for part in fixtures_of(stage).parts if not part.redrawn]
            cases = [(case, part.hidden) for part in parts for case in part.expected.cases if not case.advice]
        except CheckError as error:
            raise self.CollectError(harmless(str(error))) from None
        return [(each.name, hidden) for case, hidden in cases for each in case.as_shown]


class CaseTest(pytest.Item):
    plugin: WorkspacePlugin
    stage: Stage
    case: str
    hidden: bool

    def setup(self) -> None:
        """A fault of the course or the machine is thus an error, and no failure of the learner's."""
        [stage] = (each for each in self.plugin.result(self.session).stages if each.slug == self.stage.slug)
        named = [case for case in stage.cases if case.name == self.case]
        # Hidden cases are not asked of work that cannot be run, and then the first failure says why.
        self.result: CaseResult = (
            named[-1 if self.hidden else 0] if named else next(case for case in stage.cases if case.failed)
        )

    def runtest(self) -> None:
        if self.result.failed:
            lines = Text().wrapped(self.result.message)
            pytest.fail("\n".join(line[6:] for line in lines), pytrace=False)
        if self.result.status == "skipped":
            pytest.skip(harmless(self.result.message))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"stage {self.stage.number}: {self.case}"
