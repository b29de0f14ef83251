"""The colours, and the habits, that all pictures share."""

from types import MappingProxyType
from typing import Any, Final

import numpy as np
from matplotlib import colormaps, cycler
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

# Okabe and Ito (2008), less their yellow, which is lost on white.
BLUE, ACCENT, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
ORANGE, SKY, INK = "#e69f00", "#56b4e9", "#1a1a1a"
COLORS: Final = (BLUE, ACCENT, GREEN, PURPLE, ORANGE, SKY, INK)
MARKERS: Final = "osD^vPX*"
WALL = "#14263f"
# ColorBrewer's YlGnBu darkens steadily, so it reads without hue. Its darkest end would hide walls.
COLORMAP = ListedColormap(colormaps["YlGnBu"](np.linspace(0.02, 0.8, 256))).with_extremes(
    bad="0.88"
)

STYLE: Final[MappingProxyType[str, Any]] = MappingProxyType(
    {
        "axes.edgecolor": "0.3",
        "axes.labelsize": 13,
        "axes.prop_cycle": cycler(color=COLORS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlepad": 9,
        "axes.titlesize": 14,
        "figure.constrained_layout.h_pad": 0.08,
        "figure.constrained_layout.use": True,
        "figure.constrained_layout.w_pad": 0.08,
        "figure.figsize": (10, 5.5),
        "figure.titlesize": 16,
        "font.size": 12,
        "grid.color": "0.9",
        "legend.fontsize": 12,
        "legend.frameon": False,
        "lines.linewidth": 2,
        "xtick.color": "0.3",
        "xtick.labelsize": 11,
        "ytick.color": "0.3",
        "ytick.labelsize": 11,
    }
)


def new_axes(size: tuple[float, float] = (8, 7)) -> Axes:
    from matplotlib import pyplot

    return pyplot.subplots(figsize=size, layout="compressed")[1]
