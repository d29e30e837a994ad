"""Each mistake is rejected, clearly and in every calling form, and the judge names it as itself."""

from collections.abc import Iterator
from contextlib import suppress

from checker.author.answers import StageAnswers, ask, cases_for, wrong_answers
from checker.author.changes import Alteration
from checker.author.differences import cases_that_differ
from checker.author.verify.section import Section
from checker.course.fixtures import PLAIN, Fixtures, MistakeFixture
from checker.judge.check import check
from checker.judge.collect.forms import Candidates
from checker.judge.score.attempt import Attempt
from checker.judge.score.compare import closeness
from checker.model.errors import Fault
from checker.run.session import Session

# A right answer should use less than 1 / MARGIN of the tolerance, and a wrong one miss by MARGIN times it.
MARGIN = 2


def verify_mistakes(answers: StageAnswers, section: Section) -> None:
    """Also gives the fixtures today's record of each mistake, for `verify_fresh` to compare."""
    section.count(len(answers.mistakes), "mistake")
    trusted = False
    for fixtures in answers.fixtures:
        built: dict[str, MistakeFixture] = {}
        with suppress(Fault):  # `verify_fresh` reports it
            saved = fixtures.on_disk()
            built = {each.slug: each for each in saved.mistakes}
            # A build that recorded `needs` has also looked for answers that rounding can change.
            trusted = bool(saved.expected.needs)
        fixtures.mistakes = [answers.blank_record(mistake) for mistake in answers.mistakes]
        for record in fixtures.mistakes:
            # To run every variant again would take as long as a build.
            record.answers = dict(built[record.slug].answers) if record.slug in built else {}
    threads, numbers = answers.runner.threads, range(len(answers.mistakes))
    sessions: dict[int, Session] = {}  # each mistake's, so that naming it asks nothing a second time
    escapes = list(threads.map(lambda at: _rejected(answers, at, sessions, trusted), numbers))
    # To name one mistake, the judge needs the records of them all.
    rejected = [at for at in numbers if not escapes[at]]
    mix_ups = threads.map(lambda at: _named(answers, answers.mistakes[at], sessions[at]), rejected)
    section.faults += filter(None, [*escapes, *mix_ups])


def _rejected(answers: StageAnswers, number: int, sessions: dict[int, Session], trusted: bool) -> str | None:
    mistake, attempts = answers.mistakes[number], []
    try:
        submission = answers.submission(mistake)
    except Fault as fault:
        return str(fault)
    rescues: list[str] = []
    for fixtures in answers.fixtures:
        # The program trains for seconds, so it is run only for a mistake that needs it.
        program = [case for case in cases_for(mistake, fixtures) if case.program]
        with answers.runner.session(submission, fixtures.with_cases(program or fixtures.calls)) as session:
            asked = [ask(session, fixtures, case) for case in cases_for(mistake, fixtures)]
            rescues = rescues or list(_forms_that_pass(session, fixtures, asked))
        sessions.setdefault(number, session)
        _update_record(answers, number, fixtures, asked, trusted)
        attempts += asked
    start = f"{mistake.where}: the mistake {mistake.slug}"
    if mistake.shown_by and not attempts:
        return f"{start} is shown_by '{mistake.shown_by}', but no case's function has that name."
    miss = min(_miss(attempts, variant) for variant in answers.ways)
    if miss <= 1:
        unasked = answers.fixtures[0].program and not any(each.case.program for each in attempts)
        tip = " If it is in the program, make it an Edit with in_program = True." if unasked else ""
        return f"{start} passes every case. Add a case that rejects it, or delete it.{tip}"
    if miss < MARGIN:
        return (
            f"{start} is only just rejected: at most it is off by {miss:.2f} times the tolerance. "
            "Add a case where it matters more, or tighten `within` or `digits`."
        )
    if rescues:
        return f"{start} passes in the calling form {rescues[0]}. Add a case that rejects it there too."
    for variant in answers.ways:
        if not any(fixtures.mistakes[number].under(variant) for fixtures in answers.fixtures):
            return f"{start} passes when made in the variant {variant}. Add a case that rejects it there too."
    return None


def _update_record(
    answers: StageAnswers, number: int, fixtures: Fixtures, asked: list[Attempt], trusted: bool
) -> None:
    """A trusted record that still holds is not disturbed again, which would double the time."""
    record = fixtures.mistakes[number].answers
    built = record.get(PLAIN, {})
    today = wrong_answers(asked, PLAIN, [case for case, each in built.items() if each.unstable])
    if not trusted or cases_that_differ(built, today, fixtures):
        today = wrong_answers(asked, PLAIN, answers.unstable(answers.mistakes[number], fixtures, asked))
    record[PLAIN] = today


def _miss(attempts: list[Attempt], variant: str) -> float:
    """The largest error, as a multiple of the tolerance."""
    errors = (
        float("inf")
        if each.failure or each.case.goal
        else closeness(each.case, each.case.answer(variant), each.answer.value)
        for each in attempts
        if not (each.case.goal and each.right(variant))
    )
    return max(errors, default=0)


def _forms_that_pass(session: Session, fixtures: Fixtures, attempts: list[Attempt]) -> Iterator[str]:
    variants = fixtures.expected.variants
    failed = [attempt for attempt in attempts if not any(map(attempt.right, variants))]
    candidates = Candidates(fixtures)
    # Hidden cases take the forms of the visible ones. Where there are none, `_named` meets their own.
    for attempt in [] if fixtures.hidden else attempts:
        candidates.note(attempt)
    for method in list(candidates.seen):
        # A form cannot fix a case that never reaches its method.
        if not failed or not all(method in attempt.touched for attempt in failed):
            continue
        cases = [attempt.case for attempt in failed]
        cases += [case for case in fixtures.calls if case not in cases and not case.advice]
        for form in candidates.for_one(method, {}, max(failed, key=lambda each: bool(each.failure))):
            again = (Attempt(case, session.ask(fixtures, case, {method: form.fixture})) for case in cases)
            if all(
                any(map(candidates.note(each).right, variants)) for each in again
            ) and candidates.still_allow({method: form}):
                yield form.title


def _named(answers: StageAnswers, mistake: Alteration, session: Session) -> str | None:
    with session:
        *_, (_, result) = check(session)
    names = {case.mistake for case in result.cases if case.mistake}
    start = f"{mistake.where}: the mistake {mistake.slug}"
    if result.passed:
        return f"{start} passes the check. Add a case that rejects it."
    if others := sorted(names - {mistake.slug}):
        return (
            f"{start} is taken for {' and '.join(others)}. Add a case that tells them apart, or merge them."
        )
    records = (each for part in answers.fixtures for each in part.mistakes if each.slug == mistake.slug)
    # Without its unstable answers, a mistake may have too little left to be named by.
    if names or any(answer.unstable for each in records for answer in each.under(PLAIN).values()):
        return None
    if twin := _same_as_another(answers, mistake):
        return f"{start} cannot be told from {twin}. Add a case that tells them apart, or merge them."
    return (
        f"{start} is rejected, but its answers are too like chance or another mistake's to name it. "
        "Add a case to which it gives several fractions of its own, or set shown_by."
    )


def _same_as_another(answers: StageAnswers, mistake: Alteration) -> str | None:
    recorded = {
        each.slug: [fixtures.mistakes[number].under(PLAIN) for fixtures in answers.fixtures]
        for number, each in enumerate(answers.mistakes)
    }
    own = recorded.pop(mistake.slug)
    return next((slug for slug, other in recorded.items() if other == own), None)
