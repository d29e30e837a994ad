"""The notebook call, in a real kernel."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from checker.learn.history import from_history

PLAIN = (Path(__file__).parent.parent / "samples/right/plain.py").read_text()
IMPORTS, CLASS, PROGRAM = PLAIN.split("\n\n\n")


@pytest.fixture
def kernel(tmp_path):
    pytest.importorskip("ipykernel")
    from jupyter_client import KernelManager

    kernels = KernelManager(
        transport="tcp" if sys.platform == "win32" else "ipc", connection_file=str(tmp_path / "k.json")
    )
    kernels.start_kernel(cwd=str(tmp_path), env=os.environ | {"IPYTHONDIR": str(tmp_path / ".ipython")})
    client = kernels.client()
    client.start_channels()
    client.wait_for_ready(60)

    def run(cell):
        """What the cell shows."""
        shown = []
        client.execute_interactive(
            cell, output_hook=lambda sent: shown.append(sent["content"]), stop_on_error=False, timeout=120
        )
        parts = [
            part.get("text") or part.get("evalue") or " ".join(part.get("data", {}).values())
            for part in shown
        ]
        return re.sub(r"\x1b\[[\d;]*m", "", "".join(parts))

    yield run
    client.stop_channels()
    kernels.shutdown_kernel(now=True)


def test_a_mistake_is_named_and_then_fixed(kernel, check):
    check("start")
    kernel("from checker.notebook import check\n" + IMPORTS)
    kernel(CLASS.replace("coef_[0] + ", ""))
    kernel("import pandas as pd\npd.read_csv('example-1.csv').head()")
    kernel("np.no_such_thing")
    kernel(PROGRAM)
    shown = kernel("check(1)")
    assert "Likely cause: The bias never reaches t" in shown
    assert "With one change to line 12 of cell 2" in shown
    assert '<img src="data:image/png' in shown

    kernel(CLASS)
    kernel("1 / 0\nclass CustomLogisticRegression: ...")  # which the kernel never reaches
    assert "Passed · 10 of 10 points" in kernel("check()")
    assert "no stage '99'" in kernel("check(99)")
    assert check("solution", 1).returncode == 0


# Each is a notebook's cells, after one that sets `right` to stage 1's result.
NOTEBOOKS = [
    ["pip --version", "pwd", "ls -a", "cd .", "right"],
    ["who = right", "who"],
    ["time print(right)"],
    ["x = (", "right"],
    ["1 / 0\nprint(right)"],
    ["print(right)\nx = ("],
    ["print(right)\nreturn"],
    ["import sys; sys.exit(1)", "  right"],
    ["right\n1"],
    ["right;  # hidden"],
    ["1; right"],
    ["[right]\n'text'", "len(right)", "right[:_]"],
    [">>> right"],
    ["import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, right))\nawait task"],
    ["%%time\nright"],
    ["x = %time right", "x"],
    ["%%timeit -n1 -r 1\nright = None", "right"],
    ["x = []", "%timeit -q -n 1 -r1 x.extend(right)", "x"],
    ["%%capture\nprint(right)"],
    ["%%capture out\nprint(right)", "out.show()"],
    ["%%capture\n1 / 0", "print(right)"],
    ["%%writefile a.py\nx = 1", "%%writefile -a a.py\ny = x * 10", "%run a", "right[:y]"],
    ["%%writefile b.py\nprint(right)", "%run b.py"],
    ["%%writefile c.py\nif __name__ == '__main__': print(right)", "run -i c.py"],
    ["%%writefile d.txt\n10", "right[: int(open('d.txt').read())]"],
    ["%env SIZE=10", "import os\nright[: int(os.environ['SIZE'])]"],
]


def test_a_saved_notebook_shows_what_a_kernel_shows(kernel, judge, tmp_path):
    first = PLAIN.replace("print(", "right = (")
    last_number = re.findall(r"0\.\d{4}", kernel(f"{first}\nright"))[-1]
    kernel("get_ipython().kept = right")
    in_kernel, in_worker = {}, {}
    for at, cells in enumerate(NOTEBOOKS):
        kernel("right = get_ipython().kept")
        in_kernel[at] = last_number in "".join(map(kernel, cells))
        saved = {"cells": [{"cell_type": "code", "source": cell} for cell in [first, *cells]]}
        (path := tmp_path / str(at) / "hw.ipynb").parent.mkdir()
        path.write_text(json.dumps(saved))
        in_worker[at] = judge(path, 1).passed
    assert in_worker == in_kernel
    assert list(in_kernel.values()).count(False) == 6


def test_the_call_takes_what_the_kernel_took(kernel):
    for cell in [
        "pwd",
        "x = (",
        f"%%writefile model.py\n{IMPORTS}\n{CLASS}",
        "run model.py",
        "import asyncio",
    ]:
        kernel(cell)
    kernel("%%time\nSEED = 43\n1 / 0")
    kernel("await asyncio.sleep(0)\n" + PROGRAM.replace("=43", "=SEED"))
    assert "10 of 10 points" in kernel("from checker.notebook import check\ncheck(1)")


def test_a_saved_notebook_with_the_call_is_checked_as_any_other(desk):
    cells = ["from checker.notebook import check", desk.second, "check(1)", "print([3.0, 5.0, 7.0])"]
    (desk.root / "work.ipynb").write_text(
        json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]})
    )
    assert desk.check("all", "work.ipynb").returncode == 0
    sandboxed = desk.check("--course", desk.course, "all", "work.ipynb", "--sandbox")
    assert sandboxed.returncode == 0 or "no sandbox" in sandboxed.stderr


@pytest.mark.parametrize(
    ("cells", "kept"),
    [
        (["m = M()", "m.fit()", "print(m.w)", "m = M()", "m.fit()", "print(m.w)"], [4, 5, 6]),
        (["X = load()", "X = X / 2", "X += 1", "print(X)"], [1, 2, 3, 4]),
        (["X = load()", "X['a'] = 1", "Y = X", "X = None"], [1, 2, 3, 4]),
        (["class A: ...", "a = A()", "class A: pass"], [3, 2]),
        (["class A: ...", "a = A()", "B = object", "class A(B): pass"], [1, 2, 3, 4]),
        (["import m", "class A: m.a", "import m\na = A()", "class A: m.b"], [1, 4, 3]),
        (["class A: ...", "%reset -f", "x = 1"], [2, 3]),
        (["def (", "!ls", "await f()", "x = 1"], [2, 3, 4]),
        (["%run model.py", "m = M()", "m = M()"], [1, 3]),
    ],
)
def test_only_cells_that_still_matter_are_run_again(tmp_path, cells, kept):
    submission = from_history(dict(enumerate(cells, 1)), {}, tmp_path)
    assert [submission.place(submission.script, line).cell for line in submission.cells] == kept
