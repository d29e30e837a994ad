"""The steps of `verify`, in order."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from checker.author.answers import Answers
from checker.author.build import seed_of
from checker.author.verify import evidence, fixtures, mistakes, mutants, solutions, task
from checker.author.verify.step import Step
from checker.author.workshop import Workshop
from checker.course.layout import Course, Stage, load_course
from checker.errors import Fault

Draw = Callable[[Course, Stage], Sized]


def verify(course: Course, stages: list[Stage], draw: Draw, seeds: int, mutate: bool) -> Iterator[Step]:
    """`draw` gives a stage's plots. It must be a top-level function, for another process calls it."""
    with Workshop(course) as workshop, _second_process() as beside:
        jobs = [beside.submit(_verify_by_import, course.root, stage.name, draw) for stage in stages]
        answered = []
        for stage, job in zip(stages, jobs, strict=True):
            step = Step(f"Stage {stage.number} · {stage.slug}")
            with step.collecting():
                answers = Answers(workshop, stage, seed_of(stage))
                answered.append(answers)
                _verify_answers(answers, step)
            with step.collecting():
                task.verify_hints(stage, step)
            with step.collecting():
                _add(job, stage, step)
            yield step
        if answered:
            yield solutions.verify_solutions(workshop, answered)
        if answered and seeds:
            yield solutions.verify_seeds(workshop, answered, seeds)
        if mutate and len(answered) == len(stages):
            yield mutants.verify_mutants(workshop, answered)
        elif (listed := mutants.verify_harmless(course)).faults:
            yield listed


def _verify_answers(answers: Answers, step: Step) -> None:
    step.count(sum(len(each.expected.cases) for each in answers.fixtures), "case")
    # Nothing can be compared with a reference that has no one answer.
    if fixtures.verify_reference(answers, step):
        with step.collecting():
            answers.require_stable_reference()
        mistakes.verify_mistakes(answers, step)
        fixtures.verify_fresh(answers, step)
        task.verify_quoted_answers(answers, step)


def _verify_by_import(root: Path, name: str, draw: Draw) -> Step:
    course, step = load_course(root), Step(name)
    parts: list[Callable[[Course, Stage, Step], None]] = [
        evidence.verify_evidence,
        task.verify_examples,
        task.verify_stubs,
    ]
    for part in parts:
        with step.collecting():
            part(course, course.stage(name), step)
    with step.collecting():
        step.count(len(draw(course, course.stage(name))), "plot")
    return step


def _add(job: Future[Step], stage: Stage, step: Step) -> None:
    try:
        done = job.result()
    except BrokenExecutor:
        raise Fault(f"{stage.folder}: the process that runs the evidence and the examples died.") from None
    step.covered += done.covered
    step.faults += done.faults
    step.notes += done.notes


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
