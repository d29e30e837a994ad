"""Time stagecheck, plain Python and other graders side by side: python benchmarks/run.py [PART ...]

Every timed submission is a file that has not been seen before, and every verdict is checked.
"""

import argparse
import csv
import itertools
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import pexpect
import psutil
from measure import ENV, Command, computing, paused, resident, seconds

HERE = Path(__file__).resolve().parent
PLAIN = (HERE.parent / "tests/samples/right/plain.py").read_text()
WRONG = PLAIN.replace("exp(-t)", "exp(t)")
SAVES = {
    "wrong": WRONG,
    "NameError": PLAIN.replace("exp(-t)", "exp(-z)"),
    # The slowest kind of error: other calling forms get past it, so many are tried.
    "shape error": PLAIN.replace("coef_[1:]", "coef_"),
    "right": PLAIN,
}
WHOLE = [path.read_text() for path in sorted((HERE.parent / "tests/corpus/right").glob("s4_*.py"))]
CHECK = str(Path(sys.executable).with_name("check"))
PYTHON = (sys.executable, "logistic.py")
JOBS = 2

# After each peer's Python. Each check runs the program once, which is the least that it can do.
PEERS = {
    "hs-test-python": [str(HERE / "peers/hs-test-python/stage1.py")],
    "check50": ["-m", "check50", "--offline", "--dev", str(HERE / "peers/check50"), "-o", "ansi"],
    "pytest": [
        "-m",
        "pytest",
        "-q",
        "-c",
        os.devnull,
        "-p",
        "no:cacheprovider",
        str(HERE / "peers/pytest/stage1.py"),
    ],
}


def long_script(code: str) -> dict[str, str]:
    unused = (f"def step{n}(x):\n    y = x + {n}\n    return 2 * y\n\n\n" for n in range(400))
    return {"logistic.py": "".join(unused) + code}


