"""Collect each stage's record, in an order that keeps nobody waiting for the program."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait
from functools import cache, partial

from msgspec.structs import replace

from checker.course.fixtures import Fixtures
from checker.judge.collect.calls import ask_all, ask_in_best_forms
from checker.judge.collect.program import Programs
from checker.judge.score.record import Printout, Record
from checker.judge.score.verdict import is_partly_right, is_right_result
from checker.model.failure import Failure
from checker.run.session import Session
from checker.worker.messages import Answer

# A program that is read within this time gets no early record.
QUICK_SECONDS = 0.02


def collect(session: Session) -> Iterator[tuple[Fixtures, Record]]:
    """Every stage's cases are asked while the program runs; then the stages that waited for it are completed."""
    if failure := session.submission.failure:
        yield from ((fixtures, _not_run(fixtures, failure)) for fixtures in session.stages)
        return
    programs = Programs(session)
    on_hidden_draw = cache(partial(_run_program, session))
    waiting: list[tuple[Fixtures, Record]] = []
    for fixtures in session.stages:
        if any(not case.run for case in fixtures.calls):
            session.load(programs.first)
        if fixtures.program:
            programs.start()
        record = _ask_cases(session, fixtures)
        if waiting or fixtures.program:
            waiting.append((fixtures, record))
        if not waiting or (len(waiting) == 1 and not programs.start().done()):
            yield fixtures, record
    session.end_worker()
    for fixtures, record in waiting:
        if fixtures.program:
            printout = session.threads.submit(programs.read, fixtures, record)
            if not wait([printout], QUICK_SECONDS).done:
                yield fixtures, record
            record = _with_printout(record, printout.result(), fixtures, on_hidden_draw)
        yield fixtures, record


def _ask_cases(session: Session, fixtures: Fixtures) -> Record:
    attempts, forms = ask_in_best_forms(session, fixtures)
    record = Record(
        answers={each.case.id: each.answer for each in attempts}, forms=forms, loaded=session.loaded
    )
    if part := fixtures.hidden_part:
        # In a worker of their own, so that their inputs cannot come out in the answer to a visible case.
        with Session(session.launcher, session.submission, [part], session.cancel) as hidden:
            # With no visible case to choose by, these find their own forms. Advice on those could carry an input out.
            tried = ask_all(hidden, part, forms) if attempts else ask_in_best_forms(hidden, part)[0]
            record.hidden = {each.case.id: each.answer for each in tried}
    if draw := fixtures.hidden_draw:
        right = {each.case.id for each in attempts if any(map(each.right, fixtures.expected.variants))}
        asked = draw.with_cases([case for case in draw.calls if case.id in right])
        with Session(session.launcher, session.submission, [draw], session.cancel) as hidden:
            record.redrawn = {each.case.id: each.answer for each in ask_all(hidden, asked, forms)}
    return record


def _with_printout(
    record: Record, printout: Printout, fixtures: Fixtures, run: Callable[[Fixtures], Printout]
) -> Record:
    """A right result must come out on the hidden draw too. So must a later stage's, to excuse a missing one."""

    def again(stage: Fixtures, result: str | None) -> Printout | None:
        draw = stage.hidden_draw
        return run(draw) if draw and draw.program and is_partly_right(result, stage) else None

    for other in fixtures.later if printout.later else []:
        second = again(other, printout.later.get(other.stage.number))
        if second and other.hidden_draw and not is_right_result(second.result, other.hidden_draw):
            del printout.later[other.stage.number]
    return replace(record, printout=printout, redrawn_printout=again(fixtures, printout.result))


def _run_program(session: Session, draw: Fixtures) -> Printout:
    with Session(session.launcher, session.submission, [draw], session.cancel) as hidden:
        return Programs(hidden).read(draw, Record())


def _not_run(fixtures: Fixtures, failure: Failure) -> Record:
    answers = {case.id: Answer(failure=failure) for case in fixtures.calls}
    part = None if fixtures.expected.cases else fixtures.hidden_part
    hidden = {case.id: Answer(failure=failure) for case in part.calls} if part else {}
    return Record(
        answers=answers, hidden=hidden, printout=Printout(failure=failure) if fixtures.program else None
    )
