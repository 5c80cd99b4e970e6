import numpy as np
import pytest

from propgrade.course.schema import AssignmentFile, BestOf
from propgrade.judge import score

NP = "import numpy as np\n"
PLAIN = """
from collections import Counter
def initials(words):
    return "".join(word.upper()[:1] for word in words)
def tally(items):
    return Counter(items)
class Centre:
    def __init__(self, share): self.share = share
    def fit(self, seen):
        self.shift = self.share * sum(seen) / len(seen)
        return self
    def predict(self, new): return [x - self.shift for x in new]
PRICES = dict(line.strip().split(",") for line in open("prices.csv"))
def price(fruit):
    return float(PRICES[fruit])
def twice(f, x):
    return f(f(x))
plain_quiz = {"Q1": " No ", "q2": "C, a"}
essay = "They hash."
"""


def scores(*lines):
    return NP + "def scores(X, w, b):\n" + "".join(f"    {line}\n" for line in lines)


def test_lists_strings_dicts_classes_data_drivers_and_answers(grade):
    result = grade(PLAIN, "plain")
    assert [outcome.status for outcome in result.exercises] == ["passed"] * 6 + ["manual"]
    assert (result.score, result.max_score, result.complete) == (5, 5, False)
    assert [outcome.id for outcome in result.exercises if not outcome.counted] == ["initials"]
    assert (result.exercises[-1].score, result.exercises[-1].answer) == (None, "They hash.")


@pytest.mark.parametrize(
    "exercise, right, wrong",
    [
        ("initials", ".upper()", ""),
        ("tally", "Counter(items)", "Counter(set(items))"),
        ("Centre", "x - self", "x + self"),
        ("twice", "f(f(x))", "f(x)"),
    ],
)
def test_the_call_can_be_pasted_to_reproduce_the_failure(outcome, exercise, right, wrong):
    source = PLAIN.replace(right, wrong).replace('open("prices.csv")', "[]")
    example = outcome(source, exercise).counterexample
    *setup, call = example.call.splitlines()
    scope = {"np": np}
    exec("\n".join([source, *setup]), scope)
    returned = eval(call, scope)
    assert example.returned == ({str(k): v for k, v in returned.items()} if exercise == "tally" else returned)
    assert example.returned_text != example.expected_text


@pytest.mark.parametrize(
    "answers, words",
    [
        ('{"q1": "yes", "q2": ["a", "c"]}', "Try to assign"),
        ('{"q1": "no", "q2": "a"}', "q2 is not right"),
        ('{"q1": ["yes", "no"], "q2": "a b c"}', "q1 is not right. q2 is not right"),
        ('{"q1": "no"}', "q2 is not answered"),
        ('{"q1": "maybe", "q2": "a,c"}', "no option 'maybe'"),
        ('["no"]', "expected a dict"),
    ],
)
def test_a_wrong_quiz_says_why(outcome, answers, words):
    found = outcome(f"plain_quiz = {answers}", "plain_quiz")
    assert found.score == 0 and words in found.message + (found.diagnosis.hint if found.diagnosis else "")


def test_an_essay_with_a_stray_quote_still_reaches_a_person(outcome):
    found = outcome("essay = 'It's hashing.'", "essay")
    assert found.status == "manual" and "hashing" in found.answer


@pytest.mark.parametrize(
    "formula, points",
    [
        ("np.logaddexp(0, x)", 1),
        ("np.log(1 + np.exp(x))", 0.75),
        ("np.where(abs(x) > 30, np.logaddexp(0, x), 0)", 0),
    ],
)
def test_a_family_counts_only_once_the_main_one_passes(outcome, formula, points):
    assert outcome(f"{NP}def softplus(x):\n    return {formula}", "softplus").score == points


