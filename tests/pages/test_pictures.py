import importlib

import numpy as np
import pytest

from graders.discriminants import fisher, geometry, perceptron
from propgrade import plot
from propgrade.result import Outcome

X, Y = np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([1, 1])
BACK_AND_FORTH = np.array([[1.0], [1.0]]), np.array([1, -1])


@pytest.fixture
def open_figures(open_report):
    return lambda *figures: open_report(Outcome(id="scores", status="failed", figures=list(figures)))


def test_the_perceptrons_player_opens_on_whatever_is_wrong_with_a_run(open_figures):
    runs = {
        "Every step is legal, and the run ends when it should.": ([[0, 0], [1, 0], [1, 1]], 5),
        "The run does not start at zero.": ([[1, 0], [1, 1]], 5),
        "The run stops at step 1, although another step is due.": ([[0, 0], [1, 0]], 5),
        "Step 2 goes past the cap of 1.": ([[0, 0], [1, 0], [1, 1]], 1),
        "Step 1 is the first illegal step.": ([[0, 0], [2, 0], [2, 1]], 5),
    }
    page = open_figures(*(perceptron.online_failure(np.array(run, float), X, Y, 1, cap) for run, cap in runs.values()))
    verdicts = [text.split(". ", 1)[1] for text in page.locator("figcaption span").all_inner_texts()]
    assert verdicts == list(runs)
    flagged = page.locator(".frame.flagged:visible p").all_inner_texts()
    assert len(flagged) == 4 and all(text.endswith(fault) for text, fault in zip(flagged, verdicts[1:]))


def test_a_run_with_a_free_start_claims_nothing_about_it():
    pictures = importlib.import_module("graders.perceptron-svm.perceptron")
    figure = pictures.failing_run(np.array([[1.0, 1.0]]), np.array([1]), (None, np.array([[1.0, 1.0]])))
    assert figure.description.endswith("The choice of the start is not judged here.")


def test_every_player_says_where_it_leaves_steps_out(open_figures):
    run = perceptron.online_failure(np.arange(101.0)[:, None] % 2, *BACK_AND_FORTH, 1, 100)
    frames = [plot.frame(f"Step {k}.", plot.points([[k, k]]), flagged=k == 70) for k in range(101)]
    page = open_figures(run, plot.figure("Any player", "", frames=frames))
    assert "Every step is legal" in page.inner_text("figcaption")
    assert "64 steps are left out before this one.\nStep 100:" in page.inner_text(".frame:visible p")
    assert page.locator(".player:last-child .frame:has(.gap) p").all_text_contents() == [
        "30 steps are left out before this one. Step 69.",
        "29 steps are left out before this one. Step 100.",
    ]


def test_the_right_segment_shows_where_the_students_covers_it(open_figures):
    page = open_figures(geometry.segment_failure(np.array([[-3.0, 0], [3, 0]]), np.array([[-2.0, 0], [2, 0]]), 2))
    right = page.locator(".plot .curve.dashed")
    right.scroll_into_view_if_needed()
    on_top = """path => {
        const {x, y} = path.getPointAtLength(32).matrixTransform(path.getScreenCTM());
        return document.elementFromPoint(x, y) == path;
    }"""
    assert right.evaluate(on_top)


def test_each_method_on_the_cars_stands_out_in_its_own_frame(open_figures):
    page = open_figures(fisher.methods_compared(lambda X, y: np.array([-2.0, 1]), lambda X, y: np.array([-2.01, 1])))
    for name in ("2. mean difference", "1. Fisher's direction"):
        assert page.inner_text(".frame:visible p").startswith(name)
        assert page.locator(".frame:visible .line:not(.c8)").count() == 1
        page.get_by_role("button", name="Previous").click(force=True)
