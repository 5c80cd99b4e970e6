"""The instructor's marks and overrides. Rows are only ever added to the file, never changed or removed."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from propgrade.bank.model import Bank
from propgrade.classroom.record import Record, Summary, read_record, version_of
from propgrade.classroom.students import Student
from propgrade.classroom.table import Table, as_text, fold, read_table, student_cells, to_csv
from propgrade.course.schema import Assignment
from propgrade.errors import unknown
from propgrade.files import open_atomic
from propgrade.judge import score
from propgrade.result import UNSCORED, Outcome, Result
from propgrade.views.words import OVERRIDDEN, number

COLUMNS = ["student", "exercise", "mark", "comment", "out_of", "answer", "rubric", "version"]


class ManualMark(NamedTuple):
    line: int
    exercise: str
    points: float | None
    comment: str
    version: str  # Of the answer that it was given for; empty in a row that the instructor added.


def _table(path: Path) -> Table:
    if not path.exists():
        return Table(path, ",", COLUMNS, {})
    return read_table(path, lambda cells: cells >= set(COLUMNS[:3]), "the columns student, exercise and mark")


def read_marks(path: Path, assignment: Assignment, students: Sequence[Student]) -> dict[str, list[ManualMark]]:
    """Every row, filled in or not, by the student's id."""
    table, marks = _table(path), dict[str, list[ManualMark]]()
    names = {name.casefold(): name for name in assignment.tasks} | {name: name for name in assignment.tasks}
    exercises, typed, comments, versions = map(table.cells, ("exercise", "mark", "comment", "version"))
    for line, student in student_cells(table, (student.id for student in students)).items():
        exercise, points = names.get(exercises[line]) or names.get(exercises[line].casefold(), ""), None
        if typed[line]:
            if not exercise:
                raise table.error(line, unknown("exercise", exercises[line], assignment.tasks))
            most = score.max_points(assignment.tasks[exercise].spec)
            is_number = re.fullmatch(r"\d+|\d*[.,]\d\d?0*", typed[line])
            if not is_number or (points := float(typed[line].replace(",", "."))) > most:
                problem = f"is not a number from 0 to {number(most)} with at most two decimals"
                raise table.error(line, f"The mark '{typed[line]}' {problem}.")
            if table.delimiter == "," and typed[line].isdigit() and comments[line].isdigit():
                raise table.error(line, f"Is the mark {typed[line]}.{comments[line]}? Write it with a point.")
        mark = ManualMark(line, exercise, points, comments[line], versions[line].lower())
        for other in marks.setdefault(student, []):
            is_rival = other.exercise == exercise and (
                other.version == mark.version or not (other.version and mark.version)
            )
            if is_rival and None not in (points, other.points) and points != other.points:
                raise table.error(line, f"{student} has another mark for {exercise} in row {other.line}.")
        marks[student].append(mark)
    return marks


def mark_in_force(marks: Sequence[ManualMark], exercise: str, version: str) -> ManualMark | None:
    """The mark for this version of the answer, or else the last one for another version."""
    filled = [mark for mark in marks if mark.exercise == exercise and (mark.points is not None or mark.comment)]
    return max(filled, key=lambda m: (m.points is not None, m.version in (version, ""), m.line), default=None)


def with_marks(result: Result, marks: Sequence[ManualMark], assignment: Assignment) -> Record:
    record = Record(**asdict(result))
    record.exercises, record.automatic = [], []
    for outcome in result.exercises:
        mark = mark_in_force(marks, outcome.id, version_of(outcome))
        record.exercises.append(_marked(outcome, mark) if mark else outcome)
        record.automatic += [replace(outcome, counted=True)] if mark else []
    score.add_up(record, assignment.spec)
    return record


def _marked(outcome: Outcome, mark: ManualMark) -> Outcome:
    marked = replace(outcome, notes=outcome.notes + [f"From your instructor: {mark.comment}"] * bool(mark.comment))
    if mark.points is None:
        return marked
    marked.review = ""  # A person has now checked it.
    marked.score, marked.status = mark.points, "passed" if mark.points >= outcome.max_score else "failed"
    if outcome.status in UNSCORED:
        marked.rule, marked.message = "", "Your instructor marked this."
    else:
        finding = "" if outcome.status == "passed" else f" {outcome.message}"
        marked.message = f"{OVERRIDDEN} The grader gave {number(outcome.score)}.{finding}".rstrip()
    return marked


def doubts(path: Path, marks: Mapping[str, Sequence[ManualMark]], summaries: Sequence[Summary]) -> Iterator[str]:
    """Marks that reach nobody, and marks for an answer that is no longer there."""
    known = {summary.student.id: summary for summary in summaries}
    for student, rows in marks.items():
        for mark in (mark for mark in rows if mark.points is not None):
            where = f"{path.name}, row {mark.line}"
            if student not in known:
                yield f"{where}: the mark is not used, because there is no student '{student}'."
                continue
            verdict = known[student].verdicts[mark.exercise]
            is_stale = mark.version not in ("", verdict.version) and verdict.status != "fault"
            if is_stale and mark == mark_in_force(rows, mark.exercise, verdict.version):
                yield (
                    f"{where}: the answer of {student} to {mark.exercise} has changed since it was marked. "
                    "The mark counts until you mark the new answer or clear this one."
                )


def list_new_answers(path: Path, out: Path, assignment: Assignment, bank: Bank, summaries: Sequence[Summary]) -> None:
    # Read afresh: the instructor may have saved the file while the class was graded.
    marks, table = read_marks(path, assignment, [summary.student for summary in summaries]), _table(path)
    new = [
        (summary.student, name, verdict.version)
        for name in assignment.tasks
        for summary in summaries
        if (verdict := summary.verdicts[name]).version
        and not any(
            m.exercise == name and m.version in ("", verdict.version) for m in marks.get(summary.student.id, ())
        )
    ]
    if path.exists() and not new:
        return
    added = []
    for student, name, version in new:
        outcome = next(outcome for outcome in read_record(out, student).exercises if outcome.id == name)
        cells = {
            # Behind an apostrophe, 007 keeps its zeros and 1-2 does not become a date.
            "student": "'" * student.id[0].isdigit() + student.id,
            "exercise": name,
            "out of": number(outcome.max_score),
            "answer": outcome.answer or "",
            "rubric": "\n".join(bank.exercises[name].rubric),
            "version": version,
        }
        added.append(to_csv([[as_text(cells.get(fold(c), "")) for c in table.header]], table.delimiter).encode())
    # Without the byte order mark, Excel would not read the file as UTF-8.
    old = path.read_bytes() if path.exists() else codecs.BOM_UTF8 + to_csv([COLUMNS]).encode()
    with open_atomic(path.resolve(), path.stat().st_mode if path.exists() else 0o666) as file:
        file.writelines([old, b"" if old.endswith((b"\n", b"\r")) else b"\r\n", *added])
