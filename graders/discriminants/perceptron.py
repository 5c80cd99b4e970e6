"""Properties and pictures for margins and perceptrons."""

import math

import numpy as np

from propgrade import expect, plot

from ..planes import (
    boundary,
    classes,
    flat,
    margins_in_words,
    must_separate,
    online_steps,
    planes_figure,
    run_figure,
)
from .drawing import CAR_AXES, boundary_on_the_cars, cars, failure


def sign_agrees_with_prediction(predict, result, X, y, w):
    """A margin is positive for a right prediction, negative for a wrong one, and 0 on the boundary."""
    # Only a row on the boundary is predicted +1 by both w and -w.
    signs = y * (predict(X, w, 0) - predict(X, -w, 0)) / 2
    states = {1: "is predicted correctly", -1: "is predicted wrongly", 0: "lies on the boundary"}
    for row in np.flatnonzero(np.sign(result) != signs):
        expect.fail(f"Row {row} {states[signs[row]]}, but its margin is {expect.show(result[row])}.")


def flips_with_w_or_y(margins, result, X, y, w):
    """Negating w, or negating the labels, must negate every margin."""
    expect.close(margins(X, y, -w), -result, "the result for -w")
    expect.close(margins(X, -y, w), -result, "the result for -y")


def slope_of_the_loss(margins, result, w, X, y):
    """Away from ties, each entry of the gradient must be the slope of the loss along that weight."""
    at_w = margins(X, y, w)
    if at_w.all():
        h = abs(at_w).min() / abs(X).max() / 2  # Too short a step to reach a kink.
        moves = h * y[:, None] * X
        rises = np.maximum(0, -(at_w[:, None] + moves)) - np.maximum(0, -(at_w[:, None] - moves))
        expect.close(result, rises.sum(axis=0) / (2 * h), tolerance=1e-6, scale=abs(X).sum())


def batch_steps(X, y, rate):
    """For `expect.history`: the one step allowed is the sum of all that the online rule allows."""
    singles = online_steps(X, y, rate)
    return lambda w, k: [steps.sum(axis=0)] if len(steps := singles(w, k)) else []


def legal_batch_run(result, X, y, rate, max_steps):
    """From zero, each step must add rate times the sum of y x over the rows with a margin <= 0, until
    there is none or max_steps is reached."""
    expect.history(result, batch_steps(X, y, rate), max_steps, np.zeros(X.shape[1]), margins_in_words(X, y))


def legal_online_run(online_perceptron, result, X, y, rate, max_updates):
    """From zero, each update must add rate times y x for one row with a margin <= 0, until there is none
    or max_updates is reached."""
    steps, explain = online_steps(X, y, rate), margins_in_words(X, y)

    def stops_at_a_tie(history, cap):
        return 0 < len(history) <= cap and (y * (X @ history[-1])).min() == 0

    if len(result) and not result[0].any():
        k = expect.first_illegal_step(result[: max_updates + 1], steps)
        if k and (hint := _rule_followed(online_perceptron, result, X, y, rate)):
            move = f"Update {k} goes from {expect.show(result[k - 1])} to {expect.show(result[k])}"
            allowed = " or ".join(map(expect.show, np.unique(steps(result[k - 1], k), axis=0)[:6])) or "nothing"
            expect.fail(f"{move}, where the rule may add {allowed}. {explain(result[k - 1])}", hint)
        # A run with a higher cap rules out a slip in counting.
        if not k and stops_at_a_tie(result, max_updates):
            hint = "No margin is negative where it stops, but a margin of 0 counts as misclassified too."
            longer = online_perceptron(X, y, rate, max_updates + 2)
            expect.fail(
                f"The run stops at {expect.show(result[-1])}, before the cap. {explain(result[-1])}",
                hint if stops_at_a_tie(longer, max_updates) else "It stops early, and goes on with a higher cap.",
            )
    expect.history(result, steps, max_updates, np.zeros(X.shape[1]), explain)


def _rule_followed(online_perceptron, result, X, y, rate):
    """A hint, if exactly one wrong rule explains this run and two more. One tiny run fits many rules."""
    runs = [(result, y, rate), *((online_perceptron(X, labels, 0.25, 6), labels, 0.25) for labels in (y, -y))]
    fitting = [
        {hint for hint, steps in _wrong_rules(X, *given).items() if not expect.first_illegal_step(run, steps)}
        for run, *given in runs
    ]
    hints = set.intersection(*fitting)
    return hints.pop() if len(hints) == 1 else ""


