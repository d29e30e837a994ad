"""Which hint to give next."""

import re

from checker.course.layout import Stage


def hint_order(stage: Stage, failed_case: str) -> list[int]:
    """The hints about the case that failed, gentlest first, and then the others.

    A hint is about the first function of the task that it names, or about "the program". One that names
    neither leads up to the next.
    """
    names = re.compile(rf"\b({'|'.join([*stage.functions, 'program'])})\b")
    failed, hints = names.findall(failed_case), stage.hints
    subjects = [names.search("\n".join(hints[index:])) for index in range(len(hints))]
    about = [bool(subject and subject[1] in failed) for subject in subjects]
    return sorted(range(len(hints)), key=lambda index: not about[index])
