import re
import textwrap
from pathlib import Path

import pytest

from propgrade.course.catalogue import Course
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.store.practice import practice_bank
from propgrade.submission.upload import Upload


@pytest.fixture(scope="session")
def first_year(private_cache):
    (assignment,) = Course(Path(__file__).parent / "course").assignments()
    bank = practice_bank(assignment)
    with open_sandbox(assignment) as sandbox:
        yield Grader(assignment, bank, sandbox)


@pytest.fixture(scope="session")
def answer(first_year):
    """The outcome of the last exercise that some code defines. In one line, `|` starts a new one and `>` indents."""

    def run(source):
        source = textwrap.dedent(source).lstrip("\n")
        source = re.sub(r" \|(>*) ", lambda found: "\n" + "    " * len(found[1]), source)
        name = [name for name in re.findall(r"def (\w+)", source) if name in first_year.exams][-1]
        outcome = first_year.grade(Upload({"work.py": source.encode()}), [name]).exercises[0]
        assert not any("given up" in note for note in outcome.notes)
        return outcome

    return run
