"""Write out a case's calls with their whole inputs, as Python that can be pasted below the learner's code."""

import math
import re
from typing import Any

from checker.cases import Method
from checker.worker.calls import MAX_STEPS, Calls
from checker.worker.forms import parameter_name
from checker.worker.messages import Step
from checker.worker.plain import is_array, is_frame, is_tensor
from checker.worker.proxy import real

# Stands for the arguments in a step's text.
ARGUMENTS = "\0"
# A longer argument gets a variable, and a longer table has a line for each row.
WIDTH = 40
IMPORTS = {"np": "import numpy as np", "pd": "import pandas as pd", "torch": "import torch"}


class Transcript(Calls):
    """The text of each step is the code that repeats it, in its calling form. Its last line is the call."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.template = ""
        self.step = Step("", "")
        self.given: tuple[Any, ...] = ()
        self.variables: dict[str, str] = {}
        self.made: dict[int, tuple[str, object]] = {}  # the name of each object, by its id
        self.imported: set[str] = set()
        self.lines: list[str] = []

    def describe(self, args: tuple[Any, ...], options: dict[str, Any]) -> str:
        self.given = args
        return ARGUMENTS

    def record(self, step: Step) -> None:
        super().record(step)
        self.step, self.template = step, re.sub(r"\bmodel\b(?!\()", _object_name(step), step.text)
        step.text = self.template
        if step.text.endswith(ARGUMENTS) and not step.called:  # it sets an attribute
            step.text = ""
            self._write(None, self.given, {})

    def through_forms(
        self, step: Step, method: Method, args: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        result = super().through_forms(step, method, args, options)
        if step.member == "__init__":
            self.made[id(result)] = _object_name(step), result
        return result

    def name_object(self, step: Step, made: Any) -> None:
        # The call's first line is the last that is neither indented nor a closing bracket.
        step.text = re.sub(r"(?s)(.*\n|)(?=\w)", rf"\g<1>{_object_name(step)} = ", step.text, count=1)
        self.made[id(made)] = _object_name(step), made

    def invoke(self, name: str, target: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        if len(self.steps) < MAX_STEPS or self.step is self.steps[-1]:
            # A form may make several calls for one step.
            self.step.text = "" if self.step.text is self.template else f"{self.step.text}\n"
            self._write(target, args, options)
        return super().invoke(name, target, args, options)

    def _write(self, target: Any, args: tuple[Any, ...], options: dict[str, Any]) -> None:
        self.lines, known = [], set(self.imported)
        arguments = [
            self._argument(parameter_name(target, at) or f"argument{at + 1}", value)
            for at, value in enumerate(args)
        ]
        arguments += [f"{name}={self._argument(name, value)}" for name, value in options.items()]
        self.step.text += "\n".join([*self.lines, self.template.replace(ARGUMENTS, ", ".join(arguments))])
        for library in sorted(self.imported - known):
            self.steps[0].text = f"{IMPORTS[library]}\n{self.steps[0].text}"

    def _argument(self, name: str, value: Any) -> str:
        text = self._literal(value)
        if len(text) <= WIDTH:
            return text
        while name in IMPORTS or name in vars(self.names.modules[0]) or re.fullmatch(r"model\d*", name):
            name += "_"  # so that it hides nothing of the learner's
        if self.variables.get(name) != text or self.changed:
            self.variables[name] = text
            self.lines.append(f"{name} = {text}")
        return name

    def _literal(self, value: Any) -> str:
        value = real(value)
        if id(value) in self.made:
            return self.made[id(value)][0]
        if is_frame(value):
            columns = {name: column.tolist() for name, column in value.items()}
            return self._built("pd", "DataFrame", columns, self._index(value))
        if is_array(value) and hasattr(value, "iloc"):
            named = "" if value.name is None else f", name={value.name!r}"
            return self._built("pd", "Series", value.tolist(), self._index(value) + named)
        if is_array(value):
            usual = value.size and (value.dtype.kind == "U" or value.dtype in ("float64", "int64", "bool"))
            text = self._built("np", "array", value.tolist(), "" if usual else f", dtype='{value.dtype}'")
            return text if value.size or value.ndim < 2 else f"{text}.reshape{value.shape}"
        if is_tensor(value):
            tracked = ", requires_grad=True" if value.requires_grad else ""
            return self._built("torch", "tensor", value.tolist(), f", dtype={value.dtype}{tracked}")
        if type(value).__module__ == "numpy" and hasattr(value, "item") and not isinstance(value, type):
            return self._built("np", type(value).__name__, value.item())
        if type(value) is float and not math.isfinite(value):
            return f"float('{value}')"
        if type(value) is dict:
            items = [f"{self._literal(key)}: {self._literal(item)}" for key, item in value.items()]
            return _enclosed("{}", items, nested=True)
        if type(value) in (list, tuple):
            nested = any(isinstance(item, list | tuple | dict) or is_array(item) for item in value)
            return _enclosed("[]" if type(value) is list else "()", list(map(self._literal, value)), nested)
        return str(value.__name__) if callable(value) and hasattr(value, "__name__") else repr(value)

    def _built(self, library: str, function: str, data: Any, options: str = "") -> str:
        self.imported.add(library)
        return f"{library}.{function}({self._literal(data)}{options})"

    def _index(self, table: Any) -> str:
        labels = table.index.tolist()
        return "" if labels == list(range(len(labels))) else f", index={self._literal(labels)}"


def _object_name(step: Step) -> str:
    return f"model{step.subject}" if step.subject > 1 else "model"


def _enclosed(brackets: str, items: list[str], nested: bool) -> str:
    inside = ", ".join(items) + ("," if brackets == "()" and len(items) == 1 else "")
    if nested and len(inside) > WIDTH:
        inside = "".join(f"\n{item}," for item in items).replace("\n", "\n    ") + "\n"
    return brackets[0] + inside + brackets[1]
