"""JUnit XML: a suite for each stage, and a test for each case."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.model.result import CaseResult, Result, StageResult
from checker.render.text import harmless

TAGS = {"failed": "failure", "error": "error", "timeout": "error", "skipped": "skipped"}


def render(result: Result) -> str:
    root = Element("testsuites", name="stagecheck")
    for stage in result.stages:
        suite = SubElement(root, "testsuite", name=_xml(f"Stage {stage.number}: {stage.title}"))
        properties = SubElement(suite, "properties")
        for name, value in {"score": stage.score, "max_score": stage.max_score, **result.versions}.items():
            SubElement(properties, "property", name=name, value=str(value))
        suite.extend(_test(stage, case) for case in stage.cases)
        _count(suite)
    _count(root)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode")


def _test(stage: StageResult, case: CaseResult) -> Element:
    # A result holds no times, so that one submission always gives the same file.
    test = Element(
        "testcase", classname=f"stagecheck.{stage.number:02}-{stage.slug}", name=_xml(case.name), time="0"
    )
    if case.file:
        test.set("file", _xml(case.file))
        if case.line and not case.cell:
            test.set("line", str(case.line))
    said = _xml(f"For the same reason as: {case.same_as}" if case.same_as else case.message)
    if tag := TAGS.get(case.status):
        # GitLab shows the body, and Jenkins the attribute. A message ends with its conclusion.
        conclusion = " ".join(said.rpartition("\n\n")[2].split())
        SubElement(test, tag, message=conclusion, type=case.mistake or case.status).text = said
    elif said:
        SubElement(test, "system-out").text = said
    return test


def _count(group: Element) -> None:
    for name, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped",) * 2):
        group.set(name, str(len(group.findall(f".//{tag}"))))


def _xml(text: str) -> str:
    """XML forbids control characters, and these two."""
    return harmless(text).translate({0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"})
