quiz:
  keys:
    q1: {answer: b, reasons: {a: One is odd.}}
