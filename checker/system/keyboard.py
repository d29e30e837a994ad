"""Read keys as they are pressed, with no Enter and no echo."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator

if sys.platform == "win32":
    import msvcrt
else:
    import termios
    import tty

CTRL_C, NO_CONSOLE = "\x03", "\uffff"


@contextlib.contextmanager
def single_keys() -> Iterator[None]:
    """Put the terminal, if there is one, into that mode; and back, however the block ends."""
    if sys.platform == "win32" or not os.isatty(0):
        yield
        return
    before = termios.tcgetattr(0)
    tty.setcbreak(0, termios.TCSANOW)
    # The shell takes the mode back at Ctrl-Z.
    handler = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(0, termios.TCSANOW))
    try:
        yield
    finally:
        signal.signal(signal.SIGCONT, handler)
        with contextlib.suppress(termios.error):  # the terminal may have been closed
            termios.tcsetattr(0, termios.TCSAFLUSH, before)


def next_key() -> str:
    """Waits for a key. Gives "" at the end of the input."""
    if sys.platform == "win32" and os.isatty(0):
        key = msvcrt.getwch()
        if key == CTRL_C:  # which is no signal while a key is being read
            signal.raise_signal(signal.SIGINT)
        return "" if key in (CTRL_C, NO_CONSOLE) else key
    try:
        # Not sys.stdin: a thread that holds its lock would crash the interpreter's exit.
        return os.read(0, 1).decode("latin-1")
    except OSError:
        return ""
