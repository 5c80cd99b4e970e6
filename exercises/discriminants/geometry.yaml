- id: functional_grid
  title: A linear function on a grid
  points: 0.5
  statement: |
    A contour plot needs the values of $f(x) = w · x + b$ on a grid. Here `w` has shape (2,), `b` is a
    number, and `xs` and `ys` hold the grid's first and second coordinates.

    Return an array of shape (len(ys), len(xs)) whose entry `[j, i]` is f at the point `(xs[i], ys[j])`.

    Example: `functional_grid([1, 2], 3, [0, 1, 2], [0, 10])` returns `[[3, 4, 5], [23, 24, 25]]`.
  inputs: {w: "float[2]", b: float, xs: "float[columns]", ys: "float[rows]"}
  sizes: {columns: [1, 15], rows: [1, 15]}
  returns: "float[rows, columns]"
  pictures: [contours]

- id: level_points
  title: Two points on a contour
  points: 0.5
  statement: |
    Return any two distinct points $x$ at which $w · x$ equals `value`, as the rows of an array of
    shape (2, d).

    `w` has shape (d,), with d ≥ 2. It is not the zero vector, but any of its entries can be 0, and so
    can `value`.

    Example: `level_points([1, 2], 4)` may return `[[4, 0], [0, 2]]`.
  inputs: {w: "float[d]", value: float}
  returns: "float[2, d]"
  checks: [on_the_level, distinct_points]
  failure_picture: level_failure
  pictures: [level_lines]

- id: boundary_segment
  title: Drawing a boundary
  points: 1
  statement: |
    To draw the boundary $w · x + b = 0$ you need the two points where it meets the edge of the plot.
    The plot is the square in which both coordinates lie between `-r` and `r`.

    Return these two points, in either order, as the rows of an array of shape (2, 2). `w` has shape
    (2,) and `r` is positive. The line always crosses the inside of the square. It can be vertical or
    horizontal, and it can pass through corners.

    Example: `boundary_segment([1, 2], -2, 2)` may return `[[2, 0], [-2, 2]]`.
  inputs: {w: "float[2]", b: float, r: float}
  returns: "float[2, 2]"
  checks: [ends_on_the_line, ends_on_the_edge, both_ends]
  failure_picture: segment_failure
  pictures: [segments]

- id: predict
  title: Predicting labels
  points: 0.25
  statement: |
    The score of a point is $f(x) = w · x + b$. For `X` of shape (n, d), `w` of shape (d,) and a number
    `b`, return the n predicted labels: +1 where a row's score is positive or exactly 0, and -1 where
    it is negative, however slightly.

    Example: `predict([[2, 1], [1, 1], [0, 1]], [1, 2], -3)` returns `[1, 1, -1]`. The scores are 1, 0
    and -1.
  inputs: {X: "float[n, d]", w: "float[d]", b: float}
  returns: "sign[n]"
  failure_picture: prediction_failure
  pictures: [predicted_cars]
  r:
    wording:
      "however slightly.":
        "however slightly. This function hides R's own `predict`, so call that one as `stats::predict`."

- id: offset_through
  title: A boundary through a point
  points: 0.25
  statement: |
    Return the number b for which the boundary $w · x + b = 0$ passes through the point `p`. Both `w`
    and `p` have shape (d,), and `w` need not have length 1.

    Example: `offset_through([3, 4], [2.5, 0])` returns `-7.5`.
  inputs: {w: "float[d]", p: "float[d]"}
  returns: float
  failure_picture: offset_failure
  pictures: [boundary_through_a_car]

- id: boundary_shift
  title: How far the bias moves the boundary
  points: 0.5
  statement: |
    Walk from the origin along the line through `w` until you meet the boundary $w · x + b = 0$.
    Return the signed distance that you walked: positive in the direction of `w`, and negative against
    it. In other words, return the number s for which the point $s w / ‖w‖$ lies on the boundary, where
    $‖w‖$ is the Euclidean length of `w`.

    `w` has shape (d,) and is not the zero vector.

    Example: `boundary_shift([3, 4], -7.5)` returns `1.5`.
  inputs: {w: "float[d]", b: float}
  returns: float
  tolerance: 1e-4
  failure_picture: shift_failure
  pictures: [shifted_boundary]
