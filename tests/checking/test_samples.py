"""Whole submissions, right and wrong, with model-labelled verdicts."""

import csv
import sys
from pathlib import Path

import pytest

from checker.render.text import render

TESTS = Path(__file__).parents[1]

OLD_PANDAS = ("wrong/old_pandas.py", "wrong/s1_08.py")


def rows(table):
    with (TESTS / table).open(encoding="utf-8") as file:
        found = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [pytest.param(row, id=f"{row['path']}-{row['stage']}") for row in found]


@pytest.mark.parametrize("row", rows("samples/expected.tsv"))
def test_sample(row, judge, snapshot, need_pandas_3):
    if row["path"] in OLD_PANDAS:
        need_pandas_3()
    result = judge(TESTS / "samples" / row["path"], row["stage"])
    assert result.passed == (row["verdict"] == "pass")
    if row["path"] == "runaway/memory.py" and sys.platform != "linux":
        assert "too much memory" in render(result)  # the judge ends the worker, so its calls are not shown
        return
    name = Path(row["path"]).stem.replace("régression (1)", "accents")
    snapshot(f"samples/{name}-{row['stage']}", render(result))


@pytest.mark.parametrize("row", rows("corpus/labels.tsv"))
def test_corpus(row, judge, need_pandas_3):
    if row["path"] in OLD_PANDAS:
        need_pandas_3()
    result = judge(TESTS / "corpus" / row["path"], row["stage"])
    assert result.passed == (row["verdict"] == "pass")
    assert (result.score == 10) == result.passed
    named = dict.fromkeys(case.mistake for case in result.stages[0].cases if case.mistake)
    assert " ".join(named) == row["named"]


@pytest.mark.skipif(sys.platform != "linux", reason="compares with forked workers")
@pytest.mark.parametrize(
    "path",
    [
        "right/two_files",
        "right/notebook.ipynb",
        "wrong/old_pandas.py",
        "runaway/hard_exit.py",
        "runaway/memory.py",
    ],
)
def test_spawned_workers_give_the_same_result(path, check):
    command = ["stage", 1, TESTS / "samples" / path, "--format", "json", "--no-sandbox"]
    if path.startswith("runaway"):
        command.append("--no-locate")  # which would import the libraries again after each death
    forked, spawned = (check(*command, env={"STAGECHECK_SPAWN": spawn}).json() for spawn in ("", "1"))
    assert forked == spawned


def test_a_stage_gets_the_same_result_alone_and_among_others(judge):
    path = TESTS / "corpus" / "right" / "s2_plain_lists.py"
    together = judge(path, "1-4").stages
    assert [stage.passed for stage in together] == [True, True, False, False]
    alone = [judge(path, number).stages[0] for number in (1, 2, 3, 4)]
    assert together[:3] == alone[:3]
    # Its message quotes the output, which may come from a run on either data set.
    assert together[3].cases[0].status == alone[3].cases[0].status
