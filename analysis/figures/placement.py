"""Where the labels of a scatter go. The same points always give the same places."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

import numpy as np

from urne.analysis.figures.sheet import Box, Point

_CLEARANCE = 3.5
_MAX_PASSES = 12


def column_order(points: Sequence[Point], slots: Sequence[Point]) -> list[int]:
    """The point for each slot. Two leaders that cross get shorter by swapping, so few remain."""
    order = sorted(range(len(points)), key=lambda index: points[index][::-1])
    for _ in range(_MAX_PASSES):
        before = order.copy()
        for a, b in combinations(range(len(order)), 2):
            first, second = points[order[a]], points[order[b]]
            now = dist(first, slots[a]) + dist(second, slots[b])
            if dist(second, slots[a]) + dist(first, slots[b]) < now - 1e-9:
                order[a], order[b] = order[b], order[a]
        if order == before:
            break
    return order


def beside(
    anchors: Sequence[Point],
    sizes: Sequence[Point],
    within: Box,
    points: Sequence[Point],
    taken: Sequence[Box],
) -> list[Box | None]:
    """A place for each anchor's label in turn, or None where there is no room nearby."""
    boxes: list[Box | None] = []
    for anchor, size in zip(anchors, sizes, strict=True):
        box = _free_box(anchor, size, within, points, [*taken, *filter(None, boxes)])
        boxes.append(box)
        if box:
            leader = np.linspace(anchor, np.clip(anchor, box[:2], box[2:]), 8)
            points = [*points, *leader]
    return boxes


def _free_box(
    near: Point, size: Point, within: Box, points: Sequence[Point], taken: Sequence[Box]
) -> Box | None:
    x, y = np.transpose(points)
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    for reach in range(6, 36, 3):
        for across, down in zip(np.sin(angles), -np.cos(angles), strict=True):
            left = near[0] + across * (reach + size[0] / 2) - size[0] / 2
            top = near[1] + down * (reach + size[1] / 2) - size[1] / 2
            right, bottom = left + size[0], top + size[1]
            if left < within[0] or top < within[1] or right > within[2] or bottom > within[3]:
                continue
            a, b = left - _CLEARANCE, top - _CLEARANCE
            c, d = right + _CLEARANCE, bottom + _CLEARANCE
            if ((x > a) & (x < c) & (y > b) & (y < d)).any():
                continue
            if not any(a < box[2] and box[0] < c and b < box[3] and box[1] < d for box in taken):
                return left, top, right, bottom
    return None
