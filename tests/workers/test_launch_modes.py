"""The same code gets the same verdict cold, warm, spawned and in the sandbox."""

import socket
import sys
from pathlib import Path

import pytest

linux = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox and the exact limits need Linux")


@pytest.fixture(scope="module", params=["cold", "warm", "spawned", "sandboxed"])
def attempt(request, launch):
    with launch(request.param) as attempt:
        yield attempt


def test_the_examples_are_beside_the_script_unless_the_submission_has_its_own(attempt):
    reads = "assert open('example.txt').read() == {!r}".format
    assert attempt(reads("the course's")) == ""
    assert attempt(reads("the course's"), script="src/work.py", files={"notes.txt": b""}) == ""
    assert attempt(reads("mine"), files={"example.txt": b"mine"}) == ""
    assert attempt("assert os.listdir('example.txt') == ['a.txt']", files={"example.txt/a.txt": b""}) == ""


OWN_FUNCTIONS = """
import multiprocessing as mp
from concurrent.futures import ProcessPoolExecutor

def square(x):
    return x * x

def count(total, slots, queue, barrier, pipe):
    barrier.wait()
    for _ in range(200):
        with total.get_lock():
            total.value += 1
    slots[1] = 2.5
    queue.put("queued"), pipe.send("piped")

def report(seen, queue, lock):
    with lock:
        seen["calls"] += 1
    queue.put(bytes(200_000))
"""
POOLS = {
    "pools": """
from multiprocessing.pool import ThreadPool
for kind in (mp.Pool, ThreadPool, ProcessPoolExecutor):
    with kind() as pool:
        assert list(pool.map(square, range(4))) == [0, 1, 4, 9]
""",
    "start methods": """
for method in ("fork", "spawn", "forkserver"):
    context = mp.get_context(method)
    with context.Pool(2) as pool, ProcessPoolExecutor(2, context) as executor:
        assert pool.apply(square, [3]) == executor.submit(square, 3).result() == 9
mp.set_start_method("spawn", force=True)
assert mp.Pool(1).apply(square, [3]) == 9
""",
    "shared values": """
total, slots, queue, (ours, theirs) = mp.Value("i"), mp.Array("d", 2), mp.Queue(), mp.Pipe()
arguments = (total, slots, queue, mp.Barrier(3), theirs)
children = [mp.Process(target=count, args=arguments) for _ in range(3)]
[child.start() for child in children], [child.join() for child in children]
assert (total.value, slots[:], queue.get(), ours.recv()) == (600, [0, 2.5], "queued", "piped")
locks = [mp.Lock() for _ in range(1000)]
assert locks[0].acquire() and not locks[0].acquire(timeout=0.01) and locks[1].acquire(False)
time.sleep(0.2)  # long enough to be measured
""",
    "manager": """
with mp.Manager() as manager, mp.Pool(2) as pool:
    seen, queue = manager.dict(calls=0), manager.Queue()
    pool.starmap(report, [(seen, queue, manager.Lock())] * 4, chunksize=4)
    assert (seen["calls"], len(queue.get())) == (4, 200_000)
""",
    "shared memory": """
from multiprocessing.shared_memory import SharedMemory
block = SharedMemory(create=True, size=10)
block.buf[0] = 7
again = SharedMemory(block.name)
assert again.buf[0] == 7
block.unlink()
""",
}


@linux
@pytest.mark.parametrize("kind", POOLS)
def test_multiprocessing_works(attempt, kind):
    assert attempt(POOLS[kind], OWN_FUNCTIONS) == ""


@linux
def test_a_program_may_leave_its_pool_and_its_manager_open(judge, tmp_path):
    right = (Path(__file__).parents[1] / "samples/right/plain.py").read_text()
    left_open = "import multiprocessing as mp\npool, manager = mp.Pool(2), mp.Manager()\n"
    (tmp_path / "logistic.py").write_text(left_open + right)
    assert judge(tmp_path / "logistic.py", 1).passed


@linux
def test_a_stop_inside_a_pool_does_not_leave_it_waiting(attempt):
    """Training at the top level is stopped in the same way."""
    before = "from multiprocessing.pool import Pool, ThreadPool\ndef ask(n): return input()"
    for kind in ("Pool", "ThreadPool"):
        assert "waits for input" in attempt(f"{kind}(1).map(ask, [1])", before)


@linux
def test_what_the_sandbox_refuses_fails_everywhere(attempt):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/data.csv"
        assert "no network" in attempt(f"import urllib.request; urllib.request.urlopen({url!r}, timeout=1)")
    assert "Links cannot be made" in attempt("os.symlink('work.py', 'link')")
    assert "Too many open files" in attempt("held = [open('work.py') for _ in range(300)]")
    threads = "import threading\nfor _ in range({}): threading.Thread(target=time.sleep, args=[9], daemon=True).start()"
    assert attempt(threads.format(55)) == ""
    assert "allows 64 processes and threads" in attempt(threads.format(70))


@linux
def test_what_the_sandbox_ignores_is_ignored_everywhere(attempt):
    code = """
import asyncio, pathlib, shutil
pathlib.Path("new").touch(), shutil.copy2("new", "newer"), asyncio.run(asyncio.sleep(0))
before = os.stat("new")
os.chmod("new", 0o777), os.utime("new", (0, 0))
assert os.stat("new") == before and os.cpu_count() == 4
"""
    assert attempt(code) == ""


@linux
@pytest.mark.parametrize(("megabytes", "fits"), [(690, True), (710, False)])
def test_memory_counts_what_the_learners_code_takes(attempt, megabytes, fits):
    """The library is loaded before the limit is set in a warm worker, and after it in a cold one."""
    take, load = f"held = bytes({megabytes} << 20)", "__import__('num' + 'py')"
    for said in (
        attempt(f"{load}\n{take}"),
        attempt(f"{take}\n{load}"),
        attempt(f"import mine\n{load}\nmine.held", files={"mine.py": take.encode()}),
    ):
        assert said == "" if fits else "too much memory" in said


@linux
def test_memory_that_a_library_only_reserves_is_not_held_against_the_learner(launch, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import mmap; RESERVED = mmap.mmap(-1, 2**31, mmap.MAP_PRIVATE)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with launch("warm") as attempt:
        assert attempt("held = sys.modules['sitecustomize'].RESERVED, bytes(600 << 20)") == ""


@linux
def test_memory_that_a_pool_inherits_counts_once(launch):
    code = "held = b'x' * (450 << 20)\nwith mp.Pool(8) as pool:\n    time.sleep(0.5)"
    with launch("warm", memory_mb=500) as attempt:
        assert attempt(code, OWN_FUNCTIONS) == ""


@linux
def test_the_memory_of_a_child_whose_main_thread_has_ended_is_counted(launch):
    code = """
import ctypes, threading
def hoard():
    time.sleep(0.3)
    held = b"x" * (90 << 20)
    time.sleep(9)
for _ in range(6):
    if not os.fork():
        threading.Thread(target=hoard).start(), ctypes.CDLL(None).pthread_exit(0)
time.sleep(5)
"""
    with launch("sandboxed", memory_mb=120) as attempt:
        assert "too much memory" in attempt(code)


@linux
def test_a_wait_for_a_pool_is_left_to_the_judge(launch):
    """The worker cannot see its children's work, and by its own clock would stop after a second."""
    code = "with mp.Pool(1) as pool:\n    pool.apply(time.sleep, [2.5])"
    with launch("cold", case_seconds=0.2) as attempt:
        assert attempt(code, f"{OWN_FUNCTIONS}\nmp.Pool(1).close()") == ""
