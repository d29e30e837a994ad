"""What Python still does after a program's last statement: wait for threads, and call `atexit` handlers."""

import atexit
import contextlib
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

_register, _unregister = atexit.register, atexit.unregister


class Shutdown:
    def __init__(self) -> None:
        self.handlers: list[partial[Any]] = []
        atexit.register, atexit.unregister = self._register, self._unregister

    def pending(self) -> bool:
        return bool(self.handlers or _threads() or _children())

    def finish(self) -> None:
        # Python's own step, which also tells the idle threads of an executor to end.
        vars(threading)["_shutdown"]()
        while self.handlers:
            with contextlib.suppress(
                Exception, SystemExit
            ):  # Python reports these, and exits as it would have
                self.handlers.pop()()
        for child in _children():
            child.join()

    def abandon(self) -> None:
        """Stop the program's threads, which would take their time from the cases. A class may need an executor's."""
        for thread in _threads():
            owner = getattr(getattr(thread, "_target", None) or thread, "__module__", None)
            if not str(owner).startswith("concurrent."):
                import ctypes

                ident, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)

    def _register(self, handler: Callable[..., Any], /, *args: Any, **options: Any) -> Callable[..., Any]:
        # A library's handlers are left to Python, which in a worker calls them only as a child process ends.
        if not sys._getframe(1).f_globals.get("__submission__"):
            return _register(handler, *args, **options)
        self.handlers.append(partial(handler, *args, **options))
        return handler

    def _unregister(self, handler: Callable[..., Any], /) -> None:
        _unregister(handler)
        self.handlers = [each for each in self.handlers if each.func != handler]


def _threads() -> list[threading.Thread]:
    return [each for each in threading.enumerate() if not each.daemon and each is not threading.main_thread()]


def _children() -> list[Any]:
    active = getattr(sys.modules.get("multiprocessing"), "active_children", list)
    return [child for child in active() if not child.daemon]
