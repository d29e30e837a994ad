"""What an author writes in `cases.py`, `hidden.py` and `rules.py`. See docs/case-api.md."""

import inspect
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property, partialmethod
from types import CodeType, FrameType
from typing import Any, Literal, overload

from checker.model.failure import Failed

Function = Callable[..., Any]

# The submission's names, as a case sees them.
Code = Any


def _authors_line() -> str:
    frame: Any = sys._getframe()
    while frame.f_globals is globals():
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


@dataclass(frozen=True)
class _Declared:
    where: str = field(default_factory=_authors_line, init=False, compare=False)


@dataclass(frozen=True)
class Case(_Declared):
    """A question. Run on the reference it gives the fixture; run on a submission, the answer to judge."""

    name: str
    ask: Function
    weight: int
    digits: int
    within: float | None
    seconds: float | None
    advice: str | None
    guard: bool
    types: bool
    goal: Mapping[str, Any]  # the options for a threshold or a property, if any were given

    @cached_property
    def tables(self) -> list[str]:
        return list(inspect.signature(self.ask).parameters)[1:]


@dataclass(frozen=True)
class Program(_Declared):
    """A case that runs the learner's file, and reads the result that it prints, or compares all its lines."""

    name: str
    script: str  # the file in solution/ whose output is right
    setup: Callable[..., AbstractContextManager[None]] | None = None
    weight: int = 1
    digits: int = 5
    least_digits: int = 5
    least_digits_of: Mapping[str, int] = field(default_factory=dict)
    stdin: str | None = None
    compare: Literal["result", "lines"] = "result"
    within: float | None = None
    seconds: float | None = None
    each_key: bool = False  # its result is a dict, and each key gets its own credit and feedback
    guard: bool = False

    @property
    def tables(self) -> list[str]:
        return list(inspect.signature(self.setup).parameters) if self.setup else []


@dataclass(frozen=True)
class Table(_Declared):
    """A test set. `build` draws it once; a case gets it as a DataFrame, by naming it as a parameter."""

    draw: Function


@dataclass
class Method:
    """What a calling form is given. Calling it calls the learner's method, or reads their attribute."""

    call: Callable[..., Any]
    owner: Any  # the learner's object
    settings: dict[str, Any]  # the keywords that the case made it with

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self.call(*args, **options)


class Wrong(BaseException):
    """Fail the case with this sentence. Not an Exception, so that a learner's `except` lets it by."""


@overload
def case(ask: Function) -> Case: ...
@overload
def case(
    *,
    name: str | None = ...,
    weight: int = ...,
    digits: int = ...,
    within: float | None = ...,
    seconds: float | None = ...,
    advice: str | None = ...,
    guard: bool = ...,
    types: bool = ...,
    at_least: float | None = ...,
    at_most: float | None = ...,
    accuracy: str | None = ...,
    rmse: str | None = ...,
    falls: bool = ...,
) -> Callable[[Function], Case]: ...
def case(
    ask: Function | None = None,
    *,
    name: str | None = None,
    weight: int = 1,
    digits: int = 5,
    within: float | None = None,
    seconds: float | None = None,
    advice: str | None = None,
    guard: bool = False,
    types: bool = False,
    at_least: float | None = None,
    at_most: float | None = None,
    accuracy: str | None = None,
    rmse: str | None = None,
    falls: bool = False,
) -> Any:
    """Mark a function as a case. Its docstring is the name that learners see, unless `name` is given."""
    options = {
        "at_least": at_least,
        "at_most": at_most,
        "accuracy": accuracy,
        "rmse": rmse,
        "falls": falls or None,
    }
    goal = {option: value for option, value in options.items() if value is not None}

    def mark(ask: Function) -> Case:
        label = " ".join((name or ask.__doc__ or ask.__name__.replace("_", " ")).split())
        return Case(label, ask, 0 if advice else weight, digits, within, seconds, advice, guard, types, goal)

    return mark(ask) if ask else mark


def table(draw: Function) -> Table:
    """Mark a function as a test set. It takes a numpy Generator, and returns what `pd.DataFrame` accepts."""
    return Table(draw)


def raises(wanted: type[Exception], call: Callable[[], object]) -> str:
    """An answer that says whether a call raises the exception. Any other exception fails the case."""
    try:
        call()
    except Failed:
        raise  # a method that is missing does not count as one that raises
    except wanted:
        return f"raises {wanted.__name__}"
    return "raises nothing"


def running(names: Collection[str]) -> bool:
    """Whether one of the learner's functions of these names is on the stack."""
    return any(frame.f_code.co_name in names for frame in _learners_frames())


def running_methods() -> Iterator[tuple[object, str]]:
    """The learner's methods that are on the stack, each as its object and its name in the class."""
    for frame in _learners_frames():
        code = frame.f_code
        owner = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
        for kind in type(owner).__mro__:
            for name, member in vars(kind).items():
                # A method is written in the class, perhaps under a decorator, or is assigned to it.
                function = member.func if isinstance(member, partialmethod) else member
                assigned = inspect.isfunction(function) and compiled_code(function) is code
                if assigned or code.co_qualname == f"{kind.__qualname__}.{name}":
                    yield owner, name


def _learners_frames() -> Iterator[FrameType]:
    frame = inspect.currentframe()
    while frame:
        if frame.f_globals.get("__submission__"):
            yield frame
        frame = frame.f_back


def compiled_code(function: Function) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)
