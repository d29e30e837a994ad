"""Classroom 50 runs this in the learner's checkout. It writes result.json there, and feedback to the log."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

STAGES = "@STAGES@"

# One check serves both readers. This runs in the checker's own Python.
REPORT = """
import pathlib, sys, msgspec
from checker.render import classroom50, github
from checker.model.result import Result
result = msgspec.json.decode(sys.stdin.buffer.read(), type=Result)
pathlib.Path("result.json").write_text(classroom50.render(result))
print(github.render(result))
"""


def main() -> None:
    bundle = Path(__file__).resolve().parent
    # The learner may have committed one, even as a folder.
    shutil.rmtree("result.json", ignore_errors=True)
    Path("result.json").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(os.environ.get("STAGECHECK_HOME", folder))
        if not (home / "venv/bin/check").exists():
            subprocess.run(["bash", bundle / "install.sh", home], check=True)
        command = [home / "venv/bin/check", "--course", bundle / "course", "all", "."]
        options = ["--stages", STAGES, "--sandbox", "--format", "json"]
        done = subprocess.run([*map(str, command), *options], stdout=subprocess.PIPE, check=False)
        if done.returncode not in (0, 1, 2) or not done.stdout:
            sys.exit("Not graded: the checker failed. This is not a score. Please tell your instructor.")
        # -I, or a module in the checkout could stand in for one of ours.
        subprocess.run(
            [home / "venv/bin/python", "-I", "-X", "utf8", "-c", REPORT], input=done.stdout, check=True
        )


if __name__ == "__main__":
    main()
