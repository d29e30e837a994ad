"""Which hints to give, and in what order."""

import re

from checker.course.layout import Stage


def hint_order(stage: Stage, failed_case: str) -> list[int]:
    """The hints for a failed case, gentlest first, by their place in hints.md."""
    topics = stage.hint_topics
    if not any(topics):
        return _by_function_named(stage, failed_case)
    # The longest phrase is the most specific: "fit with L2" goes before "fit".
    fit = [max((len(phrase) for phrase in each if phrase in failed_case), default=0) for each in topics]
    if not any(fit):
        return list(range(len(topics)))
    chosen = [index for index in range(len(topics)) if fit[index] or not topics[index]]
    return sorted(chosen, key=lambda index: -fit[index])


def _by_function_named(stage: Stage, failed_case: str) -> list[int]:
    """All the hints, those about the case first.

    A hint is about the first function of the task that it names, or about "the program". One that names
    neither leads up to the next.
    """
    names = re.compile(rf"\b({'|'.join([*stage.functions, 'program'])})\b")
    failed, hints = names.findall(failed_case), stage.hints
    subjects = [names.search("\n".join(hints[index:])) for index in range(len(hints))]
    about = [bool(subject and subject[1] in failed) for subject in subjects]
    return sorted(range(len(hints)), key=lambda index: not about[index])
