- id: xor_witness
  title: No plane separates XOR
  statement: |
    XOR has the rows (0, 0), (0, 1), (1, 0), (1, 1), with the labels y = (-1, +1, +1, -1). Prove that
    no plane separates them by returning a *witness*: four weights `a`, one for each row in this
    order, that are not negative, sum to 1, and satisfy

    $$\sum_i a_i y_i x_i = 0, \qquad \sum_i a_i y_i = 0.$$

    For any plane (w, b), the a-weighted mean of the margins y (w·x + b) is then 0, so the margins
    cannot all be positive. Each condition is checked to within 1e-6.

    Example with other data: the points 0, 3 and 1 on a line, with labels +1, +1 and -1, have the
    witness (1/3, 1/6, 1/2).
  returns: float[4]
  checks: [is_witness]

- id: separate
  title: Separation as a system of inequalities
  statement: |
    `X` has shape (n, d), and `t` holds n labels that are 0 or 1; both occur. Let y = 2t - 1. A plane
    separates the classes if every margin $y_i (w \cdot x_i + b)$ is positive. Such a plane can be
    scaled until every margin is at least 1, so one exists exactly when the n linear inequalities

    $$y_i (w \cdot x_i + b) \ge 1$$

    have a solution. Return any separating pair `(w, b)`, with `w` of shape (d,), or `None` if there
    is none. Its margins need only be positive. The gap between the classes can be narrow, so giving
    up after some perceptron steps proves nothing: use a solver such as `scipy.optimize.linprog`.

    Example: for `X = [[-1], [2]]` and `t = [1, 0]`, one answer is `w = [-2]`, `b = 1`. For
    `X = [[1], [2], [3]]` and `t = [1, 0, 1]`, the answer is `None`.
  inputs: {X: "float[n, d]", t: "int[n]"}
  returns: {w: "float[d]", b: float}
  may_return_none: true
  checks: [separates_or_is_none]
  forbid: [sklearn]
  pinned:
    - {X: [[0, 0], [0, 1], [1, 0], [1, 1]], t: [0, 1, 1, 0]}
    - {X: [[100], [101]], t: [0, 1]}
  failure_picture: draw_separation
  r:
    wording:
      "`scipy.optimize.linprog`": "`lpSolve::lp`"

- id: hull_gap
  title: The gap between two convex hulls
  statement: |
    The rows of `A`, of shape (n, d), and of `B`, of shape (m, d), are two sets of points. `w` has shape
    (d,) and is not zero. Return the signed length by which all of A lies beyond all of B in the
    direction of w:

    $$\frac{\min_i w \cdot a_i - \max_j w \cdot b_j}{\|w\|}.$$

    It is a lower bound on the distance between the convex hulls of the sets. So if the hulls meet,
    it is at most 0 for every w, and no plane separates the sets.

    Example: `A = [[3, 4], [6, 3]]`, `B = [[0, 0], [2, 1]]` and `w = [3, 4]` give (25 - 10) / 5 = 3.
  inputs: {A: "float[n, d]", B: "float[m, d]", w: "float[d]"}
  returns: float
  tolerance: 1e-4
  failure_picture: draw_gap

- id: threshold_network
  title: A network of threshold units
  statement: |
    A network has m hidden units. Unit j has the weights `A[j]` and the threshold `b[j]`. On an input x,
    it gives $h_j = +1$ if $A_j \cdot x \ge b_j$, and -1 otherwise. The network's output is +1 if
    $c \cdot h$ is at least `level`, and -1 otherwise. Equality gives +1 in both layers.

    `X` has shape (n, d), `A` has shape (m, d), and `b` and `c` have shape (m,). Return the n outputs
    for the rows of `X`.

    Example: with `A = [[1], [-1]]`, `b = [1, -3]`, `c = [2, 1]` and `level = 3`, the rows of
    `X = [[0], [1], [4]]` have h = (-1, 1), (1, 1) and (1, -1), so the outputs are `[-1, 1, -1]`.
  inputs: {X: "float[n, d]", A: "float[m, d]", b: "float[m]", c: "float[m]", level: float}
  returns: sign[n]
  failure_picture: draw_network_case
  pictures: [draw_network_region]
  r:
    wording:
      "`A[j]`": "`A[j, ]`"
