from pathlib import Path

import pytest

from propgrade.course.catalogue import Course
from propgrade.result import Result
from propgrade.views import html


@pytest.fixture(scope="session")
def course():
    return Path(__file__).parents[1] / "engine" / "course"


@pytest.fixture(scope="session")
def assignment(course, private_cache):
    return Course(course).assignment("arrays")


@pytest.fixture
def open_report(assignment, open_page, tmp_path):
    """Opens the report on some outcomes."""

    def open_it(*outcomes, **options):
        result = Result(assignment=assignment.id, title=assignment.title, exercises=list(outcomes))
        (tmp_path / "report.html").write_text(html.report(result, assignment), "utf-8")
        return open_page(tmp_path / "report.html", **options)

    return open_it
