- id: svm_grid
  title: Cross-validate SVMs on a grid
  points: 1
  statement: |
    `X` has shape `(n, d)`, and `y` holds its labels, -1 or +1. `folds` (shape `(n,)`) gives the fold of each row
    as an integer from 0 to `K - 1`; in the graded cases all folds have the same size. The cross-validation
    error of a classifier is found by predicting each fold after training on the other rows: it is the total
    number of wrong predictions divided by `n`.

    `Cs` holds `p` penalties and `gammas` holds `q` kernel parameters, both increasing. Return `(linear, rbf)`:

    - `linear[i]` (shape `(p,)`) is the cross-validation error of the linear SVM with penalty `Cs[i]`.
    - `rbf[i, j]` (shape `(p, q)`) is that of the SVM with penalty `Cs[i]` and the kernel
      $\exp(-\gamma |x - x'|^2)$, where $\gamma$ is `gammas[j]`.

    The SVM minimises $|w|^2 / 2 + C \sum_i \max(0, 1 - y_i f(x_i))$ and does not penalise the bias of its score
    $f$. Use `sklearn.svm.SVC`, which solves this problem; `LinearSVC` solves a different one. Do not rescale the
    features or round the errors. A point whose score is within 0.01 of zero may count as right or wrong.

    Example: for `X = [[-3], [-2.5], [0], [0.5], [3], [3.5]]`, `y = [1, 1, -1, -1, 1, 1]`,
    `folds = [0, 1, 0, 1, 0, 1]`, `Cs = [10]` and `gammas = [0.5, 100]`, the result is `linear = [1/3]` and
    `rbf = [[0, 1/3]]`.
  inputs: {X: "float[n, d]", y: "sign[n]", folds: "int[n]", Cs: "float[p]", gammas: "float[q]"}
  returns: {linear: "float[p]", rbf: "float[p, q]"}
  checks: [holds_cross_validation_errors]
  cases: 10
  limits: {call: 20, total: 120}
  failure_picture: tables_compared
  pictures: [digits_study, usps_study]
  r:
    positions: [folds]
    wording:
      "from 0 to `K - 1`": "from 1 to `K`"
      "`sklearn.svm.SVC`, which solves this problem; `LinearSVC` solves a different one":
        "`e1071::svm`, which solves this problem if the labels are a factor and `scale = FALSE`"
      "`folds = [0, 1, 0, 1, 0, 1]`": "`folds = c(1, 2, 1, 2, 1, 2)`"
      "scikit-learn makes": "A library makes"

- id: svm_select
  title: Choose, refit and test
  points: 1
  statement: |
    `X` (shape `(n, d)`) and `y` are the training set, and `X_test` (shape `(m, d)`) and `y_test` the test set.
    Labels are -1 or +1. Two tables of cross-validation errors are given; use them as they are, without
    recomputing them. `linear[i]` belongs to the linear SVM with penalty `Cs[i]`. `rbf[i, j]` belongs to the SVM
    with penalty `Cs[i]` and the kernel $\exp(-\gamma |x - x'|^2)$, where $\gamma$ is `gammas[j]`.

    For each table, take the parameters of its smallest entry; if several are equally small, any of them will do.
    Train that SVM on the whole training set with `sklearn.svm.SVC`, without rescaling the features. Its test
    error is the share of the test rows that it predicts wrongly, unrounded. A point whose score is within 0.01
    of zero may count as right or wrong.

    Return `((C, error), (C, gamma, error))`, first for the linear SVM and then for the kernel.

    Example: take `X = [[-3], [0], [3]]`, `y = [1, -1, 1]`, `X_test = [[0.5], [2.5]]`, `y_test = [-1, 1]`,
    `Cs = [1, 10]`, `gammas = [0.1, 0.5, 2]`, `linear = [0.3, 0.4]` and
    `rbf = [[0.3, 0.2, 0.3], [0.2, 0.1, 0.3]]`. The result is `((1, 0.5), (10, 0.5, 0))`.
  inputs:
    X: float[n, d]
    y: sign[n]
    X_test: float[m, d]
    y_test: sign[m]
    Cs: float[p]
    gammas: float[q]
    linear: float[p]
    rbf: float[p, q]
  returns: {linear_choice: "float[2]", rbf_choice: "float[3]"}
  checks: [chooses_a_minimum, reports_the_test_error]
  cases: 36
  limits: {call: 10, total: 60}
  r:
    wording:
      "`sklearn.svm.SVC`": "`e1071::svm`"
      "`((C, error), (C, gamma, error))`": "`list(c(C, error), c(C, gamma, error))`"

- id: svm_verdict
  title: Is a linear SVM enough?
  kind: written
  points: 1
  statement: |
    Use `svm_grid` and `svm_select` to tell handwritten ones from eights. The HTML report runs this study with
    your functions and shows the results under `svm_grid`. To run it yourself:

    - From `sklearn.datasets.load_digits()`, keep the images of 1 (label -1) and 8 (label +1) in order, and
      divide the pixels by 16.
    - Every fifth image, from index 0, is a test row. The others get the folds 0, 1, 2, 3, 4, 0, 1 and so on.
    - Use `Cs = [0.01, 0.1, 1, 10]` and `gammas = [0.01, 0.1, 1]`.

    Is a linear SVM enough for this task? Answer in three to six sentences. Cite both test errors, the parameters
    behind them and the size of the test set, and say how far this evidence carries.
  r:
    wording:
      "`sklearn.datasets.load_digits()`":
        "scikit-learn's file `datasets/data/digits.csv.gz`, which has 64 pixels and then the digit on each line"
      "from index 0": "from the first"
      "0, 1, 2, 3, 4, 0, 1": "1, 2, 3, 4, 5, 1, 2"
