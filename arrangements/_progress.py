"""The `progress=` argument of long calls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arrangements.errors import InputError

Report = Callable[[float], object]
Progress = bool | Report | None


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
        from tqdm import tqdm

        layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
        with tqdm(desc=task, total=1.0, delay=1, leave=False, miniters=0, bar_format=layout) as bar:
            yield lambda share: bar.update(min(share, 1.0) - bar.n)
    elif progress is None or progress is False:
        yield lambda share: None
    else:
        raise InputError(f"progress must be True, False or a function, not {progress!r}")
