"""Checks a notebook's functions from one of its cells, and shows the feedback below that cell."""

import sys
from pathlib import Path
from typing import Any

from propgrade.bank.practice import practice_bank
from propgrade.bundle.layout import handout_files
from propgrade.course.catalogue import Course, closed_folders
from propgrade.errors import UsageError, unknown
from propgrade.grading.candidates import Candidates
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.languages.python.kernel import work_in_kernel
from propgrade.result import Result
from propgrade.submission.upload import Refused
from propgrade.views import html, terminal


class Checker:
    """Grades the answers that the kernel holds. No cell is run again, and no saved file is needed."""

    def __init__(self, assignment: str, course: str | None = None) -> None:
        self._assignment = Course(Path(course) if course else None).assignment(assignment)

    def check(self, *exercises: str) -> None:
        """Checks the exercises with these names, or all."""
        from IPython.core.getipython import get_ipython

        shell: Any = get_ipython()  # type: ignore[no-untyped-call, unused-ignore]
        try:
            result = self._grade(shell, exercises)
        except UsageError as error:
            print(error, file=sys.stderr)
        except Refused as error:
            print(f"{error} Restart the kernel, and run the cells again.", file=sys.stderr)
        else:
            page = html.render_page("cell.html", result=result, assignment=self._assignment)
            shell.display_pub.publish({"text/html": page, "text/plain": terminal.render(result)})

    def _grade(self, shell: Any, only: tuple[str, ...]) -> Result:
        assignment, root = self._assignment, Path(self._assignment.root)
        for name in only:
            if name not in assignment.tasks:
                raise UsageError(unknown("exercise", getattr(name, "__name__", str(name)), assignment.tasks))
        work, notes = work_in_kernel(shell, assignment, only, closed_folders(root) + handout_files(root))
        held = work.snapshot.pickles if work.snapshot else {}
        with open_sandbox(assignment) as sandbox:
            grader = Grader(assignment, practice_bank(assignment, held), sandbox)
            return grader.grade_candidates(Candidates(work, notes=notes), only)
