"""Load what workers have in common: the course's libraries, rules and cases."""

import contextlib
import gc
import importlib
import sys
from pathlib import Path
from types import ModuleType

from checker.course.modules import import_from_course
from checker.model.errors import Fault
from checker.worker import pictures
from checker.worker.deferring import deferring
from checker.worker.messages import Start


class Libraries:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.put_off = set(start.put_off)

    def load(self) -> None:
        start, course = self.start, Path(self.start.course)
        pictures.install()
        rules = import_rules(course)
        with deferring(start.defer):
            for name in start.preload:
                _import_if_there(name)
            for stage in start.stages:
                with contextlib.suppress(Fault):  # reported by the worker that needs this stage
                    import_from_course(course, f"{stage}.cases")
            if start.warm:
                getattr(rules, "warm_up", lambda: None)()
        self.put_off -= sys.modules.keys()

    def add(self, name: str) -> None:
        _import_if_there(name)
        self.put_off -= sys.modules.keys()
        gc.freeze()

    def imported_late(self) -> bool:
        """Whether this worker has had to import something that its fork server put off."""
        return any(name in sys.modules for name in self.put_off)


def import_rules(course: Path) -> ModuleType | None:
    return import_from_course(course, "rules") if (course / "stages" / "rules.py").exists() else None


def _import_if_there(name: str) -> None:
    with contextlib.suppress(ImportError):  # a submission that needs it will be told
        importlib.import_module(name)
