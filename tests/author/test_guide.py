"""Follow docs/authoring.md as it is written."""

import re
import shlex
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
STEP = re.compile(r"^\$ ([^\n]+)|^`([\w./-]+)`\n\n(`{3,})\w+\n(.*?)^\3$", re.MULTILINE | re.DOTALL)


def test_a_stage_in_thirty_lines(check, tmp_path, snapshot):
    folder, python, said = tmp_path, [], []
    for command, name, _, text in STEP.findall(GUIDE):
        if name:
            kept = (folder / name).read_text().partition(text.partition("\n")[0])[0] * ("solution" in name)
            (folder / name).write_text(kept + text)
            python += text.splitlines() * name.endswith(".py")
        elif command.startswith("cd "):
            folder /= command.removeprefix("cd ")
        else:
            done = check(*shlex.split(command)[1:], cwd=folder)
            assert done.returncode == 0, done.stdout + done.stderr
            said.append(f"$ {command}\n{done.stdout}")
    snapshot("author-guide", "\n".join(said).replace("\\", "/"))
    assert "3 cases, 2 mistakes" in said[-2]
    assert len(python) <= 30
    assert check("author", "verify", 1, cwd=folder).returncode == 0
