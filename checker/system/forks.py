"""A server that has the libraries loaded and forks a worker on request. Linux only.

It is passed nothing but pipes, so no submission and no answer is ever in the memory that workers inherit.
"""

import contextlib
import os
import selectors
import signal
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, NoReturn

from checker.model.errors import WorkerKilled
from checker.system import process

FORK, LOAD = b"fork", b"load "


class Forks:
    """The judge's end of the server's socket."""

    def __init__(self) -> None:
        self.socket, self.far_end = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.lock = threading.Lock()

    def fork(self) -> tuple[int, IO[bytes], IO[bytes]]:
        """A new worker's process id, and the streams to and from it."""
        (its_input, requests), (replies, its_output) = _pipe(), _pipe()
        with its_input, its_output:
            pid = self._request(FORK, [its_input.fileno(), its_output.fileno()])
        if pid < 0:
            raise OSError(-pid, os.strerror(-pid))
        return pid, requests, replies

    def end(self, pid: int) -> int:
        """Kill a worker and all that it started, and return its exit code."""
        return self._request(b"%d" % pid, [])

    def load(self, module: str) -> None:
        """Have the server import a module, for the workers that it forks from now on."""
        self._request(LOAD + module.encode(), [])

    def is_open(self) -> bool:
        """Whether the server is still there. Between requests, only its end makes the socket readable."""
        with self.lock, selectors.PollSelector() as selector:
            if self.socket.fileno() < 0:
                return False
            selector.register(self.socket, selectors.EVENT_READ)
            return not selector.select(0)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()

    def _request(self, message: bytes, descriptors: list[int]) -> int:
        with self.lock:
            try:
                socket.send_fds(self.socket, [message], descriptors)
                return int(self.socket.recv(32))
            except (OSError, ValueError):
                raise WorkerKilled("The process that starts workers has ended.") from None


def serve(
    control: int, work: Callable[[IO[bytes], IO[bytes]], object], load: Callable[[str], None], folder: Path
) -> NoReturn:
    """Serve until the judge has gone, in whatever way; then leave no process and no folder."""
    judge = socket.socket(fileno=control)
    process.adopt_orphans()
    workers: set[int] = set()
    with contextlib.suppress(ConnectionError):
        while (request := socket.recv_fds(judge, 4096, 2))[0]:
            message, descriptors = request[:2]
            if message == FORK:
                try:
                    reply = os.fork() or _become_worker(judge, descriptors, work)
                    workers.add(reply)
                except OSError as error:
                    reply = -(error.errno or 1)
                for descriptor in descriptors:
                    os.close(descriptor)
            elif message.startswith(LOAD):
                load(message.removeprefix(LOAD).decode())
                reply = 0
            else:
                workers.discard(int(message))
                reply = _kill(int(message))
                _kill_orphans(workers)
            judge.send(b"%d" % reply)
    for worker in workers:
        _kill(worker)
    _kill_orphans(set())
    process.remove_tree(folder)
    os._exit(0)


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


def _become_worker(
    judge: socket.socket, pipes: list[int], work: Callable[[IO[bytes], IO[bytes]], object]
) -> NoReturn:
    try:
        judge.close()
        os.setsid()
        process.die_with_parent()
        for pipe in pipes:
            os.set_inheritable(pipe, False)
        work(os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"))
    finally:
        os._exit(1)


def _kill(pid: int) -> int:
    process.kill_group(pid)
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _kill_orphans(workers: set[int]) -> None:
    while orphans := process.children(os.getpid()) - workers:
        for orphan in orphans:
            _kill(orphan)
