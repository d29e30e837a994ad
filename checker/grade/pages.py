"""Write the learners' reports, the instructor's view of each submission, and the overview of the class."""

import base64
import hashlib
from collections.abc import Callable
from importlib.resources import files
from zipfile import ZipFile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from checker.course.layout import Course
from checker.grade.examples import example_of
from checker.grade.groups import Group, Groups
from checker.grade.output import LEAVES, Output
from checker.grade.overview import Overview
from checker.grade.returned import in_form_of
from checker.grade.rows import Row
from checker.grade.store import Checked, Store
from checker.render.html import page

MAX_GROUPS = 40


class Pages(Struct):
    output: Output
    store: Store
    overview: Overview
    course: Course
    source: str  # the download's name
    system: str

    def write(self, advance: Callable[[], None]) -> list[Group]:
        """Gives the groups, which depend on what the search for faulty lines has found so far."""
        groups = Groups()
        with self.output.returning() as archive:
            for row in self.overview.rows:
                if checked := self.store.get(row.digest or ""):
                    groups.add(row, checked)
                    self._graded(row, checked, archive)
                else:
                    html = page("not_graded.html", row=row)
                    record = {"submission": row.entry.name, "fault": row.fault, "format": 1}
                    self._write(row, record, html, html)
                advance()
        found = groups.largest_first()
        self._index(found, groups.failing)
        return found

    def _graded(self, row: Row, checked: Checked, archive: ZipFile) -> None:
        result = checked.with_locations()
        stages = [replace(stage, score=row.stages[stage.number]) for stage in result.stages]
        graded = replace(result, score=row.score, max_score=row.max_score, stages=stages)
        html = page("graded.html", row=row, result=graded)
        review = page(
            "review.html", row=row, result=graded, work=checked.work, locations=checked.locations or {}
        )
        self._write(row, result, html, review)
        if row.has_verdict:
            name = f"{row.report}.html" if LEAVES.search(row.entry.returned) else row.entry.returned
            archive.writestr(name, in_form_of(name, row, graded, html))

    def _write(self, row: Row, record: object, report: str, review: str) -> None:
        output = self.output
        output.write(output.reports / f"{row.report}.json", msgspec.json.encode(record) + b"\n")
        output.write(output.reports / f"{row.report}.html", report.encode())
        output.write(output.review / f"{row.report}.html", review.encode())

    def _index(self, groups: list[Group], failing: int) -> None:
        shown = []
        for group in groups[:MAX_GROUPS]:
            member = group.example
            if checked := self.store.get(member.row.digest or ""):
                stage = self.course.stage(member.stage)
                shown.append((group, example_of(group, checked, stage, self.overview.reference)))
        script = files("checker.render").joinpath("templates/class.js").read_text(encoding="utf-8")
        index = page(
            "class.html",
            overview=self.overview,
            groups=shown,
            smaller=groups[MAX_GROUPS:],
            failing=failing,
            grouped=len({member.row.report for group in groups for member in group.members}),
            title=self.course.settings.title,
            source=self.source,
            system=self.system,
            versions=self.course.versions(),
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        self.output.write(self.output.index, index.encode(errors="replace"))
