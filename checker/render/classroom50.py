"""Classroom 50's result.json. Its schema allows no other keys, so it has scores and no feedback."""

import json
import os
from datetime import UTC, datetime

from checker.model.result import Result

FROM_ENVIRONMENT = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
    "review": "REVIEW_URL",
}


def render(result: Result) -> str:
    tests = [
        {
            "test-name": f"Stage {stage.number}: {stage.title}",
            "passed": stage.passed,
            "score": stage.score,
            "max-score": stage.max_score,
        }
        for stage in result.stages
        if stage.checked
    ]
    record = {
        "schema": "classroom50/result/v1",
        **{key: os.environ.get(variable, "") for key, variable in FROM_ENVIRONMENT.items()},
        "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": result.score,
        "max-score": result.max_score,
        "tests": tests,
    }
    return json.dumps(record, indent=2)
