title: Linear discriminants
introduction: |
  You build linear classifiers from the ground up: their geometry, whitening, Fisher's rule and the
  perceptron. The exercises add up to 15 points and your total is capped at 10, so you can choose.

  Arrays arrive as NumPy arrays. `X` has shape (n, d), with one example per row, and each label in `y`
  is -1 or +1. The examples write arrays as lists, for short.

  The report applies your functions to 29 cars from Motor Trend (1974). It tells manual gearboxes (+1)
  from automatic ones (-1) by quarter-mile time and miles per gallon. Pictures never affect a mark.
topics: [geometry, transforms, fisher, perceptron, libraries]
cap: 10
packages: [scipy, scikit-learn, pandas]
languages: [python, r]
r:
  packages: [MASS, e1071]
  forbid:
    sklearn: ["MASS::lda", "MASS::qda", "e1071::svm", "e1071::naiveBayes", "caret"]
  wording:
    "Arrays arrive as NumPy arrays. `X`": "`X`"
    "+1. The examples write arrays as lists, for short.": "+1."
    "X - X.mean(axis=0)": "X less its column means"
