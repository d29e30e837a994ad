"""The course as it was when a run began. Grading uses a private copy, which no later edit can reach."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

import checker
from checker.course.layout import Course, load_course
from checker.model.errors import Fault
from checker.run.launcher import Launcher
from checker.run.preloading import for_grading
from checker.system.disk import write_files
from checker.system.spawning import removing


class CourseBundle(Struct):
    """All that a grader needs besides the submissions. A `Path` could not be unpickled on another system."""

    origin: str
    files: dict[str, bytes]
    stages: list[int]
    sandbox: bool
    private: list[str]

    @contextmanager
    def unpacked(self, parent: str | None = None) -> Iterator[Course]:
        with ExitStack() as stack:
            try:
                root = Path(tempfile.mkdtemp(prefix="course-", dir=parent))
                stack.callback(shutil.rmtree, root, ignore_errors=True)
                stack.enter_context(removing(root))
                write_files(root, self.files)
            except OSError as error:
                raise Fault(f"Cannot copy the course to a temporary folder: {error}.") from None
            yield load_course(root)

    def launcher(self, copy: Course, *also_private: str) -> Launcher:
        private = [*map(Path, [*self.private, *also_private])]
        return Launcher(copy, for_grading(copy, self.stages), self.sandbox, private)


def conditions(course: Course) -> dict[str, str]:
    """What a stored result depends on. The checker's code can change while its version number does not."""
    digest = hashlib.sha256()
    for path in sorted(Path(checker.__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return course.versions() | {"stagecheck's code": digest.hexdigest()[:12]}
