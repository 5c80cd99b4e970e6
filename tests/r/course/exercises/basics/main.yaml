- id: scores
  statement: |
    Return `X` times `w`, as an array of shape (n,). `scores([[1, 2]], [3, 4])` returns `[11]`.
  inputs: {X: "float[n, d]", w: "float[d]"}
  returns: "float[n]"
  cases: 30
  forbid: [sklearn]
  limits: {call: 0.5, total: 3, memory: 200}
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
  inputs: {words: "list[word]"}
  returns: "dict[word, int]"
  arguments: unchanged
  cases: 30
- id: doubled
  inputs: {people: "table[name: word, score: float]"}
  returns: "table[name: word, score: float]"
  cases: 20
- id: applied
  inputs: {x: "float[n]", seed: "int(0..99)"}
  signature: [f, x, rng]
  driver: with_a_function
  returns: "float[n]"
  cases: 10
  r: {signature: [f, x]}
- id: quiz
  kind: quiz
  questions:
    q1: {text: "Which is even?", options: {a: one, b: two}}
