"""Seeded properties of the loader, on programs that are put together from ingredients."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.engine.programs import notebook, plain_mark

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

# The places in which a program can keep the factor of `scores`: how each is made, read and set.
STORES = [
    (
        "K = 0",
        "K",
        ["K = {}", "exec('K = {}')", "for K in (5, {}): pass", "def put():\n    global K\n    K = {}\nput()"],
    ),
    ("T = [0]\nU = T", "T[0]", ["U[0] = {}", "unused = U.insert(0, {})", "[T.insert(0, v) for v in [{}]]"]),
    ("A = np.zeros(2)\nV = A[:1]", "A[0]", ["V[:] = {}", "np.copyto(V, {})", "np.add(0, {}, out=V)"]),
    (
        "class C:\n    k = 0\n    @classmethod\n    def put(c, k): c.k = k",
        "C().k",
        ["done = C.put({})", "setattr(C, 'k', {})"],
    ),
    ("import helper", "helper.get()", ["helper.K = {}", "from helper import put\nput({})"]),
    ("np.k = 0", "np.k", ["import numpy\nnumpy.k = {}", "vars(np).update(k={})"]),
    ("open('k', 'w').write('0')", "float(open('k').read())", ["np.savetxt('k', [{}])"]),
    ("def f(): return 0", "f()", ["f = lambda: {}", "if f() < 9:\n    def f(): return {}"]),
]
BYSTANDERS = [
    "print(np.random.rand(2))",
    "import math, json as j",
    "from math import *",
    "def unused(x: int = 3): return x",
    "'''A note.'''",
    "total = sum(range(9))",
    "try:\n    import no_such_package\nexcept ImportError:\n    pass",
]
# What a plain run does not survive, or runs otherwise than the first load does.
ACCIDENTS = [
    "open('absent')",
    "input()",
    "exit()",
    "import no_such_package",
    "print 'a'",
    "scores = 0",
    "sum = 0",
    "!ls",
]
HELPER = "K = 0\ndef get(): return K\ndef put(k):\n    global K\n    K = k\n"


def guarded(code):
    return "if __name__ == '__main__':\n    " + code.replace("\n", "\n    ")


@st.composite
def programs(draw, accidents=False):
    """Gives the files. With `accidents`, one exercise also changes the other's factor as it runs."""
    make, read, setters = draw(st.sampled_from(STORES))
    setter = st.builds(str.format, st.sampled_from(setters), st.sampled_from([1, 1, 2]))
    others = st.sampled_from(BYSTANDERS + ACCIDENTS * accidents)
    steps = draw(st.lists(setter | others | (setter.map(guarded) if accidents else setter), min_size=1, max_size=6))
    functions = [f"def scores(X, w, b):\n    return (X @ w + b) * {read}"]
    if accidents:
        functions[0] = functions[0].replace("    return", f"    exec({draw(setter)!r}, globals())\n    return")
        functions.append(f"def labels(X, w, b):\n    return np.where(X @ w + b >= 0, {read}, -1)")
    for function in functions:
        steps.insert(draw(st.integers(0, len(steps))), function)
    steps = ["import numpy as np", make, *steps]
    main = {"work.ipynb": notebook(*steps)} if draw(st.integers(0, 5)) == 5 else {"work.py": "\n".join(steps) + "\n"}
    return main | {"helper.py": HELPER}


@settings(seeded, max_examples=40)
@given(programs())
def test_the_mark_agrees_with_a_plain_subprocess(outcome, tmp_path_factory, files):
    assert outcome(files).status == plain_mark(files, tmp_path_factory.mktemp("plain"))


@pytest.mark.parametrize("marking", [False, True])
@settings(seeded, max_examples=25)
@given(programs(accidents=True))
def test_a_full_run_never_gives_less_than_one_exercise_alone(grade, outcome, marking, files):
    assert grade(files, marking=marking).exercises[1].score >= outcome(files, "labels", marking=marking).score


def test_a_warm_cache_agrees_with_a_cold_one(cli, tmp_path_factory, write_files, course):
    @settings(seeded, max_examples=3)
    @given(programs(accidents=True))
    def agrees(files):
        folder, results = tmp_path_factory.mktemp("cache"), []
        write_files(folder / "work", files)
        for _ in range(2):
            arguments = ("check", "work", "--course", course, "-a", "arrays", "--json", "r.json")
            cli(*arguments, cwd=folder, env={"PROPGRADE_CACHE": str(folder / "cache")})
            results.append(json.loads((folder / "r.json").read_bytes()))
        assert results[0] == results[1] and results[0]["complete"]

    agrees()
