"""Properties and pictures for directions that come from class means and covariances."""

import numpy as np

from propgrade import expect, plot

from ..planes import boundary, classes, flat, planes_figure
from .drawing import boundary_on_the_cars, cars, cars_figure, failure, wrong_cars


def parallel_to_least_squares(least_squares, result, X, y):
    """Fisher's direction must be that of least squares on the centred data."""
    expect.direction(result, least_squares(X - X.mean(axis=0), y))


def fisher_when_centred(least_squares, fisher_direction, X, y, has_fisher_direction):
    """On centred data, least squares must point in Fisher's direction."""
    if has_fisher_direction:
        centred = least_squares(X - X.mean(axis=0), y)
        expect.direction(centred, fisher_direction(X, y), "the result for X - X.mean(axis=0)")


def direction_failure(result, expected, X, y):
    if X.shape[1] <= 2 and result.any() and expected.any():
        centre = flat(X).mean(axis=0)
        length = np.linalg.norm(flat(X) - centre, axis=1).max()
        right, yours = (centre + flat(w)[0] * length / np.linalg.norm(w) for w in (expected, result))
        # Arrows of one length cannot show a wrong scale.
        if not np.allclose(right, yours):
            arrows = [
                plot.arrow(centre, right, "the right direction", 2, True),
                plot.arrow(centre, yours, "yours", 4),
            ]
            return failure("Your direction and the right one, drawn at the same length.", *classes(X, y), *arrows)


def plane_failure(result, expected, X, y):
    differently = np.sign(X @ result[0] + result[1]) != np.sign(X @ expected[0] + expected[1])
    return planes_figure(X, y, result, expected, differently)


def class_means(mean_difference):
    X, y = cars()
    w = mean_difference(X, y)
    # The cars are centred, so the difference and the class sizes fix both means.
    means = np.outer([-np.mean(y > 0), np.mean(y < 0)], w)
    marks = [plot.points(means, "class means", 2), plot.arrow(*means, "your difference", 2)]
    return boundary_on_the_cars("Your mean difference on the cars", w, 0.0, *marks)


def fisher_on_the_cars(fisher):
    return boundary_on_the_cars("Your Fisher classifier on the cars", *fisher(*cars()))


def least_squares_on_the_cars(least_squares):
    return boundary_on_the_cars("Your least-squares boundary on the cars", least_squares(*cars()))


def methods_compared(
    fisher_direction,
    mean_difference=None,
    fisher=None,
    least_squares=None,
    batch_perceptron=None,
    online_perceptron=None,
    perceptron_with_bias=None,
    svm_fit=None,
):
    """Logistic regression is absent: the cars are separable, so its loss has no minimum."""
    X, y = cars()
    fits = {
        "Fisher's direction": (fisher_direction(X, y), 0.0),
        "mean difference": mean_difference and (mean_difference(X, y), 0.0),
        "Fisher with a bias": fisher and fisher(X, y),
        "least squares": least_squares and (least_squares(X, y), 0.0),
        "batch perceptron": batch_perceptron and (batch_perceptron(X, y, 1, 100)[-1], 0.0),
        "online perceptron": online_perceptron and (online_perceptron(X, y, 1, 100)[-1], 0.0),
        "perceptron with a bias": perceptron_with_bias and perceptron_with_bias(X, y, 1000),
        "SVM": svm_fit and svm_fit(X, y, 1),
    }
    fits = {name: fit for name, fit in fits.items() if fit and fit[0].any()}
    bearings = np.degrees([np.arctan2(w[1], w[0]) for w, _ in fits.values()])
    angles = abs((bearings[:, None] - bearings + 180) % 360 - 180)
    table = [["Method", "Errors", *(f"° to {number + 1}" for number in range(len(fits)))]]
    # Most of these boundaries nearly coincide, so each gets a frame in which it stands out from the rest.
    others, frames = [boundary(*fit, "your other methods", -1) for fit in fits.values()], []
    for number, (name, fit) in enumerate(fits.items()):
        label, wrong = f"{number + 1}. {name}", wrong_cars(*fit)
        table.append([label, len(wrong), *(f"{a:.1f}" for a in angles[number])])
        marks = boundary(*fit, "this method", 4), plot.rings(wrong, "misclassified")
        frames.append(plot.frame(f"{label}: {len(wrong)} misclassified.", *marks))
    description = (
        "The boundary of each of your methods in turn. The picture is stretched sideways to part them, "
        "and the table gives the true angles between their directions."
    )
    return cars_figure("Your methods on the cars", description, *others, frames=frames, table=table, equal_axes=False)
