"""Make `multiprocessing` work with only pipes and the scratch folder, which is all that the sandbox has.

Every worker on Linux does this, so that a pool gets the same verdict without the sandbox.
"""

import _thread
import ctypes
import os
import select
import struct
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from checker.imports import when_imported

SEMAPHORE_BYTES = 32  # the size of a sem_t in glibc. musl uses only the start of its own.
CALLER = struct.Struct("3i")  # a process, and its descriptors for the two directions

# A semaphore is never freed, because another process may still be using it.
_semaphores: list[object] = []


def install(scratch: Path) -> None:
    @when_imported("multiprocessing.context")
    def always_fork(context: Any) -> None:
        # A fork server needs a socket, and a spawned child would run the script outside the worker's loader.
        context.SpawnContext.Process = context.ForkServerContext.Process = context.ForkProcess

    @when_imported("multiprocessing.heap")
    def share_through_scratch(heap: Any) -> None:
        heap.Arena._dir_candidates = [str(scratch)]

    @when_imported("multiprocessing.synchronize")
    def use_unnamed_semaphores(synchronize: Any) -> None:
        synchronize._multiprocessing = SimpleNamespace(SemLock=_semaphore)

    @when_imported("multiprocessing.shared_memory")
    def name_memory_in_scratch(shared: Any) -> None:
        shared._posixshmem = SimpleNamespace(
            shm_open=lambda name, flags, mode: os.open(f"{scratch}/.{name[1:]}", flags, mode),
            shm_unlink=lambda name: (scratch / f".{name[1:]}").unlink(),
        )
        shared.resource_tracker = SimpleNamespace(register=lambda *_: None, unregister=lambda *_: None)

    when_imported("multiprocessing.connection")(_connect_by_pipes)
    when_imported("multiprocessing.popen_fork")(_terminate_without_signals)


def _semaphore(kind: int, value: int, largest: int, *naming: object) -> Any:
    """The standard lock, around a semaphore in shared memory in place of one in /dev/shm."""
    import _multiprocessing
    from multiprocessing.heap import BufferWrapper

    block: Any = BufferWrapper(SEMAPHORE_BYTES)
    address = ctypes.addressof(ctypes.c_char.from_buffer(block.create_memoryview()))
    if ctypes.pythonapi.sem_init(ctypes.c_void_p(address), True, value):
        raise ValueError(f"A semaphore cannot start at {value}")
    lock = _multiprocessing.SemLock._rebuild(address, kind, largest, None)
    _semaphores.append((block, lock))
    return lock


def _connect_by_pipes(connection: Any) -> None:
    """A Manager listens on a pipe in place of a socket. One process opens another's pipes through /proc."""

    class Duplex(connection.Connection):  # type: ignore[misc]
        def __init__(self, incoming: int, outgoing: int) -> None:
            super().__init__(incoming)
            self.outgoing = connection.Connection(outgoing)
            self._send = self.outgoing._send

        def close(self) -> None:
            super().close()
            self.outgoing.close()

    class Listener:
        def __init__(self, *address: object) -> None:
            self.callers, self.entrance = os.pipe()
            self._address, self._last_accepted = f"/proc/{os.getpid()}/fd/{self.entrance}", None

        def accept(self) -> Duplex:
            pid, incoming, outgoing = CALLER.unpack(os.read(self.callers, CALLER.size))
            return Duplex(
                os.open(f"/proc/{pid}/fd/{incoming}", os.O_RDONLY),
                os.open(f"/proc/{pid}/fd/{outgoing}", os.O_WRONLY),
            )

        def close(self) -> None:
            os.close(self.callers)
            os.close(self.entrance)

    def connect(address: str) -> Duplex:
        (its_input, outgoing), (incoming, its_output) = os.pipe(), os.pipe()
        duplex = Duplex(incoming, outgoing)
        try:
            with Path(address).open("wb", buffering=0) as entrance:
                entrance.write(CALLER.pack(os.getpid(), its_input, its_output))
                # A Manager speaks first, so by then it has opened its ends. An error means that it has gone.
                if incoming not in select.select([incoming, entrance.fileno()], [], [])[0]:
                    raise ConnectionRefusedError
        finally:
            os.close(its_input)
            os.close(its_output)
        return duplex

    connection.SocketListener, connection.SocketClient = Listener, connect


def _terminate_without_signals(popen_fork: Any) -> None:
    """Before Linux 6.12 the sandbox lets no signal reach a child, so a thread in each waits to end it."""
    launch, send_signal = popen_fork.Popen._launch, popen_fork.Popen._send_signal

    def launch_with_listener(popen: Any, child: Any) -> None:
        popen.ending = None if _may_signal() else _semaphore(kind=1, value=0, largest=2**15)
        if popen.ending:
            child._bootstrap = _until(popen.ending, child._bootstrap)
        launch(popen, child)

    def end(popen: Any, number: int) -> None:
        if popen.ending:
            popen.ending.release()
        else:
            send_signal(popen, number)

    popen_fork.Popen._launch, popen_fork.Popen._send_signal = launch_with_listener, end


def _may_signal() -> bool:
    try:
        os.kill(0, 0)
    except PermissionError:
        return False
    return True


def _until(ending: Any, run: Callable[..., int]) -> Callable[..., int]:
    def run_until_ended(**options: Any) -> int:
        _thread.start_new_thread(lambda: ending.acquire() and os._exit(1), ())
        return run(**options)

    return run_until_ended
