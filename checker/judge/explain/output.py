"""Show what a program was given, what was printed, and where an output first differs."""

from checker.course.fixtures import ProgramFixture
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import line_mismatch
from checker.judge.score.lines import Mismatch, lines_of
from checker.model.failure import Failure
from checker.worker.messages import MAX_PRINTED

MOST_INPUT = 8
MOST_PRINTED = 6
PRINTED_WIDTH = 140
LINES_BEFORE = 2
WIDTH = 60


def show_input(run: ProgramFixture) -> list[str]:
    lines = (run.stdin or "").splitlines()
    if not lines:
        return ["With no input:"]
    shown = [f"    {line if len(line) <= 200 else line[:200] + '...'}" for line in lines[:MOST_INPUT]]
    if len(lines) > MOST_INPUT:
        shown.append(f"    ... and {len(lines) - MOST_INPUT} more")
    return ["With this input:", *shown]


def show_printed(printed: str) -> list[str]:
    lines = [line for line in lines_of(printed[-MAX_PRINTED:], prompts=True) if line]
    cut = len(printed.encode(errors="replace")) >= MAX_PRINTED
    if cut and len(lines) > 1:
        del lines[0]  # its start may be missing
    shown = [
        line if len(line) <= PRINTED_WIDTH else f"{line[:PRINTED_WIDTH]}..." for line in lines[-MOST_PRINTED:]
    ]
    title = "The end of what it printed:" if cut or len(lines) > MOST_PRINTED else "It printed:"
    return ["", title, *(f"    {line}" for line in shown)] if shown else []


def reads_too_much(failure: Failure, run: ProgramFixture) -> str | None:
    if (failure.kind, failure.text) != ("prompt", "") and (failure.error, failure.text) != (
        "EOFError",
        "EOF when reading a line",
    ):
        return None
    count = len((run.stdin or "").splitlines())
    has = {0: "no lines", 1: "only 1 line"}.get(count, f"only {count} lines")
    return f"Your program asks for more input here, but the input has {has}."


def show_difference(attempt: Attempt, variant: str) -> list[str]:
    found = line_mismatch(attempt.case, attempt.case.answer(variant), str(attempt.answer.value))
    assert found
    at, expected, got = found
    if not got:
        return ["Your program printed nothing. Its first line should be:", f"    {expected[0][:200]}"]
    heading = f"Line {at + 1} of the output differs"
    before = [f"    {line[:200]}" for line in got[max(at - LINES_BEFORE, 0) : at]]
    start = _first_difference(found)
    lines = [
        f"{heading}. It comes after:" if before else f"{heading}:",
        *before,
        f"expected  {_around(expected[at], start) if at < len(expected) else 'no more output'}",
        f"got       {_around(got[at], start) if at < len(got) else 'no more output'}",
    ]
    return lines + _remark(found)


def _first_difference(found: Mismatch) -> int:
    wanted, given = ("".join(lines[found.at : found.at + 1]) for lines in (found.expected, found.got))
    pairs = enumerate(zip(wanted, given, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(wanted), len(given)))


def _around(line: str, column: int) -> str:
    """In quotes, so that spaces show."""
    start = 0 if column < WIDTH - 10 else column - WIDTH // 2
    return f"{'...' if start else ''}{line[start : start + WIDTH]!r}{'...' if line[start + WIDTH :] else ''}"


def _remark(found: Mismatch) -> list[str]:
    at, expected, got = found
    if len(expected) != len(got):
        return [f"          (lines expected: {len(expected)}; printed: {len(got)})"]
    if expected[at].casefold() == got[at].casefold():
        return ["          (only capital and small letters differ)"]
    if "".join(expected[at].split()) == "".join(got[at].split()):
        return ["          (only the spaces differ)"]
    return []
