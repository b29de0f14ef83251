"""Standard output for results, standard error for the rest, and no control codes on either."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from arrangements._text import printable
from arrangements.errors import InputError, NearDegenerateWarning

_NEAR_DEGENERATE = (
    "some hyperplanes miss a coincidence by no more than rounding. The result is exact for the "
    "numbers as written. If these were rounded, write them exactly, as in 1/3, sqrt(3)/2 or "
    "cos(2*pi/5); if they carry the noise of floats, try --decimals"
)


def write(text: str) -> None:
    """Write to standard output, escaping what its encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    try:
        # In two writes: unbuffered, Python overlooks a short write, and only the next one fails.
        print(text[:-1], end=text[-1:], flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        with suppress(OSError):  # or Python fails again as it exits, with status 120
            descriptor = sys.stdout.fileno()
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        raise InputError(f"cannot write to standard output: {error.strerror}") from None


def say(line: str) -> None:
    if sys.stderr:
        with suppress(OSError):  # a full log must not change the exit status
            print(printable(line), file=sys.stderr)


def note(message: str) -> None:
    say(f"note: {message}")


def wants_progress() -> bool:
    """A bar redraws its line, which would only litter a log."""
    return bool(sys.stderr) and sys.stderr.isatty()


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Show each warning once, as one line."""
    seen = set()

    def show(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        text = " ".join(str(message).splitlines())
        if issubclass(category, NearDegenerateWarning):
            text = _NEAR_DEGENERATE
        elif text.startswith("Glyph "):  # Matplotlib warns of each letter
            text = "the font lacks some letters of the names; an .svg picture keeps them as text"
        if text not in seen:
            seen.add(text)
            note(text)

    with warnings.catch_warnings():
        for category in UserWarning, NearDegenerateWarning:
            warnings.simplefilter("always", category)
        warnings.showwarning = show
        yield
