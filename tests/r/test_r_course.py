"""The built-in course, solved in R by a model that saw only the starters."""

from pathlib import Path

import pytest

from propgrade.course.catalogue import Course


@pytest.mark.parametrize("name", Course(None).ids)
def test_the_solution_in_r_earns_every_point(needs_packages, check, name):
    outcomes = check(Path(__file__).parent / "solutions" / f"{name}.R").outcomes
    assert outcomes.keys() == Course(None).assignment(name).tasks.keys()
    assert {key: each["message"] for key, each in outcomes.items() if each["status"] not in ("passed", "manual")} == {}
