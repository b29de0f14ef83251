"""Single keys from a terminal, or the characters of a pipe."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

LEFT, RIGHT = "left", "right"
_KEY = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)  # an arrow sends several characters
_UNFINISHED = re.compile(r"\x1b([\[O][0-9;]*)?")
_ARROWS = {"\x1b[D": LEFT, "\x1bOD": LEFT, "\x1b[C": RIGHT, "\x1bOC": RIGHT}
_END_OF_INPUT = "\x04"


@contextmanager
def pressed() -> Iterator[Iterator[str]]:
    """The keys, in lower case and without blanks, until the input ends."""
    if sys.stdin is None or not _is_keyboard():
        yield _from_pipe()
    elif sys.platform == "win32":
        yield _from_console()
    else:
        with _unbuffered(sys.stdin.fileno()):
            yield _from_terminal(sys.stdin.fileno())


def _from_pipe() -> Iterator[str]:
    """Some terminals, such as Git Bash's, are pipes. The A that ends their ↑ is no answer."""
    stream, key = getattr(sys.stdin, "buffer", sys.stdin), ""
    while stream is not None and (read := stream.read(1)):
        character = read if isinstance(read, str) else read.decode("latin-1")
        key = character if key == "\x1b" and character not in "[O" else key + character
        if not _UNFINISHED.fullmatch(key):
            if not key.isspace():
                yield _ARROWS.get(key, key.lower())
            key = ""


def _from_terminal(descriptor: int) -> Iterator[str]:
    while True:
        try:
            text = os.read(descriptor, 1024).decode(errors="replace")
        except OSError:  # the terminal was closed
            return
        for key in _KEY.findall(text or _END_OF_INPUT):
            if key == _END_OF_INPUT:
                return
            if not key.isspace():
                yield _ARROWS.get(key, key.lower())


if sys.platform == "win32":

    def _is_keyboard() -> bool:
        """Here `isatty` is also true of NUL, from which no key would ever come."""
        import ctypes
        import msvcrt

        if not sys.stdin.isatty():
            return False
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))

    def _from_console() -> Iterator[str]:
        import msvcrt

        while (key := msvcrt.getwch()) not in (_END_OF_INPUT, "\x1a"):
            if key == "\x03":
                raise KeyboardInterrupt
            if key in "\x00\xe0":
                yield {"K": LEFT, "M": RIGHT}.get(msvcrt.getwch(), "?")
            elif not key.isspace():
                yield key.lower()

else:

    def _is_keyboard() -> bool:
        return sys.stdin.isatty()

    @contextmanager
    def _unbuffered(descriptor: int) -> Iterator[None]:
        """No echo and no waiting for Enter. The terminal is put back, also after a plain kill."""
        import termios
        import tty
        from contextlib import suppress

        usual = termios.tcgetattr(descriptor)
        handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            tty.setcbreak(descriptor, termios.TCSANOW)
            yield
        finally:
            with suppress(termios.error):
                termios.tcsetattr(descriptor, termios.TCSAFLUSH, usual)
            signal.signal(signal.SIGTERM, handler)
