"""A handout's page: how to start, and every statement."""

from propgrade.course.schema import Assignment
from propgrade.course.statement import preface, to_html
from propgrade.judge import score
from propgrade.languages.python.starter import stub
from propgrade.views.html import render_page


def statements_page(assignment: Assignment, withheld: list[str]) -> str:
    return render_page(
        "statements.html",
        assignment=assignment,
        most=score.max_total(assignment),
        preface=to_html(preface(assignment)),
        stub=stub,
        withheld=withheld,
    )
