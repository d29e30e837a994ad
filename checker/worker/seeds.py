"""Give code that seeds nothing the same random numbers on every run, and in every case."""

import os
import random
import sys
from collections.abc import Callable, Iterable
from functools import partial
from types import FrameType, ModuleType
from typing import Any

from checker.imports import when_imported
from checker.worker.clock import importing

_seed_generator = random.Random.seed

random.Random("text")  # which loads a hash function, once for all of a fork server's workers


class Seeds:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.entropy = random.Random(0)  # in place of the system's, for generators that are given no seed
        self.numpy: Any = None
        self.torch: Any = None
        self.restorers: list[Callable[[], object]] = []
        self.reset()

        def seed_generator(generator: random.Random, a: Any = None, version: int = 2) -> None:
            # Libraries, such as tempfile, make theirs at times that differ between cold and warm workers.
            if a is None and _learner_calls(sys._getframe(1), through="random"):
                a = self.entropy.getrandbits(128)
            _seed_generator(generator, a, version)

        random.Random.seed = seed_generator  # type: ignore[assignment,method-assign]
        random.seed = vars(random)["_inst"].seed
        when_imported("numpy.random")(self._adjust_numpy)
        when_imported("torch")(self._adjust_torch)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_parent=self.entropy.random, after_in_child=self._branch)

    def reset(self) -> None:
        self.entropy.seed(f"entropy {self.seed}")
        random.seed(self.seed)
        if self.numpy:
            self.numpy.seed(self.seed)
        if self.torch:
            self.torch.default_generator.manual_seed(self.seed)
        for restore in self.restorers:
            restore()

    def remember(self, values: Iterable[Any]) -> None:
        """Have `reset` put the generators among these values back as they are now."""
        for value in values:
            if type(value) is random.Random:
                self.restorers.append(partial(value.setstate, value.getstate()))
            elif self.numpy and type(value) is self.numpy.RandomState:
                self.restorers.append(partial(value.set_state, value.get_state(legacy=False)))
            elif self.numpy and type(value) is self.numpy.Generator:
                self.restorers.append(
                    partial(setattr, value.bit_generator, "state", value.bit_generator.state)
                )
            elif self.torch and type(value) is self.torch.Generator:
                self.restorers.append(partial(value.set_state, value.get_state()))

    def _adjust_numpy(self, module: ModuleType) -> None:
        self.numpy = module
        module.seed(self.seed)
        module.bit_generator.randbits = self._bits

    def _adjust_torch(self, module: Any) -> None:
        if not hasattr(module, "default_generator"):
            return  # a file of the learner's has that name

        def seed() -> int:
            return int(module.manual_seed(self.entropy.getrandbits(63)).initial_seed())

        self.torch = module
        module.default_generator.manual_seed(self.seed)
        module.seed = module.random.seed = seed

    def _bits(self, count: int) -> int:
        # A warm worker has no such import to draw for.
        source = random.SystemRandom() if importing(sys._getframe(1)) else self.entropy
        return source.getrandbits(count)

    def _branch(self) -> None:
        """Each forked child gets numbers of its own from `random`, as it does in plain Python."""
        self.entropy.seed(self.entropy.random())
        random.seed(self.entropy.random())


def _learner_calls(frame: FrameType, through: str) -> bool:
    while frame.f_back and frame.f_globals.get("__name__") == through:
        frame = frame.f_back
    return bool(frame.f_globals.get("__submission__"))
