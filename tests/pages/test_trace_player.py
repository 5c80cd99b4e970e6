import pytest
from msgspec.structs import replace

from propgrade.result import Outcome, Place, Result, Trace, TraceStep, diagnosis_at
from propgrade.views import data, github, gradescope, html, terminal

CODE = [
    Place("work.ipynb", 1, 2, "def scores(seq):"),
    Place("work.ipynb", 2, 2, "    for item in seq:"),
    Place("work.ipynb", 5, 2, "        total = twice(item)  # <img src=x>"),
    Place("work.ipynb", 6, 2, "    return total"),
    Place("helper.py", 5, None, "def twice(item): return 2 * item"),
]
STEPS = [
    TraceStep(0, 0, {"seq": "['</script><img src=x>', 7919]"}),
    TraceStep(1, 0, {"item": "1"}),
    TraceStep(4, 1, {"k": "1"}, "returns `2`"),
    TraceStep(2, 0, {"total": "2"}),
    TraceStep(2, 0, {"seq": "['</script><img src=x>', 7919]", "total": "80"}, left_out=1200),
    TraceStep(3, 0, remark="returns `<b>80</b>`"),
]
FAILED = Outcome(
    id="scores",
    status="failed",
    score=0,
    max_score=1,
    message="The result is 80.",
    diagnosis=diagnosis_at("`total` is replaced in each pass.", "trace", replace(CODE[2], code=CODE[2].code.strip())),
    trace=Trace(CODE, STEPS),
)


def state(page):
    """The running line, the names that are shown, and those that are emphasised."""
    selectors = (".line.current code", ".state dt", ".state .changed dt")
    (line,), names, changed = (page.locator(selector).all_text_contents() for selector in selectors)
    return [place.code for place in CODE].index(line), names, changed


def test_the_keyboard_steps_through_each_call_with_its_own_names(open_report):
    page = open_report(FAILED)
    assert state(page) == (3, ["seq", "total"], [])
    assert page.inner_text(".state .remark code") == "<b>80</b>"
    assert page.locator(".line.blamed code").all_text_contents() == [CODE[2].code]
    assert page.locator(".source").all_inner_texts() == ["work.ipynb, cell 2", "⋮", "helper.py"]
    page.press(".trace input", "Home")
    seen = [state(page)]
    for _ in range(4):
        page.press("button:text('Next')", "Enter")
        seen.append(state(page))
    assert seen == [
        (0, ["seq"], ["seq"]),
        (1, ["seq", "item"], ["item"]),
        (4, ["k"], ["k"]),
        (2, ["seq", "item", "total"], ["total"]),
        (2, ["seq", "total"], ["total"]),
    ]
    assert "Step 1,205 of 1,206" in page.inner_text(".state")
    assert page.inner_text(".state .gap") == "1,200 steps are left out before this one."
    page.click("button:text('Previous')")
    assert state(page) == seen[3] and not page.locator(".state .gap").count()
    assert page.inner_text(".state dd") == STEPS[0].changed["seq"] and not page.locator("img").count()


def test_the_values_stand_beside_the_code_or_below_it_on_a_phone(open_report):
    page = open_report(FAILED, color_scheme="dark")
    code, values = (page.locator(pane).bounding_box() for pane in (".listing", ".state"))
    assert values["x"] > code["x"] + code["width"] and values["y"] == code["y"]
    page.set_viewport_size({"width": 360, "height": 700})
    code, values = (page.locator(pane).bounding_box() for pane in (".listing", ".state"))
    assert values["y"] > code["y"] + code["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_javascript_and_in_print_every_step_is_listed(open_report):
    printed = open_report(FAILED)
    printed.emulate_media(media="print")
    for page in (printed, open_report(FAILED, java_script_enabled=False)):
        assert page.locator(".steps li:visible").count() == len(STEPS)
        assert "1,200 steps are left out" in page.inner_text(".steps")
        assert page.is_visible(".listing") and not page.is_visible(".controls")


def test_each_cell_of_a_notebook_has_its_own_player(assignment, open_page, tmp_path):
    result = Result(assignment="arrays", title="Arrays", exercises=[FAILED])
    cell = html.render_page("cell.html", result=result, assignment=assignment)
    (tmp_path / "cells.html").write_text(f"<!doctype html><meta charset=utf-8>{cell}{cell}", "utf-8")
    page = open_page(tmp_path / "cells.html")
    page.locator("button:text('Previous')").first.click()
    assert page.locator(".line.current:visible span").all_inner_texts() == ["5", "6"]


@pytest.mark.parametrize("withheld", [(), ("scores",)])
def test_only_the_report_and_the_json_hold_the_trace_of_a_secret_case(
    assignment, withheld, tmp_path, monkeypatch, capsys
):
    result = Result(assignment="arrays", title="Arrays", exercises=[replace(FAILED, secret=True)])
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    github.publish(result, tmp_path)
    others = [
        gradescope.to_results(result, assignment, withheld).decode(),
        data.to_junit({"arrays": result}).decode(),
        terminal.render(result),
        capsys.readouterr().out,
        (tmp_path / "summary.md").read_text("utf-8"),
    ]
    assert "7919" in html.report(result, assignment) and b"7919" in data.to_json(result)
    assert all("scores" in view and "7919" not in view for view in others)
