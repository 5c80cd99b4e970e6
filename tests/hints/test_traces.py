import random
import sys

import pytest

from propgrade.sandbox.protocol import MAX_STEPS


def played(trace):
    return [(trace.code[step.at].line, step.changed, step.remark) for step in trace.steps]


def test_a_trace_has_each_line_and_what_it_changed(answer):
    found = answer("def factorial(n): |> p = [] |> for k in 'ab': |>> p.append(k) |> return len(p)")
    assert played(found.trace) == [
        (1, {"n": "0"}, ""),
        (2, {"p": "[]"}, ""),
        (3, {"k": "'a'"}, ""),
        (4, {"p": "['a']"}, ""),
        (3, {"k": "'b'"}, ""),
        (4, {"p": "['a', 'b']"}, ""),
        (3, {}, ""),
        (5, {}, "returns `2`"),
    ]
    assert found.trace.code[3].code == "        p.append(k)"


def test_a_helper_has_its_own_names_and_its_result_comes_after_it(answer):
    found = answer("def half(n): |> return n // 2 | def factorial(n): |> m = half(n + 8) |> return m / 0")
    assert played(found.trace) == [
        (3, {"n": "0"}, ""),
        (4, {}, ""),
        (1, {"n": "8"}, ""),
        (2, {}, "returns `4`"),
        (4, {"m": "4"}, ""),
        (5, {}, "raises ZeroDivisionError"),
    ]
    assert [step.call for step in found.trace.steps] == [1, 1, 2, 2, 1, 1]


def test_a_cached_function_is_still_followed(answer):
    found = answer("import functools | @functools.cache | def same(n): |> return n + 1")
    assert played(found.trace)[-1] == (4, {}, "returns `2`")


def test_arrays_show_their_shapes(answer):
    found = answer("def unit(x): |> column = x[:, None] * 1.5 |> return column")
    assert found.trace.steps[1].changed["column"].endswith("shape (1, 1)")


def test_a_long_trace_keeps_its_start_and_its_end(answer):
    steps = answer("def factorial(n): |> for k in range(1000): |>> n += 2 |> return n").trace.steps
    assert (steps[-1].remark, steps[-1].changed) == ("returns `2000`", {"n": "2000", "k": "999"})
    assert len(steps) == MAX_STEPS + 1 and len(steps) + steps[-1].left_out == 1 + 2001 + 1


def test_a_value_is_looked_at_without_running_its_code(answer):
    found = answer("""
        class Loud:
            def __repr__(self):
                raise SystemExit
        def factorial(n):
            loud, ring = Loud(), []
            ring.append(ring)
            return loud + ring
    """)
    assert "`loud` is `<Loud>`" in found.diagnosis.hint and found.trace.steps[-1].remark == "raises TypeError"


def test_a_call_that_does_not_fail_again_has_no_trace(answer):
    found = answer("def evens(items, found=[]): |> found += [x for x in items if x % 2 == 0] |> return found")
    assert found.diagnosis.cause == "state" and found.trace is None


@pytest.mark.parametrize("seed", range(5))
def test_the_lines_are_those_that_plain_python_runs(answer, seed):
    draw = random.Random(seed)
    shapes = ["n += {}", "if n % {}: |>> n -= 1", "for k in range({}): |>> n += k", "while n % {}: |>> n += 1"]
    body = " |> ".join(draw.choice(shapes).format(draw.randint(2, 5)) for _ in range(6))
    trace = answer(f"def same(n): |> {body} |> return str(n)").trace
    scope, ran, before = {}, [], sys.gettrace()
    exec("\n".join(place.code for place in trace.code), scope)

    def record(frame, event, argument):
        ran.extend([frame.f_lineno] if event in ("call", "line") else [])
        return record

    sys.settrace(record)
    try:
        value = scope["same"](1)
    finally:
        sys.settrace(before)
    assert [line for line, _, _ in played(trace)] == ran and trace.steps[-1].remark == f"returns `{value!r}`"
