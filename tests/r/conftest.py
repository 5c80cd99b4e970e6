import os
import shutil
import textwrap
from pathlib import Path

import pytest

from propgrade.course.catalogue import Course
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.languages.r.language import R_LANGUAGE
from propgrade.store.practice import practice_bank
from propgrade.submission.upload import Upload


@pytest.fixture(scope="session")
def needs_r():
    if not shutil.which("Rscript"):
        assert not os.environ.get("CI"), "CI must run the R tests: install R."
        pytest.skip("Rscript is not on PATH.")


@pytest.fixture(scope="session")
def needs_packages(needs_r):
    absent = {name for each in Course(None).assignments() for name in R_LANGUAGE.absent_packages(each)}
    if absent:
        assert not os.environ.get("CI"), f"CI must install the R packages {absent}."
        pytest.skip(f"R lacks {absent}.")


@pytest.fixture(scope="session")
def course():
    return Path(__file__).parent / "course"


@pytest.fixture(scope="session")
def grader(needs_r, course, private_cache):
    assignment = Course(course).assignment("basics")
    with open_sandbox(assignment) as sandbox:
        yield Grader(assignment, practice_bank(assignment), sandbox)


@pytest.fixture(scope="session")
def outcome(grader):
    """Of one exercise, for the text of work.R or for a dict of files."""

    def run(files, exercise="scores"):
        files = files if isinstance(files, dict) else {"work.R": files}
        data = {n: t if isinstance(t, bytes) else textwrap.dedent(t).lstrip("\n").encode() for n, t in files.items()}
        return grader.grade(Upload(data), [exercise]).exercises[0]

    return run
