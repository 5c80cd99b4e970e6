title: The perceptron and support vector machines
introduction: |
  First you make data that a known plane separates, and train a perceptron to find such a plane. Then you
  build cross-validation and use it to choose between a linear and a kernel support vector machine (SVM).

  Arrays hold one example per row, and labels are -1 or +1. In the first half, a point `x` with `d` features
  is stored as the row `(x, 1)`, and the vector `z = (v, -c)` describes the plane `v · x = c`.

  The HTML report runs your functions on scikit-learn's handwritten digits. If you have the USPS digits, add
  `--data usps_images=PATH --data usps_labels=PATH` to see the same study on them. The first file holds 256
  numbers on each line (a 16 × 16 image), separated by white space. The second holds a label for each image:
  -1 for a 5 and +1 for a 6. These files never affect your grade.
topics: [hyperplanes, perceptron, validation, svm]
packages: [scipy, scikit-learn, pandas]
languages: [python, r]
r:
  packages: [MASS, e1071, mvtnorm]
  forbid:
    sklearn: ["MASS::lda", "MASS::qda", "e1071::svm", "e1071::naiveBayes", "caret"]
  wording:
    "Arrays hold": "Matrices hold"
    "np.sign(0)": "sign(0)"
