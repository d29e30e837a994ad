"""How far `stage`, `all` and `watch` trust what they are given. `sandbox` is the option, None if it is not given."""

from pathlib import Path

from checker.cli.course_option import CourseOption
from checker.learn.learner import Learner
from checker.learn.workspace import find_workspace
from checker.system.sandbox import why_unavailable


def learner_for(option: CourseOption, path: Path | None, sandbox: bool | None) -> Learner:
    """Only --sandbox itself says that the current folder, with any course in it, may be a submission."""
    if not sandbox:
        return option.learner()
    workspace = find_workspace(Path.cwd())
    path = path or (workspace.root if workspace else Path())
    return Learner(option.load(distrust=path if path.is_dir() else path.parent), workspace)


def is_sandboxed(learner: Learner, path: Path, sandbox: bool | None) -> bool:
    """The workspace is the current folder's, never PATH's: a submission can bring one along."""
    if sandbox is not None:
        return sandbox
    workspace, real = find_workspace(Path.cwd()), path.resolve()
    if workspace and (real.is_relative_to(workspace.root.resolve()) or real == learner.script.resolve()):
        return False
    return not why_unavailable()