def heavy_notebook(code: str) -> dict[str, str]:
    outputs = [{"output_type": "display_data", "data": {"image/png": 100_000 * "A"}}]
    sources = [*(f"x{n} = {n}" for n in range(199)), code]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    return {"work.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})}


def many_scripts(code: str) -> dict[str, str]:
    return {f"try{n}.py": f"print({n})\n" for n in range(499)} | {"work.py": code}


LARGE = {"2,000 lines": long_script, "notebook, 20 MB": heavy_notebook, "500 scripts": many_scripts}


def one_script(code: str) -> dict[str, str]:
    return {"logistic.py": code}


class Timed(NamedTuple):
    command: Command
    folder: Callable[[], Path]
    exit_code: int = 0


class Bench:
    """A shared host changes speed from minute to minute, so plain Python is timed beside each measurement."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.numbers = itertools.count()

    def distinct(self, code: str) -> str:
        return f"{code}\nsubmission = {next(self.numbers)}\n"

    def folder(self, code: str = PLAIN, files: Callable[[str], dict[str, str]] = one_script) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, text in files(self.distinct(code)).items():
            (folder / name).write_text(text)
        return folder

    def workspace(self, code: str = PLAIN) -> Path:
        folder = self.folder(code)
        seconds([CHECK, "start"], folder)
        return folder

    def in_turn(self, rows: dict[str, Timed]) -> None:
        """The median of nine rounds, after one that lets Python write its bytecode."""
        rows = {"python logistic.py": Timed(PYTHON, self.folder)} | rows
        rounds = [
            [seconds(command, folder(), exit_code) for command, folder, exit_code in rows.values()]
            for _ in range(10)
        ][1:]
        for at, name in enumerate(rows):
            ratio = statistics.median(times[at] / times[0] for times in rounds)
            report(name, f"{statistics.median(times[at] for times in rounds):.3f} s", f"{ratio:.2f} of plain")

    def rate(self, command: Command = PYTHON, count: int = 12) -> float:
        folders, started = [self.folder() for _ in range(count)], time.perf_counter()
        with ThreadPoolExecutor(JOBS) as threads:
            list(threads.map(lambda folder: seconds(command, folder), folders))
        return count / (time.perf_counter() - started)

    def cold(self) -> None:
        command, wrong = [CHECK, "stage", "1"], partial(self.folder, WRONG)
        self.in_turn(
            {
                "check stage 1": Timed(command, self.workspace),
                "check stage 1, wrong": Timed([*command, "--no-locate"], wrong, 1),
                "check stage 1, wrong, with its line": Timed(command, wrong, 1),
            }
        )

    def watch(self) -> None:
        self.saves("watch, save to verdict", ENV, pause=0.4, rounds=20)

    def spawn(self) -> None:
        """The way that Windows and macOS start workers."""
        self.saves("watch, no fork", ENV | {"STAGECHECK_SPAWN": "1"}, pause=2, rounds=9)

    def saves(self, title: str, env: dict[str, str], pause: float, rounds: int) -> None:
        folder, plain = self.workspace(), [seconds(PYTHON, self.folder()) for _ in range(4)][1:]
        screen = pexpect.spawn(CHECK, ["watch", "--stage", "1"], cwd=folder, env=env, encoding="utf-8")
        screen.expect("10 of 10 points")
        times: dict[str, list[float]] = {name: [] for name in SAVES}
        for name, code in rounds * list(SAVES.items()):
            time.sleep(pause)
            started = time.perf_counter()
            (folder / "logistic.py").write_text(self.distinct(code))
            screen.expect(r"(\d+) of 10 points")
            times[name].append(time.perf_counter() - started)
            assert (screen.match[1] == "10") == (name == "right"), screen.before
        screen.close()
        plain += (seconds(PYTHON, self.folder()) for _ in range(3))
        for name in times:
            taken = statistics.median(times[name])
            report(f"{title}, {name}", f"{taken:.3f} s", f"{taken / statistics.median(plain):.2f} of plain")

    def commands(self) -> None:
        quick = ("--help", "", "list", "task 1", "hint 1", "start")
        checks = ("1 --sandbox", "1 --format html", *(f"{n} --reference" for n in (1, 5, 6, 12)))
        self.in_turn(
            {f"check {line}": Timed([CHECK, *line.split()], self.workspace) for line in quick}
            | {f"check stage {line}": Timed([CHECK, "stage", *line.split()], self.folder) for line in checks}
            | {"check debug 1": Timed([CHECK, "debug", "1"], partial(self.workspace, WRONG), 1)}
            | {"pytest": Timed([sys.executable, "-m", "pytest", "-q"], self.workspace)}
        )

    def large(self) -> None:
        command, rows = [CHECK, "stage", "1", "."], {}
        for name, files in LARGE.items():
            rows[f"{name}, right"] = Timed(command, partial(self.folder, PLAIN, files))
            rows[f"{name}, wrong, with its line"] = Timed(command, partial(self.folder, WRONG, files), 1)
        self.in_turn(rows)

    def grade(self) -> None:
        plain = [self.rate()]
        for name, codes, locate in (
            ("right", [PLAIN], True),
            ("half wrong", [PLAIN, WRONG], False),
            ("and lines", [PLAIN, WRONG], True),
        ):
            taken, _ = self.graded(codes, 300, "1", 300 // len(codes), locate)
            plain.append(self.rate())
            report(
                f"grade, stage 1, 300, {name}",
                f"{300 / taken:.1f} a second",
                f"{300 / taken / statistics.mean(plain[-2:]):.1f} times plain",
            )

    def whole(self, count: int = 60) -> None:
        """The margin is smaller than the host's drift, so the grader is paused often to time a program by itself."""
        turns = itertools.cycle(WHOLE)
        times: dict[str, list[float]] = {code: [] for code in WHOLE}

        def time_next() -> None:
            code = next(turns)
            with ThreadPoolExecutor(JOBS) as threads:
                times[code] += threads.map(computing, [self.folder(code) for _ in range(JOBS)])

        taken, _ = self.graded(WHOLE, count, "1-4", count, in_pauses=time_next)
        own = count * statistics.mean(map(statistics.mean, times.values())) / JOBS
        report(
            f"grade, stages 1 to 4, {count}",
            f"{taken:.1f} s",
            f"{taken / own:.3f} times their own {own:.1f} s",
        )

    def whole300(self) -> None:
        self.whole(300)

    def scale(self) -> None:
        for count in (1000, 10_000):
            taken, memory = self.graded([PLAIN, WRONG], count, "1", count // 2)
            report(
                f"grade, stage 1, {count:,}",
                f"{count / taken:.1f} a second",
                f"grader at most {memory >> 20} MB",
            )

    def author(self) -> None:
        report("check author verify", f"{seconds([CHECK, 'author', 'verify'], HERE.parent):.0f} s", "")

    def peers(self) -> None:
        if sys.version_info >= (3, 14):
            sys.exit(
                "Run this part with Python 3.13. hs-test-python and check50 do not work with later ones."
            )
        for name, arguments in PEERS.items():
            python = self.scratch / name / "bin" / "python"
            subprocess.run([sys.executable, "-m", "venv", self.scratch / name], check=True)
            # hs-test-python pins its own pandas and scipy, so only scikit-learn is held to our version.
            wanted = [name, "pandas", f"scikit-learn=={version('scikit-learn')}"]
            install = [str(python), "-m", "pip", "install", "--only-binary", "matplotlib,numpy,pandas,scipy"]
            subprocess.run([*install, "-q", *wanted], check=True, stderr=subprocess.DEVNULL)
            asking = f"from importlib.metadata import version; print(version('{name}'))"
            found = subprocess.check_output([python, "-c", asking], text=True).strip()
            command = [str(python), *arguments]
            seconds(command, self.folder(WRONG), exit_code=1)
            self.in_turn({f"{name} {found}": Timed(command, self.folder)})
            before, rate, after = self.rate(), self.rate(command), self.rate()
            report(
                f"{name}, a class", f"{rate:.2f} a second", f"{2 * rate / (before + after):.2f} times plain"
            )

    def graded(
        self,
        codes: list[str],
        count: int,
        stages: str,
        passing: int,
        locate: bool = False,
        in_pauses: Callable[[], None] | None = None,
    ) -> tuple[float, int]:
        """The time taken, and the most memory that the grader and its judges held together."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        (folder / "class").mkdir()
        for number in range(count):
            (folder / "class" / f"learner{number}.py").write_text(self.distinct(codes[number % len(codes)]))
        command = [CHECK, "grade", "class", "--out", "out", "--stages", stages, "--jobs", str(JOBS)]
        command += [] if locate else ["--no-locate"]
        started, memory = time.perf_counter(), 0
        grader = psutil.Popen(
            command, cwd=folder, env=ENV, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        while True:
            try:
                grader.wait(2 if in_pauses else 0.5)
                break
            except psutil.TimeoutExpired:
                if in_pauses:
                    started += paused(grader, in_pauses)
                else:
                    memory = max(memory, sum(map(resident, [grader, *grader.children()])))
        taken = time.perf_counter() - started
        with (folder / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
            assert sum(row["score"] == row["max_score"] for row in csv.DictReader(file)) == passing
        return taken, memory


def report(name: str, figure: str, comparison: str) -> None:
    print(f"{name:<42}{figure:>16}   {comparison}", flush=True)


def main() -> None:
    usual = ["cold", "watch", "spawn", "commands", "large", "grade", "whole", "author"]
    others = ["whole300", "peers", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"by default {', '.join(usual)}; also {', '.join(others)}"
    )
    chosen = parser.parse_args().parts or usual
    if unknown := set(chosen) - {*usual, *others}:
        parser.error(f"no such part: {', '.join(unknown)}")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "pandas", "scikit-learn"))
    print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}, {libraries}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        for part in chosen:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
