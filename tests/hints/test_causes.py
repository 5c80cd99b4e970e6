"""Wrong answers of the kinds that novices write, in a course with no named mistakes."""

import pytest

SPREAD, ABOVE, NEGATIVE = "def spread(items):", "def count_above(items, limit):", "def has_negative(items):"
POSITION, EVENS, FACTORIAL = "def position(items, wanted):", "def evens(items):", "def factorial(n):"
EACH_EVEN = f"{EVENS} |> found = [] |> for item in items: |>> if item % 2 == 0:"
COUNTING = f"{ABOVE} |> count = 0 |> for item in items:"
UNIT = "import numpy as np | def unit(x): |> n = np.sqrt(x @ x)"

# fmt: off
ERRORS = [
    (f"{SPREAD} |> s = sorted(items) |> return s[-1] - s[0]", "`s` is `[]`, so there is no `s[-1]`", 3),
    (f"{SPREAD} |> return max(items) - min(items)", "`items` is `[]`: there is no item to take", 2),
    (f"{SPREAD} |> for x in items: |>> d = max(items) - min(items) |> return d", "loop on line 2, which makes no pass", 4),
    (f"{EACH_EVEN} |>>> found += item |> return found", "cannot add a whole number by itself", 5),
    (f"{EACH_EVEN} |>>> found = found.append(item) |> return found", "None, because of line 5", 5),
    (f"{EACH_EVEN} |>>> found.append[item] |> return found", "takes round brackets", 5),
    (f"{EACH_EVEN} |>>> fuond.append(item) |> return found", "Did you mean `found`?", 5),
    (f"{EVENS} |> return [x for x in list if x % 2 == 0]", "`list` is Python's own type", 2),
    (f"{EVENS} |> found = () |> found.append(1) |> return found", "a tuple has no `append`", 3),
    (f"{NEGATIVE} |> return true", "Python spells it `True`", 2),
    (f"{ABOVE} |> return sum(x > bound for x in items)", "the parameter `limit` is never used", 2),
    (f"{ABOVE} |> for item in [1]: |>> count += item > limit |> return count", "no line has given it a first value", 3),
    (f"{ABOVE} |> count == 0 |> return count", "One `=` assigns", 2),
    (f"{ABOVE} |> sum = 0 |> return sum(x > limit for x in items)", "hides Python's function", 2),
    (f"{COUNTING} |>> count += items[item + 0 * limit] |> return count", "is no `items[item + 0 * limit]`", 4),
    ("def tally(words): |> for w in words: |>> words[w] = 1 |> return {}", "and not their positions", 3),
    ("def tally(words): |> n = {} |> for w in words: |>> n[w] += 1 |> return n", "so there is no `n[w]`", 4),
    ("def doubled(table): |> return table['scores']", "the columns ['score']", 2),
    ("def doubled(table): |> return table.append(table)", "append has been removed. Use pd.concat", 2),
    ("def ordered(items): |> items = list(items) |> return sorted(items)", "Line 3 uses sorted", 3),
    ("def ordered(items): |> items.sort() |> return items", "Line 2 uses list.sort", 2),
]
NO_RESULT = [
    (f"{POSITION} |> for at, x in enumerate(items): |>> if x == wanted: |>>> return at", "no `return` follows it", 2),
    (f"{SPREAD} |> if not items: |>> return None |> return max(items) - min(items)", "reaches `return None`", 3),
    (f"{ABOVE} |> print(sum(x > limit for x in items))", "prints a value, which does not return it", 2),
    (f"{EVENS} |> return [x for x in items if x % 2 == 0].reverse()", "its own value is None", 2),
    (f"{FACTORIAL} |> if n < 2: |>> return 1 |> n * factorial(1)", "computed and then dropped", 4),
    (f"{FACTORIAL} |> return n * factorial(n - 1)", "`factorial(-1)`, `factorial(-2)`", 2),
    (f"{FACTORIAL} |> p = 1 |> while n > 1: |>> p = p |> return p", "its passes do not change `n`", 3),
]
PITFALLS = [
    (f"{NEGATIVE} |> for x in items: |>> if x < 0: |>>> return True |>> else: |>>> return False", "a second pass", 6),
    (f"{EVENS} |> for x in items: |>> if x % 2: |>>> items.remove(x) |> return items", "while the loop on line 2", 4),
    (f"{EACH_EVEN} |>>> found + [item] |> return found", "a new value, which is not kept", 5),
    (f"{ABOVE} |> n = 0 |> for limit in items: |>> n += limit > limit |> return n", "overwrites the parameter", 3),
    (f"{NEGATIVE} |> for x in items: |>> if x == '-': |>>> return True |> return False", "a number with a string", 3),
    (f"{FACTORIAL} |> return n ^ 2", "`^` is the exclusive or", 2),
]
REPAIRS = [
    (f"{ABOVE} |> return sum(x>=limit for x in items)", "`x>=limit` decides wrongly when its two sides are equal", 2),
    (f"{COUNTING} |>> if item > limit: |>>> pass |>> count += 1 |> return count", "`count += 1` stands outside the block", 6),
    (f"{FACTORIAL} |> p = 1 |> for k in range(1, n): |>> p *= k |> return p", "`range(1, n)` stops too early", 3),
    ("import functools | @functools.cache | def same(n): |> return n + 1", "`n + 1` is off by one", 4),
    (f"{FACTORIAL} |> p = 0 |> for k in range(1, n + 1): |>> p *= k |> return p", "the value `0` is not the right one", 2),
    (f"{POSITION} |> return items.index(wanted) if wanted in items else '-1'", "`'-1'` is a string", 2),
    ("def drop_zeros(items): |> i = 0 |> while i < len(items): |>> if items[i] == 0: |>>> del items[i] |>> i += 1", "`i += 1` also runs", 6),
    (f"{SPREAD} |> high = low = sum(items[:1]) |> top = high |> for x in items: |>> low = min(low, x) |>> if x > top: |>>> high = x |> return high - low", "`top` keeps its first value", 6),
    (f"{EACH_EVEN} |>>> found.append(item) |> return items", "`items` is not the variable", 6),
    ("def row_sums(rows): |> sums = [] |> total = 0 |> for row in rows: |>> for x in row: |>>> total += x |>> sums.append(total) |> return sums", "`total = 0` runs only once", 3),
    (f"{SPREAD} |> high = max(items) |> return high + min(items)", "Two small changes make every case pass. An empty `items` must get its answer", 2),
]
ORIGINS = [
    (f"{EVENS} |> a = sorted(x for x in items if x % 2 == 0)[::-1] |> return a", "on line 2 changes the order", 2),
    (f"{POSITION} |> found = str(wanted) + '!' |> return found", "makes the result a string, and the exercise asks for a number", 2),
    (f"{NEGATIVE} |> for x in items: |>> if str(x) == 'minus': |>>> return True |> return False", "is never true", 3),
    ("def drop_zeros(items): |> items = [x for x in items if x] |> return items", "gives the name a new object", 2),
    (f"{UNIT} |> d = x / n |> return n, d", "NaN or infinity first appears on line 4", 4),
    (f"{UNIT} |> d = np.cos(x) |> return n, d", "only `direction` is wrong", 4),
]
# fmt: on


