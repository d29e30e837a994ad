"""Load what workers have in common: the course's libraries, rules and cases."""

import contextlib
import gc
import importlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from checker.course.modules import import_from_course
from checker.model.errors import Fault
from checker.worker import pictures
from checker.worker.deferring import deferring
from checker.worker.messages import Preload


class Libraries:
    def __init__(self, course: Path, preload: Preload) -> None:
        self.course = course
        self.preload = preload
        self.put_off = set(preload.put_off)
        self.rules: Any = None

    def load(self) -> None:
        course, preload = self.course, self.preload
        pictures.install()
        self.rules = import_rules(course)
        with deferring(preload.defer):
            for name in preload.modules:
                _import_if_there(name)
            for stage in preload.stages:
                with contextlib.suppress(Fault):  # reported by the worker that needs this stage
                    import_from_course(course, f"{stage}.cases")
            self._warm_up()
        self.put_off -= sys.modules.keys()

    def add(self, name: str) -> None:
        defer, is_new = self.preload.defer, name not in sys.modules
        with deferring({} if name in defer else defer):
            _import_if_there(name)
            if is_new and name not in defer:
                self._warm_up()
        self.put_off -= sys.modules.keys()
        gc.freeze()

    def imported_late(self) -> bool:
        """Whether this worker has had to import something that its fork server put off."""
        return any(name in sys.modules for name in self.put_off)

    def _warm_up(self) -> None:
        if self.preload.warm_up and hasattr(self.rules, "warm_up"):
            self.rules.warm_up()


def import_rules(course: Path) -> ModuleType | None:
    return import_from_course(course, "rules") if (course / "stages" / "rules.py").exists() else None


def _import_if_there(name: str) -> None:
    with contextlib.suppress(ImportError):  # a submission that needs it will be told
        importlib.import_module(name)