def test_totals_follow_caps_and_best_of_in_exact_cents():
    rules = AssignmentFile(cap=2.5, best_of=[BestOf(count=2, exercises=["a", "b", "c"])])
    assert score.total(rules, {"a": 0.1, "b": 0.2, "c": 0.05, "d": None}) == 0.3
    assert score.total(rules, {"a": 1, "b": 1, "c": 1, "d": 1}) == 2.5


@pytest.mark.parametrize(
    "generator",
    [
        "np.random",
        "np.random.default_rng()",
        "np.random.RandomState()",
        "np.random.default_rng(random.Random().getrandbits(30))",
    ],
)
def test_random_code_is_random_and_repeatable(outcome, generator):
    source = f"{NP}import random\ndef shuffled(n):\n    return {generator}.permutation(n)"
    assert outcome(source, "shuffled").status == "passed"
    first, second = (outcome(source + " + 1", "shuffled").counterexample.returned for _ in range(2))
    assert first == second


def test_a_property_catches_a_fixed_seed(outcome):
    found = outcome(f"{NP}def shuffled(n):\n    return np.random.default_rng(1).permutation(n)", "shuffled")
    assert (found.rule, found.message) == (
        "Each number occurs once, and two calls differ.",
        "Two calls gave the same order.",
    )


def test_one_wrong_function_does_not_fail_a_related_one(grade):
    labels = "def labels(X, w, b):\n    return [1 if s >= 0 else -1 for s in {}]\n"
    wrong = scores("return -(X @ w + b)")
    assert grade(wrong + labels.format("X @ w + b")).exercises[1].status == "passed"
    assert grade(wrong + labels.format("scores(X, w, b)"), only=["labels"]).exercises[0].fix_first == ["scores"]


def test_a_failure_is_never_judged_in_a_runner_that_served_another_exercise(grade):
    labels = "def labels(X, w, b):\n    return np.where(X @ w + b >= 0, 1, -1) * np.typecodes.get('k', 1)\n"
    result = grade(scores("np.typecodes['k'] = 2", "return X @ w + b") + labels)
    assert [outcome.status for outcome in result.exercises[:2]] == ["passed", "passed"]


def test_changing_an_argument_earns_only_a_note(outcome):
    found = outcome(scores("X *= w", "return X.sum(axis=1) + b"))
    assert found.status == "passed" and "changes its argument X" in found.notes[0]


@pytest.mark.parametrize(
    "lines, hint, line",
    [
        (["return X.dot(w)"], "The bias is missing.", 3),
        (["s = X @ w + b", "return -s"], "the negative of the right answer", 4),
        (["s = X @ w", "s = s - b", "return s"], "as if b had the wrong sign", 4),
        (["return (X @ w + b) / len(X)"], "divided by n", 3),
        (["return (X @ w + b) * 3.5"], "3.5 times the right answer", 3),
        (["return X @ w + b + 20"], "20 too large", 3),
        (["return (X @ w + b)[::-1]"], "in reverse order", 3),
        (["return np.round(X @ w + b, 2)"], "rounded to 2 decimals", 3),
        (["return (X @ w + b)[:-1]"], "lacks the last", 3),
        (["X @ w + b"], "computed and then dropped", 3),
        (["return X[:, 0] * w[0] + X[:, -1] * w[-1] + b"], "only when d is not 2", 3),
        (["s = X.T @ w", "return s + b"], "`X` has shape (", 3),
        (
            ["scores.n = getattr(scores, 'n', -1) + 1", "return X @ w + b + scores.n"],
            "only after an earlier call",
            None,
        ),
    ],
)
def test_diagnoses_name_the_cause_and_the_line(outcome, lines, hint, line):
    diagnosis = outcome(scores(*lines)).diagnosis
    assert hint in diagnosis.hint
    assert diagnosis.line == line


def test_an_authors_trait_and_the_line_but_never_the_edit(outcome):
    found = outcome(f"{NP}def labels(X, w, b):\n    s = X @ w + b\n    return np.where(s > 0, 1, -1)", "labels")
    assert found.diagnosis.hint.startswith("It fails only when a score is exactly 0.") and found.diagnosis.line == 4
    assert ">=" not in repr(found)


