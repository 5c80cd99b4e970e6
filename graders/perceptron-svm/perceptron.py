import numpy as np

from propgrade import expect, plot

from ..planes import boundary, classes, flat, margins_in_words, planes_figure, run_figure

CAP = 1000
MOST_DOUBTFUL = 4096  # Sums that are tried when rounding leaves several rows in doubt.
REPEATS = 20  # A coin-flip start looks fixed on two data sets with probability 2 ** -41.


def _steps(S, y):
    """For `expect.history`: the steps that may follow z, and whether the run may stop there."""
    signed, sizes, is_exact = y[:, None] * S, abs(S), not (S % 0.125).any()

    def steps(z, k):
        if not z.any():
            return np.array([signed.sum(axis=0), signed[y < 0].sum(axis=0)]) / k
        margins, scales = signed @ z, sizes @ abs(z)
        doubtful = abs(margins) <= 1e-5 * scales
        if not doubtful.any() or (is_exact and not (z % 0.125).any()):
            wrong = margins <= 0
            return [wrong @ signed / k] if wrong.any() else []
        wrong = (margins < 0) & ~doubtful
        sums = np.array([wrong @ signed])
        for row in signed[doubtful]:
            sums = np.unique(np.vstack([sums, sums + row]), axis=0)[:MOST_DOUBTFUL]
        return (sums / k, not wrong.any()) if (wrong | doubtful).any() else []

    return steps


def _cause(S, y, history):
    """The hint of a wrong rule that explains every step of the history, if there is one."""
    signed, taken = y[:, None] * S, np.diff(history, axis=0)
    if not taken.any():
        aliased = "Every row is the same, as happens when one array is stored and then changed in place."
        stuck = "The run never leaves zero, where every margin is 0. Does such a row count as misclassified?"
        return aliased if history.any() else stuck
    margins, k = history[:-1] @ signed.T, np.arange(1, len(history))[:, None]
    wrong = margins <= 0
    sums = wrong @ signed
    late = "Is the start missing from the history, or is your counter" if history[0].any() else "Is your counter"
    rules = {
        "": sums / k,  # The right rule comes first, as a short run can fit a wrong one too.
        "Every step has the rate 1. How should the rate change from step to step?": sums,
        f"Step k has the rate 1/(k+1). {late} one ahead?": sums / (k + 1),
        "Every step goes in the opposite direction, which makes the margins worse.": -sums / k,
        "Every step is divided by n as well as by k.": sums / k / len(S),
        "Every step uses the mean over the misclassified rows, not their sum.": (
            sums / k / np.maximum(wrong.sum(axis=1, keepdims=True), 1)
        ),
        "Every step sums over all rows, also those that are already right.": signed.sum(axis=0) / k,
        "The steps leave out positive points on the plane, which count as misclassified.": (
            (margins < 0) | (wrong & (y < 0))
        )
        @ signed
        / k,
    }
    for hint, steps in rules.items():
        if abs(steps - taken).max() <= 1e-9 * abs(history).max():
            return hint
    if len(taken) > 1 and all(abs(signed - step).max(axis=1).min() < 1e-9 for step in taken * k):
        return "Every step uses a single row, but the batch rule adds up all misclassified rows."
    return ""


def follows_the_rule(result, S, y):
    """Step k must add 1/k times the sum of y_i S_i over the rows with a margin <= 0, and the run must stop
    exactly when there is no such row or after 1,000 steps."""
    history, steps, explain = result[1], _steps(S, y), margins_in_words(S, y)
    hint = _cause(S, y, history[: CAP + 1]) if len(history) > 1 else ""
    if hint and (k := expect.first_illegal_step(history, steps)):
        before, due = history[k - 1], np.atleast_2d(_choices(steps(history[k - 1], k)))
        allowed = f"it must add {expect.show(due[0])}" if due.size else "the run was already over"
        move = f"Step {k} adds {expect.show(history[k] - before)} to {expect.show(before)}"
        expect.fail(f"{move}, but {allowed}. {explain(before)}", hint)
    expect.history(history, steps, cap=CAP, explain=explain)


def _choices(answer):
    return answer[0] if isinstance(answer, tuple) else answer


def ends_at_z(result):
    """z must be the last row of Z_history."""
    z, last = result[0], result[1][-1]
    if not expect.matches(z, last):
        is_rescaled = expect.matches(z * np.linalg.norm(last), last * np.linalg.norm(z))
        hint = "z is a rescaled copy of the last row. Return it as it is." if is_rescaled and z.any() else ""
        expect.fail(f"z is {expect.show(z)}, but the last row is {expect.show(last)}.", hint)


def starts_blind(perceptrain, result, S, y, probe):
    """The start must be chosen without looking at the data."""
    if not probe:
        return

    def start(*data):
        return perceptrain(*data)[1][:1].tolist()

    other = np.column_stack([2 * S[:, :-1], S[:, -1]]), -y
    here, there = result[1][:1].tolist(), start(*other)
    # A random start differs too, but it does not repeat itself on each data set.
    expect.that(
        here == there or any(start(S, y) != here or start(*other) != there for _ in range(REPEATS)),
        f"The start is always {expect.show(result[1][0])} here, but another with the features doubled and "
        "the labels swapped.",
        "Row 0 depends on the data. Is it recorded before the first step, and what is it made from?",
    )


def failing_run(S, y, result):
    return run_figure("Your run", S[:, :-1], y, result[1], _steps(S, y), CAP, from_zero=False)


def train_and_test(perceptrain, fakedata, classify=None):
    truth = np.array([1.0, 2.0, -1.0])
    S, y = fakedata(truth, 100)
    z, history = perceptrain(S, y)
    title = "Training on 100 points from your fakedata"
    figures = [run_figure(title, S[:, :-1], y, history, _steps(S, y), CAP, from_zero=False)]
    if classify:
        S, y = fakedata(truth, 100)
        wrong = classify(S, z) != y
        title = f"A fresh sample, with a test error of {wrong.mean():.0%}"
        figures.append(planes_figure(S[:, :-1], y, (z[:-1], z[-1]), (truth[:-1], truth[-1]), wrong, title))
    return figures


def moved_plane(S, Z, result, expected):
    if S.shape[1] > 3:
        return None
    yours, right = (np.column_stack(planes[1:]) for planes in (result, expected))
    j = np.argmax(abs(yours - right).max(axis=1))
    marks = classes(S[:, :-1], S @ Z[j], ("positive score", "other points"))
    for planes, name, colour, dashed in ((right, f"row {j} of Z", 2, True), (yours, "your plane", 4, False)):
        v, c = planes[j, :-1], planes[j, -1]
        foot = flat(v)[0] * c / (v @ v or 1)
        marks += [
            boundary(v, -c, name, colour, dashed),
            plot.arrow(foot, foot + flat(v)[0], "", colour, dashed),
        ]
    return plot.figure("The failing case", f"Plane {j} and yours, each with its normal as an arrow.", *marks)
