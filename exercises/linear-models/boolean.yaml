- id: m_of_n_unit
  title: At least m of these
  statement: |
    An input x has d entries, each 0 or 1. `signs`, of shape (d,), lists some *literals*. Where
    `signs[j]` is +1, the literal holds if `x[j]` is 1. Where it is -1, the literal is negated, and
    holds if `x[j]` is 0. Where it is 0, `x[j]` is ignored. `m` is between 1 (an OR) and the number of
    literals (an AND).

    Return any pair `(w, b)`, with `w` of shape (d,), for which w·x + b >= 0 on exactly those inputs
    where at least m literals hold. A score of 0 counts as true. Every input is tried.

    Example: `signs = [1, 0, -1]` and `m = 2` mean "`x[0]` and not `x[2]`". One answer is
    `w = [2, 0, -3]`, `b = -1`.
  inputs: {signs: "int[d]", m: int}
  returns: {w: "float[d]", b: float}
  checks: [counts_literals]
  forbid: [sklearn]
  failure_picture: draw_unit

- id: summable_witness
  title: A proof that no unit will do
  statement: |
    `table` is the truth table of a function of d bits, where d is 1 to 4. It has $2^d$ entries, 1 for true
    and 0 for false. Entry i belongs to the input that spells i in binary, with the most significant
    bit first: for d = 3, entry 1 belongs to (0, 0, 1), and entry 6 to (1, 1, 0).

    Suppose that two true inputs p and q, and two false inputs r and s, have the same ordinary vector
    sum: p + q = r + s. The two pairs then have the same total score under any unit (w, b), so no unit
    scores p and q at least 0 and r and s below 0.

    Return any such four inputs as the rows of an array of shape (4, d), the two true ones first, or
    `None` if there are none. For d up to 4, `None` means that a unit for the function exists.

    Example: `table = [1, 0, 0, 1]` has the witness `[[0, 0], [1, 1], [0, 1], [1, 0]]`, and
    `table = [0, 0, 0, 1]` gives `None`.
  inputs: {table: "int[rows]"}
  returns: int[4, d]
  may_return_none: true
  checks: [is_witness_or_none]
  cases: 100
  r:
    wording:
      "Entry i belongs": "Entry i + 1 belongs"
      "entry 1 belongs to (0, 0, 1), and entry 6 to": "entry 2 belongs to (0, 0, 1), and entry 7 to"

- id: parity_unit
  title: Parity from products
  statement: |
    An input x has `d` entries, each 0 or 1, where d is 2, 3 or 4. *Parity* is true if the number of ones
    is odd; for d = 2 it is XOR. No unit on x expresses it, but a unit on products of entries can.

    Return `(subsets, w, b)`. `subsets` is a list of tuples of column numbers, counted from 0, and
    feature j is the product of the entries of x in `subsets[j]`. `w` has one weight for each feature.
    The weighted sum of the features, plus `b`, must be at least 0 on the inputs with an odd number of
    ones, and negative on the others. Every input is tried.

    Example of the form, for another function: `([(0, 1), (2,)], [2, 3], -1)` has the score
    `2 * x[0] * x[1] + 3 * x[2] - 1`, and expresses "(`x[0]` and `x[1]`) or `x[2]`".
  inputs: {d: int}
  returns: {subsets: any, w: "float[*]", b: float}
  checks: [expresses_parity]
  # There are only three inputs, so the stored outputs would be the whole answer.
  secret: true
  cases: 0
  pinned: [{d: 2}, {d: 3}, {d: 4}]
  r:
    positions: [subsets]
    wording:
      "tuples of column numbers, counted from 0": "vectors of column numbers, counted from 1"
      "`subsets[j]`": "`subsets[[j]]`"
      "`([(0, 1), (2,)], [2, 3], -1)`": "`list(list(c(1, 2), 3), c(2, 3), -1)`"

- id: models_quiz
  title: What models can express
  kind: quiz
  statement: Choose one option for each question.
  questions:
    q1:
      text: How many different functions map four bits to one bit?
      options: {a: "16", b: "256", c: "65,536", d: "32"}
    q2:
      text: >
        A plain conjunction is the AND of some of four bits, none of them negated. The empty one, which is
        always true, counts. How many are there?
      options: {a: "4", b: "16", c: "24", d: "81"}
    q3:
      text: You know the outputs of a function of four bits on 7 different inputs. How many functions agree with them?
      options: {a: "9", b: "128", c: "65,529", d: "512"}
    q4:
      text: >
        A robot arm is classed as defective if 2 × reach + 0.01 × angle >= 7. How is an arm with reach 3
        and angle 200 classed?
      options:
        a: Defective.
        b: Not defective.
        c: The rule cannot decide without more training data.
    q5:
      text: A model learns from labelled examples to predict a real number, such as a price. What is this task called?
      options: {a: Classification., b: Clustering., c: Regression.}
    q6:
      text: With one feature and a non-zero weight, what is the boundary w x + b = 0 within the space of inputs?
      options: {a: A point., b: A line., c: An interval of positive length.}
    q7:
      text: >
        For two classes, what do the perceptron, logistic regression and naive Bayes on binary features
        have in common?
      options:
        a: They minimise the same loss.
        b: They all model how the inputs are distributed.
        c: They find the same weights on the same data.
        d: They all predict by the sign of a score w·x + b.
    q8:
      text: Which models can express every Boolean function of their input bits?
      options:
        a: Single linear units, but not decision trees.
        b: Decision trees, but not single linear units.
        c: Both.
        d: Neither.
