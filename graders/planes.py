"""Checks and pictures about labelled points and planes, which several assignments share."""

import numpy as np

from propgrade import expect, plot

OPENING_STEPS = 36  # Of a long run. The player also shows its first fault and its end.


def must_separate(X, y, w, b=0.0):
    """Every margin is positive, by more than rounding."""
    margins = y * (X @ w + b)
    worst = int(np.argmin(margins - 1e-12 * (abs(X) @ abs(w) + abs(b))))
    if margins[worst] > 1e-12 * (abs(X[worst]) @ abs(w) + abs(b)):
        return
    hint = ""
    if (margins < 0).all() and len(X) > 2:
        hint = "Every point is on the wrong side, so the plane is right but faces the other way."
    elif not np.any(w):
        hint = "The weight vector is zero, which describes no plane."
    elif margins.min() == 0:
        hint = "No point is on the wrong side, but one lies on the plane. A margin of 0 is not positive."
    elif b and (y * (X @ w - b) > 0).all():
        hint = "With the opposite sign of the bias, this plane would separate the points."
    point = f"Row {worst}, {expect.show(X[worst])} with label {y[worst]:+d},"
    expect.fail(f"{point} has margin {expect.show(margins[worst])}, which is not positive.", hint)


def online_steps(X, y, rate=1.0):
    """For `expect.history`: the online rule may add rate y_i x_i for any row i with a margin <= 0."""
    signed = y[:, None] * X
    updates = rate * signed
    return lambda w, k: updates[signed @ w <= 0]


def margins_in_words(X, y):
    return lambda w: f"The margins at {expect.show(w)} are {expect.show(y * (X @ w))}."


def flat(X):
    """Rows of one or two features as points of the picture's plane. One feature lies along the x axis."""
    X = np.atleast_2d(X)
    return np.column_stack([X, np.zeros(len(X))]) if X.shape[1] == 1 else X


def classes(X, y, names=("label +1", "label -1")):
    return [plot.points(flat(X)[y > 0], names[0], 0), plot.points(flat(X)[y <= 0], names[1], 1)]


def boundary(w, b, label, colour, dashed=False):
    return plot.line(flat(w)[0], b, label, colour, dashed)


def planes_figure(X, y, yours=None, right=None, wrong=None, title="The failing case"):
    """Points with the student's plane (w, b) against a right one, or None beyond two features.

    `wrong` marks the wrongly handled rows; by default, those without a positive margin under `yours`.
    """
    if X.shape[1] > 2:
        return None
    marks = classes(X, y)
    if right is not None:
        marks.append(boundary(*right, "a right boundary", 2, dashed=True))
    if yours is not None:
        marks.append(boundary(*yours, "your boundary", 4))
        wrong = y * (X @ yours[0] + yours[1]) <= 0 if wrong is None else wrong
    count = 0 if wrong is None else int(np.sum(wrong))
    if count:
        marks.append(plot.rings(flat(X)[wrong], "handled wrongly"))
    return plot.figure(
        title,
        f"Handled wrongly, and ringed: {count} of {len(X)}." if count else "The points and the boundaries.",
        *marks,
    )


def run_figure(title, X, y, history, steps, cap=None, from_zero=True, **axes):
    """A perceptron's run as a player, or None beyond two features.

    A row of `history` is w, or (w, b) if it is one entry longer than a row of X. The run must take `steps` until none
    is due or it reaches the `cap`.
    """
    d = X.shape[1]
    if d > 2:
        return None
    rows = np.column_stack([X, np.ones(len(X))])[:, : history.shape[1]]
    faulty, fault = _first_fault(history, steps, cap, from_zero)
    length = 0.6 * np.linalg.norm(X, axis=1).max()
    last = len(history) - 1
    frames = []
    shown = sorted({*range(min(last, OPENING_STEPS)), last, *([faulty - 1, faulty] if faulty else [])})
    for previous, k in zip([-1, *shown], shown):
        w, b = history[k, :d], history[k, d:].sum()
        marks = [boundary(w, b, "boundary", 4)]
        if w.any():
            marks.append(plot.arrow([0, 0], flat(w)[0] * length / np.linalg.norm(w), "direction of w", 2))
        wrong = y * (rows @ history[k]) <= 0
        caption = f"Step {k}: {expect.show(history[k], 4)}, with {wrong.sum()} misclassified."
        if k and (picked := _picked(rows, y, history[k] - history[k - 1])) is not None:
            marks.append(plot.rings(flat(X[picked]), "picked example"))
            caption += f" It used row {picked}."
        if k == faulty:
            caption += f" {fault}"
        frames.append(plot.frame(caption, *marks, flagged=k == faulty, left_out=k - previous - 1))
    verdict = fault or "Every step is legal, and the run ends when it should."
    if not fault and not from_zero:
        verdict += " The choice of the start is not judged here."
    return plot.figure(
        title,
        f"The boundary as it moves, up to step {last}. {verdict}",
        *classes(X, y),
        frames=frames,
        **axes,
    )


def _first_fault(history, steps, cap, from_zero):
    """The row at which a run first breaks a rule, and how. For a right run, None and no words."""
    last = len(history) - 1
    if from_zero and history[0].any():
        return 0, "The run does not start at zero."
    if illegal := expect.first_illegal_step(history[: None if cap is None else cap + 1], steps):
        return illegal, f"Step {illegal} is the first illegal step."
    if cap is not None and last > cap:
        return cap + 1, f"Step {cap + 1} goes past the cap of {cap}."
    due = steps(history[-1], last + 1)
    may_stop = due[1] if isinstance(due, tuple) else not len(due)
    if last != cap and not may_stop:
        return last, f"The run stops at step {last}, although another step is due."
    return None, ""


def _picked(rows, y, step):
    """The example whose signed row points exactly along the step, if there is one."""
    signed = y[:, None] * rows
    lengths = np.linalg.norm(signed, axis=1) * np.linalg.norm(step)
    along = np.flatnonzero((lengths > 0) & (signed @ step >= lengths * (1 - 1e-12)))
    return int(along[np.argmin(np.linalg.norm(signed[along] - step, axis=1))]) if len(along) else None
