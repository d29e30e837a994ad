"""One run of `grade`, from the download to the last file written."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from msgspec import Struct

from checker.course.layout import Course
from checker.grade import doubts
from checker.grade.bundle import conditions
from checker.grade.checking import Checking, Pool
from checker.grade.cluster import Cluster
from checker.grade.filling import fill, note_canvas_groups
from checker.grade.gradebook import Gradebook, read_gradebook
from checker.grade.groups import Group
from checker.grade.local import Local
from checker.grade.output import Output, report_names
from checker.grade.overrides import Override, read_overrides
from checker.grade.overview import Overview
from checker.grade.pages import Pages
from checker.grade.prepared import Prepared
from checker.grade.rows import Row, grades_csv
from checker.grade.source import Source, open_source
from checker.grade.store import Assignment, Store, open_store
from checker.model.errors import Fault
from checker.system.process import cores

# Given what is being done and how many steps it has, yields a function to call after each.
ShowProgress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]


class GradedClass(Struct):
    overview: Overview
    groups: list[Group]
    system: str
    reused: int
    filled: str  # what was done to the gradebook
    import_advice: str


class GradingRun(Struct, kw_only=True):
    course: Course
    prepared: Prepared
    manual: dict[str, int]
    source: Path
    output: Output
    gradebook: Path | None
    column: str | None
    jobs: int | None
    cluster: str | None
    regrade: bool
    locate: bool
    replace: bool
    grouped: bool | None  # None to go by the names
    show_progress: ShowProgress

    @property
    def stages(self) -> list[int]:
        return self.prepared.bundle.stages

    def run(self) -> GradedClass:
        """Read all that the instructor gave before checking anything, and write only when all is checked."""
        output, course = self.output, self.prepared.course
        doubts.require_cases([self.course.stage(number) for number in self.stages])
        inputs = [path for path in (self.source, self.gradebook) if path]
        output.require_room(inputs)
        left_out = [output.folder, self.course.root, *inputs[1:]]
        own_name = self.course.settings.script.partition("/")[0]  # of a learner's file or package
        with open_source(self.source, own_name, left_out, self.grouped is False) as source:
            overview = Overview([course.stage(number) for number in self.stages], self.course)
            learners = {entry.learner for entry in source.entries}
            book = read_gradebook(self.gradebook, self.column, learners) if self.gradebook else None
            names = doubts.TaskNames(course, overview.stages)
            if self.grouped is None:
                doubts.require_one_reading(source, names, book)
            doubts.require_right_course(source, names, self.course)
            with open_store(output.store) as store:
                return self._grade(source, book, store, overview)

    def _grade(self, source: Source, book: Gradebook | None, store: Store, overview: Overview) -> GradedClass:
        bundle, course = self.prepared.bundle, self.prepared.course
        output, versions = self.output, conditions(course)
        slugs = {stage.number: stage.slug for stage in overview.stages}
        now, grades = Assignment(course.settings.title, slugs, self.manual), store.grades()
        earlier = store.assignment() or now
        doubts.require_same_assignment(earlier, now, course, self.replace)
        overrides, unknown = read_overrides(output.overrides, source.entries, course, now, earlier, grades)
        for name in unknown:
            overview.look(f"In {output.overrides.name}, but not among the submissions", name)

        def start() -> Pool:
            if self.cluster:
                return Cluster(bundle, versions, self.cluster, self.jobs)
            return Local(self.prepared, self.jobs or cores())

        checking, setting = (
            Checking(store, source, start),
            repr([sorted(versions.items()), self.stages, bundle.sandbox]),
        )
        with self.show_progress("Checking", len(source.entries)) as advance:
            checking.check(setting, self.regrade, advance)
        pages = Pages(output, store, overview, course, self.source.name, source.system)
        with self._writing():
            self._add_rows(source, store, checking, now, overrides, overview)
            filled = self._write_gradebook(book, overview)
            groups = self._write_pages(pages)
            output.write(output.grades, grades_csv(overview.rows, now))
        store.replace_grades(row.as_grade() for row in overview.rows)
        if self.locate and (failing := checking.unsearched()):
            with self.show_progress("The grades are written. Finding faulty lines", len(failing)) as advance:
                checking.locate(failing, setting, advance)
            with self._writing():
                groups = self._write_pages(pages)
        return GradedClass(
            overview, groups, source.system, checking.reused, filled, book.advice if book else ""
        )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Fault(
                f"Cannot write to {self.output.folder}: {error}. The results are kept: run again."
            ) from None

    def _add_rows(
        self,
        source: Source,
        store: Store,
        checking: Checking,
        assignment: Assignment,
        overrides: dict[str, list[Override]],
        overview: Overview,
    ) -> None:
        earlier = store.grades()
        max_score = sum(stage.points for stage in overview.stages) + sum(self.manual.values())
        names = report_names(source.entries)
        self.output.remove_reports({grade.report for grade in earlier.values()} - set(names))
        for entry, name in zip(source.entries, names, strict=True):
            key, before = entry.key, earlier.get(entry.key)
            row = Row(
                entry=entry,
                report=name,
                assignment=assignment,
                max_score=max_score,
                overrides=overrides.get(key, []),
                work=checking.work.get(key, before.work if before else ""),
                before=before,
            )
            row.digest, row.fault = checking.digests.get(key), checking.faults.get(key, "")
            if row.fault and before:
                row.digest = before.digest
            checked = store.get(row.digest) if row.digest else None
            if not checked or [stage.number for stage in checked.result.stages] != self.stages:
                checked = row.digest = None
            row.mark(checked.result if checked else None)
            overview.add(row, checked)
            if store.damaged & {key, row.digest}:
                overview.look(f"Damaged in {self.output.store.name}, and written again", "", row)
        overview.finish(earlier)

    def _write_gradebook(self, book: Gradebook | None, overview: Overview) -> str:
        path = self.output.gradebook
        note_canvas_groups(book, overview.rows, overview.look)
        if not book:
            if path.exists():
                overview.look(
                    "Not brought up to date", f"{path.name} is an earlier run's. Give --gradebook again."
                )
            return ""
        said = fill(book, overview.rows, overview.look)
        self.output.write(path, book.sheet.encode())
        return said

    def _write_pages(self, pages: Pages) -> list[Group]:
        with self.show_progress("Writing reports", len(pages.overview.rows)) as advance:
            return pages.write(advance)