def _wrong_rules(X, y, rate):
    def unlabelled(w, k):
        return rate * X[y * (X @ w) <= 0]

    def any_row(w, k):
        return rate * y[:, None] * X

    return {
        "Each update adds a row without its label, so a row labelled -1 only gets worse.": unlabelled,
        "The updates are those for rate 1. Where does `rate` come in?": online_steps(X, y),
        "Each update goes the wrong way, and lowers the margin of its row.": online_steps(X, y, -rate),
        "Each update is twice as long as the rule says.": online_steps(X, y, 2 * rate),
        "Each update sums all the misclassified rows, as the batch rule does.": batch_steps(X, y, rate),
        "It updates on a row whose margin under the current w is positive.": any_row,
    }


def within_novikoffs_bound(result, bound):
    """On separable data, the number of updates must stay within Novikoff's bound."""
    if bound is not None:
        updates = len(result) - 1
        expect.that(updates <= bound, f"The run makes {updates} updates, but the bound is {bound}.")


def separates(result, X, y, max_updates, is_separable):
    """On separable data, every margin y (w · x + b) must be positive."""
    w, b = result
    found = y * (X @ w + b)
    if not is_separable or (found > 0).all() or _positive_by_rounding(X, y, w, b):
        return
    fact = f"Row {found.argmin()} has margin {expect.show(found.min())}, and b is {expect.show(b)}."
    if b == 0 and found.min() < 0:
        expect.fail(fact, "No boundary through the origin separates these data. Does b get to leave 0?")
    if b >= max_updates:
        expect.fail(fact, "b seems to grow at every update. Which way should a row labelled -1 move it?")
    must_separate(X, y, w, b)


def _positive_by_rounding(X, y, w, b):
    """Whether every margin is positive in one of the usual orders of summation.

    With a rate such as 0.1, rounding can turn a tie into 1e-17, and a right perceptron then stops.
    """
    scores = [X @ w + b, [x @ w + b for x in X], [math.fsum(x * w) + b for x in X]]
    for place in (0, len(w)):
        rows, weights = np.insert(X, place, 1, axis=1), np.insert(w, place, b)
        terms = rows * weights
        scores += [rows @ weights, [row @ weights for row in rows], terms.cumsum(axis=1)[:, -1]]
        scores.append([math.fsum(row) for row in terms])
    return (y * np.array(scores) > 0).any(axis=0).all()


def rows_failure(result, expected, X, y, w):
    return planes_figure(X, y, right=(w, 0.0), wrong=~np.isclose(result, expected, rtol=1e-5, atol=0))


def gradient_failure(result, expected, w, X, y):
    if len(w) <= 2:
        right = plot.arrow([0, 0], flat(expected)[0], "the right gradient", 2, dashed=True)
        marks = [boundary(w, 0.0, "w · x = 0", -1), right, plot.arrow([0, 0], flat(result)[0], "yours", 4)]
        return failure("The points, the boundary, your gradient and the right one.", *classes(X, y), *marks)


def batch_failure(result, X, y, rate, max_steps):
    return run_figure("Your run on the failing case", X, y, result, batch_steps(X, y, rate), max_steps)


def online_failure(result, X, y, rate, max_updates):
    return run_figure("Your run on the failing case", X, y, result, online_steps(X, y, rate), max_updates)


def separation_failure(result, expected, X, y):
    return planes_figure(X, y, result, expected)


def batch_on_the_cars(batch_perceptron):
    X, y = cars()
    history = batch_perceptron(X, y, 1, 100)
    return run_figure("Your batch perceptron on the cars", X, y, history, batch_steps(X, y, 1), 100, **CAR_AXES)


def online_on_the_cars(online_perceptron):
    X, y = cars()
    history = online_perceptron(X, y, 1, 100)
    return run_figure("Your online perceptron on the cars", X, y, history, online_steps(X, y), 100, **CAR_AXES)


def bias_on_the_cars(perceptron_with_bias):
    return boundary_on_the_cars("Your perceptron on the cars", *perceptron_with_bias(*cars(), 1000))
