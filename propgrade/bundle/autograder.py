"""Runs inside Gradescope's container. What it prints is for staff; students see only results.json."""

import sys
from pathlib import Path

from propgrade.bundle.layout import handout_files
from propgrade.bundle.selftest import open_bundle
from propgrade.course.withheld import withheld_exercises
from propgrade.files import write_atomic
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.result import Result
from propgrade.submission.collect import collect
from propgrade.submission.upload import Refused, Unreadable
from propgrade.views import terminal
from propgrade.views.gradescope import to_results

HOME = Path("/autograder")
PRIVATE = [HOME / name for name in ("source", "results", "submission", "submission_metadata.json")]


def grade() -> None:
    """Where this stops early, the results that were last saved stand, and they show faults."""
    assignment, bank = open_bundle()
    withheld = withheld_exercises(assignment)

    def save(result: Result) -> None:
        write_atomic(HOME / "results" / "results.json", to_results(result, assignment, withheld))

    with open_sandbox(assignment, PRIVATE) as sandbox:
        if missing := sandbox.missing_guards:
            sys.exit(f"Nothing was graded, because these guards do not hold here: {', '.join(missing)}.")
        grader, submission = Grader(assignment, bank, sandbox, is_marking=True), HOME / "submission"
        grader.on_verdict = save  # So a kill at the time limit costs only what has no verdict yet, and the hints.
        try:
            result = grader.grade(collect(submission, handout_files(submission)), pictures=False)
        except (Refused, Unreadable) as problem:
            result = grader.ungraded(str(problem))
        save(result)
    print(terminal.render(result))


if __name__ == "__main__":
    grade()
