"""Tells a handout's own files from the work of the student who holds it."""

from pathlib import Path

from propgrade.course.sources import INCLUDED, PUBLIC_TREES

STATEMENTS = "statements.html"
STATEMENTS_IN_R = "statements-r.html"
REPORT = "propgrade-report.html"  # Where `check` writes by default.
_OWN = (*PUBLIC_TREES, INCLUDED, "cases", "grade.py", "requirements.txt", STATEMENTS, STATEMENTS_IN_R, REPORT)


def handout_files(folder: Path) -> list[Path]:
    """Nothing, unless the folder is a handout."""
    return [folder / name for name in _OWN] if any(folder.glob("cases/*.bank")) else []
