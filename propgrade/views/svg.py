"""Draws a figure as inline SVG. Colours come from the page's style sheet, so they follow its theme."""

import functools
import math
from collections.abc import Iterator, Sequence
from html import escape

from propgrade.authoring.plot import Figure, Mark

WIDTH, HEIGHT = 420, 330
LEFT, RIGHT, TOP, BOTTOM = 54, WIDTH - 12, 10, HEIGHT - 42
# Each colour has its own marker, so that colour is never the only cue. They are paths around (0, 0).
MARKERS = (
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0",
    "m0-4.6l4.4 8h-8.8z",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.6l4.6 4.6l-4.6 4.6l-4.6-4.6z",
    "m0 4.6l4.4-8h-8.8z",
    "m-4.6 0l8 4.4v-8.8z",
    "m4.6 0l-8 4.4v-8.8z",
    "m-1.3-4h2.6v2.7h2.7v2.6h-2.7v2.7h-2.6v-2.7h-2.7v-2.6h2.7z",
    "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
)
RING = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"
Point = tuple[float, float]


class Axis:
    def __init__(self, values: Sequence[float], log: bool, start: float, end: float, padding: float) -> None:
        self.log, self.start, self.end = log, start, end
        places = [self._place(value) for value in values if value > 0 or not log] or [0.0]
        low, high = min(places), max(places)
        spare = (high - low) * padding if high - low > 1e-9 * max(abs(low), 1e-9) else max(1.0, abs(low) / 10)
        self.low, self.high = low - spare, high + spare

    def _place(self, value: float) -> float:
        return math.log10(max(value, 1e-300)) if self.log else value

    @property
    def unit(self) -> float:
        """Data per pixel."""
        return (self.high - self.low) / abs(self.end - self.start)

    def widen_to(self, unit: float) -> None:
        middle, half = (self.low + self.high) / 2, unit * abs(self.end - self.start) / 2
        self.low, self.high = middle - half, middle + half

    def pixel(self, value: float) -> float:
        share = (self._place(value) - self.low) / (self.high - self.low)
        return self.start + max(-1e4, min(1e4, share)) * (self.end - self.start)

    def ticks(self) -> list[float]:
        rough = (self.high - self.low) / 7
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * 0.999)
        step = max(1.0, step) if self.log else step
        places = [k * step for k in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        return [10.0**place for place in places if place < 300] if self.log else places


def _text(x: float, y: float, content: str, extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {extra}>{escape(content)}</text>'


def _style(mark: Mark) -> str:
    return f"{mark.kind} c{mark.colour % 8 if mark.colour >= 0 else 8}{' dashed' * mark.dashed}"


def _depth(mark: Mark) -> int:
    """Marks are drawn in this order. A dashed line lies over a solid one, so that both show where they coincide."""
    return 0 if mark.kind == "region" else 3 if mark.kind in ("points", "rings") else 1 + mark.dashed


def _marker(mark: Mark) -> str:
    return RING if mark.kind == "rings" else MARKERS[mark.colour % 8 if mark.colour >= 0 else 8]


def _joined(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) if points else ""


def _arrow(tail: Point, tip: Point) -> str:
    if math.dist(tail, tip) < 1:
        return ""
    angle = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [(tip[0] - 9 * math.cos(angle + turn), tip[1] - 9 * math.sin(angle + turn)) for turn in (0.45, -0.45)]
    return _joined([tail, tip]) + _joined([barbs[0], tip, barbs[1]])


class Drawing:
    """`base` holds the axes and the figure's own marks; `layer` draws a frame's marks on top."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.marks = [*figure.marks, *(mark for frame in figure.frames for mark in frame.marks)]
        rows = [row for mark in self.marks if mark.kind not in ("line", "heatmap") for row in mark.data]
        window = figure.window or ()
        xs, ys = (
            window[:2] or [x for row in rows for x in row[::2]],
            window[2:] or [y for row in rows for y in row[1::2]],
        )
        padding = 0 if window else 0.1
        self.x, self.y = (Axis(xs, figure.log_x, LEFT, RIGHT, padding), Axis(ys, figure.log_y, BOTTOM, TOP, padding))
        if figure.equal_axes and not (figure.log_x or figure.log_y):
            unit = max(self.x.unit, self.y.unit)
            self.x.widen_to(unit)
            self.y.widen_to(unit)

    @functools.cached_property
    def base(self) -> str:
        figure = self.figure
        heatmap = next((mark for mark in figure.marks if mark.kind == "heatmap"), None)
        titles = _text((LEFT + RIGHT) / 2, HEIGHT - 6, figure.x_label, 'class="title"')
        titles += _text(-(TOP + BOTTOM) / 2, 12, figure.y_label, 'class="title" transform="rotate(-90)"')
        return titles + ("".join(_heatmap(heatmap)) if heatmap else "".join(self._grid()) + self.layer(figure.marks))

    def _grid(self) -> Iterator[str]:
        for value in self.x.ticks():
            at = self.x.pixel(value)
            yield f'<path class="{"grid" if value else "zero"}" d="M{at:.1f} {TOP}V{BOTTOM}"/>' + _text(
                at, BOTTOM + 15, f"{value:.5g}"
            )
        for value in self.y.ticks():
            at = self.y.pixel(value)
            yield f'<path class="{"grid" if value else "zero"}" d="M{LEFT} {at:.1f}H{RIGHT}"/>'
            yield _text(LEFT - 5, at + 4, f"{value:.5g}", 'class="end"')
        yield f'<path class="zero" d="M{LEFT} {TOP}H{RIGHT}V{BOTTOM}H{LEFT}z"/>'

    def layer(self, marks: Sequence[Mark]) -> str:
        box = f"{LEFT} {TOP} {RIGHT - LEFT} {BOTTOM - TOP}"
        drawn = sorted((mark for mark in marks if mark.kind != "heatmap"), key=_depth)
        paths = "".join(f'<path class="{_style(mark)}" d="{self._path(mark)}"/>' for mark in drawn)
        return f'<svg x="{LEFT}" y="{TOP}" width="{RIGHT - LEFT}" height="{BOTTOM - TOP}" viewBox="{box}">{paths}</svg>'

    def _path(self, mark: Mark) -> str:
        rows = self._across(*mark.data[0]) if mark.kind == "line" else mark.data
        points = [(self.x.pixel(row[0]), self.y.pixel(row[1])) for row in rows]
        if mark.kind in ("points", "rings"):
            marker = _marker(mark)
            return "".join(f"M{x:.1f} {y:.1f}{marker}" for x, y in points)
        if mark.kind == "region":
            corners = zip(points, ((self.x.pixel(row[2]), self.y.pixel(row[3])) for row in rows))
            return "".join(f"M{x:.1f} {y:.1f}H{far_x:.1f}V{far_y:.1f}H{x:.1f}z" for (x, y), (far_x, far_y) in corners)
        return _arrow(*points) if mark.kind == "arrow" else _joined(points)

    def _across(self, a: float, b: float, c: float) -> list[list[float]]:
        if abs(b) * (self.y.high - self.y.low) > abs(a) * (self.x.high - self.x.low):
            return [[x, -(a * x + c) / b] for x in (self.x.low, self.x.high)]
        return [[-(b * y + c) / a, y] for y in (self.y.low, self.y.high)] if a else []

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Each label with a sample of its mark, 26 by 20 units."""
        samples = {"arrow": _arrow((1, 10), (24, 10)), "region": "M3 3h20v14h-20z", "heatmap": "M3 3h20v14h-20z"}
        found = {}
        for mark in self.marks:
            path = f"M13 10{_marker(mark)}" if mark.kind in ("points", "rings") else samples.get(mark.kind, "M1 10H25")
            if mark.label:
                found[mark.label] = f'<path class="{_style(mark)}" d="{path}"/>'
        return list(found.items())


def _heatmap(mark: Mark) -> Iterator[str]:
    values = [value for row in mark.data for value in row]
    if not values:
        return
    low, spread = min(values), max(values) - min(values) or 1
    width, height = (RIGHT - LEFT) / len(mark.x_ticks), (BOTTOM - TOP) / len(mark.y_ticks)
    for column, tick in enumerate(mark.x_ticks):
        yield _text(LEFT + (column + 0.5) * width, BOTTOM + 15, tick)
    for index, (tick, row) in enumerate(zip(mark.y_ticks, mark.data)):
        top = BOTTOM - (index + 1) * height
        yield _text(LEFT - 5, top + height / 2 + 4, tick, 'class="end"')
        for column, value in enumerate(row):
            shade = 0.06 + 0.55 * (value - low) / spread
            box = f"M{LEFT + column * width:.1f} {top:.1f}h{width - 1:.1f}v{height - 1:.1f}h{1 - width:.1f}z"
            yield f'<path class="cell c0" fill-opacity="{shade:.2f}" d="{box}"/>'
            yield _text(LEFT + (column + 0.5) * width, top + height / 2 + 4, f"{value:.3g}", 'class="title"')
