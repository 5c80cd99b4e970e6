- id: scores
  statement: |
    Return `X` times `w`, as an array of shape (n,). `scores([[1, 2]], [3, 4])` returns `[11]`.
  inputs: {X: "float[n, d]", w: "float[d]"}
  returns: "float[n]"
  cases: 30
  forbid: [sklearn]
  limits: {call: 1.2, total: 3, memory: 200}
- id: extremes
  statement: Return `(low, where)`, the least value and all its positions, counted from 0.
  inputs: {x: "int[n]"}
  returns: {low: int, where: "list[int]"}
  cases: 30
  forbid: [loop]
  r:
    positions: [where]
    wording: {counted from 0: counted from 1}
- id: count_words
  statement: Count each word.
  inputs: {words: "list[word]"}
  returns: "dict[word, int]"
  arguments: unchanged
  cases: 30
- id: doubled
  statement: Double the scores.
  inputs: {people: "table[name: word, score: float]"}
  returns: "table[name: word, score: float]"
  cases: 20
- id: applied
  statement: Apply `f` to `x`.
  inputs: {x: "float[n]", seed: "int(0..99)"}
  signature: [f, x, rng]
  driver: with_a_function
  returns: "float[n]"
  cases: 10
  r: {signature: [f, x]}
- id: quiz
  statement: Choose one.
  kind: quiz
  questions:
    q1: {text: "Which is even?", options: {a: one, b: two}}
