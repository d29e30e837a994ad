"""What a case can do with the learner's objects, tensors included, and `types=True`."""

import importlib.util
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.author.differences import in_cases
from checker.course.fixtures import CaseFixture
from checker.judge.explain.contrast import contrast
from checker.judge.score.compare import difference
from checker.worker.plain import plain

REFERENCE = '''
import abc, dataclasses, enum

class Empty(Exception):
    pass

class Shape(abc.ABC):
    pass

class Vector(Shape):
    """Some numbers."""
    ORIGIN = 0
    def __init__(self, items=()):
        self.items = list(items)
    @classmethod
    def zeros(cls, size):
        return cls([0] * size)
    def __call__(self, x):
        return sum(self.items) * x
    def __len__(self):
        return len(self.items)
    def __getitem__(self, at):
        return self.items[at]
    def __setitem__(self, at, value):
        self.items[at] = value
    def __iter__(self):
        return iter(self.items)
    def __add__(self, other):
        assert type(other) is Vector
        return Vector(a + b for a, b in zip(self, other))
    def __rmul__(self, factor):
        return Vector(factor * a for a in self)
    def __iadd__(self, other):
        self.items = (self + other).items
        return self
    def __eq__(self, other):
        return isinstance(other, Vector) and self.items == other.items
    def __repr__(self):
        return f"Vector({self.items})"
    def __enter__(self):
        return self
    def __exit__(self, *error):
        self.items = []
    def pop(self):
        if not self.items:
            raise Empty
        return self.items.pop()

@dataclasses.dataclass(order=True, frozen=True)
class Point:
    x: int

class Colour(enum.Enum):
    RED = 1

def pairs(people, reverse=True):
    """Oldest first."""
    return sorted(people, key=lambda person: person[1], reverse=reverse)
'''

# Each is worked out twice: in a case, and by plain Python on the reference itself.
EXPRESSIONS = [
    "v(2), len(v), v[0], v[-2:], list(v), 2 in v, bool(v), bool(code.Vector()), list(reversed(v))",
    "list(v + v), list(3 * v), v == code.Vector([1, 2]), v != code.Vector([1]), repr(v), f'{v}'",
    "operator.setitem(v, 0, 7), operator.iadd(v, v) is v, v.items, v.__len__(), vars(v)",
    "contextlib.ExitStack().enter_context(v) is v, copy.deepcopy(v).items, copy.copy(v).items",
    "isinstance(v, code.Vector), isinstance(v + v, code.Shape), isinstance(v, (int, code.Point))",
    "issubclass(code.Vector, code.Shape), issubclass(code.Point, code.Shape), issubclass(code.Point, object)",
    "callable(v), callable(p), isinstance(v, abc.Iterable), isinstance(p, abc.Sized), isinstance(v, abc.Hashable)",
    "hasattr(v, 'pop'), hasattr(v, 'peek'), getattr(v, 'peek', 5), hasattr(p, '__len__'), 'pop' in dir(v)",
    "code.Vector.zeros(2).items, code.Vector.ORIGIN, code.Vector.pop(v), code.Vector.__name__, v.__doc__",
    "[inspect.getsource(each) for each in (code.pairs, code.Vector, v.pop, code.Vector.pop, v.__class__)]",
    "[str(inspect.signature(each)) for each in (code.pairs, code.Vector, v.pop, code.Vector.pop, v, code.Point)]",
    "inspect.isclass(code.Vector), inspect.isfunction(code.pairs), inspect.ismethod(v.pop), code.pairs.__doc__",
    "dataclasses.asdict(p), p < code.Point(2), len({p, code.Point(1)}), [each.name for each in code.Colour]",
    "raises(code.Empty, code.Vector().pop), raises(TypeError, lambda: len(p)), raises(TypeError, lambda: p + p)",
    "subclass(code.Vector)([4]).pop()",
]
SCOPE = """
import contextlib, copy, dataclasses, inspect, operator
from collections import abc
from checker.cases import case, raises

def subclass(base):
    class Longer(base):
        pass
    return Longer

def value_of(expression, code):
    return eval(expression, globals() | {"code": code, "v": code.Vector([1, 2]), "p": code.Point(1)})
"""
CASES = f"""{SCOPE}
@case
def objects(code):
    return [value_of(each, code) for each in {EXPRESSIONS!r}]

@case
def called(code):
    model = code.Vector([1, 2])
    return [len(model), model(3)]

@case
def raising(code):
    return raises(Exception, lambda: code.Vector().pop())

@case(types=True)
def typed(code):
    return code.pairs([("F", 19), ("M", 23)])

@case
def untyped(code):
    return code.pairs([("F", 19), ("M", 23)])
"""


