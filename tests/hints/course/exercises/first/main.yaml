- {id: spread, statement: "The largest item minus the smallest, or 0.", inputs: {items: "list[int]"}, returns: int}
- {id: count_above, statement: How many items exceed the limit., inputs: {items: "list[int]", limit: int}, returns: int}
- {id: has_negative, statement: Whether an item is negative., inputs: {items: "list[int]"}, returns: bool}
- {id: position, statement: "Where the item first stands, or -1.", inputs: {items: "list[int]", wanted: int}, returns: int}
- {id: evens, statement: The even items in their order., inputs: {items: "list[int]"}, returns: list}
- {id: row_sums, statement: The sum of each row., inputs: {rows: "list(1..4)[list(1..4)[int]]"}, returns: list}
- {id: factorial, statement: The factorial., inputs: {n: "int(0..15)"}, returns: int}
- {id: ordered, statement: Sort it yourself., inputs: {items: "list[int]"}, forbid: [sorted, list.sort], cases: 40}
- {id: tally, statement: Count each word., inputs: {words: "list[word(1..2)]"}, cases: 40}
- id: unit
  statement: The length of x, and x over it. The zero vector stays as it is.
  inputs: {x: "int(-2..2)[n]"}
  sizes: {n: [1, 4]}
  returns: {length: float, direction: "float[n]"}
- {id: direction, statement: Any positive multiple of x., inputs: {x: "float(1..9)[n]"}, returns: "float[n]", compare: direction}
- {id: doubled, statement: The table twice over., inputs: {table: "table[score: int]"}, cases: 10}
- {id: drop_zeros, statement: Take the zeros out., inputs: {items: "list[int(0..2)]"}, arguments: in_place}
- {id: same, statement: Return n., inputs: {n: int}, cases: 0, pinned: [{n: 1}, {n: 2}], limits: {call: 1}}
