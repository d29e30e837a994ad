"""The calling forms that are worth trying: the course's own, and other containers for the arguments."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

from checker.course.fixtures import Fixtures, FormFixture
from checker.judge.score.attempt import Attempt
from checker.worker.messages import Argument, Container

# With more array arguments than this, they change one at a time or all together.
MOST_COMBINED = 3
MOST_ARGUMENTS = 8
MOST_PAIRS = 32

# A list is never converted: numpy would give a meaning to arithmetic on it that is simply wrong.
TARGETS: dict[Container, tuple[Container, ...]] = {"array": ("pandas", "list"), "pandas": ("array", "list")}

# These are mistakes in the arithmetic. pandas would hide them, by casting or by filling in NaN.
ARITHMETIC = re.compile("^UFuncTypeError|could not be broadcast|zero-size array")

Conversion = tuple[Argument, Container]
TABLE_RETURNED: Conversion = (Argument("return", "pandas", 2), "array")


@dataclass(frozen=True)
class Form:
    """How one method is called. The empty form is the task's own way."""

    own: FormFixture | None = None
    conversions: tuple[Conversion, ...] = ()

    def __len__(self) -> int:
        return len(self.conversions) + len(self.own.names if self.own else [])

    @property
    def is_combined(self) -> bool:
        """Whether it joins one of the course's forms to something else."""
        return bool(self.own) and len(self) > 1

    def without(self, conversion: Conversion) -> "Form":
        return replace(self, conversions=tuple(each for each in self.conversions if each != conversion))

    @property
    def title(self) -> str:
        conversions = [
            f"{each.name[:40] or 'an argument'} as {_noun(each, target)}" for each, target in self.conversions
        ]
        own = [name.replace("_", " ") for name in self.own.names] if self.own else []
        return " and ".join([*conversions, *own])

    @property
    def fixture(self) -> FormFixture:
        own = self.own or FormFixture([], "")
        names = [argument.conversion(target) for argument, target in self.conversions]
        advice = list(map(_advice, self.conversions))
        if any(target == "pandas" for _, target in self.conversions):
            advice.append("Then index by position, with no .iloc, .values or column names.")
        return FormFixture([*names, *own.names], " ".join([*advice, own.advice]).strip())


# By method.
Choice = dict[str, Form]


