- id: perceptron_updates
  title: The online perceptron, update by update
  optional: true
  statement: |
    `X` has shape `(n, d)`, `y` holds its labels, -1 or +1, and some plane separates the two classes. Under the
    weights $w$ and the bias $b$, row $i$ is *misclassified* if its margin $y_i (w \cdot x_i + b)$ is negative or 0.
    So a positive point on the boundary counts as misclassified, although a score of 0 predicts +1.

    Start with $(w, b)$ all zero. While any row is misclassified, pick one such row, in any order you like, and
    add $y_i (x_i, 1)$ to $(w, b)$. Stop only when none is left; no run here needs more than 1,000 updates,
    in any order.

    After `k` updates, return an array of shape `(k+1, d+1)`. Row 0 is the start, and row `j` is $(w, b)$ after
    update `j`, with the bias last. A visit to a row that is already right adds no row.

    Example: for `X = [[2], [-1], [0]]` and `y = [1, -1, -1]`, one right answer is
    `[[0, 0], [2, 1], [2, 0], [2, -1]]`. It picks row 0 and then row 2 twice.
  inputs: {X: "float[n, d]", y: "sign[n]"}
  returns: float[*, d+1]
  checks: [follows_the_rule]
  forbid: [sklearn]
  limits: {call: 5, total: 60}
  failure_picture: failing_run
  pictures: [run_on_seven_points]
  r:
    wording:
      "Row 0 is the start, and row `j` is": "Row 1 is the start, and row `j + 1` is"
      "row 0 and then row 2": "row 1 and then row 3"

- id: novikoff_terms
  title: The two inequalities of Novikoff's proof
  optional: true
  statement: |
    `X` has shape `(n, d)`, and `y` holds its labels, -1 or +1. The vector `u` (shape `(d,)`, of any length)
    separates them without a bias. Let $g$ be the least of the margins $y_i (u \cdot x_i)$, and $R$ the largest
    Euclidean length of a row of `X`.

    `H` (shape `(k+1, d)`) is a run of the online perceptron with rate 1 and no bias: row $H_j$ holds the weights
    after $j$ updates, and $H_0$ is zero. Return an array of shape `(k+1, 4)` whose row $j$, counted from 0, is

    $$(u \cdot H_j, \quad j g, \quad H_j \cdot H_j, \quad j R^2)$$

    Use `u` as it is given. You should find the first entry at least as large as the second, and the third at most
    as large as the fourth. Together, these facts limit the number of updates.

    Example: for `H = [[0, 0], [2, 1], [2, -1]]`, `X = [[2, 1], [0, 2]]`, `y = [1, -1]` and `u = [2, -1]`, $g$ is 2
    and $R^2$ is 5, so the result is `[[0, 0, 0, 0], [3, 2, 5, 5], [5, 4, 5, 10]]`.
  inputs: {H: "float[k+1, d]", X: "float[n, d]", y: "sign[n]", u: "float[d]"}
  returns: float[k+1, 4]
  failure_picture: terms_against_updates
  r:
    wording:
      "whose row $j$, counted from 0, is": "whose row $j + 1$ is"
      "row $H_j$ holds": "row $j + 1$, called $H_j$, holds"

- id: update_bound
  title: Novikoff's bound
  optional: true
  statement: |
    `X` has shape `(n, d)`, and `y` holds its labels, -1 or +1. The vector `u` (shape `(d,)`, of any length)
    separates them without a bias. Let $g$ be the least of the margins $y_i (u \cdot x_i)$, and $R$ the largest
    Euclidean length of a row of `X`. Started at zero, the online perceptron makes at most

    $$R^2 |u|^2 / g^2$$

    updates. Return this number, unrounded. It does not change when `u` is multiplied by a positive number.

    Example: for `X = [[2, 1], [0, 2]]`, `y = [1, -1]` and `u = [2, -1]`, $g$ is 2, and $R^2$ and $|u|^2$ are both 5,
    so the result is `6.25`.
  inputs: {X: "float[n, d]", y: "sign[n]", u: "float[d]"}
  returns: float
  failure_picture: radius_and_gap
