"""The part of each hyperplane that is inside a window and a view."""

import numpy as np

from arrangements._arrays import Floats
from arrangements._geometry.arrangement import Arrangement
from arrangements._geometry.core.windows import Box, Window
from arrangements.plot._base.meshes import axes_across, walls_of
from arrangements.plot._base.viewport import checked_finite, curved_wall, size_of


def chords(arr: Arrangement, window: Window | None, view: Floats) -> Floats:
    """The ends of each line, (m, 2, 2); nan if it is out of sight. A point is a bar in the band."""
    feet, radii, walls = _discs(arr, window, view)
    if arr.dim == 1:
        is_seen = (radii > 0) & (walls[:, 0] + feet @ walls[:, 1:].T > 0).all(axis=1)
        across = np.where(is_seen[:, None], feet, np.nan)
        return np.stack(np.broadcast_arrays(across, np.array([-1.0, 1])), axis=2)
    ways = arr.normals[:, ::-1] * [-1, 1]
    gaps, rates = walls[:, 0] + feet @ walls[:, 1:].T, ways @ walls[:, 1:].T
    with np.errstate(all="ignore"):  # a line may be parallel to a wall
        stops = -gaps / rates
    low = np.maximum(-radii, np.where(rates > 0, stops, -np.inf).max(axis=1))
    high = np.minimum(radii, np.where(rates < 0, stops, np.inf).min(axis=1))
    is_seen = (low < high) & ((rates != 0) | (gaps > 0)).all(axis=1)
    steps = np.where(is_seen[:, None], np.column_stack([low, high]), np.nan)
    return feet[:, None] + steps[..., None] * ways[:, None]


def plane_polygons(arr: Arrangement, window: Window | None, view: Floats) -> list[Floats]:
    """The corners of each plane; none if it is out of sight."""
    feet, radii, walls = _discs(arr, window, view)
    angles = np.linspace(0, 2 * np.pi, 180 if curved_wall(window, 3) else 6, endpoint=False)
    circle, found = np.column_stack([np.cos(angles), np.sin(angles)]), []
    for foot, radius, *axes in zip(feet, radii, *axes_across(arr.normals)):
        polygon = foot + radius * circle @ np.array(axes) if radius else np.empty((0, 3))
        for wall in walls:
            polygon = _clipped(polygon, wall)
        found.append(polygon)
    return found


def _discs(arr: Arrangement, window: Window | None, view: Floats) -> tuple[Floats, Floats, Floats]:
    """The centre and radius of each hyperplane's part in a ball, and the walls that trim it."""
    middle = view.mean(axis=0)
    ball = curved_wall(window, arr.dim)
    radius = ball.radius if ball else 2 * size_of(view)
    heights = np.clip(arr.offsets - arr.normals @ middle, -radius, radius)
    walls = np.vstack([walls_of(window, arr.dim), walls_of(Box(*view), arr.dim)])
    radii = np.sqrt(radius - heights) * np.sqrt(radius + heights)
    return middle + heights[:, None] * arr.normals, radii, checked_finite(walls)


def _clipped(polygon: Floats, wall: Floats) -> Floats:
    """Sutherland and Hodgman's step: the part of a convex polygon on the + side of a wall."""
    gaps = wall[0] + polygon @ wall[1:]
    ahead, gaps_ahead = np.roll(polygon, -1, axis=0), np.roll(gaps, -1)
    crosses = (gaps > 0) != (gaps_ahead > 0)
    shares = gaps / np.where(crosses, gaps - gaps_ahead, 1)
    points = np.stack([polygon, polygon + shares[:, None] * (ahead - polygon)], axis=1)
    return points[np.column_stack([gaps > 0, crosses])]
