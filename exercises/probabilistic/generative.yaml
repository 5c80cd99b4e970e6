- id: lda_log_likelihood
  title: The likelihood of Gaussian classes
  advanced: true
  statement: |
    In linear discriminant analysis (LDA), an example has class c with probability `priors[c]`, and is
    then drawn from a Gaussian with the mean `means[c]` and the covariance `cov`, which all classes
    share. In d dimensions, the density for mean $\mu$ and covariance C is

    $$N(x) = \frac{\exp(-(x - \mu)^T C^{-1} (x - \mu) / 2)}{\sqrt{(2 \pi)^d \det C}}.$$

    `X` has shape (n, d), and `k` holds the class of each row, from 0 to K - 1. `priors` has shape (K,),
    `means` has shape (K, d), and `cov`, of shape (d, d), is positive definite. Return the sum over the
    rows of log(prior × density), each at the row's own class. Use natural logarithms, and keep all
    constants.

    Example: `X = [[0], [4]]`, `k = [0, 1]`, `priors = [0.25, 0.75]`, `means = [[0], [2]]` and
    `cov = [[4]]` give log(0.25 × 0.19947) + log(0.75 × 0.12099) = -5.398.
  inputs: {X: "float[n, d]", k: "int[n]", priors: "float[K]", means: "float[K, d]", cov: "float[d, d]"}
  returns: float
  tolerance: 1e-4
  forbid: [sklearn]
  r:
    positions: [k]
    wording:
      "from 0 to K - 1": "from 1 to K"
      "`k = [0, 1]`": "`k = c(1, 2)`"
      "`means[c]`": "`means[c, ]`"

- id: lda_fit
  title: Fitting Gaussian classes
  advanced: true
  statement: |
    `X` has shape (n, d), and `k` holds the class of each row, from 0 to K - 1. Every class occurs.
    Return the triple `(priors, means, cov)` that maximises the likelihood of Gaussian classes with
    one shared covariance:

    - `priors[c]` is the share of the rows that have class c; shape (K,).
    - `means[c]` is the mean of those rows; shape (K, d).
    - `cov` is the sum over all rows of the outer product $(x - \mu)(x - \mu)^T$, where $\mu$ is the mean of
      the row's own class, divided by n; shape (d, d).

    Example: `X = [[0], [2], [3], [5], [7]]` and `k = [0, 0, 1, 1, 1]` give `priors = [0.4, 0.6]`,
    `means = [[1], [5]]` and `cov = [[2]]`.
  inputs: {X: "float[n, d]", k: "int[n]"}
  returns: {priors: "float[K]", means: "float[K, d]", cov: "float[d, d]"}
  tolerance: 1e-4
  forbid: [sklearn]
  failure_picture: draw_fitted_classes
  r:
    positions: [k]
    wording:
      "from 0 to K - 1": "from 1 to K"
      "`k = [0, 0, 1, 1, 1]`": "`k = c(1, 1, 2, 2, 2)`"
      "`means[c]`": "`means[c, ]`"

- id: lda_rule
  title: Gaussian classes give a linear rule
  advanced: true
  statement: |
    Classes 0 and 1 have the probabilities $p_0$ and $p_1$ in `priors`, of shape (2,). They are Gaussian,
    with the means $\mu_0$ and $\mu_1$ in the rows of `means`, of shape (2, d), and the shared, positive
    definite covariance C in `cov`, of shape (d, d). The natural log odds of class 1 at x are

    $$\log \frac{p_1}{p_0} - \frac{1}{2} (x - \mu_1)^T C^{-1} (x - \mu_1) + \frac{1}{2} (x - \mu_0)^T C^{-1} (x - \mu_0).$$

    The quadratic terms cancel. Return the pair `(w, b)`, with `w` of shape (d,), for which w·x + b
    equals these log odds at every x. A multiple of the pair will not do.

    Example: `priors = [0.25, 0.75]`, `means = [[0], [4]]` and `cov = [[2]]` give `w = [2]` and
    b = log 3 - 4 = -2.9014.
  inputs: {priors: "float[2]", means: "float[2, d]", cov: "float[d, d]"}
  returns: {w: "float[d]", b: float}
  tolerance: 1e-4
  forbid: [sklearn]
  failure_picture: draw_rule
  r:
    wording:
      "Classes 0 and 1 have": "Classes 0 and 1, in that order, have"

- id: bayes_weights
  title: Naive Bayes is linear
  advanced: true
  statement: |
    A document is a vector x of W entries: 1 for each word that it contains, and 0 for the others.
    `theta` has shape (K, W), and `theta[c, j]`, between 0.05 and 0.95, is the probability that a
    document of class c contains word j. Naive Bayes takes the words to be independent in each class:

    $$p(x \mid c) = \prod_j \theta_{cj}^{x_j} (1 - \theta_{cj})^{1 - x_j}.$$

    Return the matrix `B`, of shape (K, W + 1), for which $B_c \cdot (1, x)$ is the natural logarithm of
    $p(x \mid c)$, for every class c and every document x. The constant comes first.

    Example: `theta = [[0.5, 0.75], [0.25, 0.5]]` gives
    `B = [[-2.0794, 0, 1.0986], [-0.9808, -1.0986, 0]]`. For x = (0, 1), class 0 gets
    -2.0794 + 1.0986 = log(0.5 × 0.75).
  inputs: {theta: "float[K, W]"}
  returns: float[K, W+1]
  forbid: [sklearn]
  r:
    wording:
      "class 0 gets": "class 1 gets"

- id: bayes_log_odds
  title: The evidence in bits
  advanced: true
  statement: |
    Each row x of `X`, of shape (n, W), is a document: 1 for each word that it contains, and 0 for the
    others. `B`, of shape (2, W + 1), holds naive Bayes weights for classes 0 and 1: $B_c \cdot (1, x)$ is
    the natural logarithm of $p(x \mid c)$. The classes have equal priors. Return, for each row, the log
    odds of class 1 *in base 2*, as an array of shape (n,):

    $$\log_2 \frac{p(x \mid 1)}{p(x \mid 0)}.$$

    A word that is equally likely in both classes has no effect on them.

    Example: if the only word has probability 0.25 in class 0 and 0.5 in class 1, then
    `B = [[-0.2877, -1.0986], [-0.6931, 0]]`, and `X = [[1], [0]]` gives about `[1, -0.585]`.
  inputs: {X: "float[n, W]", B: "float[2, W+1]"}
  returns: float[n]
  forbid: [sklearn]
  r:
    wording:
      "for classes 0 and 1:": "for classes 0 and 1, in that order:"
