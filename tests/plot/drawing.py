"""Axes that pyplot does not know of, and what was drawn on them."""

import numpy as np
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import arrangements as ar


def axes(solid=False, size=(4, 4), dpi=50):
    figure = Figure(figsize=size, dpi=dpi)
    FigureCanvasAgg(figure)
    return figure.add_subplot(projection="3d" if solid else None)


def render(ax):
    ax.figure.canvas.draw()
    return np.array(ax.figure.canvas.buffer_rgba())[::-1, :, :3]


def part(ax, gid):
    return next((artist for artist in ax.get_children() if artist.get_gid() == gid), None)


def shapes(collection):
    return [shapely.Polygon(path.vertices) for path in collection.get_paths()]


def key(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def searched(x, answers, **options):
    search = ar.Search(dim=len(x), rng=0, **options)
    for _ in range(answers):
        query = search.ask()
        search.tell(query, np.linalg.norm(x - query.p) < np.linalg.norm(x - query.q))
    return search
