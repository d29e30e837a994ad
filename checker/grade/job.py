"""One run of `grade`, from the download to the last file written."""

import base64
import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from checker.course.layout import Course, Stage
from checker.errors import Fault
from checker.grade.checking import Checking, Pool
from checker.grade.gradebook import Gradebook, fill, read_gradebook
from checker.grade.local import Local
from checker.grade.output import Output, report_names
from checker.grade.overrides import Override, read_overrides
from checker.grade.overview import Overview
from checker.grade.rows import Row, grades_csv
from checker.grade.source import Source, open_source
from checker.grade.store import Grade, Store, open_store
from checker.posix.process import cores
from checker.render.html import page

# Given what is being done and how many steps it has, yields a function to call after each.
Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]


class Outcome(Struct):
    overview: Overview
    system: str
    reused: int
    filled: str  # what was done to the gradebook


class Job(Struct, kw_only=True):
    course: Course
    stages: list[Stage]
    source: Path
    output: Output
    gradebook: Path | None
    column: str | None
    jobs: int | None
    cluster: str | None
    sandbox: bool
    regrade: bool
    ungrouped: bool
    progress: Progress

    def run(self) -> Outcome:
        """Read all that the instructor gave before checking anything, and write only when all is checked."""
        course, output = self.course, self.output
        numbers = [stage.number for stage in self.stages]
        book = read_gradebook(self.gradebook, self.column) if self.gradebook else None
        inputs = [path for path in (self.source, self.gradebook) if path]
        output.require_room(inputs)
        left_out = [output.folder, course.root, *inputs[1:]]
        with (
            open_source(self.source, course.settings.script, left_out, self.ungrouped) as source,
            open_store(output.store) as store,
        ):
            points = {stage.number: stage.points for stage in course.stages}
            overrides, unknown = read_overrides(output.overrides, source.entries, points, numbers)
            with self.progress("Checking", len(source.entries)) as advance:
                checking = Checking(store, advance)
                conditions = repr([sorted(course.versions().items()), numbers, self.sandbox])
                checking.run(source, conditions, self.regrade, lambda: self._pool(inputs))
            overview = Overview(self.stages)
            for name in unknown:
                overview.look(f"In {output.overrides.name}, but not among the submissions", name)
            try:
                self._write_reports(source, store, checking, overrides, overview)
                filled = self._write_gradebook(book, overview)
                self._write_class(source, store, overview)
            except OSError as error:
                raise Fault(
                    f"Cannot write to {output.folder}: {error}. The results are kept: run again."
                ) from None
        return Outcome(overview, source.system, checking.reused, filled)

    def _pool(self, inputs: list[Path]) -> Pool:
        private = [*inputs, *self.output.written, self.output.overrides]
        if self.cluster:
            from checker.grade.cluster import Cluster

            return Cluster(self.course, self.stages, self.sandbox, private, self.cluster, self.jobs)
        return Local(self.course, self.stages, self.sandbox, private, self.jobs or cores())

    def _write_reports(
        self,
        source: Source,
        store: Store,
        checking: Checking,
        overrides: dict[str, list[Override]],
        overview: Overview,
    ) -> None:
        earlier = store.grades()
        numbers = [stage.number for stage in self.stages]
        max_score = sum(stage.points for stage in self.stages)
        names = report_names(source.entries)
        self.output.remove_reports({grade.report for grade in earlier.values()} - set(names))
        with self.progress("Writing reports", len(names)) as advance, self.output.returning() as archive:
            for entry, name in zip(source.entries, names, strict=True):
                key = entry.key
                row = Row(entry=entry, report=name, max_score=max_score, overrides=overrides.get(key, []))
                row.digest, row.fault = checking.digests.get(key), checking.faults.get(key, "")
                if row.fault and key in earlier:
                    row.digest = earlier[key].digest
                checked = store.get(row.digest) if row.digest else None
                if not checked or [stage.number for stage in checked.result.stages] != numbers:
                    checked = row.digest = None
                result = checked.result if checked else None
                row.mark(result)
                overview.add(row, checked)
                self.output.write_report(row, result, archive)
                advance()
        overview.finish(earlier)

    def _write_gradebook(self, book: Gradebook | None, overview: Overview) -> str:
        path = self.output.gradebook
        if not book:
            if path.exists():
                overview.look(
                    "Not brought up to date", f"{path.name} is an earlier run's. Give --gradebook again."
                )
            return ""
        said = fill(book, overview.rows, overview.look)
        self.output.write(path, book.sheet.encode())
        return said

    def _write_class(self, source: Source, store: Store, overview: Overview) -> None:
        script = files("checker.render").joinpath("templates/class.js").read_text(encoding="utf-8")
        index = page(
            "class.html",
            overview=overview,
            title=self.course.settings.title,
            source=self.source.name,
            system=source.system,
            versions=self.course.versions(),
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        self.output.write(self.output.index, index.encode(errors="replace"))
        self.output.write(
            self.output.grades, grades_csv(overview.rows, [stage.number for stage in self.stages])
        )
        store.replace_grades(
            Grade(row.entry.key, row.entry.name, row.report, row.digest, row.score, row.max_score)
            for row in overview.rows
        )
