"""Properties and pictures for contours and boundaries."""

import numpy as np

from propgrade import expect, plot

from ..planes import boundary, classes, flat, planes_figure
from .drawing import CAR_AXES, cars, cars_figure, failure

W = np.array([-2.0, 1.0])  # The pictures' weights: a fair guess for the cars.


def _has_score(point, w, value):
    """Allows for a small ridge, for float32 on the way, and for a coordinate that is 0 but for rounding."""
    terms = abs(w) @ abs(point) + np.linalg.norm(w)
    return abs(w @ point - value) <= 1e-4 * abs(value) + 5e-6 * terms


def on_the_level(result, w, value):
    """At both points, w · x must equal `value`."""
    for point in result:
        if not _has_score(point, w, value):
            opposite = all(_has_score(other, w, -value) for other in result)
            expect.fail(
                f"At {expect.show(point)}, w · x is {expect.show(w @ point)}; expected {expect.show(value)}.",
                "Both points lie on the contour of the opposite value." if opposite else "",
            )


def distinct_points(result, value):
    """The two points must be distinct."""
    if expect.matches(result[0], result[1], scale=1.0):
        hint = "With value 0, points that are multiples of `value` all fall on the origin."
        expect.fail(f"Both points are {expect.show(result[0])}.", "" if value or result.any() else hint)


def ends_on_the_line(result, w, b):
    """Both points must lie on the boundary w · x + b = 0."""
    for point in result:
        if not _has_score(point, w, -b):
            mirrored = all(_has_score(other, w, b) for other in result)
            expect.fail(
                f"At {expect.show(point)}, w · x + b is {expect.show(w @ point + b)}; expected 0.",
                "Both points lie on the line w · x = b, which has the opposite bias." if mirrored else "",
            )


def ends_on_the_edge(result, r):
    """Both points must lie on the edge of the square."""
    for point in result:
        if not expect.matches(abs(point).max(), r, 1e-5):
            where = "outside" if abs(point).max() > r else "inside"
            expect.fail(
                f"The point {expect.show(point)} lies {where} the square with r = {expect.show(r)}.",
                "The points are on the right line. Through which two sides does it leave the square?",
            )


def both_ends(result, expected, r):
    """The points must be the two different ends of the segment."""
    if not any(expect.matches(ends, expected, 1e-4) for ends in (result, result[::-1])):
        twice = expect.matches(result[0], result[1], 1e-6) and expect.matches(abs(result[0]).min(), r, 1e-6)
        expect.fail(
            f"The points are {expect.show(result)}, but the ends are {expect.show(expected)}.",
            "A corner belongs to two sides of the square, and is returned twice." if twice else "",
        )


def _around_origin(reach):
    return -reach, reach, -reach, reach


def contours(functional_grid):
    xs, ys = np.linspace(-12, 12, 25), np.linspace(-11, 15, 27)
    grid = functional_grid(W, -1.0, xs, ys)
    marks = []
    for level, colour in ((-10, 5), (0, 4), (10, 2)):
        # Each row of the grid gives the point where its values pass the level.
        crossings = [
            (np.interp(level, np.sort(row), xs[np.argsort(row)]), height)
            for row, height in zip(grid, ys)
            if row.min() <= level <= row.max()
        ]
        marks += [plot.curve(crossings, f"f = {level}", colour, dashed=level != 0)] if crossings else []
    return cars_figure("Your contours", "Contours of your grid for w = (-2, 1) and b = -1.", *marks)


def level_lines(level_points):
    marks = []
    for value, colour in ((-10, 5), (0, 4), (10, 2)):
        ends = level_points(W, value)
        normal = np.diff(ends, axis=0)[0, ::-1] * [1, -1]
        marks += [
            plot.line(normal, -normal @ ends[0], f"w · x = {value}", colour),
            plot.rings(ends, "", colour),
        ]
    return cars_figure("Your contours", "Lines through your two ringed points, for w = (-2, 1).", *marks)


def level_failure(result, w, value):
    if len(w) == 2:
        marks = [boundary(w, -value, "w · x = value", 2, dashed=True), plot.points(result, "your points", 4)]
        reach = 1.3 * max(abs(result).max(), abs(value) / abs(w).max(), 1)
        return failure("Your two points and the contour.", *marks, window=_around_origin(reach))


def _square(r):
    return plot.curve(r * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]]), "the square", -1)


def segments(boundary_segment):
    lines = (
        ("w = (-2, 1), b = -1", W, -1),
        ("w = (0, 1), b = -4", [0, 1], -4),
        ("w = (1, 0), b = 8", [1, 0], 8),
    )
    marks = [plot.curve(boundary_segment(w, b, 15), label, colour) for (label, w, b), colour in zip(lines, (4, 2, 5))]
    return cars_figure("Your segments", "Three boundaries in the square with r = 15.", _square(15), *marks)


def segment_failure(result, expected, r):
    right = [plot.curve(expected, "the right segment", 2, dashed=True), plot.rings(expected, "the right ends", 2)]
    yours = [plot.curve(result, "your segment", 4), plot.points(result, "your points", 4)]
    return failure("Your segment and the right one.", _square(r), *right, *yours)


def predicted_cars(predict):
    X, y = cars()
    labels = predict(X, W, -3.0)
    marks = classes(X, labels, ("you predict manual", "you predict automatic"))
    return plot.figure(
        "Your predictions for the cars",
        "With w = (-2, 1) and b = -3. This line is no perfect rule, so a right function misses some cars too.",
        boundary(W, -3.0, "w · x + b = 0", 4),
        *marks,
        plot.rings(X[labels != y], "not the car's gearbox"),
        **CAR_AXES,
    )


def prediction_failure(result, expected, X, w, b):
    return planes_figure(X, expected, right=(w, b), wrong=result != expected)


def boundary_through_a_car(offset_through):
    car = cars()[0][2]
    marks = [boundary(W, offset_through(W, car), "your boundary", 4), plot.rings([car], "the Datsun 710", 2)]
    return cars_figure("Your offset", "With w = (-2, 1), the boundary should pass through the ringed car.", *marks)


def offset_failure(result, expected, w, p):
    if len(w) <= 2:
        lines = [boundary(w, expected, "the right boundary", 2, dashed=True), boundary(w, result, "yours", 4)]
        reach = 1.3 * max(abs(p).max(), abs(result) / abs(w).max(), 1)
        window = _around_origin(reach)
        return failure("Your boundary misses p.", *lines, plot.points(flat(p), "p"), window=window)


def _walk(w, b, shift):
    end = flat(w)[0] * shift / np.linalg.norm(w)
    return boundary(w, b, "w · x + b = 0", 2), plot.arrow([0, 0], end, "your shift", 4)


def shifted_boundary(boundary_shift):
    description = "For w = (-2, 1) and b = -12, the arrow from the origin should end on the boundary."
    return cars_figure("Your shift", description, *_walk(W, -12.0, boundary_shift(W, -12.0)))


def shift_failure(result, expected, w, b):
    if len(w) <= 2:
        reach = 1.3 * max(abs(result), abs(expected))
        description = "The arrow from the origin should end on the boundary."
        return failure(description, *_walk(w, b, result), window=_around_origin(reach))
