"""Properties of reading printed results and of comparing answers."""

import json
import pprint

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.course.fixtures import CaseFixture, ProgramFixture
from checker.judge.explain import contrast
from checker.judge.score import printed
from checker.judge.score.compare import difference
from checker.worker.plain import plain

CALL = CaseFixture("id", "name", weight=1, digits=5)
PROGRAM = CaseFixture(
    "id", "name", weight=1, digits=5, program=ProgramFixture("", least_digits_of={"share": 2})
)

numbers = st.floats(-9, 9, allow_subnormal=False)
lists = st.lists(numbers, min_size=3, max_size=40)
chatter = st.sampled_from(
    ["", "Result: ", "epoch 3 [", "it's {", "(455, 3)\n", "[1 2]\n", "{'loss': 0.5}\n", "\udcff\n"]
)
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("ab"), inner),
)

CONTAINERS = [
    list,
    tuple,
    np.array,
    pd.Series,
    lambda values: pd.Series(values, index=[f"worst x{at}" for at in range(len(values))], name="p"),
    lambda values: list(np.array(values)),
    lambda values: np.array(values).reshape(-1, 1),
    lambda values: np.array([values]),
    lambda values: list(np.array(values).reshape(-1, 1)),
    lambda values: np.array(values, dtype=np.float32),
    lambda values: [round(value, 5) for value in values],
    lambda values: [f"{value:.7f}" for value in values],
]
containers = st.sampled_from(CONTAINERS)
printers = st.sampled_from([str, repr, pprint.pformat])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("printed") / "output"

    def last_value(text, like):
        path.write_bytes(text.encode(errors="surrogateescape"))
        return next((printed.parse(result, like) for result in printed.results(path, like)), None)

    return last_value


def fixture(values):
    return [round(value, 5) for value in values]


def away_from_ties(values):
    """A number halfway between two roundings may print as either."""
    return [round(value, 5) + 1.234e-6 for value in values]


@given(lists.map(away_from_ties), containers, printers, chatter, chatter)
def test_a_printed_list_is_read_back(read, values, container, printer, before, after):
    text = f"{[0.5] * len(values)}\n{before}\n{printer(container(values))}\n{after}"
    assert not difference(PROGRAM, fixture(values), read(text, fixture(values)))


@given(
    lists.map(away_from_ties),
    containers,
    printers,
    chatter,
    st.sampled_from([float, np.float64, "{:.2f}".format]),
)
def test_a_printed_dict_is_read_back(read, values, container, printer, before, scalar):
    expected = {"weights": fixture(values), "share": 0.96491}
    result = {"other": {"nested": 1}, "share": scalar(110 / 114), "weights": container(values), "last": 1}
    assert not difference(PROGRAM, expected, read(f"{before}{printer(result)}\n{{'share': 1}}", expected))


@given(lists, containers, printers, st.data())
def test_one_wrong_number_or_one_too_many_is_noticed(read, values, container, printer, data):
    wrong = list(values)
    wrong[data.draw(st.integers(0, len(values) - 1))] += data.draw(st.sampled_from([3e-5, -3e-5, 1, np.nan]))
    for result in (wrong, [0.5, *values], values[1:]):
        assert difference(PROGRAM, fixture(values), read(f"{printer(container(result))}\n", fixture(values)))


def test_json_and_tables_are_read(read):
    expected = {"centres": [[1.5, -2.0], [0.25, 3.0]], "share": 0.5}
    assert read(json.dumps(expected, indent=2), expected) == expected
    assert read(f"{np.array(expected['centres'])}\n", expected["centres"]) == expected["centres"]


@pytest.mark.parametrize("offset", [-40, -1, 0, 1, 40])
def test_a_value_is_found_across_a_blocks_edge(read, offset):
    assert read("[0.5, 0.25, 0.125]" + "." * (printed.BLOCK + offset - 9), [0, 0, 0]) == [0.5, 0.25, 0.125]


@pytest.mark.parametrize(
    "unit", ["[", "{", "[1, ", "{'weights': ", "1", " ", "array([", "dtype: x\n", "{}", "'"]
)
def test_output_made_to_be_slow_is_not(read, unit):
    # Quadratic time on this much would not end.
    for like in ([0, 0, 0], {"weights": [0], "share": 0}):
        assert read("[{'share', 'weights'}] " + unit * (10**6 // len(unit)), like) is None


@given(lists)
def test_only_rounding_is_allowed_for(values):
    assert not difference(CALL, fixture(values), values)
    assert difference(CALL, fixture(values), [value + 3e-5 for value in values])
    assert difference(CALL, fixture(values), values[0])


@given(anything.map(plain), anything)
def test_any_answer_can_be_compared_and_shown(expected, got):
    assert not difference(CALL, expected, expected)
    for answer in (plain(got), got):  # a worker that lies need not send plain values
        if difference(CALL, expected, answer):
            assert any(line.startswith("got") for line in contrast.contrast(CALL, expected, answer, []))
            contrast.pattern(CALL, expected, answer)
