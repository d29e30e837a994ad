"""What a learner reads between checks, from a command or from a key in `watch`."""

from collections.abc import Collection

from checker.cli.console import console_text
from checker.course.layout import Stage, as_ranges
from checker.learn.learner import Learner
from checker.learn.progress import StageProgress
from checker.render.text import harmless


class Screens:
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.course = learner.course
        self.text = console_text()

    def heading(self, stage: Stage) -> str:
        return self.text.heading(stage.number, stage.title, self.course.stages[-1].number)

    def title(self) -> str:
        progress, stages = self.learner.progress, self.course.stages
        passed = f"{sum(progress.of(stage).done for stage in stages)} of {len(stages)} stages passed"
        return self.text.style(self.course.settings.title, bold=True) + self.text.dot + passed

    def commands(self, commands: dict[str, str]) -> str:
        room = max(map(len, commands))
        return "\n".join(
            f"  {self.text.style(harmless(command).ljust(room), fg='cyan')}   {does}"
            for command, does in commands.items()
        )

    def stages(self) -> str:
        progress = self.learner.progress
        current, lines = progress.current(self.course), [self.title(), ""]
        changed = progress.changed(self.course)
        room = max((len(stage.title) for stage in self.course.stages), default=0)
        for stage in self.course.stages:
            saved = progress.of(stage)
            note = "changed since you passed it" if stage in changed else _note(saved, stage)
            mark = (
                self.text.mark("passed" if saved.done else "skipped" if saved.unchecked else "failed")
                if note
                else " "
            )
            line = f"{'>' if stage is current else ' '} {mark} {stage.number:>2}  {stage.title:<{room}}"
            lines.append(f"{line}  {self.text.style(note, dim=True)}" if note else line.rstrip())
        return "\n".join(lines)

    def task(self, stage: Stage) -> str:
        heading = self.heading(stage)
        if "![" in stage.task:
            page = f"To read this in a browser, with its pictures: check task {stage.number} --open"
            heading += f"\n{self.text.style(page, dim=True)}"
        return f"{heading}\n\n{self._markdown(stage.task)}"

    def next_hint(self, stage: Stage, every: bool = False) -> str:
        """The last failure, and then the hints so far with one more."""
        with self.learner.changing() as progress:
            progress.take_hint(stage, every)
        saved, hints = progress.of(stage), stage.hints
        count = len(saved.hint_order(stage)) + bool(saved.edit)
        parts = [self.heading(stage), *self.failure(stage, "Start from what failed in your last check:")]
        parts += [
            self._markdown(f"**Hint {number} of {count}**\n\n{hints[index]}").replace("\n\n", "\n", 1)
            for number, index in enumerate(saved.hints, 1)
        ]
        if saved.edit_shown:
            title = self.text.style(f"Hint {count} of {count}", bold=True)
            lead = (
                "This is the change that the search found. It fits the cases, so make sure that you see why."
            )
            parts.append(f"{title}\n{self._markdown(lead)}\n\n{harmless(saved.edit)}")
        if not saved.has_more_hints(stage):
            parts.append("That was the last hint." if count else "This stage has no hints.")
        return "\n\n".join(parts)

    def failure(self, stage: Stage, lead: str) -> list[str]:
        failure = self.learner.progress.of(stage).failure
        return [lead, "\n".join(self.text.cases([failure])).rstrip()] if failure else []

    def broken(self, stages: list[Stage]) -> str:
        first, others = stages[0], ", ".join(str(stage.number) for stage in stages[1:])
        also = (
            f" So does stage {others}." if len(stages) == 2 else f" So do stages {others}." if others else ""
        )
        lead = self.text.style(
            f"Stage {first.number} passed before, and fails now.{also}", fg="red", bold=True
        )
        return "\n\n".join(self.failure(first, lead) or [lead])

    def changed(self, stages: list[Stage], checked: Collection[int] = ()) -> str:
        """`checked` are the stages that have just been checked as they are now."""
        numbers = [stage.number for stage in stages]
        said = self.text.style(
            f"An update has changed {as_ranges(numbers)}, which you had passed.", fg="yellow"
        )
        if left := [number for number in numbers if number not in checked]:
            said += f"\nTo see where you stand, run: check all --stages {as_ranges(left).split()[1]}"
        return said

    def _markdown(self, source: str) -> str:
        from checker.render.markdown import Terminal

        return Terminal(self.text).render(source)


def _note(saved: StageProgress, stage: Stage) -> str:
    if saved.unchecked:
        return "checked only when your work is graded"
    if saved.earned and not saved.done:
        return "passed before, fails now"
    return "" if saved.score is None else f"{saved.score} of {stage.points} points"
