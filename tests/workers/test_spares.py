"""Which waiting interpreter serves whom."""

import os
import subprocess

from checker.run.spares import MOST_RESERVED, Spares
from checker.system.spawning import Interpreter


def test_only_a_verdict_takes_the_reserved_spares(tmp_path):
    started = []

    def spawn():
        started.append(Interpreter(["-S", "-c", "input()"], dict(os.environ), stdin=subprocess.PIPE))
        started[-1].tie_to_judge(tmp_path, 2**30)
        return started[-1]

    def verdict(workers):
        spares.begin_verdict()
        taken = [spares.take() for _ in range(workers)]
        spares.end_verdict()
        return taken

    spares = Spares(spawn)
    try:
        assert [spares.take()] == started, "a single check starts nothing that it may not need"
        verdict(2)
        oldest = spares.waiting[:2]
        assert not {spares.take() for _ in range(5)} & set(oldest)
        assert verdict(2) == oldest
        verdict(MOST_RESERVED + 3)
        assert spares.reserved == MOST_RESERVED
        left = list(spares.waiting)
        spares.close()
        assert all(spare.returncode is not None for spare in left)
    finally:
        for each in started:
            with each:
                if each.returncode is None:
                    each.end()
