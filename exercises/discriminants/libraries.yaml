- id: logistic_fit
  title: Logistic regression
  points: 0.5
  statement: |
    `X` has shape (n, d), and `y` holds its n labels, each -1 or +1. The margin of row $x_i$ is
    $y_i (w · x_i + b)$, and the logistic loss is the sum of log(1 + exp(-margin)) over the rows.

    Return the pair `(w, b)`, with w of shape (d,), that minimises this loss, with no penalty on the
    weights. The classes overlap, so the minimum exists. Your loss may exceed it by 0.01% at most.

    You may use scikit-learn or SciPy. Read what your library's defaults do.

    Example: `logistic_fit([[0], [0], [0], [1], [1], [1]], [1, -1, -1, 1, 1, -1])` returns about
    `([1.386], -0.693)`.
  inputs: {X: "float[n, d]", y: "sign[n]"}
  returns: {w: "float[d]", b: float}
  checks: [least_logistic_loss]
  tolerance: 0.01  # Only for recognising a named mistake that was made with another solver.
  cases: 50
  limits: {call: 20, total: 120}  # The first call may import a library, and plain gradient descent is slow.
  failure_picture: fit_failure
  r:
    wording:
      "scikit-learn or SciPy": "`glm` or `optim`"
      ", which scikit-learn adds unless told not to": ""

- id: svm_fit
  title: A linear support vector machine
  points: 0.5
  statement: |
    `X` has shape (n, d), `y` holds its n labels, each -1 or +1, and `C` is positive. The margin of row
    $x_i$ is $y_i (w · x_i + b)$, and the hinge loss H is the sum of max(0, 1 - margin) over the rows.

    Return the pair `(w, b)`, with w of shape (d,), that minimises $w · w / 2 + C H$. The bias is not
    penalised, and the features are used as they are. Your value may exceed the minimum by 0.1% at most.

    You may use scikit-learn or SciPy. Not every linear SVM in a library minimises this objective, so
    read its documentation.

    Example: `svm_fit([[0], [2]], [-1, 1], 1)` returns `([1], -1)`.
  inputs: {X: "float[n, d]", y: "sign[n]", C: float}
  returns: {w: "float[d]", b: float}
  checks: [least_svm_objective]
  tolerance: 0.01  # Only for recognising a named mistake that was made with another solver.
  cases: 50
  limits: {call: 20, total: 120}  # The first call may import a library, and general solvers are slow.
  failure_picture: fit_failure
  pictures: [svm_on_the_cars]
  r:
    wording:
      "scikit-learn or SciPy": "`e1071::svm`"
