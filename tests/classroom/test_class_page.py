"""The class page and the batch's reports, in Chromium."""

import re
import zlib

import pytest
from msgspec.structs import replace

from propgrade.classroom import classpage
from propgrade.classroom.marks import ManualMark, with_marks
from propgrade.classroom.record import ExerciseSummary, Summary, summarise
from propgrade.classroom.students import Student
from propgrade.classroom.worker import Batch, store
from propgrade.course.catalogue import Course
from propgrade.course.schema import BestOf
from propgrade.result import Counterexample, Diagnosis, Outcome, Place, Result, Trace, TraceStep

FIRST_CELLS = "#students tbody td:first-child"
PASSED = Outcome(id="", status="passed", score=1, max_score=1, message="Passed 400 cases.")
FAILED = Outcome(id="", status="failed", score=0, max_score=1, message="The result is wrong.", rule="It must be right.")


@pytest.fixture(scope="module")
def assignment(course):
    return Course(course).assignment("hw")


def result_of(assignment, **outcomes):
    exercises = [replace(outcomes.get(name, PASSED), id=name) for name in assignment.tasks]
    return Result(assignment=assignment.id, title=assignment.title, exercises=exercises)


@pytest.fixture
def open_class(assignment, open_page, tmp_path):
    """Opens the page of a class, given each student's name and the outcomes that did not pass."""

    def open_it(failures, assignment=assignment, **options):
        students = [Student(f"s{n}", name=name, file=f"s{n}") for n, name in enumerate(failures)]
        records = {s.id: with_marks(result_of(assignment, **failures[s.name]), [], assignment) for s in students}
        summaries = [summarise(student, records[student.id], True) for student in students]
        page = classpage.page(assignment, summaries, {}, lambda student: records[student.id])
        (tmp_path / "index.html").write_text(page, "utf-8")
        return open_page(tmp_path / "index.html", **options)

    return open_it


