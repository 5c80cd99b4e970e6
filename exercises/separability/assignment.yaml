title: Separability
introduction: |
  These exercises turn proofs into code: your function returns the object whose existence a proof claims, and
  the grader checks its defining equations. The best two of the first four exercises count. The other five are
  optional: they earn no points, but you get the same feedback on them.

  Arrays hold one example per row. To *separate* labelled points is to make every margin positive; a margin of
  0 is not enough. Logarithms are natural.
topics: [hulls, likelihood, sample_size, novikoff, clusters]
packages: [scipy, scikit-learn, pandas]
best_of:
  - {count: 2, exercises: [hull_or_plane, better_weights, ml_priors, hoeffding]}
languages: [python, r]
r:
  packages: [MASS, e1071, lpSolve, quadprog]
  forbid:
    sklearn: ["MASS::lda", "MASS::qda", "e1071::svm", "e1071::naiveBayes", "caret"]
  wording:
    "Arrays hold": "Matrices hold"
