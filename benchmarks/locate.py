"""Measure how often the faulty line is found.

python benchmarks/locate.py bugs benchmarks/bugs/held-out    # planted bugs, each with the lines that count as right
python benchmarks/locate.py class DIR                        # the reports that `check grade --out DIR` wrote
"""

import argparse
import json
import re
import statistics
import time
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from checker.course.fixtures import fixtures_of
from checker.course.layout import load_course
from checker.judge.check import check
from checker.judge.locate.location import locate
from checker.model.result import CaseResult
from checker.run.launcher import Launcher
from checker.run.preloading import for_many
from checker.run.session import Session
from checker.submission.script import with_script

# A line with one of these bases is stated as a fact.
STATED = ("traceback", "repair", "mistake")


def planted(folder: Path, only: list[int], verbose: bool) -> None:
    """A bug counts by the first failed case, which is the one that a learner reads."""
    course = load_course(Path(__file__).resolve().parent.parent)
    bugs = tomllib.loads((folder / "bugs.toml").read_text("utf-8"))["bug"]
    outcomes: list[tuple[int, str, str]] = []
    times = []
    with Launcher(course, for_many(course), sandbox=True) as launcher:
        for number, bug in enumerate(bugs):
            if only and number not in only:
                continue
            submission = with_script("bug", "logistic.py", {"logistic.py": with_bug(folder, bug).encode()})
            fixtures = fixtures_of(course.stage(bug["stage"]))
            # Only the p*.py files have a program.
            fixtures = fixtures if bug["file"].startswith("p") else fixtures.only_calls
            with Session(launcher, submission, [fixtures]) as session:
                *_, (verdict, result) = check(session)
            started = time.perf_counter()
            locations = locate(launcher, submission, fixtures, result, verdict.record.forms)
            taken = time.perf_counter() - started
            for location in locations:
                result.add_location(location, submission.script)
            case = next(case for case in result.cases if case.failed)
            outcome = outcome_of(case, bug["lines"])
            outcomes.append((len(bug["old"]), outcome, str(case.basis)))
            times += [taken] if case.basis in ("repair", "mistake") else []
            print(
                f"{number:3} stage {bug['stage']:2}  {outcome:16} {case.basis or '':9} {taken:5.2f} s  {bug['kind']}"
            )
            if verbose:
                print(bug["old"], bug["new"], bug["lines"], case.line, case.mistake, sep="\n")
                print(*(f"{each.text}\n{each.edit}" for each in locations), sep="\n", end="\n\n")
    for title, chosen in (("All", outcomes), ("With two bugs", [each for each in outcomes if each[0] > 1])):
        counts = Counter(outcome for _, outcome, _ in chosen)
        print(
            f"{title}: "
            + ", ".join(f"{name} {share(count, len(chosen))}" for name, count in sorted(counts.items()))
        )
    print("By basis:", dict(sorted(Counter(each[1:] for each in outcomes).items())))
    print(f"Median time from the verdict to the line: {statistics.median(times or [0]):.2f} s")


def outcome_of(case: CaseResult, lines: list[int]) -> str:
    if case.basis not in STATED:
        return "no line"
    if case.line in lines:
        return "exact"
    if case.basis == "traceback":
        return "raised elsewhere"  # which the text claims, and no more
    quoted = map(int, re.findall(r"(?m)^ +(\d+) \| ", case.message))
    return "also named" if any(line in lines for line in quoted) else "wrong line"


def with_bug(folder: Path, bug: dict[str, Any]) -> str:
    text = (folder / str(bug["file"])).read_text("utf-8")
    for old, new in zip(bug["old"], bug["new"], strict=True):
        text = text.replace(old, new)
    return text


def graded(folder: Path) -> None:
    results = (json.loads(path.read_bytes()) for path in (folder / "reports").glob("*.json"))
    failures = (
        [
            case
            for stage in result["stages"]
            for case in stage["cases"]
            if case["status"] in ("failed", "error", "timeout")
        ]
        for result in results
    )
    bases = Counter(cases[0].get("basis") for cases in failures if cases)
    print(f"A line with evidence: {share(sum(bases[basis] for basis in STATED), bases.total())}", dict(bases))


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=["bugs", "class"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("numbers", nargs="*", type=int, help="only these bugs")
    parser.add_argument("--verbose", action="store_true", help="show each bug, and the edit that was found")
    arguments = parser.parse_args()
    if arguments.kind == "bugs":
        planted(arguments.folder, arguments.numbers, arguments.verbose)
    else:
        graded(arguments.folder)


if __name__ == "__main__":
    main()
