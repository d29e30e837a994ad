"""Check from inside a notebook: `from checker.notebook import check`, and then `check(1)`.

A worker runs these cells too, this import included, so all that is heavy is imported inside the call.
"""

import re
import sys
from pathlib import Path
from typing import Any

from checker.model.errors import CheckError, UsageError

WIDTH = 88

# The line at which each cell raised, by execution count. Before version 9, IPython keeps no record of that.
_failed_at: dict[int, int] = {}


def check(stage: int | str | None = None, course: str | Path | None = None) -> None:
    """Check what this notebook has defined and printed so far, and show the result under the cell.

    `stage` is a number or a slug; in a workspace it defaults to the stage that you are at.
    `course` is a course's folder, as for `check --course`.
    """
    if _in_a_worker():
        return
    try:
        _check(stage, Path(course) if course else None)
    except CheckError as error:
        print(error, file=sys.stderr)


def _check(key: int | str | None, named: Path | None) -> None:
    from IPython.core.getipython import get_ipython

    from checker.cli.course_option import CourseOption
    from checker.learn.history import from_history
    from checker.run.launcher import Launcher
    from checker.run.preloading import for_one
    from checker.submission.find import read_submission

    shell: Any = get_ipython()
    if not shell:
        raise UsageError("This call is for a notebook. To check a script, run in a terminal: check stage")
    learner = CourseOption(named).learner()
    stage = learner.stage(key)
    if learner.course.settings.modules:  # they are what is handed in, and the notebook only uses them
        submission = read_submission(learner.work(None), learner.course)
    else:
        submission = from_history(*_history(shell), Path.cwd())
    with Launcher(learner.course, for_one(learner.course, submission, [stage])) as launcher:
        from checker.cli.display import Live
        from checker.cli.round import Round
        from checker.render.gallery import plots
        from checker.render.text import Text

        checking = Round(
            learner, launcher, submission, Live(learner.course, submission, Text(WIDTH, color=True), print)
        )
        checking.check([stage])
        checking.recheck([stage])
        checking.locate()
    for plot in plots(stage, checking.reports[0].verdict):
        shell.display_pub.publish({"text/html": plot.html, "text/plain": plot.caption})


def _history(shell: Any) -> tuple[dict[int, str], dict[int, int]]:
    """Each cell's text, and the line at which it raised if it did, by execution count."""
    import click

    history = shell.history_manager
    cells = {number: text for _, number, text in history.get_range(raw=True)}
    failed_at = dict(_failed_at)
    for number, error in getattr(history, "exceptions", {}).items():
        traceback = click.unstyle("".join(error["traceback"]))
        if timed := re.search(r"<timed exec>:(\d+)", traceback):
            failed_at[number] = int(timed[1]) + 1 if cells.get(number, "").startswith("%%") else 1
        else:
            line = re.search(rf"In\s?\[{number}\], line (\d+)", traceback)
            failed_at[number] = int(line[1]) if line else 1
    return cells, failed_at


def _in_a_worker() -> bool:
    return bool(getattr(sys.modules["__main__"], "__submission__", False))


def _note_failure(result: Any) -> None:
    if result and not result.success and result.execution_count:
        # The first frame is IPython's, and the second the cell's.
        outer = getattr(result.error_in_exec, "__traceback__", None)
        _failed_at[result.execution_count] = outer.tb_next.tb_lineno if outer and outer.tb_next else 1


def _follow_cells() -> None:
    ipython = None if _in_a_worker() else sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell and not hasattr(shell.history_manager, "exceptions"):
        shell.events.register("post_run_cell", _note_failure)


_follow_cells()
