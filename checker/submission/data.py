"""The course's files in the working folder of a run."""

import posixpath
from collections.abc import Mapping

from checker.course.fixtures import text_digest
from checker.submission.model import Submission


def working_files(
    submission: Submission, examples: Mapping[str, bytes], data: Mapping[str, bytes]
) -> dict[str, bytes]:
    """An example gives way to the learner's own file. Data does not, for the expected values come from it."""
    given = _beside_script(submission, data)
    folders = {folder for name in given for folder in _with_parents(name)}
    own = {
        name: content
        for name, content in submission.files.items()
        if name not in folders and given.keys().isdisjoint(_with_parents(name))
    }
    files = own | given
    spare = {
        name: content
        for name, content in _beside_script(submission, examples).items()
        if not any(f"{other}/".startswith(f"{name}/") for other in files)
    }
    return spare | files  # where a file system ignores case, the later one stays


def changed_copies(submission: Submission, data: Mapping[str, bytes]) -> list[str]:
    """The submission's files that were set aside for data with other contents."""
    return [
        name
        for name, content in _beside_script(submission, data).items()
        if (own := submission.files.get(name, content)) != content
        and text_digest(own) != text_digest(content)
    ]


def _beside_script(submission: Submission, files: Mapping[str, bytes]) -> dict[str, bytes]:
    folder = posixpath.dirname(submission.script)
    placed = {posixpath.join(folder, name): content for name, content in files.items()}
    placed.pop(submission.script, None)
    return placed


def _with_parents(name: str) -> list[str]:
    parts = name.split("/")
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
