title: Linear models and their limits
introduction: |
  Learning means choosing a rule from a family. You will search some small families, measure
  overfitting, and find out which Boolean functions a single linear unit can express.

  `X` has shape (n, d), with one example in each row. Labels `y` are -1 or +1, and labels `t` are 0 or 1.
  A *unit* (w, b) gives x the *score* w·x + b. It predicts +1, or true, if the score is at least 0. The
  *margin* is y times the score, and to *separate* is to make every margin positive. So a positive
  example on the boundary is predicted correctly, but is not separated. Columns are counted from 0.
topics: [learning, geometry, boolean]
packages: [scipy, scikit-learn, pandas]
languages: [python, r]
r:
  packages: [MASS, e1071]
  forbid:
    sklearn: ["MASS::lda", "MASS::qda", "e1071::svm", "e1071::naiveBayes", "caret"]
  wording:
    "Columns are counted from 0.": "Columns are counted from 1."
