"""A handout's page: how to start, and every statement."""

import functools

from propgrade.course.schema import Assignment
from propgrade.course.statement import preface, to_html
from propgrade.judge import score
from propgrade.languages.python.starter import stub
from propgrade.languages.r import starter as r_starter
from propgrade.languages.r import wording
from propgrade.views.html import render_page

_render = functools.partial(render_page, "statements.html", max_total=score.max_total)


def statements_page(assignment: Assignment, withheld: list[str]) -> str:
    """In Python, unless the assignment accepts only R."""
    if "python" not in assignment.spec.languages:
        return statements_page_in_r(assignment, withheld)
    opening = to_html(preface(assignment))
    return _render(assignment=assignment, withheld=withheld, language="Python", preface=opening, stub=stub)


def statements_page_in_r(assignment: Assignment, withheld: list[str]) -> str:
    return _render(
        assignment=assignment,
        withheld=withheld,
        language="R",
        preface=to_html(wording.preface(assignment)),
        stub=lambda spec: r_starter.stub(wording.in_r(spec, assignment)),
    )
