"""Every input gives a result, and none gives a fault."""

import contextlib
import json

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from propgrade.sandbox.protocol import Raised, Reply
from propgrade.sandbox.runner import decode
from propgrade.submission.archives import add_file
from propgrade.submission.upload import Refused, Upload
from propgrade.values import wire
from propgrade.values.show import show, to_json
from propgrade.views import data, html, terminal

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
FRAGMENTS = [
    *(
        "def scores(X, w, b):",
        "    return X @ w + b",
        "    return",
        "    yield X",
        "    global X",
        "scores = 1",
        "class scores:",
    ),
    *(
        "(",
        ")",
        '"""',
        "'",
        "\\",
        "\t",
        "    ",
        "\0",
        "\f",
        "@",
        "@x",
        "else:",
        "if x:",
        "try:",
        "lambda",
        "%time",
        "%%bash",
        "!ls",
    ),
    *(
        "from . import scores",
        "from .. import *",
        "import work",
        "from work import *",
        "del scores",
        "async def scores(*a): 1",
    ),
    *(
        "from __future__ import annotations",
        "x = scores",
        "scores = x",
        "scores.a = 1",
        "    nonlocal q",
        "(" * 300,
        "-" * 3000 + "1",
    ),
    *(
        "if __name__ == '__main__':",
        "    import os",
        "scores: int",
        "match x:\n case scores: 1",
        "    raise SystemExit",
    ),
]
sources = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=6), max_size=8).map("\n".join)
notebooks = st.lists(sources, max_size=3).map(lambda cells: json.dumps({"cells": [{"source": cell} for cell in cells]}))
trees = st.recursive(
    st.sampled_from(
        [
            "<f8",
            "|b1",
            "<c16",
            "<f4",
            "|O",
            "l",
            "t",
            "s",
            "d",
            "i",
            "c",
            "o",
            "z",
            bytes(8),
            bytes(16),
            b"",
            None,
        ]
    )
    | st.integers(-2, 3)
    | st.integers(-(2**63), 2**63)
    | st.floats(),
    lambda inner: st.lists(inner, max_size=4),
)
RETURNS = [
    *(
        "None",
        "X",
        "w",
        "b",
        "X.T",
        "[]",
        "{}",
        "'a'",
        "b'a'",
        "1j",
        "10**5000",
        "np.nan",
        "np.inf",
        "object()",
        "{1}",
        "True",
    ),
    *(
        "X @ w",
        "(X @ w).astype(complex) * 1j",
        "np.zeros((0, 3))",
        "np.zeros((1,) * 30)",
        "np.array(1.0)",
        "X > 0",
        "1e308",
    ),
    *(
        "np.array(['a'])",
        "'\\ud800\\x1b[2J<script>'",
        "np.datetime64('2020')",
        "range(3)",
        "np.float16(1)",
        "X.astype('u1')",
    ),
]
values = st.recursive(
    st.sampled_from(RETURNS),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["[{}, {}]", "({}, {})", "{{'k': {}, 1: {}}}", "[{}] * len(X)"]),
        inner,
        inner,
    ),
    max_leaves=3,
)


def assert_graded(result, assignment):
    assert not result.has_fault, [outcome.message for outcome in result.exercises]
    assert not any("given up" in note for outcome in result.exercises for note in outcome.notes)
    assert json.loads(data.to_json(result), parse_constant=lambda name: 1 / 0)["format"] == 1
    assert "\x1b" not in terminal.render(result) and "<script>'" not in html.report(result, assignment)


@quick
@given((sources | notebooks).map(str.encode) | st.binary(max_size=40))
def test_any_file_gives_a_result(graders, content):
    grader = graders["arrays"]
    assert_graded(grader.grade(Upload({"work.py": content}), ["scores"]), grader.assignment)


@settings(quick, max_examples=60)
@given(values, st.sampled_from(["scores", "softplus", "shuffled", "tally", "initials"]))
def test_any_returned_value_gives_a_result(graders, value, exercise):
    grader = next(grader for grader in graders.values() if exercise in grader.exams)
    source = f"import numpy as np\nX = np.eye(2); w = X[0]; b = 1\ndef {exercise}(*a):\n    v = {value}\n    return v"
    assert_graded(grader.grade(Upload({"work.py": source.encode()}), [exercise]), grader.assignment)


@quick
@given(st.binary(max_size=60), st.integers(0, 150))
def test_any_zip_is_opened_noted_or_refused(damage, at):
    import io
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.py", "x = 1\n" * 20)
    whole, upload = buffer.getvalue(), Upload()
    with contextlib.suppress(Refused):
        add_file(upload, "hw.zip", whole[:at] + damage + whole[at + len(damage) :], named=True)
    assert all(content == b"x = 1\n" * 20 for content in upload.files.values())


@settings(quick, max_examples=500)
@given(trees.map(msgspec.msgpack.encode) | st.binary(max_size=30))
def test_any_value_is_decoded_or_malformed(encoded):
    with contextlib.suppress(wire.Malformed):
        value = wire.decode(encoded)
        assert show(value) and json.dumps(to_json(value), allow_nan=False)


@settings(quick, max_examples=500)
@given(st.binary(max_size=8), st.integers(0, 120))
def test_any_reply_is_decoded_or_garbled(damage, at):
    whole = msgspec.msgpack.encode(Reply([b"a", Raised("E", "text", frames=[("a.py", 1)])], printed={0: "x"}))
    with contextlib.suppress(ValueError):
        assert all(
            type(value) in (bytes, Raised)
            for value in decode(whole[:at] + damage + whole[at + len(damage) :], Reply).values
        )