def test_no_evidence_gives_no_diagnosis(outcome):
    found = outcome(scores("return np.cos(X @ w) + np.exp(b) + 5"))
    assert found.status == "failed" and found.diagnosis is None


@pytest.mark.parametrize("body, status", [("undefined_name", "fault"), ("1 / float(result)", "failed")])
def test_a_check_that_breaks_is_a_fault_unless_the_value_broke_it(check, tmp_path, write_files, body, status):
    files = {
        "c/exercises/a/t.yaml": "- {id: one, statement: Not zero., inputs: {x: int}, returns: float, checks: [odd]}",
        "c/reference/a/t.py": "def one(x):\n    return 1",
        "c/graders/a/t.py": f"def odd(result):\n    if result != 1:\n        {body}",
        "work.py": "def one(x):\n    return 0",
    }
    write_files(tmp_path, files)
    run = check("work.py", "--course", "c")
    assert (run.outcomes["one"]["status"], run.returncode) == (status, 3 if status == "fault" else 1)


@pytest.fixture
def tiny_course(check, tmp_path, write_files):
    def run(keys, reference, work):
        topic = f"- id: f\n  statement: Compute it.\n  {keys}"
        files = {"c/exercises/a/t.yaml": topic, "c/reference/a/t.py": f"{NP}def f(x):\n    return {reference}"}
        write_files(tmp_path, files | {"work.py": f"{NP}def f(x):\n    return {work}"})
        return check("work.py", "--course", "c").outcomes["f"]

    return run


@pytest.mark.parametrize(
    "keys, reference, wrong",
    [
        ("inputs: {x: float(1..9)}", "x * 9e16, x * 1e-27", "x * 9e16, 0.0"),
        ("inputs: {x: float(1..9)}", "{'e': x * 9e16, 'r': x * 1e-27}", "{'e': x * 9e16, 'r': 0}"),
        ("inputs: {x: float(1e20..1e30)}", "1 / x", "0 * x"),
        ("inputs: {x: float(0..100)}\n  scale: 0", "np.exp(-x)", "np.exp(-x) * (x < 30)"),
        ("inputs: {x: str}\n  pinned: [{x: Ab}]\n  forbid: [str.upper]", "'AB'", "x.upper()"),
    ],
)
def test_small_values_and_banned_methods_do_not_slip_through(tiny_course, keys, reference, wrong):
    assert tiny_course(keys, reference, reference)["status"] == "passed"
    assert tiny_course(keys, reference, wrong)["status"] == "failed"


@pytest.mark.parametrize("reference, wrong, hint", [("x * 1e-18", "x * 2e-18", "2 times"), ("[x]", "x", "nesting")])
def test_relations_are_true_of_tiny_values_and_of_lists(tiny_course, reference, wrong, hint):
    assert hint in tiny_course("inputs: {x: float(1..9)}", reference, wrong)["diagnosis"]["hint"]


@pytest.mark.parametrize(
    "secret, parameter, is_drawn", [("false", "expected", True), ("true", "expected", False), ("true", "result", True)]
)
def test_a_failure_picture_never_shows_a_secret_answer(check, tmp_path, write_files, secret, parameter, is_drawn):
    files = {
        "c/exercises/a/t.yaml": f"- {{id: f, statement: S, inputs: {{x: int}}, secret: {secret}, failure_picture: dot}}",
        "c/reference/a/t.py": "def f(x):\n    return 7919",
        "c/graders/a/t.py": f"from propgrade import plot\ndef dot({parameter}):\n"
        f"    return plot.figure('', '', plot.points([[0, {parameter}]]))",
        "work.py": "def f(x):\n    return 0",
    }
    write_files(tmp_path, files)
    found = check("work.py", "--course", "c").outcomes["f"]
    assert bool(found["figures"]) == is_drawn and ("7919" in str(found)) == (secret == "false")
