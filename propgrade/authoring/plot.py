"""The marks that a course composes into pictures. They are plain data; a view draws them.

`colour` is an index into a colour-blind-safe palette of eight, or -1 for grey. Marks with a label
appear in the legend. A value that is not finite raises ValueError, which leaves the picture out.
"""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

MAX_POINTS = 5000
MAX_FRAMES = 40
Kind = Literal["points", "rings", "line", "arrow", "curve", "region", "heatmap"]


class Mark(Struct, omit_defaults=True):
    kind: Kind
    data: list[list[float]]
    label: str = ""
    colour: int = 0
    dashed: bool = False
    x_ticks: list[str] = []
    y_ticks: list[str] = []


class Frame(Struct, omit_defaults=True):
    caption: str
    marks: list[Mark]
    flagged: bool = False
    left_out: int = 0  # The steps before this one that are not shown.


class Figure(Struct, omit_defaults=True):
    title: str
    description: str
    marks: list[Mark]
    frames: list[Frame] = []
    x_label: str = ""
    y_label: str = ""
    equal_axes: bool = True
    log_x: bool = False
    log_y: bool = False
    window: tuple[float, float, float, float] | None = None
    table: list[list[str]] = []


def _rows(values: Any, width: int | None = 2) -> list[list[float]]:
    array = np.asarray(values, dtype=float)
    if array.ndim != 2 or array.shape[1] != (width or array.shape[1]) or len(array) > MAX_POINTS:
        raise ValueError(f"cannot draw an array of shape {array.shape}")
    if not (np.abs(array) < 1e100).all():
        raise ValueError("cannot draw values that are not finite")
    return [[float(f"{value:.5g}") for value in row] for row in array.tolist()]


def points(xy: Any, label: str = "", colour: int = 0) -> Mark:
    """Rows of (x, y). Each colour has its own marker shape."""
    return Mark("points", _rows(xy), label, colour)


def rings(xy: Any, label: str = "", colour: int = 3) -> Mark:
    """Circles that single out some points."""
    return Mark("rings", _rows(xy), label, colour)


def line(normal: Any, offset: float, label: str = "", colour: int = 0, dashed: bool = False) -> Mark:
    """The line normal . (x, y) + offset = 0, across the whole picture. A zero normal draws nothing."""
    return Mark("line", _rows([[*normal, offset]], 3), label, colour, dashed)


def arrow(start: Any, end: Any, label: str = "", colour: int = 0, dashed: bool = False) -> Mark:
    return Mark("arrow", _rows([start, end]), label, colour, dashed)


def curve(xy: Any, label: str = "", colour: int = 0, dashed: bool = False) -> Mark:
    """Rows of (x, y), joined in order."""
    return Mark("curve", _rows(xy), label, colour, dashed)


def region(xs: Any, ys: Any, inside: Any, label: str = "", colour: int = 0) -> Mark:
    """Shades the cells of an even grid where inside[j, i] holds at (xs[i], ys[j])."""
    half_x, half_y = (xs[1] - xs[0]) / 2, (ys[1] - ys[0]) / 2
    boxes = []
    for y, row in zip(ys, np.asarray(inside, dtype=bool).reshape(len(ys), len(xs))):
        edges = np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2)
        boxes += [[xs[a] - half_x, y - half_y, xs[b - 1] + half_x, y + half_y] for a, b in edges]
    return Mark("region", _rows(np.reshape(boxes, (-1, 4)), 4), label, colour)


def heatmap(values: Any, x_ticks: Sequence[object], y_ticks: Sequence[object], label: str = "") -> Mark:
    """values[j, i] in a shaded cell at column x_ticks[i] and row y_ticks[j]. It fills its figure."""
    rows = _rows(np.reshape(values, (len(y_ticks), len(x_ticks))), None)
    return Mark("heatmap", rows, label, x_ticks=list(map(str, x_ticks)), y_ticks=list(map(str, y_ticks)))


def frame(caption: str, *marks: Mark, flagged: bool = False, left_out: int = 0) -> Frame:
    """One step of a player, drawn over the figure's own marks. The player opens on a flagged frame, or the last.

    `left_out` counts the steps just before this one for which there is no frame.
    """
    return Frame(caption, list(marks), bool(flagged), int(left_out))


def _shortened(frames: Sequence[Frame]) -> list[Frame]:
    """A long run keeps its start, its end, and each flagged frame with the one that leads to it."""
    kept, left_out = [], 0
    for at, each in enumerate(frames):
        left_out += each.left_out
        if at < MAX_FRAMES - 1 or at == len(frames) - 1 or each.flagged or frames[at + 1].flagged:
            kept.append(replace(each, left_out=left_out))
            left_out = 0
        else:
            left_out += 1
    return kept


def figure(
    title: str,
    description: str,
    *marks: Mark,
    frames: Sequence[Frame] = (),
    x_label: str = "x₁",
    y_label: str = "x₂",
    equal_axes: bool = True,
    log_x: bool = False,
    log_y: bool = False,
    window: Sequence[float] | None = None,
    table: Sequence[Sequence[object]] = (),
) -> Figure:
    """A picture. `description` is its text alternative, and `window` is (left, right, bottom, top)."""
    kept = _shortened(frames)
    box = None
    if window is not None:
        left, right, bottom, top = _rows([window], 4)[0]
        box = (left, right, bottom, top)
    cells = [[str(cell) for cell in row] for row in table]
    return Figure(title, description, list(marks), kept, x_label, y_label, equal_axes, log_x, log_y, box, cells)
