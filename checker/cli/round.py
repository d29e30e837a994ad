"""One round of checking, for `stage`, `all`, `watch` and the notebook call: check, show, and save the progress."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from checker.cli.display import Display
from checker.cli.screens import Screens
from checker.course.fixtures import fixtures_of
from checker.course.layout import Stage
from checker.judge.check import Report, check, result_of
from checker.judge.locate.location import locate
from checker.learn.learner import Learner
from checker.learn.progress import Progress
from checker.learn.workspace import Unwritable
from checker.model.result import Result
from checker.render.text import harmless
from checker.run.launcher import Launcher
from checker.run.session import Session
from checker.submission.model import Submission


@dataclass
class Round:
    learner: Learner
    launcher: Launcher
    submission: Submission
    display: Display
    cancel: threading.Event | None = None
    wants_pictures: bool = False
    reports: list[Report] = field(default_factory=list)  # the final ones of the stages that were shown
    pictures: list[bytes] = field(default_factory=list)

    def check(self, stages: list[Stage]) -> Result:
        self.show(stages)
        return self.conclude()

    def conclude(self) -> Result:
        result = result_of(self.learner.course, self.submission, self.reports)
        self.display.conclude(result)
        course = self.learner.course
        if changed := self.learner.progress.changed(course):
            checked = [] if result.obstacle else [stage.number for stage in result.stages]
            self.display.note(Screens(self.learner).changed(changed, checked))
        self._save(lambda progress: progress.record(result, course))
        return result

    def show(self, stages: list[Stage]) -> None:
        fixtures = list(map(fixtures_of, stages))
        with Session(self.launcher, self.submission, fixtures, self.cancel, self.wants_pictures) as session:
            for report in check(session):
                self.display.show(report)
                if report.verdict.final:
                    self.reports.append(report)
        self.pictures += session.pictures or []

    def locate(self) -> None:
        """After the verdict, search for the faulty line of each stage that was shown."""
        for verdict, result in self.reports:
            fixtures = verdict.fixtures
            locations = locate(
                self.launcher, self.submission, fixtures, result, verdict.record.forms, self.cancel
            )
            for location in locations:
                result.add_location(location, self.submission.script)
            if locations:
                edit = locations[0].edit if self.learner.course.settings.edit_hint else ""
                self._save(partial(Progress.note, stage=fixtures.stage, cases=result.cases, edit=edit))
                self.display.located(result, locations)

    def check_quietly(self, stages: list[Stage], programs: bool = True) -> Result:
        fixtures = [each if programs else each.only_calls for each in map(fixtures_of, stages)]
        asked = [each for each in fixtures if programs or each.calls or each.hidden_part]
        with Session(self.launcher, self.submission, asked, self.cancel) as session:
            result = result_of(self.learner.course, self.submission, check(session))
        if programs:
            self._save(lambda progress: progress.record(result, self.learner.course))
        else:
            self._save(lambda progress: progress.confirm(stages, result))
        return result

    def recheck(self, checked: list[Stage], programs: bool = False) -> list[Stage]:
        """Check the other stages that had passed, and tell of those that fail now. Their programs are slow."""
        progress = self.learner.progress
        stages = [
            stage
            for stage in self.learner.course.stages
            if progress.of(stage).passed and stage not in checked
        ]
        stages = [stage for stage in stages if not programs or fixtures_of(stage).program]
        if not stages or self.submission.failure:
            return []
        self.check_quietly(stages, programs)
        progress = self.learner.progress
        if broken := [stage for stage in stages if not progress.of(stage).done]:
            self.display.note(Screens(self.learner).broken(broken))
        return broken

    def _save(self, change: Callable[[Progress], None]) -> None:
        try:
            with self.learner.changing() as progress:
                change(progress)
        except Unwritable as error:  # the verdict stands, and the rest of the round keeps no progress
            self.display.warn(harmless(str(error)))
            self.learner = Learner(self.learner.course, None)
