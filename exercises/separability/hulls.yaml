- id: hull_or_plane
  title: A shared point or a separating plane
  statement: |
    The rows of `A` (shape `(n, d)`) and of `B` (shape `(m, d)`) are two sets of points with whole-number
    coordinates. The convex hull of a set holds all weighted means of its points. Either a plane separates the
    two sets or their hulls share a point, never both. Find out which, and return the evidence:

    - `("plane", w, b)`, with `w` of shape `(d,)` and a number `b`, such that $w \cdot x + b$ is positive on every
      row of `A` and negative on every row of `B`. A score of 0 is neither.
    - `("point", alpha, beta)`, with weights of shapes `(n,)` and `(m,)`. No weight is negative, each of the two
      vectors sums to 1, and $\sum_i \alpha_i A_i = \sum_j \beta_j B_j$.

    Any valid evidence passes. The conditions on the weights are checked to 1e-6, the last of them relative to
    the largest coordinate. Hulls that only touch do share a point, and disjoint hulls can be very close. You
    may use a solver such as `scipy.optimize.linprog`.

    Example: for `A = [[0, 0], [4, 0]]` and `B = [[1, -1], [1, 1]]` the answer is
    `("point", [0.75, 0.25], [0.5, 0.5])`, as both means are (1, 0). With `B = [[1, 1], [1, 2]]` instead, one
    answer is `("plane", [0, -2], 1)`.
  inputs: {A: "float[n, d]", B: "float[m, d]"}
  returns: {kind: any, first: any, second: any}
  checks: [names_the_right_kind, plane_separates, point_is_shared]
  forbid: [sklearn]
  limits: {call: 5, total: 60}
  failure_picture: sets_and_evidence
  r:
    wording:
      "`scipy.optimize.linprog`": "`lpSolve::lp`"
