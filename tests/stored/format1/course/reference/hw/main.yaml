quiz: {keys: {q1: {answer: a, reasons: {b: Try 1 + 2.}}}}
essay: {rubric: [Gives a reason.]}
