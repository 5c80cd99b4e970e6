"""The files that hold the whole class: grades.csv, JUnit and the zip of feedback."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from propgrade.classroom.record import Summary, read_record, report_path
from propgrade.classroom.table import as_text, to_csv
from propgrade.course.schema import Assignment
from propgrade.files import open_atomic, write_atomic
from propgrade.views.data import junit_pieces
from propgrade.views.words import number

_COLUMNS = ["student", "name", "email", "score", "max_score", "status", "score_so_far", "late", "submitted"]
# Canvas shows a returned file under the name of the student's upload.
_RENAME_ME = b"<!-- This is your feedback. Rename this file to feedback.html, and open it in a browser. -->\n"


def write_grades(path: Path, assignment: Assignment, summaries: Sequence[Summary]) -> None:
    """A mark that does not exist yet is an empty cell, never a zero."""

    def cell(points: float | None) -> str:
        return "" if points is None else number(points)

    def rows() -> Iterator[list[str]]:
        taken = {*_COLUMNS, "note"}
        yield [*_COLUMNS, *(f"{name} (exercise)" if name in taken else name for name in assignment.tasks), "note"]
        for summary in summaries:
            student = summary.student
            who = map(as_text, (student.id, student.name, student.email))
            total = (cell(summary.final_score), cell(summary.max_score), summary.state, cell(summary.score))
            when = ("late" * student.late, as_text(student.submitted))
            scores = (cell(verdict.score) for verdict in summary.verdicts.values())
            yield [*who, *total, *when, *scores, as_text(summary.problem or summary.review)]

    write_atomic(path, to_csv(rows()))


def write_junit(path: Path, out: Path, assignment: Assignment, summaries: Sequence[Summary]) -> None:
    results = ((f"{assignment.id}.{s.student.id}", read_record(out, s.student)) for s in summaries)
    with open_atomic(path) as file:
        file.writelines(junit_pieces(results))


def write_feedback(path: Path, layout: str, out: Path, summaries: Sequence[Summary]) -> None:
    with open_atomic(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in (summary.student for summary in summaries if summary.student.feedback):
            report = report_path(out, student).read_bytes()
            archive.writestr(student.feedback, _RENAME_ME * (layout == "canvas") + report)
