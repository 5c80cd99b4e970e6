- id: consistent_rules
  title: Every rule that fits
  statement: |
    `X` is an integer array of shape (n, d) that holds 0s and 1s, and `t` holds n labels that are 0 or 1.
    The rule `(m, indices)` predicts 1 for a row if *at least* m of the columns in `indices` are 1, and
    0 otherwise. Here `indices` is a tuple of distinct column numbers, counted from 0, in increasing
    order, and m is a whole number from 1 to `len(indices)`.

    Return the set of all rules that predict every label correctly. It may be empty. d is at most 5.

    Example: `X = [[1, 1], [0, 1]]` and `t = [1, 0]` give `{(1, (0,)), (2, (0, 1))}`.
  inputs: {X: "int[n, d]", t: "int[n]"}
  forbid: [sklearn]
  r:
    items: {m: int, indices: "list[int]"}
    positions: [indices]
    wording:
      "a tuple of distinct column numbers, counted from 0":
        "a vector of distinct column numbers, counted from 1"
      "`(m, indices)`": "`list(m, indices)`"
      "`len(indices)`": "`length(indices)`"
      "the set of all rules": "a list of all rules, in any order,"
      "`{(1, (0,)), (2, (0, 1))}`": "`list(list(1, 1), list(2, c(1, 2)))`"

- id: best_threshold
  title: The best threshold
  statement: |
    `x` holds n whole numbers, as floats, in any order and perhaps with repeats. `y` holds their labels,
    -1 or +1. The labels are noisy, so equal values can have different labels. Consider the rule
    "predict +1 if x > threshold, and -1 otherwise". Return any threshold for which it makes the fewest
    errors. It may lie outside the range of `x`, and may be infinite.

    Example: for `x = [4, 1, 2, 2, 2]` and `y = [1, -1, 1, -1, -1]`, every threshold from 2 up to, but
    not including, 4 makes one error, and none makes fewer. So 2 and 3.5 are both right.
  inputs: {x: "float[n]", y: "sign[n]"}
  checks: [makes_fewest_errors]
  forbid: [sklearn]
  failure_picture: draw_thresholds
  r:
    wording:
      ", as floats,": ","

- id: polynomial_errors
  title: Training error and test error
  statement: |
    `x` holds n inputs between -1 and 1, and `r` their noisy real targets. Fit the polynomial
    $g(x) = c_0 + c_1 x + \dots + c_k x^k$, where k is `degree` (0 to 5), with the least sum of squared
    errors on these training data. The fit is unique, and you may use a library for it.

    Return the pair `(train, test)`: the mean of $(g(x) - r)^2$ over the training data, and the mean for
    the same g over `x_test` and `r_test`, which both have shape (m,).

    Example: `x = [-1, 0, 1]`, `r = [0, 3, 0]` and `degree = 1` give g(x) = 1. With `x_test = [0.5]` and
    `r_test = [4]`, the result is `(2, 9)`.
  inputs: {x: "float[n]", r: "float[n]", x_test: "float[m]", r_test: "float[m]", degree: int}
  returns: {train: float, test: float}
  tolerance: 1e-4
  failure_picture: draw_polynomial
  pictures: [draw_errors_by_degree]

- id: overfitting
  title: Which model would you trust?
  kind: written
  statement: |
    A shop has recorded the age and income of 60 visitors, and whether each bought a product. Buyers
    tend to be older and richer. Three classifiers are fitted to these records:

    1. A threshold on income alone makes 11 errors, mostly on the young rich and the old poor.
    2. A line in the plane of age and income makes 1 error: a buyer who lies deep among the non-buyers.
    3. A curve that follows the line, but reaches out to enclose that buyer, makes no errors.

    Which would you use on next month's visitors, and why not the other two? How could you test your
    choice? Answer in four to eight sentences.
