- id: split
  title: Split off a test set
  points: 0.5
  statement: |
    Divide the row numbers 0 to `n - 1` at random into a training part and a test part. Return `(train, test)`,
    two arrays of integers in any order.

    - Every row number is in exactly one part, once.
    - The size of `test` is within 1 of `fraction * n`, so you may round either way.
    - All randomness comes from `rng`, a `numpy.random.Generator`. Generators with equal seeds must give the
      same split, and the choice of test rows must change with the seed.

    `n` is at least 50, and `fraction` lies between 0.2 and 0.5.

    Example: for `n = 50` and `fraction = 0.25`, `test` holds 12 or 13 row numbers and `train` the other 38 or 37.
  inputs: {n: int, fraction: float, seed: int}
  signature: [n, fraction, rng]
  driver: with_generator
  call: split(n, fraction, np.random.default_rng(seed))
  returns: {train: "int[*]", test: "int[*]"}
  checks: [is_a_partition, has_the_test_size, follows_the_generator]
  forbid: [sklearn]
  r:
    positions: [train, test]
    signature: [n, fraction]
    call: |
      set.seed(seed)
      split(n, fraction)
    wording:
      "row numbers 0 to `n - 1`": "row numbers 1 to `n`"
      "row numbers 0 to n - 1": "row numbers 1 to n"
      "two arrays": "two vectors"
      "from `rng`, a `numpy.random.Generator`. Generators with equal seeds":
        "from R's own generator, as in `sample`. The grader seeds it before each call, so do not. Equal seeds"

- id: cv_error
  title: Cross-validation
  points: 1
  statement: |
    `X` has shape `(n, d)`, and `y` holds its `n` labels, -1 or +1. `folds` (shape `(n,)`) gives the fold of
    each row as an integer from 0 to `K - 1`. There are at least two folds and none is empty, but they can differ
    in size, and their rows need not be adjacent.

    `fit(X_train, y_train)` trains a classifier and returns a function, which takes points of shape `(m, d)`
    and returns `m` predicted labels. For each fold, train on exactly the rows outside it, unchanged but in any order, and predict
    the rows inside it. Call `fit` on nothing else. Return the total number of wrong predictions divided by `n`.

    The grader's `fit` predicts the label of the nearest training point. Equally near points vote, and a draw
    gives +1. Feedback shows your result together with the row numbers that `fit` was given.

    Example: with that `fit`, `X = [[0], [1], [3], [7], [8]]`, `y = [-1, -1, 1, 1, 1]` and
    `folds = [0, 1, 0, 1, 1]`, fold 0 has one error (the point 3) and fold 1 has none, so the result is `0.2`.
  inputs: {X: "float[n, d]", y: "sign[n]", folds: "int[n]"}
  signature: [fit, X, y, folds]
  driver: with_recording_fit
  call: cv_error(nearest_neighbour_fit, X, y, folds)
  returns: {error: float, training_rows: any}
  checks: [trains_outside_each_fold, counts_held_out_errors]
  forbid: [sklearn]
  failure_picture: folds_by_colour
  r:
    positions: [folds]
    call: |
      fit <- function(X, y) function(points) apply(matrix(points, ncol = NCOL(X)), 1, function(point) {
        distances <- colSums((t(X) - point)^2)
        if (sum(y[distances == min(distances)]) >= 0) 1 else -1
      })
      cv_error(fit, X, y, folds)
    wording:
      "from 0 to `K - 1`": "from 1 to `K`"
      "`folds = [0, 1, 0, 1, 1]`, fold 0 has one error (the point 3) and fold 1":
        "`folds = c(1, 2, 1, 2, 2)`, fold 1 has one error (the point 3) and fold 2"
