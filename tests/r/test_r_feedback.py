"""Bans, limits, and the plain words for R's own traps."""

import pytest


def scores(body):
    return f"scores <- function(X, w) {{\n  n <- nrow(X)\n  {body}\n}}"


@pytest.mark.parametrize(
    "body, words",
    [
        ("rowSums(X[seq_len(n), ] * rep(w, each = n))", "drops that dimension"),
        ("rowSums(X - w) + X %*% w - rowSums(X) + sum(w)", "recycles"),
        ("s <- X[1, ] %*% w; for (i in 2:n) s[i] <- sum(X[min(i, n), ] * w); s", "counts down"),
        ("rowSums(X * w)", "recycles"),
        ("as.numeric(factor(X %*% w))", "gives the codes"),
        ("X * w", "the matrix product is `%*%`"),
        ("rowSums(X %*% diag(w))", "`diag` of one number"),
        ("Xs %*% w", "`Xs` has no value"),
        ("while (n > 0) n <- n + 1", "was still running"),
    ],
)
def test_a_trap_is_named_with_its_line(outcome, body, words):
    found = outcome(scores(body))
    assert found.score == 0 and words in found.diagnosis.hint and found.diagnosis.line == 3


@pytest.mark.parametrize(
    "body, words",
    [
        ("scores(X, w)", "calls itself without end"),
        ("numeric(1e9)", "memory"),
        ("quit()", "in place of returning"),
    ],
)
def test_a_limit_is_named(outcome, body, words):
    found = outcome(scores(body))
    assert found.score == 0 and words in found.message


@pytest.mark.parametrize(
    "code, ban",
    [
        (scores("MASS::ginv(X); X %*% w"), "MASS::ginv"),
        ("library(MASS)\ninverse <- ginv\n" + scores("try(inverse(X)); X %*% w"), "MASS::ginv"),
        (scores("sapply(list(w), sd); X %*% w"), "sd"),
        (scores("cumsum(w); X %*% w"), "cumsum"),
    ],
)
def test_a_ban_holds_however_the_function_is_reached(outcome, code, ban):
    found = outcome(code)
    assert found.status == "failed" and f"uses {ban}," in found.message and "sklearn" not in found.rule


@pytest.mark.parametrize(
    "code",
    [
        "library(MASS)\nginv(diag(2))\n" + scores("Null(X); X %*% w"),
        "sd <- function(x) 1\n" + scores("ginv <- sd(w); X %*% w * ginv"),
        scores("if (FALSE) MASS::ginv(X); X %*% w"),
    ],
)
def test_a_ban_spares_what_only_looks_like_it(outcome, code):
    assert outcome(code).status == "passed"


def test_a_ban_belongs_to_its_exercise(outcome):
    assert outcome("extremes <- function(x) list(cumsum(min(x)), which(x == min(x)))", "extremes").status == "passed"
    looping = "extremes <- function(x) { for (i in 1) x; list(min(x), which(x == min(x))) }"
    assert "uses `for`" in outcome(looping, "extremes").message


def test_what_the_failing_call_printed_is_shown(outcome):
    assert outcome(scores("cat('rows:', n); 1e6")).counterexample.printed == "rows: 1"
