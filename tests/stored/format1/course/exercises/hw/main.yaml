- id: total
  points: 2
  statement: Return $\sum_i x_i$.
  inputs: {x: "float[n]"}
  sizes: {n: [1, 4]}
  returns: float
  cases: 8
  checks: [matches_reference, doubles]
  forbid: [numpy.cumsum]
  failure_picture: entries
  families:
    large: {title: Large values, points: 0.5}
- id: shift
  statement: Add the number in step.txt.
  inputs: {k: "int(0..999)"}
  cases: 6
  pinned: [{k: 0}]
  data: [step.txt]
- id: quiz
  kind: quiz
  statement: Choose.
  questions: {q1: {text: "Is addition commutative?", options: {a: "Yes", b: "No"}}}
- {id: essay, kind: written, points: 4, statement: Explain.}
