"""Pictures in steps."""

from collections.abc import Callable
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist

from arrangements._exact import numbers
from arrangements._storage.atomic import atomic_name
from arrangements.plot._base.labels import TEXT_STYLE


class _Animation(FuncAnimation):
    def save(self, filename: Any, *args: Any, **kwargs: Any) -> None:
        """As Matplotlib's, but the file appears whole or not at all."""
        with atomic_name(filename) as draft:
            super().save(str(draft), *args, **kwargs)


def read_interval(interval: Any) -> float:
    return numbers.rounded(numbers.positive(interval, "interval"))


def animate(ax: Any, draw: Callable[[int], str], steps: int, interval: float) -> FuncAnimation:
    """Frames 0 to `steps`. Each replaces what `draw` added for the last, and shows what it said.

    Whatever else is on the Axes stays. Until it plays, the picture is the last frame.
    """
    added: list[Artist] = []
    style = TEXT_STYLE | {"ha": "left", "va": "top", "fontsize": 12, "gid": "caption"}
    caption = ax.annotate("", (0, 1), (4, -2), "axes fraction", "offset points", **style)

    def show(step: int) -> list[Artist]:
        for artist in added:
            artist.remove()
        before = set(ax.get_children())
        caption.set_text(draw(step))
        added[:] = [artist for artist in ax.get_children() if artist not in before]
        return added

    show(steps)
    return _Animation(
        ax.figure, show, steps + 1, lambda: show(steps), interval=interval, repeat_delay=1500
    )