class Candidates:
    """Learns from the answers which methods there are, and what the cases pass to them."""

    def __init__(self, fixtures: Fixtures) -> None:
        self.own = fixtures.expected.forms
        self.mode = fixtures.stage.course.settings.default_forms
        self.seen: dict[str, dict[str, list[Argument]]] = {method: defaultdict(list) for method in self.own}

    def note(self, attempt: Attempt) -> Attempt:
        for step in [] if attempt.case.advice else attempt.answer.steps:
            by_key = self.seen.setdefault(step.member, defaultdict(list))
            for argument in step.arguments:
                if argument not in by_key[argument.key]:
                    by_key[argument.key].append(argument)
        return attempt

    def arguments(self, method: str) -> list[Argument]:
        """Where cases pass several containers for one argument, the task asks that all of them work."""
        kinds = self.seen.get(method, {}).values() if self.mode != "never" else []
        single = [seen[0] for seen in kinds if len({each.container for each in seen}) == 1]
        return [argument for argument in single if argument.container in TARGETS][:MOST_ARGUMENTS]

    def still_allow(self, choice: Choice) -> bool:
        """A form can take a case further, to a call that shows that its argument must not be converted."""
        return all(
            conversion == TABLE_RETURNED or conversion[0] in self.arguments(method)
            for method, form in choice.items()
            for conversion in form.conversions
        )

    def for_one(self, method: str, chosen: Choice, probe: Attempt) -> list[Form]:
        """The simplest first. Of two changes that each help, the second is found once the first is chosen."""
        now, own = chosen.get(method, Form()), self.own.get(method, [])
        targets = self._targets(chosen, probe)
        forms = [replace(now, own=each) for each in own]
        forms += [replace(now, conversions=each) for each in self._conversions(method, targets)]
        if probe.failure:
            uniform = filter(None, (self._all_to(method, target) for target in targets))
            forms += [Form(form, each) for each, form in product(uniform, own)]
        return sorted(forms, key=len)

    def for_several(self, chosen: Choice, probe: Attempt, pairs: bool) -> Iterator[Choice]:
        """Forms that help only together, as when `predict` needs the column names that `fit` saw."""
        targets = self._targets(chosen, probe) if probe.failure else []
        for target, least in product(targets, (2, 1)):
            together = {
                method: _with(chosen.get(method, Form()), conversions)
                for method in list(self.seen)
                if (conversions := self._all_to(method, target, least))
            }
            if len(together) > 1:
                yield together
        if pairs:
            yield from self._pairs(chosen, probe)

    def _pairs(self, chosen: Choice, probe: Attempt) -> Iterator[Choice]:
        options = {
            method: [form for form in self.for_one(method, chosen, probe) if probe.failure or form.own]
            for method in list(self.seen)
            if method in probe.touched
        }
        pairs = (
            {first: one, second: other}
            for first, second in combinations([method for method in options if options[method]][:8], 2)
            for one, other in product(options[first], options[second])
        )
        yield from islice(sorted(pairs, key=lambda pair: sum(map(len, pair.values()))), MOST_PAIRS)

    def with_tables_as_arrays(self, choice: Choice, attempt: Attempt) -> Choice:
        methods = [step.member for step in attempt.answer.steps if step.gave_table and self.mode != "never"]
        return choice | {method: _with(choice.get(method, Form()), (TABLE_RETURNED,)) for method in methods}

    def _targets(self, chosen: Choice, probe: Attempt) -> list[Container]:
        """A new container is tried only to get past an error: `X.mean()` is wrong, though right for pandas."""
        every: list[Container] = ["pandas", "array", "list"]
        if self.mode == "always":
            return every
        if probe.failure:
            arithmetic = ARITHMETIC.search(f"{probe.failure.error}: {probe.failure.text}")
            new = every[1:] if arithmetic else every
        else:
            new = []
        in_use = [each[1] for form in chosen.values() for each in form.conversions if each != TABLE_RETURNED]
        return [target for target in every if target in new or target in in_use]

    def _conversions(self, method: str, targets: list[Container]) -> list[tuple[Conversion, ...]]:
        options = [
            [(argument, target) for target in targets if _converts(argument, target)]
            for argument in self.arguments(method)
        ]
        sizes = range(1, MOST_COMBINED + 1) if len(options) <= MOST_COMBINED else [1]
        found = [pick for size in sizes for some in combinations(options, size) for pick in product(*some)]
        return list(filter(None, dict.fromkeys(found + [self._all_to(method, each) for each in targets])))

    def _all_to(self, method: str, target: Container, least_dimensions: int = 1) -> tuple[Conversion, ...]:
        arguments = [each for each in self.arguments(method) if each.dimensions >= least_dimensions]
        return tuple((argument, target) for argument in arguments if _converts(argument, target))


def _converts(argument: Argument, target: Container) -> bool:
    return target in TARGETS[argument.container] and (target != "pandas" or argument.dimensions <= 2)


def _with(form: Form, conversions: tuple[Conversion, ...]) -> Form:
    return replace(form, conversions=tuple(dict(form.conversions + conversions).items()))


def _advice(conversion: Conversion) -> str:
    if conversion == TABLE_RETURNED:
        return "It gives a DataFrame, where the task has a plain array. Return np.asarray of it."
    argument, target = conversion
    name, given = argument.name[:40], _noun(argument, argument.container)
    says = f"It needs {name or 'an argument'} as {_noun(argument, target)}, and the task gives it {given}."
    name = name or "x"
    return f"{says} Begin with {name} = np.asarray({name}){'.tolist()' if target == 'list' else ''}."


def _noun(argument: Argument, container: Container) -> str:
    if argument.dimensions > 1:
        return {"array": "an array", "pandas": "a DataFrame", "list": "a list of lists"}[container]
    return {"array": "an array", "pandas": "a Series", "list": "a list"}[container]
