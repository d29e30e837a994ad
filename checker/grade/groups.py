"""Put together the submissions that fail in the same way."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from checker.grade.rows import Row
from checker.grade.store import Checked
from checker.grade.symptoms import Symptom
from checker.model.result import Location


class Member(Struct):
    row: Row
    stage: int
    cases: list[str]  # those of that stage which show the failure
    repair: Location | None  # an edit that fixes them
    rank: tuple[bool, int, int]  # the lowest is the clearest example


class Group(Struct):
    kind: str
    title: str
    members: list[Member]
    follows: "Group | None" = None  # a failure in earlier cases, which all the members have too

    @property
    def example(self) -> Member:
        return min(self.members, key=lambda member: member.rank)


class Groups:
    def __init__(self) -> None:
        self.failing = 0  # submissions whose code was run, or could not be parsed, and did not pass
        self._groups: dict[object, Group] = {}
        self._earlier: dict[object, set[object]] = {}  # the groups that each member was in before this one

    def add(self, row: Row, checked: Checked) -> None:
        self.failing += bool(checked.symptoms)
        causes = dict(_causes(checked))
        size = sum(len(part.text) for part in checked.work)
        for at, (key, symptoms) in enumerate(causes.items()):
            first = symptoms[0]
            repair = _repair(checked, first)
            cases = [symptom.case for symptom in symptoms if symptom.stage == first.stage]
            group = self._groups.setdefault(key, Group(first.kind, _title(first), []))
            group.members.append(Member(row, first.stage, cases, repair, (not repair, len(causes), size)))
            earlier = set(list(causes)[:at])
            self._earlier[key] = self._earlier.get(key, earlier) & earlier

    def largest_first(self) -> list[Group]:
        """One submission is no group, unless its mistake has a name. What may only be a consequence comes last."""
        for key, group in self._groups.items():
            if group.kind == "answer":
                causes = (other for name, other in self._groups.items() if name in self._earlier[key])
                group.follows = next(causes, None)
        groups = [each for each in self._groups.values() if len(each.members) > 1 or each.kind == "mistake"]
        return sorted(
            groups,
            key=lambda group: (group.follows is not None, -len(group.members), group.kind != "mistake"),
        )


def _causes(checked: Checked) -> Iterator[tuple[object, list[Symptom]]]:
    """A submission's symptoms, by what another must share to be in their group."""
    causes: dict[object, list[Symptom]] = defaultdict(list)
    for symptom in checked.symptoms:
        if symptom.kind == "answer":
            # An edit that fixes only some of a function's wrong answers shows that they have two causes.
            causes[symptom.stage, symptom.title, _repair(checked, symptom) is None].append(symptom)
        elif symptom.kind == "unwritten":  # only the first says how far the learner got
            causes[symptom.kind].append(symptom)
        else:
            causes[symptom.kind, symptom.title, symptom.detail].append(symptom)
    for symptoms in causes.values():
        first = symptoms[0]
        if first.kind == "answer":
            yield (first.stage, *(symptom.detail for symptom in symptoms)), symptoms
        elif first.kind == "error":
            # An IndexError on an empty list has another cause than one at the end of a long one.
            yield (first.title, first.stage, first.case), symptoms
        else:
            yield first.title, symptoms


def _title(symptom: Symptom) -> str:
    if not symptom.call:
        return symptom.title
    return symptom.call if symptom.kind == "answer" else f"{symptom.call}: {symptom.title}"


def _repair(checked: Checked, symptom: Symptom) -> Location | None:
    locations = (checked.locations or {}).get(symptom.stage, [])
    return next((each for each in locations if each.edit and symptom.case in each.cases), None)
