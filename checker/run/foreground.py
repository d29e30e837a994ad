"""Run one case on this terminal, with no sandbox, in a folder like a worker's."""

import os
import signal
import subprocess
import sys

import msgspec

from checker.course.layout import PACKAGE_PARENT
from checker.run.launcher import Launcher, environment
from checker.submission.data import working_files
from checker.submission.model import Submission
from checker.system.disk import write_files
from checker.worker.messages import Debug

BOOT = "import sys; sys.path.append(sys.argv[2]); from checker.worker.debugging import main; main()"
TERMINAL = ("TERM", "TERMINFO", "NO_COLOR", "PYTHONIOENCODING", "LANG", "LC_ALL", "LC_CTYPE")


def run_in_foreground(launcher: Launcher, submission: Submission, order: Debug) -> int:
    """Returns the process's exit code."""
    folder = launcher.new_folder()
    write_files(folder / "work", working_files(submission, launcher.examples, launcher.course.data))
    order.job.folder = str(folder)
    (folder / "order").write_bytes(msgspec.json.encode(order))
    # Ctrl-C is for the learner's code, where it shows what an endless loop was doing.
    before = signal.signal(signal.SIGINT, lambda *event: None)
    try:
        return subprocess.call(
            [sys.executable, "-P", "-u", "-c", BOOT, str(folder / "order"), str(PACKAGE_PARENT)],
            env=environment() | {name: os.environ[name] for name in TERMINAL if name in os.environ},
            cwd=folder,
        )
    finally:
        signal.signal(signal.SIGINT, before)
