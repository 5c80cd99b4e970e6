"""What is kept about each student: a record on disk, and a small summary of it in memory."""

from pathlib import Path

import msgspec
from msgspec import Struct

from propgrade.classroom.groups import Group, group_of
from propgrade.classroom.students import Student
from propgrade.files import digest
from propgrade.result import Outcome, Result, Status


class Record(Result, kw_only=True):
    """A result with the instructor's marks in place."""

    automatic: list[Outcome] = []  # The grader's own outcomes, where a mark or a comment replaced them.

    def outcomes_as_graded(self) -> list[Outcome]:
        replaced = {outcome.id: outcome for outcome in self.automatic}
        return [replaced.get(outcome.id, outcome) for outcome in self.exercises]


class ExerciseSummary(Struct, gc=False):
    status: Status  # The grader's own.
    score: float | None  # With the instructor's mark.
    group: Group | None  # Equal for the same mistake.
    version: str  # Of a written answer.
    behaviour: str = ""
    secret: bool = False
    has_cost_points: bool = False


class Summary(Struct, gc=False):
    student: Student
    score: float
    max_score: float
    state: str  # "final", "awaits marking" or "grader fault".
    verdicts: dict[str, ExerciseSummary]
    problem: str  # Why nothing was graded, or the first fault.
    has_fault: bool
    submission: str
    was_graded: bool
    review: str = ""  # Why a person should check some of the marks.
    narrow: list[str] = []  # The exercises that failed only narrowly.

    @property
    def final_score(self) -> float | None:
        return self.score if self.state == "final" else None


def result_path(out: Path, student: Student) -> Path:
    return out / "results" / f"{student.file}.json"


def report_path(out: Path, student: Student) -> Path:
    return out / "reports" / f"{student.file}.html"


def read_record(out: Path, student: Student) -> Record:
    return msgspec.json.decode(result_path(out, student).read_bytes(), type=Record)


def summarise(student: Student, record: Record, was_graded: bool) -> Summary:
    verdicts = {
        graded.id: _exercise_summary(graded, marked, record)
        for graded, marked in zip(record.outcomes_as_graded(), record.exercises)
    }
    waiting = {outcome.status for outcome in record.exercises if outcome.score is None and outcome.max_score}
    state = "grader fault" if "fault" in waiting else "awaits marking" if waiting else "final"
    submission = record.digests.get("submission", "")
    problem, review = _problem(record)[:300], _review(record)
    return Summary(
        student,
        record.score,
        record.max_score,
        state,
        verdicts,
        problem,
        record.has_fault,
        submission,
        was_graded,
        review,
        [outcome.id for outcome in record.exercises if outcome.narrow and outcome.status == "failed"],
    )


def _exercise_summary(graded: Outcome, marked: Outcome, record: Record) -> ExerciseSummary:
    is_short = marked.score is not None and marked.score < marked.max_score
    # A best-of rule can drop the exercise, and a cap can make up for it.
    has_cost_points = is_short and marked.counted and record.score < record.max_score
    return ExerciseSummary(
        graded.status,
        marked.score,
        group_of(graded),
        version_of(graded),
        graded.behaviour,
        graded.secret,
        has_cost_points,
    )


def _problem(record: Record) -> str:
    for outcome in record.exercises:
        if outcome.status == "fault":
            return f"{outcome.id}: {outcome.message}"
    if any(outcome.status != "missing" for outcome in record.exercises):
        return ""
    return record.notes[0] if record.notes else "No exercise is attempted."


def _review(record: Record) -> str:
    exercises: dict[str, list[str]] = {}
    for outcome in (outcome for outcome in record.exercises if outcome.review):
        exercises.setdefault(outcome.review, []).append(outcome.id)
    return " ".join(f"{', '.join(names)}: {reason}" for reason, names in exercises.items())


def version_of(outcome: Outcome) -> str:
    # The letter keeps a spreadsheet from reading it as a number.
    return "" if outcome.answer is None else f"v{digest(ascii(outcome.answer.split() + outcome.images))[:8]}"