def test_the_page_opens_with_the_commonest_mistakes_and_names_nobody(batch, open_page, tmp_path, write_files, work):
    files = {f"squarer{n}.py": work("x ** 2", "double(double(x))") for n in range(4)}
    files |= {f"adder{n}.py": work(f"x + 2 + 0 * {n}") for n in range(3)}
    files |= {
        "right #1.py": work(essay="So."),
        "raiser/my work.py": work("int('raiser <img src=x>')"),
        "broken.py": work("2 *"),
    }
    write_files(tmp_path / "in", files)
    batch()
    page = open_page(tmp_path / "out/index.html", viewport={"width": 360, "height": 700})
    assert page.inner_text("h2") == "The commonest mistakes"
    assert page.locator(".mistake h3").all_inner_texts()[:2] == [
        "Squares the value",
        "Builds on double, which did not pass",
    ]
    assert page.locator(".size").all_inner_texts()[:3] == [
        "4 students in double",
        "4 students in quadruple",
        "3 students in double",
    ]
    assert "6 passed, 4 inherited" in page.inner_text(".rates")
    shown = page.inner_text("#commonest") + " ".join(page.locator(".example").all_text_contents())
    assert "<img src=x>" in shown
    assert not any(name in shown for name in ("squarer", "adder", "raiser", "broken", "my work", ".py"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.click(".who summary")
    page.click(".who a")
    assert page.inner_text(".owner") == "Report for squarer0"
    page.go_back()
    assert page.locator(".who a:visible").count() == 4
    page.fill("#search", "AWAITS")
    assert page.locator(FIRST_CELLS).all_inner_texts() == ["right #1"]
    page.click("#students tbody a")
    assert page.inner_text(".score") == "3.5 / 6.5 so far"


def test_a_cause_unites_behaviours_and_a_title_is_true_of_every_member(open_class):
    empty = replace(FAILED, diagnosis=Diagnosis("Try `[]`.", "trait", heading="Fails when `seq` is empty"))
    none_for_zero = Counterexample({}, None, "x = []\ndouble(x)", "None", "0")
    outcomes = [
        *(replace(FAILED, behaviour=str(n), counterexample=none_for_zero) for n in range(6)),
        *(replace(empty, behaviour=str(n), failing_cases=n + 1, cases=9) for n in range(5)),
        *(replace(FAILED, status="error", message=f"double raised NameError: no '{name}'.") for name in "abcd"),
        *(replace(FAILED, message=f"double uses sorted (s{n}.py, line {n}).", rule="No `sorted`.") for n in range(3)),
        *[replace(FAILED, behaviour="same", failing_cases=2, cases=9)] * 2,
        replace(FAILED, behaviour="other", failing_cases=2, cases=9),
    ]
    page = open_class({f"P{n}": {"double": outcome} for n, outcome in enumerate(outcomes)})
    assert list(zip(*(page.locator(part).all_inner_texts() for part in (".mistake h3", ".size b")))) == [
        ("Returns None instead of 0 when x = []", "6 students"),
        ("Fails when seq is empty", "5 students"),
        ("Raises NameError", "4 students"),
        ("Breaks the rule: No sorted", "3 students"),
        ("Fails the same 2 of 9 cases", "2 students"),
        ("Fails the same 2 of 9 cases", "1 student"),
    ]
    assert page.locator(".mistake:has(.flag) .size b").all_inner_texts() == ["6 students", "4 students", "3 students"]


def test_every_wrong_answer_is_listed_however_rare(open_class):
    page = open_class({f"P{n}": {"double": replace(FAILED, behaviour=str(n))} for n in range(25)})
    assert "These cover 10 of 25" in page.inner_text("#commonest") and page.locator(".mistake:visible").count() == 10
    assert len(set(page.locator(".who a").all_text_contents())) == 25


def test_a_secret_case_is_the_last_choice_of_example_and_no_trace_is_shown(open_class):
    public = replace(
        FAILED,
        diagnosis=Diagnosis("A hint.", "trait", heading="A cause"),
        counterexample=Counterexample({}, 0, "double(1)", "0"),
        trace=Trace([Place("a.py", 1, None, "traced = 1")], [TraceStep(0, 0, {"traced": "1"})]),
    )
    secret = replace(public, secret=True, counterexample=Counterexample({}, 7919, "double(7919)", "7919", "1"))
    alone = replace(secret, diagnosis=None, failing_cases=1, cases=9)
    page = open_class({"A": {"double": secret}, "B": {"double": secret, "quadruple": alone}, "C": {"double": public}})
    assert "double(1)" in page.inner_text("#commonest") and "7919" not in page.inner_text("body")
    assert "secret case" in page.inner_text(".example:not([open])") and "traced" not in page.content()


def test_a_name_that_is_also_a_word_is_removed_only_from_the_students_own_text(open_class):
    hint = "The loop will run too long, since `max(seq)` is compared with `long_list`."
    message = "double raised ValueError: Will was here (Will Long.py, line 4)."
    outcome = replace(
        FAILED,
        message=message,
        place=Place("Will Long.py", 1),
        diagnosis=Diagnosis(hint, "exception"),
        counterexample=Counterexample({}, None, "double(1)", "['will', 'Max']"),
    )
    page = open_class({"Will Max Long": {"double": outcome}})
    assert page.locator(".example dd").all_inner_texts()[1:] == [
        "double raised ValueError: … was here (line 4).",
        "double(1)",
        "['…', '…']",
        "The loop will run too long, since max(seq) is compared with …_list.",
    ]


def test_the_search_ignores_accents_and_survives_a_visit_to_a_report(open_class, tmp_path):
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/s2.html").write_text("<!doctype html><link rel=icon href=data:,>")
    page = open_class({"Zoë Adams": {}, "Søren Łuk": {}, "Zoe Baker": {"double": FAILED}})
    for typed, found in {"soren luk": ["s1"], "ZOË": ["s0", "s2"], "zoe": ["s0", "s2"]}.items():
        page.fill("#search", typed)
        assert page.locator(FIRST_CELLS).all_inner_texts() == found
    page.click("#students th:has-text('Score')")
    page.click("#students tbody a")
    page.go_back()
    assert page.input_value("#search") == "zoe" and page.locator(FIRST_CELLS).all_inner_texts() == ["s2", "s0"]
    assert page.inner_text("[aria-sort=ascending]") == "Score"


def test_lost_points_wrap_and_leave_out_what_a_best_of_rule_dropped(assignment, open_class):
    best_of = replace(
        assignment, spec=replace(assignment.spec, best_of=[BestOf(count=1, exercises=["double", "essay"])])
    )
    page = open_class({"A": {"double": FAILED, "quadruple": FAILED}}, best_of)
    assert page.inner_text("#students td:last-child") == "quadruple"
    names = [f"a_long_exercise_{n}" for n in range(20)]
    many = replace(assignment, tasks=dict.fromkeys(names, assignment.tasks["double"]))
    page = open_class({"A": dict.fromkeys(names, FAILED)}, many)
    assert page.inner_text("#students td:last-child") == ", ".join(names)
    for width in (1200, 360):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.eval_on_selector(".scroll", "box => box.scrollWidth == box.clientWidth")


def test_the_bars_are_printed(open_class):
    pdf = open_class({"A": {"double": FAILED}, "B": {}}).pdf(print_background=False)
    streams = re.findall(rb"stream\r?\n(x\x9c.*?)endstream", pdf, re.DOTALL)
    drawn = b"".join(zlib.decompressobj().decompress(stream) for stream in streams)
    assert re.search(rb"\.835\d* 0?\.368\d* 0 rg", drawn), "Only the bars have the colour of wrong answers."


def test_a_report_says_whose_it_is_and_who_set_a_mark(assignment, open_page, tmp_path):
    marks = [ManualMark(2, "double", 0, "Copied.", ""), ManualMark(3, "quadruple", 1, "", "")]
    student = Student("17", name="Zoë <Adams>", file="17")
    store(Batch(assignment, None, tmp_path, tmp_path, []), student, marks, result_of(assignment, quadruple=FAILED))
    page = open_page(tmp_path / "reports/17.html")
    assert page.inner_text(".owner") == "Report for Zoë <Adams> (17)" and page.title().startswith("Zoë <Adams> (17)")
    assert page.locator("h2").all_inner_texts()[:2] == ["Marked by your instructor", "Passed"]
    assert page.inner_text("#double .status") == page.inner_text("#quadruple .status") == "✎ set by hand"
    assert page.locator("#double dd").all_inner_texts() == [
        "Your instructor set this mark. The grader gave 1.",
        "From your instructor: Copied.",
    ]
    assert "The grader gave 0. The result is wrong." in page.inner_text("#quadruple")


def test_ten_thousand_rows_can_be_sorted_and_searched(assignment, open_page, tmp_path):
    verdicts = {name: ExerciseSummary("passed", 1, None, "") for name in assignment.tasks}
    summaries = [
        Summary(Student(f"s{n}", file=f"s{n}"), n * 7 % 10_000 / 100, 100, "final", verdicts, "", False, "", True)
        for n in range(10_000)
    ]
    (tmp_path / "index.html").write_text(classpage.page(assignment, summaries, {}, None), "utf-8")
    page = open_page(tmp_path / "index.html")
    assert page.locator(FIRST_CELLS).count() == 200
    page.click("#more")
    assert page.locator(FIRST_CELLS).count() == 400
    for best in ("0", "99.99"):
        page.click("#students th:has-text('Score')")
        assert page.inner_text("#students tbody td:nth-child(2)") == best
    page.fill("#search", "s999")
    assert page.inner_text("#count") == "11 of 10000"
    page.click("#students th:has-text('Student')")
    assert page.locator(FIRST_CELLS).all_inner_texts()[:3] == ["s999", "s9990", "s9991"]
