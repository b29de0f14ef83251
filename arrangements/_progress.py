"""The `progress=` argument of long calls."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arrangements.errors import InputError

Report = Callable[[float], object]
Progress = bool | Report | None

_REDRAW_SECONDS = 0.2


@contextmanager
def reporting(progress: Progress, task: str) -> Iterator[Report]:
    """Give a function to call with the share of the work done, from 0 to 1.

    True draws a bar on standard error once the work has taken a second. A function is called with
    the share, last of all with 1.
    """
    if callable(progress):
        yield progress
        progress(1.0)
    elif progress is True:
        with _bar(task) as report:
            yield report
    elif progress is None or progress is False:
        yield lambda share: None
    else:
        raise InputError(f"progress must be True, False or a function, not {progress!r}")


def part(report: Report | None, start: float, end: float) -> Report:
    """The report of one stage, which takes the whole from one share to another."""
    return lambda share: report and report(start + share * (end - start))


@contextmanager
def _bar(task: str) -> Iterator[Report]:
    """A thread redraws it, so its clock runs even through a step that cannot report."""
    from tqdm import tqdm

    # With its own lock, tqdm would fix multiprocessing's start method and leave a thread behind.
    own = type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})
    layout, done, ended = "{desc} {percentage:3.0f}%|{bar}| {elapsed}", 0.0, threading.Event()

    def report(share: float) -> None:
        nonlocal done
        done = max(done, min(share, 1.0))

    def redraw() -> None:
        while not ended.wait(_REDRAW_SECONDS):
            bar.update(done - bar.n)

    with own(desc=task, total=1.0, delay=1, leave=False, miniters=0, bar_format=layout) as bar:
        thread = threading.Thread(target=redraw, daemon=True)
        thread.start()
        try:
            yield report
        finally:
            ended.set()
            thread.join()
