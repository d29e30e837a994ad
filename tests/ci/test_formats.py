"""The formats for CI, read back as their services read them."""

import json
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from checker.model.result import CaseResult, Result, StageResult
from checker.render import github, gradescope, junit

PIECES = ["=1+1 <b>", "</pre>", "]]>", "\x1b[2J", "::error::x", "##[error]", "\n", "\r", " ", "\0", "\uffff"]
PIECES += ["\ud800", "%0A", ",", "```", "[a](b)", "\x85", "\u2028", "&", "é", "::"]
nasty = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@pytest.fixture(autouse=True, scope="module")
def no_real_summary():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GITHUB_STEP_SUMMARY", raising=False)
        yield


def result_of(*cases, stages=1, submission="work.py"):
    listed = [StageResult(n + 1, "slug", "Title", False, 4, 10, list(cases)) for n in range(stages)]
    return Result(passed=False, score=4, max_score=10, stages=listed, submission=submission, versions={})


def quoting(text):
    return result_of(CaseResult(text, "failed", text, file=text, line=3), submission=text)


def obeyed(log):
    """The commands that a runner would carry out."""
    commands, resume = [], None
    for line in re.split(r"\r\n|\r|\n", log):
        if resume:
            resume = None if line == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.split('::')[2]}::"
        elif line.lstrip().startswith("::") or "##[" in line:
            commands.append(line)
    assert resume is None
    return commands


@quick
@given(nasty)
@example("\uffff")
def test_learners_text_stays_text_in_xml(text):
    (suite,) = JUnitXml.fromstring(junit.render(quoting(text)).encode())
    (test,) = suite
    assert len(test.result) == 1
    assert ("<b>" in test.result[0].text) == ("<b>" in text)


@quick
@given(nasty)
def test_learners_text_gives_no_command_to_a_runner(text):
    log = github.render(quoting(text))
    (command,) = obeyed(log)
    assert re.fullmatch(r"::error file=[^,:]+,line=3,title=[^,:]+::.*", command)
    assert not re.search("[\0\x1b\x85\u2028\ud800]|##\\[", log)


@quick
@given(nasty)
def test_learners_text_stays_text_in_the_summary(text):
    page = MarkdownIt().render(github.summary(quoting(text)))
    assert re.findall(r"<(\w+)", page) == ["h2", "details", "summary", "pre"]


@quick
@given(nasty)
def test_gradescope_is_told_that_everything_is_text(text):
    record = json.loads(gradescope.render(quoting(text)))
    (test,) = record["tests"]
    assert record["output_format"] == record["test_name_format"] == test["output_format"] == "text"
    assert "\x1b" not in record["output"] + test["output"]


def test_a_cause_is_annotated_once_across_cases_and_stages():
    first = CaseResult("a", "failed", "100%\nwrong", "sign", 3, "work.py")
    result = result_of(first, CaseResult("b", "failed", "also", same_as="a"), stages=3)
    assert obeyed(github.render(result)) == ["::error file=work.py,line=3,title=Stage 1%3A a::100%25%0Awrong"]


def test_a_notebooks_line_is_not_taken_for_a_line_of_the_file():
    result = result_of(CaseResult("a", "error", "no", line=2, file="w.ipynb", cell=5))
    assert obeyed(github.render(result)) == ["::error file=w.ipynb,title=Stage 1%3A a (cell 5%2C line 2)::no"]


def test_github_limits_are_kept():
    result = result_of(
        *(CaseResult(f"c{n}", "failed", '"' * 9000 + f"cause {n}") for n in range(12)), stages=3
    )
    messages = [command.split("::", 2)[2].replace("%0A", "\n") for command in obeyed(github.render(result))]
    assert len(messages) == 10
    assert all(len(message) <= 4096 and "cause" in message for message in messages)
    assert len(github.summary(result).encode()) < 2**20


def test_junit_counts_each_status():
    statuses = ["passed", "advice", "failed", "error", "timeout", "skipped"]
    read = JUnitXml.fromstring(junit.render(result_of(*(CaseResult(s, s, "why") for s in statuses))).encode())
    assert (read.tests, read.failures, read.errors, read.skipped) == (6, 1, 2, 1)
    assert [test.name for suite in read for test in suite if test.is_passed] == ["passed", "advice"]
