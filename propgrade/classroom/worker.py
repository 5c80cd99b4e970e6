"""Brings one student's result and report up to date."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from propgrade.bank.model import Bank
from propgrade.classroom.download import open_download
from propgrade.classroom.marks import ManualMark, with_marks
from propgrade.classroom.record import Record, Summary, read_record, report_path, result_path, summarise
from propgrade.classroom.students import Student
from propgrade.course.schema import Assignment
from propgrade.files import engine_digest, write_atomic
from propgrade.grading.grader import Grader
from propgrade.grading.outcomes import fault_result
from propgrade.result import Result
from propgrade.submission.upload import Refused, Upload
from propgrade.views import data, html

Job = tuple[Student, Sequence[ManualMark]]


class Batch(Struct):
    """What is the same for every student."""

    assignment: Assignment
    bank: Bank
    source: Path
    out: Path
    private: list[Path]  # What neither a submission's code nor its links may reach.


def grade(grader: Grader, upload: Upload | str) -> Result:
    """Text is the reason why a submission was refused."""
    return grader.ungraded(upload) if isinstance(upload, str) else grader.grade(upload)


class Worker:
    def __init__(self, batch: Batch, grade: Callable[[Upload | str], Result]) -> None:
        self._batch, self._grade = batch, grade
        self._download = open_download(batch.source, [path for path in batch.private if path != batch.source])

    def update(self, student: Student, marks: Sequence[ManualMark]) -> Summary:
        """Raises only if the files cannot be written."""
        try:
            old = read_record(self._batch.out, student)
        except (OSError, msgspec.DecodeError):
            old = None
        try:
            result, was_graded = self._result(student, old)
        except Exception as error:  # A damaged download or a broken sandbox must not become a zero.
            result, was_graded = fault_result(self._batch.assignment, f"{type(error).__name__}: {error}"), True
        return store(self._batch, student, marks, result, was_graded, old)

    def _result(self, student: Student, old: Record | None) -> tuple[Result, bool]:
        try:
            upload: Upload | str = self._download.read(student)
        except Refused as problem:
            upload = str(problem)
        bank = self._batch.bank
        digests = {
            "submission": "" if isinstance(upload, str) else upload.digest,
            "course": bank.course_digest,
            "bank": bank.digest,
            "engine": engine_digest(),
        }
        before = old and replace(old, exercises=old.outcomes_as_graded())
        if not before or before.digests != digests or before.has_fault:
            return self._grade(upload), True
        if isinstance(upload, Upload) and before.graded in upload.files:
            return before, False
        # The digest leaves out a lone file's name, and whatever could not be read.
        result = self._grade(upload)
        return result, bool(result.graded)


def store(
    batch: Batch,
    student: Student,
    marks: Sequence[ManualMark],
    result: Result,
    was_graded: bool = True,
    old: Record | None = None,
) -> Summary:
    record, report = with_marks(result, marks, batch.assignment), report_path(batch.out, student)
    if record != old:
        report.unlink(missing_ok=True)  # Wherever the run stops, a report that exists matches its result.
        write_atomic(result_path(batch.out, student), data.to_json(record))
    if record != old or not report.exists():
        write_atomic(report, html.report(record, batch.assignment, student.title))
    return summarise(student, record, was_graded)
