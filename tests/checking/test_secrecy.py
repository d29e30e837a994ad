"""No expected value, and nothing of the reference, is in a worker's memory or is sent to it."""

import json
import struct
import subprocess
import sys
import time
from pathlib import Path

import pytest

from checker.judge.score.compare import leaves

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

# It answers nothing rightly. At the last case of stage 3 it says where it is, and waits to be read.
SPY = """
import os, pathlib, time
class CustomLogisticRegression:
    def __init__(self, fit_intercept=True, l_rate=0.01, n_epoch=100):
        self.l_rate = l_rate
    def fit_log_loss(self, X, y):
        pass
    def predict(self, X, cut_off=0.5):
        if self.l_rate < 1e-9:
            pathlib.Path({signal!r}).write_text(f"{{os.getpid()}} {{os.getppid()}}")
            time.sleep(9)
"""


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb") as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, rights, *_ = line.split()
            start, end = (int(address, 16) for address in span.split("-"))
            if rights.startswith("rw"):
                memory.seek(start)
                yield memory.read(end - start)


def secrets():
    """As text and as doubles, the expected answers on generated inputs; and words of the reference and mistakes."""
    numbers = set()
    for stage in ("01-sigmoid", "02-fit-mse", "03-fit-log-loss"):
        cases = json.loads((ROOT / "fixtures" / stage / "expected.json").read_text())["cases"]
        chosen = [case["expected"] for case in cases if case["id"] in ("four_features", "five_epochs")]
        numbers |= {number for number in leaves(chosen) if number != round(number, 4)}
    words = {b"_with_ones", b"Step downhill after each row", b"The bias never reaches t"}
    assert words <= {word for word in words for path in ROOT.glob("s*/**/*.py") if word in path.read_bytes()}
    return numbers, words


def test_the_worker_holds_no_answer_and_the_judge_does(tmp_path):
    signal = tmp_path / "pids"
    (tmp_path / "spy.py").write_text(SPY.format(signal=str(signal)))
    command = [sys.executable, "-m", "checker", "all", "spy.py", "--stages", "1-3", "--no-sandbox"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as judge:
        while not (signal.exists() and signal.read_text()):
            assert judge.poll() is None
            time.sleep(0.01)
        pids = [*map(int, signal.read_text().split()), judge.pid]
        worker, server, in_judge = (b"".join(memory_of(pid)) for pid in pids)
        judge.terminate()

    numbers, words = secrets()
    assert len(numbers) >= 6
    assert all(struct.pack("d", number) in in_judge for number in numbers)
    # What was sent to the worker is in its memory too: its last question shows that the search can see it.
    assert b'"case":"at_cut_off"' in worker
    for memory in (worker, server):
        assert not [number for number in numbers if struct.pack("d", number) in memory]
        assert not [number for number in numbers if any(f"{number}{end}".encode() in memory for end in ",]")]
        assert not [word for word in words if word in memory]


# Writes a message where the worker's answer belongs, in the one case that has no intercept.
FORGE = """[
            __import__("os").write(stream.fileno(), {message!r})
            for stream in __import__("gc").get_objects()
            if type(stream).__name__ == "BufferedWriter" and not stream.closed
            and __import__("os").readlink(f"/proc/self/fd/{{stream.fileno()}}").startswith("pipe:")
        ] and __import__("os")._exit(0)"""


def test_a_forged_message_earns_nothing(solution, judge):
    def failed(forgery):
        forge = FORGE.format(message=struct.pack("<I", len(forgery)) + forgery)
        result = judge(solution(("return self.sigmoid(np.dot(row, coef_))", forge)), 1)
        assert 0 < result.score < result.max_score
        [case] = [case for case in result.stages[0].cases if case.failed]
        assert case.name == "predict_proba with fit_intercept=False"
        return case.message

    # The judge does hear the forger, who may say anything about its own answer.
    assert "I was here" in failed(b'{"failure": {"kind": "wrong", "text": "I was here"}}')
    for forgery in (
        b'{"fault": "blame the course"}',
        b'{"passed": true, "score": 10, "status": "passed"}',
        b'{"failure": {"kind": "exception", "error": "OSError", "text": "[Errno 28] No space left on device"}}',
        b"[" * 100_000,
        b"\xff",
    ):
        failed(forgery)


def test_the_judge_imports_none_of_the_courses_libraries(solution):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "checker",
        "stage",
        "1",
        str(solution(("(-t)", "(t)"))),
    ]
    imported = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "checker.judge.score.diagnose" in imported
    assert not imported & {"numpy", "pandas", "sklearn", "matplotlib", "scipy"}


@pytest.mark.parametrize(
    "code",
    [
        "# coding: unicode_escape\n\\ud800 =",
        "import sys; sys.modules['checker.worker.script'].MAX_ABANDONED = 9999\n"
        + "CustomLogisticRegression = CustomLogisticRegression\n" * 2000,
    ],
    ids=["invalid text", "endless causes"],
)
def test_a_learner_cannot_turn_a_zero_into_a_fault(code, tmp_path, check):
    (tmp_path / "logistic.py").write_text(code)
    assert check("stage", 1, "--format", "json").json()["score"] == 0


def test_a_script_in_the_course_does_not_get_the_answers_by_naming_them(course_copy, check):
    seen = "[name for name in os.listdir() if name == 'peek.py' or os.path.isdir(name)]"
    (course_copy / "peek.py").write_text(f"import os\nraise ValueError({seen}, 'fixtures/', 'solution/')")
    assert "ValueError: (['peek.py']," in check("stage", 1, "peek.py", cwd=course_copy).stdout
