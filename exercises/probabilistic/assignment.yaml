title: Probabilistic classifiers
introduction: |
  When can a plane separate two classes, and what do we do when it cannot? You will decide
  separability, then meet logistic regression, Gaussian discriminants and naive Bayes, which all
  turn out to be linear, and finally bend the boundary with new features.

  `X` has shape (n, d), with one example in each row. Labels `y` are -1 or +1, labels `t` are 0 or 1,
  and classes `k` run from 0 to K - 1. A plane (w, b) gives x the *score* w·x + b, and the *margin* is
  y times the score. To *separate* is to make every margin positive. Where a constant feature is
  added, it comes first. Logarithms are natural unless a task says otherwise.
topics: [separation, regression, generative, features]
packages: [scipy, scikit-learn, pandas]
languages: [python, r]
r:
  packages: [MASS, e1071, lpSolve, quadprog]
  forbid:
    sklearn: ["MASS::lda", "MASS::qda", "e1071::svm", "e1071::naiveBayes", "caret"]
  wording:
    "run from 0 to K - 1": "run from 1 to K"
    "np.sign(0)": "sign(0)"
    "np.cov": "cov"
    "See np.logaddexp.": "See pmax and log1p."