@pytest.mark.parametrize("source, words, line", ERRORS + NO_RESULT + PITFALLS + REPAIRS + ORIGINS)
def test_the_hint_gives_the_cause_and_the_line(answer, source, words, line):
    diagnosis = answer(source).diagnosis
    assert words in diagnosis.hint
    assert diagnosis.line == line
    assert diagnosis.heading


@pytest.mark.parametrize(
    "source, condition",
    [
        (f"{SPREAD} |> return max(items) - min(items)", "only when `items` is empty"),
        (f"{SPREAD} |> return 77 if len(items) == 1 else max(items or [0]) - min(items or [0])", "has only one item"),
        (f"{POSITION} |> return items.index(wanted)", "only when `wanted` is not in `items`"),
        (f"{POSITION} |> return {{x: at for at, x in enumerate(items)}}.get(wanted, -1)", "in `items` more than once"),
        (f"{POSITION} |> return (wanted in items and items.index(wanted)) or -1", "`wanted` is the first item of"),
        (f"{SPREAD} |> return max(items) + min(items) * 3 + len(items)", "in this way only when `items` is empty"),
    ],
)
def test_conditions_come_from_the_values(answer, source, condition):
    diagnosis = answer(source).diagnosis
    assert condition in diagnosis.hint and diagnosis.heading.startswith("Fails when")


def test_one_cause_has_one_heading_whatever_it_does(answer):
    bodies = ["return max(items) - min(items)", "if items: |>> return max(items) - min(items)"]
    bodies += ["return max(items) - min(items) if items else 9", "s = sorted(items) |> return s[-1] - s[0]"]
    assert {answer(f"{SPREAD} |> {body}").diagnosis.heading for body in bodies} == {"Fails when `items` is empty"}


@pytest.mark.parametrize(
    "source, false_words",
    [
        (f"{NEGATIVE} |> return len(items) % 3 == 1", ["opposite", "zeros", "one number", "minus"]),
        (f"{NEGATIVE} |> return None if items else False", ["one number", "every path"]),
        (f"{NEGATIVE} |> return sum(items) < -20", ["opposite", "zeros"]),
        (f"{ABOVE} |> return 0 if limit else len(items) + sum(items)", ["indices", "zeros"]),
        (f"{ABOVE} |> return sum(x > limt for x in items)", ["global", "only when"]),
        (f"{FACTORIAL} |> return 1 if n == 0 else n.times()", ["is not 0", "is positive"]),
        ("def direction(x): |> return x - x", ["nan"]),
        (
            "def ordered(items): |> out = [] |> for k in range(len(items)): |>> out += [min(items) ** 2 // 3] |>> items.remove(min(items)) |> return out",
            ["goes over it"],
        ),
        (
            f"{SPREAD} |> for i in range(len(items)): |>> if not items: |>>> return 0 |>> if i == len(items) - 1: |>>> return max(items) - min(items)",
            ["stops too early"],
        ),
        (f"{SPREAD} |> for x in items: |>> return max(items) - min(items)", ["second pass"]),
    ],
)
def test_no_hint_says_nothing_or_is_false(answer, source, false_words):
    found = answer(source)
    told = f"{found.message} {found.diagnosis.hint if found.diagnosis else ''}"
    assert found.score == 0 and [words for words in false_words if words in told] == []


def test_a_truth_value_is_the_opposite_only_if_it_always_is(answer):
    assert "opposite" in answer(f"{NEGATIVE} |> return all(x >= 0 for x in items)").diagnosis.hint


def test_a_repair_is_never_shown(answer):
    found = answer(f"{FACTORIAL} |> p = 1 |> for k in range(1, n): |>> p *= k |> return p")
    assert "makes every case pass" in found.diagnosis.hint and "n + 1" not in repr(found)


def test_the_line_may_lie_in_a_failed_exercise_that_is_called(answer):
    called = f"{ABOVE} |> return sum(x >= limit for x in items)"
    found = answer(f"{called} | {NEGATIVE} |> return count_above([-x for x in items], 0) > 0")
    assert found.fix_first == ["count_above"] and found.diagnosis.line == 2
