- id: better_weights
  title: No weights are best on separable data
  statement: |
    `X` has shape `(n, d)`, and `t` holds its `n` labels, 0 or 1. With $y_i = 2 t_i - 1$, row $i$ has the margin
    $y_i (w \cdot x_i)$ under the weights $w$. There is no separate bias, and no column is added. The loss of
    logistic regression, which is minus its log-likelihood, is

    $$\mathrm{loss}(w) = \sum_i \log(1 + \exp(-y_i (w \cdot x_i)))$$

    You are given a vector `u` (shape `(d,)`) that separates the data: its least margin lies between 0.001 and 1.
    You are also given any weights `w` (shape `(d,)`), which need not separate the data. Their loss is at least 1e-6.

    Return any finite vector of shape `(d,)` that makes every margin positive and has at most half the loss of
    `w`. That this is always possible shows that no weights maximise the likelihood. Margins can be in the
    thousands, where `exp` overflows; `np.logaddexp(0, a)` computes $\log(1 + \exp(a))$ safely.

    Example: for `X = [[1], [-2]]`, `t = [1, 0]`, `u = [0.5]` and `w = [0]`, the loss of `w` is 1.386. The
    answer `[1]` passes with a loss of 0.440, while `[0.5]`, with 0.787, does not.
  inputs: {X: "float[n, d]", t: "int[n]", u: "float[d]", w: "float[d]"}
  returns: float[d]
  checks: [separates, halves_the_loss]
  forbid: [sklearn]
  failure_picture: returned_boundary
  r:
    wording:
      "`np.logaddexp(0, a)`": "`pmax(a, 0) + log1p(exp(-abs(a)))`"

- id: ml_priors
  title: The most likely class priors
  statement: |
    Each row of `T` (shape `(n, K)`) marks the class of one example with a 1, and is 0 elsewhere. Class $k$ has
    $N_k$ examples, at least one. The priors $p_k$ that make these classes most likely maximise
    $\sum_k N_k \log p_k$ under the constraint that they sum to 1. The Lagrangian of this problem is

    $$\sum_k N_k \log p_k + \lambda (\sum_k p_k - 1)$$

    Find the point at which its derivatives by every $p_k$ and by $\lambda$ are all 0. Return `(priors, lam)`:
    the $p_k$ as an array of shape `(K,)`, and the number $\lambda$, with the sign that this formula implies.

    Example: for `T = [[1, 0], [0, 1], [1, 0], [1, 0]]` the result is `([0.75, 0.25], -4)`.
  inputs: {T: "float[n, K]"}
  returns: {priors: "float[K]", lam: float}
  forbid: [sklearn]
