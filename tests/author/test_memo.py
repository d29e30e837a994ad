"""The memo saves the reference's training, and changes no answer."""

import runpy

from checker.author.memo import memoised, original_frame
from checker.model.failure import Frame
from checker.submission.script import with_script
from checker.system.disk import write_files

REFERENCE = """
def step(x):
    return x + 1

class Model:
    def fit(self, x):
        print("trains")
        self.weight = step(x)
        return self

print(Model().fit(1).weight)
"""


def with_memo(text, folder):
    return memoised(with_script("model.py", "model.py", {"model.py": text.encode()}), ["fit"], folder)


def test_training_is_repeated_only_when_its_code_or_input_changes(tmp_path, capsys):
    def printed(name, old="", new=""):
        write_files(tmp_path / name, with_memo(REFERENCE.replace(old, new), tmp_path).files)
        runpy.run_path(str(tmp_path / name / "model.py"))
        return capsys.readouterr().out.split()

    assert printed("first") == ["trains", "2"]
    assert printed("program", ".weight)", ".weight * 10)") == ["20"]
    assert printed("helper", "x + 1", "x + 2") == ["trains", "3"]
    assert printed("input", "fit(1)", "fit(5)") == ["trains", "6"]


def test_an_error_is_reported_at_the_authors_line(tmp_path):
    submission = with_memo(REFERENCE, tmp_path)
    lines = submission.text("model.py").split("\n")
    for number, line in enumerate(REFERENCE.split("\n"), 1):
        if line:
            assert original_frame(Frame("model.py", lines.index(line) + 1), submission).line == number
