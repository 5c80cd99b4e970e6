"""A loop is called endless only on proof. Each right answer here spins for long enough to be looked at."""

import sys

import pytest

PROVED = "did not finish, and never would"
STUCK = [
    "while n: |>> pass",
    "while True: |>> n = -n",
    "items = [1, 2] |> while items: |>> items.append(items.pop(0))",
    "while n: |>> for k in range(3): |>>> print(k)",
    "w = np.zeros(2) |> while np.any(w <= 0): |>> w = w + 0 * np.sign(w)",
    "while helper(n): |>> pass",
    "try: |>> while n: pass |> except BaseException: |>> pass",
]
PASSES = 1_000_000
HIDDEN_STATE = [
    f"for _ in range({PASSES}): |>> _ = 0 |>> while not n: pass",
    f"for _ in [0] * {PASSES}: |>> k = 2 |>> while k: |>>> k -= 1",
    f"for _ in [0] * {4 * PASSES}: pass",
    f"source = itertools.repeat(1, {2 * PASSES}) |> while next(source, 0): pass",
    f"source = iter([1] * {PASSES // 4}) |> while any(zip([1], source)): pass",
    f"global STEPS |> STEPS = 0 |> while count() < {PASSES}: pass",
    f"helper.steps = 0 |> while count_on_a_function() < {PASSES}: pass",
    f"tick = counter() |> while tick() < {PASSES}: pass",
    f"box = Box() |> while box.tick() < {PASSES}: pass",
    f"view = np.zeros(2)[:1] |> while view.base[1] < {PASSES // 4}: |>> view.base[1] += 1",
    f"def ones(): |>> while True: yield 1 |> sum(itertools.islice(ones(), {2 * PASSES}))",
    "end = time.process_time() + 0.08 |> while time.process_time() < end: pass",
    "end = now() + 0.08 |> while now() < end: pass",
    "random.seed(1) |> while random.random() > 1e-6: pass",
    "np.random.seed(3) |> while np.random.rand() > 4e-6: pass",
    "done = [] |> start(done) |> while not done: pass",
]
AROUND = """
import itertools, random, threading, time
import numpy as np
def helper(n):
    return n
def count():
    global STEPS
    STEPS += 1
    return STEPS
def count_on_a_function():
    helper.steps += 1
    return helper.steps
def counter():
    steps = 0
    def tick():
        nonlocal steps
        steps += 1
        return steps
    return tick
def now():
    import time as clock
    return clock.process_time()
def start(done):
    threading.Timer(0.1, done.append, [1]).start()
class Box:
    steps = 0
    def tick(self):
        self.steps += 1
        return self.steps
def same(n): |> {} |> return n
"""


@pytest.mark.parametrize("body", STUCK)
def test_a_loop_that_comes_back_to_its_state_is_not_waited_for(answer, body):
    found = answer(AROUND.format(body))
    assert found.status == "timeout" and PROVED in found.message
    assert "never ends" in found.diagnosis.hint or "except" in body


@pytest.mark.parametrize("body", HIDDEN_STATE)
def test_a_loop_whose_state_is_out_of_sight_may_finish(answer, body):
    assert answer(AROUND.format(body)).status == "passed"


def test_a_thread_may_end_a_loop_that_knows_nothing_of_it(answer):
    start = "done = [] |> threading.Timer(0.1, done.append, [1]).start()"
    source = f"import threading | def wait(done): |> while not done: pass | def same(n): |> {start} |> wait(done)"
    assert answer(f"{source} |> return n").status == "passed"


@pytest.mark.skipif(sys.version_info < (3, 11), reason="So deep a recursion overflows the C stack.")
def test_a_deep_recursion_is_not_slowed_by_the_look(answer):
    down = "def down(k): |> return sum(range(3_000_000)) if k == 0 else down(k - 1)"
    source = f"import sys | sys.setrecursionlimit(300_000) | {down} | def same(n): |> down(200_000) |> return n"
    assert answer(source).status == "passed"


def test_the_trace_of_a_stuck_loop_stops_where_it_repeats(answer):
    steps = answer("def same(n): |> while n: |>> n = n").trace.steps
    assert len(steps) < 10 and "for ever" in steps[-1].remark


def test_a_loop_that_only_grows_gets_its_limit_and_still_a_hint(answer):
    found = answer("def same(n): |> k = 0 |> while n: |>> k += 1")
    assert "did not finish within 1 s" in found.message and "do not change `n`" in found.diagnosis.hint


@pytest.mark.parametrize("hang", ["while n: pass", "while n: n += 1", "return same(n)"])
def test_a_hang_does_not_hide_a_smaller_failure(answer, hang):
    found = answer(f"def same(n): |> if n == 1: |>> return 5 |> {hang}")
    assert (found.status, found.counterexample.arguments) == ("failed", {"n": 1})
