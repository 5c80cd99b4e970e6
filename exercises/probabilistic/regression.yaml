- id: multiclass_least_squares
  title: Least squares for several classes
  statement: |
    `X` has shape (n, d), and `T`, of shape (n, K), holds a row of K targets for each example. Put a 1
    in front of each row x, and predict its targets as (1, x) W. Return the matrix `W`, of shape
    (d + 1, K), with the least sum of squared errors over all entries of `T`. Row 0 of `W` holds the
    intercepts. There is no penalty, and the best `W` is unique.

    The targets are often *one-hot* (1 for the example's class, 0 for the others), but can be any
    numbers. Thanks to the intercepts, if every target row obeys $a \cdot T_i + b = 0$, so does the
    prediction at any point. So one-hot targets give predictions that sum to 1, although they can
    lie outside [0, 1].

    Example: `X = [[0], [1], [2]]` and `T = [[1, 0], [1, 0], [0, 1]]` give
    `W = [[7/6, -1/6], [-1/2, 1/2]]`.
  inputs: {X: "float[n, d]", T: "float[n, K]"}
  returns: float[d+1, K]
  checks: [predictions_sum_to_one, matches_reference]
  tolerance: 1e-4
  forbid: [sklearn]
  failure_picture: draw_fitted_lines
  r:
    wording:
      "Row 0 of": "Row 1 of"

- id: sigmoid
  title: The sigmoid and its derivative
  statement: |
    `x` is an array of shape (n,). Return the pair `(s, ds)` of arrays of that shape: the sigmoid
    $s = 1 / (1 + e^{-x})$ of each entry, and its derivative s (1 - s). Every value must be right to
    within 1e-12.

    In the main check, the scores in `x` lie between -10 and 10. Large scores reach ±1000. The results
    must then still be finite and correct, but warnings do not count.

    Example: `x = [0, log(3)]` gives `s = [0.5, 0.75]` and `ds = [0.25, 0.1875]`.
  inputs: {x: "float[n]"}
  returns: {s: "float[n]", ds: "float[n]"}
  checks: [is_accurate]
  families:
    large: &large {title: Large scores, points: 0.25}
  failure_picture: draw_sigmoid

- id: class_probabilities
  title: Logistic regression for several classes
  statement: |
    `X` has shape (n, d), and `B` has shape (K - 1, d + 1). For a row x, each class k from 0 to K - 2
    has the score $a_k = B_k \cdot (1, x)$, so column 0 of `B` holds the intercepts. The last class,
    K - 1, always has the score 0. The probability of class k is the softmax

    $$p_k = \frac{e^{a_k}}{\sum_j e^{a_j}},$$

    where the sum runs over all K classes. Return the probabilities as an array of shape (n, K), whose
    rows sum to 1.

    In the main check, the scores lie between -10 and 10. Large scores reach ±1000. The results must
    then still be finite and correct, but warnings do not count.

    Example: `X = [[1]]` and `B = [[0, log(2)], [log(5), 0]]` give the scores (log 2, log 5, 0) and the
    result `[[0.25, 0.625, 0.125]]`.
  inputs: {X: "float[n, d]", B: "float[K-1, d+1]"}
  returns: float[n, K]
  checks: [rows_sum_to_one, matches_reference]
  forbid: [sklearn]
  families: {large: *large}
  r:
    wording:
      "from 0 to K - 2": "from 1 to K - 1"
      "column 0 of": "column 1 of"
      "The last class, K - 1,": "The last class, K,"

- id: log_likelihood
  title: The logistic log-likelihood
  statement: |
    `beta` has shape (d,), `X` has shape (n, d), and `t` holds n labels that are 0 or 1. Row i has the
    score $z_i = \beta \cdot x_i$, and the label 1 with probability $p_i = 1 / (1 + e^{-z_i})$. Add no
    column to `X`. Return the pair `(value, gradient)`: the log-likelihood, with natural logarithms,

    $$L(\beta) = \sum_i [t_i \log p_i + (1 - t_i) \log(1 - p_i)],$$

    and its gradient $\sum_i (t_i - p_i) x_i$, of shape (d,).

    In the main check, the scores lie between -10 and 10. Large scores reach ±1000. The results must
    then still be finite and correct, but warnings do not count.

    Example: `beta = [0, 0]`, `X = [[1, 2], [1, -4]]` and `t = [1, 0]` give the value
    -2 log 2 = -1.3863 and the gradient `[0, 3]`.
  inputs: {beta: "float[d]", X: "float[n, d]", t: "int[n]"}
  returns: {value: float, gradient: "float[d]"}
  tolerance: 1e-4
  forbid: [sklearn]
  families: {large: *large}

- id: likelihood_scale
  title: Separable data have no best weights
  statement: |
    `X` has shape (n, d), `t` holds n labels that are 0 or 1, and `beta` has shape (d,). Row i has the
    margin $m_i = (2 t_i - 1) \beta \cdot x_i$. Every margin is positive, and the least is between 0.01
    and 1. The logistic log-likelihood of the scaled weights is

    $$L(s \beta) = -\sum_i \log(1 + e^{-s m_i}).$$

    It is always negative, but approaches 0 as s grows, so it has no maximum. Show this: for `eps`
    between 1e-8 and 1e-3, return any number s that is large enough, while half of it is not:

    $$L(s \beta) \ge -\epsilon > L(s \beta / 2).$$

    You may search for s, or derive it from a bound. The scores get large, so if you compute L, use
    `np.logaddexp(0, z)`, which gives $\log(1 + e^z)$ without overflow.

    Example: for `X = [[1], [-2]]`, `t = [1, 0]`, `beta = [1]` and `eps = 0.001`, the margins are 1
    and 2. One answer is s = 10, as L(10 beta) = -0.000045 and L(5 beta) = -0.0068.
  inputs: {X: "float[n, d]", t: "int[n]", beta: "float[d]", eps: float}
  returns: float
  checks: [is_just_large_enough]
  failure_picture: draw_loss_by_scale
  r:
    wording:
      "`np.logaddexp(0, z)`": "`pmax(z, 0) + log1p(exp(-abs(z)))`"
