"""The `code` that a case is given: it makes each call in the chosen form, and keeps a record."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import Enum
from numbers import Number
from types import MethodType, ModuleType
from typing import Any

from checker.cases import Method
from checker.model.failure import Failed
from checker.worker.forms import Form, containers_among, has_table
from checker.worker.messages import Step
from checker.worker.namespace import Namespace, short_name
from checker.worker.plain import brief, is_array, is_tensor
from checker.worker.proxy import proxy_for, real

MAX_STEPS = 100

# How a step shows an operator: {0} is the object, and {1} the arguments.
OPERATORS = {
    "__call__": "{0}({1})", "__getitem__": "{0}[{1}]", "__contains__": "{1} in {0}", "__neg__": "-{0}",
    "__add__": "{0} + {1}", "__sub__": "{0} - {1}", "__mul__": "{0} * {1}", "__truediv__": "{0} / {1}",
    "__matmul__": "{0} @ {1}", "__eq__": "{0} == {1}", "__lt__": "{0} < {1}", "__gt__": "{0} > {1}",
    **{f"__{name}__": name + "({0})" for name in ("len", "iter", "next", "bool", "str", "repr", "abs", "hash")},
}  # fmt: skip


class Calls:
    def __init__(
        self, names: Namespace, forms: dict[str, list[Form]], recording: bool = True, converting: bool = True
    ) -> None:
        self.names = names
        self.forms = forms
        # Describing and watching the calls takes longer than most of them do.
        self.recording = recording
        self.converting = converting  # whether default forms may change this case's containers
        self.steps: list[Step] = []
        self.changed: list[str] = []
        self.objects = 0
        self.take_printed: Callable[[], str] = str

    def top_level(self, name: str, module: ModuleType | None = None) -> Any:
        target = self.names.lookup(name, module)
        if self.names.is_module(target):
            return TopLevel(self, target)
        name = f"{short_name(module)}.{name}" if module else name
        # `except` takes only a real class.
        if not callable(target) or (isinstance(target, type) and issubclass(target, BaseException)):
            return copy_data(target)
        return proxy_for(_Watched(self, target, name, name))

    def record(self, step: Step) -> None:
        if len(self.steps) < MAX_STEPS:
            self.end_step()
            self.steps.append(step)

    def end_step(self) -> None:
        """Give the latest step what was printed since it began."""
        printed = self.take_printed()
        if self.steps:
            self.steps[-1].printed = printed

    def describe(self, args: tuple[Any, ...], options: dict[str, Any]) -> str:
        if not self.recording or len(self.steps) >= MAX_STEPS:
            return ""
        return ", ".join([*map(brief, args), *(f"{name}={brief(value)}" for name, value in options.items())])

    def through_forms(
        self, step: Step, method: Method, args: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        watching = self.recording and self.converting and len(self.steps) < MAX_STEPS
        if watching:
            step.arguments = containers_among(method.call, args, options)
        self.record(step)
        name = step.name.removesuffix(".__init__").rpartition(".")[2]

        def directly(*args: Any, **options: Any) -> Any:
            return self.invoke(name, method.call, args, options)

        call: Callable[..., Any] = directly
        for form in self.forms.get(step.member, []):
            call = _in_form(form, Method(call, method.owner, method.settings))
        result = call(*args, **options)
        step.gave_table = watching and has_table(result)
        return result

    def made_by(self, step: Step, result: Any, arguments: list[Any]) -> Any:
        """An object of the learner's that a function makes is watched, as one that the case makes is."""
        is_data = isinstance(result, Collection | Enum | BaseException | Number)
        if not self.names.owns(type(result)) or is_data or any(real(each) is result for each in arguments):
            return result
        self.objects += 1
        step.subject, step.gave = self.objects, False
        self.name_object(step, result)
        return proxy_for(_Watched(self, result, type(result).__name__, "model", step.subject))

    def name_object(self, step: Step, made: Any) -> None:
        step.text = f"model = {step.text}"

    def invoke(self, name: str, target: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        self.names.bans.used(target, bound_to=name)
        # Copies, so that code that changes its arguments cannot spoil the next call.
        given = copy_data(args)
        try:
            result = target(*given, **copy_data(options))
        except TypeError:
            _require_signature(name, target, args, options)
            raise
        if self.recording and name not in self.changed and not all(map(_unchanged, args, given)):
            self.changed.append(name)
        return result


class TopLevel:
    """The submission's top-level names, or those of one of its modules."""

    def __init__(self, calls: Calls, module: ModuleType | None = None) -> None:
        self._calls = calls
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return self._calls.top_level(name, self._module)


class _Missing(Failed, AttributeError):
    """It fails the case, unless the case only asked `hasattr`."""


@dataclass(slots=True)
class _Watched:
    """One of the learner's functions, classes or objects. What a case does to its proxy arrives here."""

    calls: Calls
    real: Any
    name: str  # as in a Step: "f", "Class" or "Class.f"
    text: str  # as the learner would type it: "f", "model" or "model.f"
    number: int = 0  # of the case's object that this is, or belongs to
    settings: dict[str, Any] = field(default_factory=dict)
    owner: Any = None  # the proxy that this is an attribute of

    def get(self, proxy: Any, name: str) -> Any:
        self.calls.names.bans.fail_if_used()
        step = Step(f"{self.name}.{name}", f"{self.text}.{name}", self.number)
        try:
            value = getattr(self.real, name)
        except AttributeError:
            if hasattr(type(self.real), name) and name not in getattr(self.real, "__slots__", ()):
                raise  # from inside a property
            self.calls.record(step)
            found = [other for other in dir(self.real) if not other.startswith("__")]
            raise _Missing("missing", step.name, found) from None
        if isinstance(value, type):
            return value
        if callable(value):
            member = _Watched(self.calls, value, step.name, step.text, self.number, self.settings, proxy)
            return proxy_for(member)
        return self._call(step, lambda: value, proxy, (), {})

    def set(self, name: str, value: Any) -> None:
        self.calls.names.bans.fail_if_used()
        text = f"{self.text}.{name} = {self.calls.describe((value,), {})}"
        self.calls.record(Step(f"{self.name}.{name}", text, self.number))
        setattr(self.real, name, copy_data(value))

    def operate(self, proxy: Any, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        self.calls.names.bans.fail_if_used()
        kind = type(self.real)
        if name == "__call__" and isinstance(self.real, type):
            return self._make(args, options)
        if name == "__call__" and (self.owner is not None or not self.number):
            step = Step(self.name, f"{self.text}({self.calls.describe(args, options)})", self.number, True)
            result = self._call(step, self.real, self.owner, args, options)
            return result if self.number else self.calls.made_by(step, result, [*args, *options.values()])
        method = inspect.getattr_static(kind, name)
        bound = method.__get__(self.real, kind) if hasattr(method, "__get__") else method
        if not (isinstance(bound, MethodType) and self.number):
            # Python's own, such as the `==` that every object has, is no call on the learner's code.
            result = bound(*map(real, args), **options)
            return proxy if result is self.real else result
        text = OPERATORS.get(name, f"{{0}}.{name}({{1}})").format(
            self.text, self.calls.describe(args, options)
        )
        # A PyTorch module is called through the library, and its work is in `forward`.
        if name == "__call__" and not self.calls.names.owns(method) and hasattr(kind, "forward"):
            name = "forward"
        return self._call(Step(f"{self.name}.{name}", text, self.number, True), bound, proxy, args, options)

    def _call(
        self, step: Step, target: Any, owner: Any, args: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        result = self.calls.through_forms(step, Method(target, real(owner), self.settings), args, options)
        if result is real(owner):
            return owner
        step.gave = result is not None and step.member != "__iter__"
        return copy_data(result)

    def _make(self, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        calls, kind = self.calls, self.real
        calls.objects += 1
        text = f"model = {self.name}({calls.describe(args, options)})"
        step = Step(f"{self.name}.__init__", text, calls.objects)
        if (args or options) and kind.__init__ is object.__init__ and kind.__new__ is object.__new__:
            calls.record(step)
            raise Failed("missing", step.name, [key for key, item in vars(kind).items() if callable(item)])
        made = calls.through_forms(step, Method(kind, None, options), args, options)
        return proxy_for(_Watched(calls, made, self.name, "model", step.subject, options))


def _in_form(form: Form, method: Method) -> Callable[..., Any]:
    return lambda *args, **options: form(method, *args, **options)


def copy_data(value: Any) -> Any:
    """Copy data, and take the learner's objects out of their proxies."""
    if type(value) in (list, tuple):
        return type(value)(map(copy_data, value))
    if type(value) is dict:
        return {key: copy_data(item) for key, item in value.items()}
    if type(value) in (int, float, str):
        return value
    if (inside := real(value)) is not value:
        return inside
    if is_tensor(value):
        # Gradients and optimizers need the very tensor.
        return value if value.requires_grad or type(value).__name__ == "Parameter" else value.clone()
    return value.copy() if is_array(value) else value


def _unchanged(before: Any, after: Any) -> bool:
    if real(before) is after:
        return True
    if is_tensor(before):
        return before.shape == after.shape and bool(((before == after) | (before != before)).all())
    if is_array(before):
        same: bool = (
            before.equals(after) if hasattr(before, "equals") else before.tobytes() == after.tobytes()
        )
        return same
    if type(before) is list:
        return len(before) == len(after) and all(map(_unchanged, before, after))
    return not isinstance(before, int | float) or before == after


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
