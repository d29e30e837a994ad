"""The `code` that a case is given: it makes each call in the chosen form, and keeps a record."""

import inspect
from collections.abc import Callable
from typing import Any

from checker.cases import Method
from checker.model.failure import Failed
from checker.worker.messages import Step
from checker.worker.namespace import Namespace
from checker.worker.plain import brief, is_array

MAX_STEPS = 100

Form = Callable[..., Any]


class Calls:
    def __init__(self, names: Namespace, forms: dict[str, list[Form]], recording: bool = True) -> None:
        self.names = names
        self.forms = forms
        self.steps: list[Step] = []
        self.changed: list[str] = []
        self.objects = 0
        # Describing the calls takes longer than most of them do.
        self.describe = _arguments if recording else lambda args, options: ""

    def top_level(self, name: str) -> Any:
        target = self.names.lookup(name)
        if not callable(target):
            return copy_data(target)

        def make(*args: Any, **options: Any) -> Instance:
            self.objects += 1
            self.record(
                Step(f"{name}.__init__", f"model = {name}({self.describe(args, options)})", self.objects)
            )
            if (args or options) and target.__init__ is object.__init__ and target.__new__ is object.__new__:
                raise Failed(
                    "missing",
                    f"{name}.__init__",
                    [key for key, item in vars(target).items() if callable(item)],
                )
            return Instance(self, name, self.objects, self.invoke(name, target, args, options), options)

        def call(*args: Any, **options: Any) -> Any:
            step = Step(name, f"{name}({self.describe(args, options)})", called=True)
            return self.through_forms(step, Method(target, None, {}), args, options)

        return make if isinstance(target, type) else call

    def record(self, step: Step) -> None:
        if len(self.steps) < MAX_STEPS:
            self.steps.append(step)

    def through_forms(
        self, step: Step, method: Method, args: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        self.record(step)

        def directly(*args: Any, **options: Any) -> Any:
            return self.invoke(step.member, method.call, args, options)

        call: Callable[..., Any] = directly
        for form in self.forms.get(step.member, []):
            call = _in_form(form, Method(call, method.owner, method.settings))
        result = call(*args, **options)
        step.gave = result is not None and result is not method.owner
        return copy_data(result)

    def invoke(self, name: str, target: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        # Copies, so that code that changes its arguments cannot spoil the next call.
        given = copy_data(args)
        try:
            result = target(*given, **copy_data(options))
        except TypeError:
            _require_signature(name, target, args, options)
            raise
        if name not in self.changed and not all(map(_unchanged, args, given)):
            self.changed.append(name)
        return result


class TopLevel:
    """The submission's top-level names."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    def __getattr__(self, name: str) -> Any:
        return self._calls.top_level(name)


class Instance:
    """An object of one of the learner's classes."""

    _calls: Calls
    _kind: str
    _number: int
    _real: Any
    _settings: dict[str, Any]

    def __init__(self, calls: Calls, kind: str, number: int, real: Any, settings: dict[str, Any]) -> None:
        vars(self).update(_calls=calls, _kind=kind, _number=number, _real=real, _settings=settings)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        step = Step(f"{self._kind}.{name}", f"model.{name}", self._number)
        try:
            value = getattr(self._real, name)
        except AttributeError:
            if hasattr(type(self._real), name) and name not in getattr(self._real, "__slots__", ()):
                raise  # from inside a property
            self._calls.record(step)
            found = [other for other in dir(self._real) if not other.startswith("__")]
            raise Failed("missing", step.name, found) from None
        if not callable(value):
            return self._calls.through_forms(step, Method(lambda: value, self._real, self._settings), (), {})

        def call(*args: Any, **options: Any) -> Any:
            called = Step(
                step.name, f"{step.text}({self._calls.describe(args, options)})", self._number, called=True
            )
            result = self._calls.through_forms(
                called, Method(value, self._real, self._settings), args, options
            )
            return self if result is self._real else result

        return call

    def __setattr__(self, name: str, value: Any) -> None:
        self._calls.record(Step(f"{self._kind}.{name}", f"model.{name} = {brief(value)}", self._number))
        setattr(self._real, name, copy_data(value))


def _in_form(form: Form, method: Method) -> Callable[..., Any]:
    return lambda *args, **options: form(method, *args, **options)


def _arguments(args: tuple[Any, ...], options: dict[str, Any]) -> str:
    args, options = copy_data(args), copy_data(options)  # to describe a wrapper would count as a call on it
    return ", ".join([*map(brief, args), *(f"{name}={brief(value)}" for name, value in options.items())])


def copy_data(value: Any) -> Any:
    """Copy data, and take the learner's objects out of their wrappers."""
    if isinstance(value, Instance):
        return value._real
    if type(value) in (list, tuple):
        return type(value)(map(copy_data, value))
    if type(value) is dict:
        return {key: copy_data(item) for key, item in value.items()}
    return value.copy() if is_array(value) else value


def _unchanged(before: Any, after: Any) -> bool:
    if is_array(before):
        same: bool = (
            before.equals(after) if hasattr(before, "equals") else before.tobytes() == after.tobytes()
        )
        return same
    if type(before) is list:
        return len(before) == len(after) and all(map(_unchanged, before, after))
    return before is after or not isinstance(before, int | float) or before == after


def _require_signature(name: str, target: Any, args: tuple[Any, ...], options: dict[str, Any]) -> None:
    """Tell a call that does not fit the parameters from a TypeError inside the function."""
    try:
        signature = inspect.signature(target)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*args, **options)
    except TypeError:
        unknown = next((option for option in options if option not in signature.parameters), "")
        raise Failed("signature", f"{name} {unknown or len(args)}", list(signature.parameters)) from None
