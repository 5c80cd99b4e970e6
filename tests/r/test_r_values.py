"""What crosses to R and back. R itself is the oracle for the format and for the code to paste."""

import subprocess

import numpy as np
import pytest

from propgrade.languages.r import literals
from propgrade.languages.r.runtime import serial
from propgrade.languages.r.runtime.arguments import to_r
from propgrade.languages.r.runtime.results import from_r

RIGHT = {
    "scores": [
        "function(X, w) X %*% w",
        "function(X, w) t(X %*% w)",
        "function(X, w) setNames(drop(X %*% w), seq_len(nrow(X)))",
        "function(X, w) lapply(seq_len(nrow(X)), function(i) sum(X[i, ] * w))",
        "function(X, w) data.frame(score = X %*% w)",
        "function(X, w) tapply(X * rep(w, each = nrow(X)), row(X), sum)",
        "function(A, v, unused = stop()) { stopifnot(is.matrix(A), is.null(dim(v)), is.double(A)); A %*% v }",
    ],
    "extremes": [
        "function(x) list(min(x), which(x == min(x)))",
        "function(x) list(where = which(x == min(x)), low = min(x))",
        "function(x) list(where = which(x == min(x)), smallest = min(x))",
    ],
    "count_words": ["function(words) table(words)", "function(words) as.list(table(words))"],
    "doubled": ["function(people) { stopifnot(is.data.frame(people)); transform(people, score = 2 * score) }"],
    "applied": ["function(f, x) f(x)", "function(f, x, rng) { set.seed(rng); sapply(x, f) }"],
    "quiz": ['list(q1 = "b")', 'c(q1 = "B")'],
}
WRONG = [
    ("scores", "function(X, w) for (i in w) X", "is NULL; expected a vector of length"),
    ("scores", "function(X, w) rep(NA, nrow(X))", "NA"),
    ("scores", "function(X, w) factor(X %*% w)", "factor"),
    ("scores", "function(X, w) function() 1", "function"),
    ("scores", "function(X, w) { s <- X %*% w; if (nrow(X) > 1) s[2] <- 77; s }", "Entry [2] of the result"),
    ("extremes", "function(x) list(min(x), which(x == min(x)) - 1)", "positions count from 1"),
    ("extremes", "function(x) list(min(x), which.min(x))", "has length 1"),
    ("extremes", "function(x) list(where = min(x), low = which(x == min(x)))", ""),
    ("doubled", "function(people) people", "score"),
    ("applied", "function(f, x) x", "expected"),
    ("quiz", 'list(q1 = "a")', "q1 is not right"),
]


@pytest.mark.parametrize("exercise, code", [(name, code) for name, codes in RIGHT.items() for code in codes])
def test_a_right_answer_passes_in_any_natural_form(outcome, exercise, code):
    found = outcome(f"{exercise} <- {code}", exercise)
    assert (found.status, found.language) == ("passed", "R"), found.message


@pytest.mark.parametrize("exercise, code, words", WRONG)
def test_a_wrong_answer_fails_in_the_words_of_r(outcome, exercise, code, words):
    found = outcome(f"{exercise} <- {code}", exercise)
    assert found.status == "failed" and words in found.message


def test_doubles_cross_bit_for_bit_and_the_pasted_code_rebuilds_them(needs_r, tmp_path):
    rng = np.random.default_rng(0)
    bits = rng.integers(0, 2**64, 600, dtype=np.uint64).view(float)
    numbers = np.concatenate([bits[np.abs(bits) > 1e-300][:540], rng.normal(size=57), [0.1, -2.5, np.inf]])
    value = {"X": numbers.reshape(20, 30), "names": ["é", 'a "b"'], "flags": [True, False], "empty": None}
    (tmp_path / "in").write_bytes(serial.dumps(to_r(value)))
    code = literals.exact(value).replace("), ", "),\n").replace("é", "\\u00e9")
    (tmp_path / "echo.R").write_text(
        f"""x <- unserialize(readBin("in", "raw", 1e6))
stopifnot(identical(x, {code}))
writeBin(serialize(x, NULL, xdr = FALSE, version = 2), "out")"""
    )
    subprocess.run(["Rscript", "echo.R"], cwd=tmp_path, check=True)
    back = from_r(serial.loads((tmp_path / "out").read_bytes()))
    assert back["X"].tobytes() == value["X"].tobytes() and back["names"] == value["names"] and back["empty"] is None


def test_the_shown_result_counts_from_one(outcome):
    example = outcome("extremes <- function(x) list(min(x) + 1, which(x == min(x)))", "extremes").counterexample
    assert example.expected_text.endswith("where = c(1))") and example.call.endswith("extremes(x)")
