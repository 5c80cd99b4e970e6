"""What differs from the last run that finished."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from propgrade.classroom.marks import ManualMark
from propgrade.classroom.record import Summary
from propgrade.errors import UsageError
from propgrade.files import write_atomic
from propgrade.views.words import number

FILE = ".last-run.json"


class Standing(Struct, array_like=True):
    total: float | None
    scores: dict[str, float | None]
    submission: str


class LastRun(Struct):
    assignment: str
    students: dict[str, Standing]


def read_last_run(out: Path, assignment: str) -> dict[str, Standing]:
    try:
        last = msgspec.json.decode((out / FILE).read_bytes(), type=LastRun)
    except (OSError, msgspec.DecodeError):
        return {}
    if last.assignment != assignment:
        raise UsageError(f"{out} holds the results of '{last.assignment}'. Choose another --out.")
    return last.students


def _standing(summary: Summary) -> Standing:
    scores = {name: verdict.score for name, verdict in summary.verdicts.items()}
    return Standing(summary.final_score, scores, summary.submission)


def write_last_run(out: Path, assignment: str, summaries: Sequence[Summary]) -> None:
    standings = {summary.student.id: _standing(summary) for summary in summaries}
    write_atomic(out / FILE, msgspec.json.encode(LastRun(assignment, standings)))


def moved_marks(last: Mapping[str, Standing], summaries: Sequence[Summary]) -> Iterator[str]:
    for summary in (summary for summary in summaries if summary.student.id in last):
        before, now = last[summary.student.id], _standing(summary)
        moves = [
            f"{name} {_move(before.scores.get(name), points)}"
            for name, points in now.scores.items()
            if points != before.scores.get(name)
        ]
        if moves or before.total != now.total:
            total = [f"total {_move(before.total, now.total)}"] * (before.total != now.total)
            yield f"{summary.student.id}: {'; '.join(total + moves)}"


def _move(*points: float | None) -> str:
    return " -> ".join("no mark" if value is None else number(value) for value in points)


def outdated(
    out: Path, last: Mapping[str, Standing], marks: Mapping[str, Sequence[ManualMark]], summaries: Sequence[Summary]
) -> Iterator[str]:
    """Overrides for work that has been replaced, and results of students who are gone."""
    for summary in summaries:
        student = summary.student.id
        if student in last and last[student].submission not in ("", summary.submission):
            for mark in marks.get(student, ()):
                if mark.points is not None and not mark.version:
                    yield f"{student} has a new submission, and your mark for {mark.exercise} still overrides it."
    present = {f"{summary.student.file}.json" for summary in summaries}
    for name in sorted(set(os.listdir(out / "results")) - present):
        if not name.startswith("."):
            yield f"results/{name} is left from an earlier run: its student is not in the source, and has no row."