def test_objects_behave_as_themselves(small_course, monkeypatch):
    course = small_course(REFERENCE, CASES)
    spec = importlib.util.spec_from_file_location("exercise", course.root / "solution" / "exercise.py")
    monkeypatch.setitem(sys.modules, "exercise", reference := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(reference)
    exec(SCOPE, scope := {})
    built = json.loads((course.root / "fixtures/01-only/expected.json").read_text())["cases"][0]["expected"]
    for expression, answer in zip(EXPRESSIONS, built, strict=True):
        assert answer == plain(scope["value_of"](expression, reference)), expression

    wrong = REFERENCE.replace(") * x", ") + x").replace("def pop", "def take")
    cases = course.cases(
        wrong.replace("return sorted", "return tuple(sorted").replace("=reverse)", "=reverse))")
    )
    assert "model(3)\nexpected  9\ngot       6" in cases["called"].message
    assert "__call__ (exercise.py:18)" in cases["called"].message
    assert "no attribute pop" in cases["raising"].message
    assert cases["untyped"].status == "passed"
    assert cases["typed"].message.startswith(
        "pairs([('F', 19), ('M', 23)])\n"
        "expected  [('M', 23), ('F', 19)]\n"
        "got       (('M', 23), ('F', 19))\n"
        "That is a tuple, where a list is wanted."
    )


CASE = CaseFixture("", "", 1, 5)
nested = st.recursive(
    st.integers(0, 1),
    lambda items: (
        st.lists(items, max_size=2)
        | st.lists(items, max_size=2).map(tuple)
        | st.sets(st.integers(0, 1))
        | st.dictionaries(st.sampled_from("ab"), items)
    ),
    max_leaves=3,
)


@given(nested, nested)
def test_with_types_answers_agree_as_they_do_in_python(one, other):
    expected, got = plain(one, types=True), plain(other, types=True)
    assert (difference(CASE, expected, got) is None) == (one == other)
    assert one == other or "<type" not in "".join(contrast(CASE, expected, got, []))


@pytest.mark.parametrize(
    ("expected", "got", "says"),
    [
        ([(1, 2)], [[1, 2]], "Item 0 is a list, where a tuple is wanted."),
        ([1], iter([1]), "That is a list_iterator, where a list is wanted."),
        (np.ones(2), np.ones((1, 2)), "That is a numpy array of 1, where a numpy array of 2 is wanted."),
        (5, [5], "That is a list of 1, where one number is wanted."),
        ({"a": {1}}, {"a": (1,)}, "That is a tuple, where a set is wanted."),
        ((1, 2), (1,), "That is a tuple of 1, where a tuple of 2 is wanted."),
    ],
)
def test_the_message_names_both_types(expected, got, says):
    assert contrast(CASE, plain(expected, types=True), plain(got, types=True), [])[-1] == says


@pytest.mark.parametrize(
    ("new", "says"),
    [
        ([(1, 3)], "[0][1] was 2, and is now 3"),
        ([[1, 2]], "[0] was the tuple [1, 2], and is now the list [1, 2]"),
    ],
)
def test_build_says_how_a_typed_answer_changed(new, says):
    def fixtures(answer):
        cases = [CaseFixture("pairs", "", 1, 5, expected=plain(answer, types=True))]
        return SimpleNamespace(
            expected=SimpleNamespace(cases=cases, variants=["reference"], forms={}, tables={}, needs={})
        )

    changes = in_cases(fixtures([(1, 2)]), fixtures(new))
    assert list(changes) == [("expected.json", f"the answer to pairs{says}")]


NETWORK = """
import random
import torch
from torch import nn

noise = torch.Generator().manual_seed(3)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(2, 2)
    def forward(self, x):
        return self.layer(x).tanh()

def doubled(x):
    return x * 2

def drawn():
    return [torch.rand(2), torch.rand(2, generator=noise), random.random(), torch.seed() % 1000]
"""
NETWORK_CASES = """
import torch
from checker.cases import case

@case(within=1e-4)
def forward(code):
    model = code.Net()
    return [model(torch.tensor([1.0, 2.0])), isinstance(model, torch.nn.Module), model.layer.weight.dtype]

@case(within=1e-4)
def trained(code):
    model = code.Net()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.5)
    before = model.layer.weight.detach().clone()
    model(torch.ones(3, 2)).sum().backward()
    optimizer.step()
    assert not torch.equal(before, model.layer.weight)
    return model.layer.weight

@case(types=True)
def twice(code):
    x = torch.tensor([1.5, 2.5])
    return [code.doubled(x), code.doubled(x)]

@case
def gradient(code):
    x = torch.ones(2, requires_grad=True)
    code.doubled(x + 0).sum().backward()
    return x.grad

@case
def seeded(code):
    return code.drawn()

@case
def seeded_again(code):
    return code.drawn()
"""


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs PyTorch")
def test_pytorch(small_course, check, tmp_path, sandbox_option):
    settings = 'libraries = ["torch"]\npreload = ["torch", "torch._dynamo"]'
    course = small_course(NETWORK, NETWORK_CASES, settings)
    built = json.loads((course.root / "fixtures/01-only/expected.json").read_text())["cases"]
    assert built[0]["expected"][1:] == [True, "torch.float32"]
    assert built[-1]["expected"] == built[-2]["expected"]

    cases = course.cases(NETWORK.replace("tanh", "relu").replace("x * 2", "(x * 2).tolist()"))
    assert "model(tensor([1.0, 2.0]))" in cases["forward"].message
    assert "somewhere in forward" in cases["forward"].message
    assert "That is a list, where a tensor is wanted." in cases["twice"].message

    (tmp_path / "exercise.py").write_text(NETWORK.replace("x * 2", "x.mul_(2)"))
    command = ("--course", course.root, "stage", 1, "exercise.py", "--format", "json")
    spawned = check(*command, "--no-sandbox", env={"STAGECHECK_SPAWN": "1"}).json()
    assert spawned["passed"]
    assert spawned["stages"][0]["cases"][-1]["name"] == "doubled leaves its arguments alone"
    assert check(*command, sandbox_option).json() == spawned


FITTED = """
class Fitted:
    def predict(self, table):
        return table["x"] > 0

def fit(rows):
    return Fitted()
"""
FITTING = """
import pandas as pd
from checker.cases import case

@case
def predictions(code):
    return code.fit([[0.123456789] * 3] * 3).predict(pd.DataFrame({"x": [-1, 1]}))
"""


def test_an_object_that_a_function_returns_is_watched(small_course, check, tmp_path):
    course = small_course(FITTED, FITTING)
    assert course.cases(FITTED.replace('["x"]', "[:, 0]"))["predictions"].status == "passed"
    wrong = FITTED.replace("> 0", "> 1")
    message = course.cases(wrong)["predictions"].message
    assert message.startswith("model = fit(")
    assert "or predict (exercise.py:3)" in message
    (tmp_path / "exercise.py").write_text(wrong)
    pasted = check("--course", course.root, "debug", 1, "exercise.py", "--no-sandbox").stdout
    assert "model = fit(rows)" in pasted
