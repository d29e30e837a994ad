"""Gradescope's results.json: one scored test for each stage."""

import json

from checker.model.result import Result, StageResult
from checker.render.text import harmless, stage_text


def render(result: Result) -> str:
    tests = [
        {
            "name": f"Stage {stage.number}: {stage.title}",
            "number": str(stage.number),
            **_verdict(stage),
            "output": "Not run, for the reason given above." if result.obstacle else stage_text(stage),
            "output_format": "text",
            "visibility": "visible",
        }
        for stage in result.stages
    ]
    versions = ", ".join(f"{name} {version}" for name, version in result.versions.items())
    said = harmless(result.stages[0].cases[0].message if result.obstacle else f"Checked {result.submission}.")
    record = {
        "score": result.score,
        "output": f"{said}\n\nVersions: {versions}",
        # The default would render a learner's text as HTML.
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(record, indent=2)


def _verdict(stage: StageResult) -> dict[str, object]:
    """A stage that this copy of the course cannot check has neither passed nor failed."""
    if not stage.checked:
        return {}
    status = "passed" if stage.passed else "failed"
    return {"score": stage.score, "max_score": stage.max_score, "status": status}
