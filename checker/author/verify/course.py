"""The sections of `verify`, in order."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from checker.author.answers import StageAnswers
from checker.author.runner import AuthorRunner
from checker.author.seeds import seed_of
from checker.author.solutions import among_data
from checker.author.verify import evidence, fixtures, mistakes, mutants, solutions, task
from checker.author.verify.section import Section
from checker.course.layout import Course, Stage, load_course
from checker.model.errors import Fault
from checker.render.gallery import plots


def verify(course: Course, stages: list[Stage], seeds: int, mutate: bool, sandbox: bool) -> Iterator[Section]:
    with AuthorRunner(course, sandbox) as runner, _second_process() as beside:
        jobs = [beside.submit(_verify_by_import, course.root, stage.name) for stage in stages]
        answered = []
        for stage, job in zip(stages, jobs, strict=True):
            section = Section(f"Stage {stage.number} · {stage.slug}")
            with section.collecting():
                answers = StageAnswers(runner, stage, seed_of(stage))
                answered.append(answers)
                _verify_answers(answers, section)
            with section.collecting():
                task.verify_hints(stage, section)
            with section.collecting():
                _add(job, stage, section)
            yield section
        if answered:
            yield solutions.verify_solutions(runner, answered)
        if answered and seeds:
            yield solutions.verify_seeds(runner, answered, seeds)
        if mutate and len(answered) == len(stages):
            yield mutants.verify_mutants(runner, answered)
        elif (listed := mutants.verify_harmless(course)).faults:
            yield listed


def _verify_answers(answers: StageAnswers, section: Section) -> None:
    section.count(sum(len(each.expected.cases) for each in answers.fixtures if not each.redrawn), "case")
    # Nothing can be compared with a reference that has no one answer.
    if fixtures.verify_reference(answers, section):
        with section.collecting():
            answers.require_stable_reference()
        mistakes.verify_mistakes(answers, section)
        fixtures.verify_fresh(answers, section)
        task.verify_quoted_answers(answers, section)
        task.verify_hint_topics(answers, section)


def _verify_by_import(root: Path, name: str) -> Section:
    course, section = load_course(root), Section(name)
    parts: list[Callable[[Course, Stage, Section], None]] = [
        evidence.verify_evidence,
        task.verify_examples,
        task.verify_stubs,
        task.verify_pictures,
    ]
    for part in parts:
        with section.collecting(), among_data(course):
            part(course, course.stage(name), section)
    with section.collecting():
        section.count(len(plots(course.stage(name))), "plot")
    return section


def _add(job: Future[Section], stage: Stage, section: Section) -> None:
    try:
        done = job.result()
    except BrokenExecutor:
        raise Fault(f"{stage.folder}: the process that runs the evidence and the examples died.") from None
    section.covered += done.covered
    section.faults += done.faults
    section.notes += done.notes


@contextmanager
def _second_process() -> Iterator[ProcessPoolExecutor]:
    """Evidence may train for seconds, and in a thread that would hold up the ones that drive workers."""
    pool = ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool
    finally:
        for child in multiprocessing.active_children():
            child.terminate()
        pool.shutdown(cancel_futures=True)
