import pytest

from propgrade.course.statement import to_html
from propgrade.views import html

LONG = " + ".join(f"x_{k}^2" for k in range(14))
CUE = "box => getComputedStyle(box, '::after').content"


@pytest.mark.parametrize("formula", [f"$${LONG}$$", f"Return ${LONG}$ for each row."], ids=["block", "inline"])
def test_a_formula_that_is_cut_off_says_so_and_scrolls(formula, open_page, tmp_path):
    statement = to_html(f"Take $x^2$.\n\n{formula}")
    (tmp_path / "page.html").write_text(html.render_page("page.html").replace("<main>", f"<main>{statement}"), "utf-8")
    page = open_page(tmp_path / "page.html", viewport={"width": 360, "height": 700})
    page.wait_for_selector(".math.cut")
    short, long = page.locator(".math").all()
    assert short.evaluate(CUE) == "none" and "Scroll sideways" in long.evaluate(CUE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert long.locator("msubsup").first.bounding_box()["x"] >= 0
    long.evaluate("box => box.scrollLeft = box.scrollWidth")
    assert long.locator("msubsup").last.bounding_box()["x"] < 340
    page.set_viewport_size({"width": 1200, "height": 700})
    page.wait_for_selector(".math.cut", state="detached")
