"""R through the commands, and in the built-in course."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from propgrade.course.catalogue import Course
from propgrade.errors import UsageError
from propgrade.languages.r import wording
from propgrade.languages.r.starter import starter_script

ROOT = Path(__file__).parents[2]
RIGHT = "scores <- function(X, w) X %*% w\n"


def test_the_statement_is_in_r(course):
    assignment = Course(course).assignment("basics")
    scores, extremes = (wording.statement(assignment.tasks[name].spec, assignment) for name in ("scores", "extremes"))
    assert "a vector of length n. `scores(rbind(c(1, 2)), c(3, 4))` returns `c(11)`" in scores
    assert "`MASS::ginv`" in scores and "sklearn" not in scores
    assert "`list(low = low, where = where)`" in extremes and "counted from 1" in extremes


@pytest.mark.parametrize("name", Course(None).ids)
def test_the_built_in_starters_parse_and_do_not_speak_of_python(needs_r, tmp_path, name):
    text = starter_script(Course(None).assignment(name))
    assert not re.search(r"np\.|[Nn]um[Pp]y|[Ss]ci[Pp]y|sklearn|tuple|\[\[\d|counted from 0|Row 0|None", text)
    (tmp_path / "starter.R").write_text(text, encoding="utf-8")
    subprocess.run(["Rscript", "-e", "invisible(parse('starter.R'))"], cwd=tmp_path, check=True)


def test_an_exercise_without_a_form_in_r_is_named(course, tmp_path):
    shutil.copytree(course, tmp_path, dirs_exist_ok=True)
    topic = tmp_path / "exercises/basics/main.yaml"
    topic.write_text(topic.read_text().replace("arguments: unchanged", "exact_type: true"))
    with pytest.raises(UsageError, match="accepts R, but 'count_words' asks for Python's types"):
        Course(tmp_path).assignment("basics")


@pytest.mark.parametrize(
    "said, meant",
    [
        ("Entry [0, 1] of the result is nan; expected 2.", "Entry [1, 2] of the result is NA; expected 2."),
        ("Row 0 is [[1, -2.5e-07], [0, 1]], not [3].", "Row 1 is rbind(c(1, -2.5e-07), c(0, 1)), not c(3)."),
        ("rbf[0, 2] is None.", "rbf[1, 3] is NULL."),
    ],
)
def test_a_message_counts_from_one(course, said, meant):
    assignment = Course(course).assignment("basics")
    assert wording.message(said, assignment.tasks["scores"].spec, assignment) == meant


def test_a_language_that_is_not_accepted_is_named(check, tmp_path):
    (tmp_path / "work.R").write_text(RIGHT)
    found = check("work.R", "--course", ROOT / "tests/engine/course", "-a", "arrays").outcomes["scores"]
    assert found["status"] == "missing" and "no code in Python, which is all" in found["message"]


def test_without_r_there_is_no_mark_and_a_message(check, course, tmp_path):
    (tmp_path / "work.R").write_text(RIGHT)
    found = check("work.R", "--course", course, "--only", "scores", env={"PATH": ""}).outcomes["scores"]
    assert (found["status"], found["score"]) == ("fault", None) and "Install R" in found["message"]


def test_a_handout_checks_its_own_starter_and_an_answer(needs_r, cli, check, course, tmp_path):
    assert cli("handout", "basics", "--course", course, "--out", "out", cwd=tmp_path).returncode == 0
    home = tmp_path / "out"
    with (home / "solution.Rmd").open("a") as file:
        file.write(f"```{{r}}\n{RIGHT}```\n")
    checked = check(".", cwd=home, script=home / "grade.py")
    statuses = [outcome["status"] for outcome in checked.outcomes.values()]
    assert checked.result["graded"] == "solution.Rmd" and statuses == ["passed", *["missing"] * 4, "unchecked"]
    assert "rbind(c(1, 2))" in (home / "statements-r.html").read_text(encoding="utf-8")


def test_a_class_in_both_languages(needs_r, cli, course, write_files, tmp_path):
    python = "def scores(X, w):\n    return X @ w\n"
    write_files(tmp_path, {"in/a.R": RIGHT, "in/b.py": python, "in/c/work.R": RIGHT.replace("%*%", "*")})
    done = cli(
        "batch", "in", "-a", "basics", "--course", course, "--bank", "marking.bank", "--out", "out", cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["scores"]) for row in csv.DictReader(file)] == [1, 1, 0]


def test_the_example_loses_points_to_five_traps(needs_r, check):
    outcomes = check(ROOT / "examples/discriminants.R").outcomes.values()
    assert sum(outcome["status"] == "passed" for outcome in outcomes) == 4
    assert sorted(each["diagnosis"]["line"] for each in outcomes if each["diagnosis"]) == [16, 21, 26, 32, 39]
