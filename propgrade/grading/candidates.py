"""Finds the work in a submission of several files."""

from collections.abc import Sequence
from typing import NamedTuple

from propgrade.course.schema import Assignment
from propgrade.languages.interface import Work
from propgrade.languages.python.language import PYTHON
from propgrade.submission.choice import has_asked_name, ranked
from propgrade.submission.upload import Upload

MOST_NAMED = 10


class Candidates(NamedTuple):
    main: Work
    others: Sequence[Work] = ()  # Those that attempt something, the likeliest first.
    notes: Sequence[str] = ()
    rivals: Sequence[Work] = ()  # Those of the others that the assignment's name for the file does not rule out.


def read_candidates(upload: Upload, assignment: Assignment) -> Candidates:
    """Raises Refused and Unreadable."""
    works, notes = PYTHON.read(upload, assignment)
    notes = [*upload.notes, *notes]
    if len(works) == 1:
        return Candidates(works[0], notes=notes)
    by_name, asked = {work.name: work for work in works}, assignment.spec.file
    attempts = {work.name: work.attempted() for work in works}
    first, *rest = (by_name[name] for name in ranked(attempts, asked))
    others = [work for work in rest if attempts[work.name]]
    if not others:
        return Candidates(first, notes=notes)
    is_asked_for = has_asked_name(first.name, asked)
    count = len(attempts[first.name])
    if is_asked_for:
        why = "it has the name that the assignment asks for"
    elif count > len(attempts[others[0].name]):
        why = f"it attempts the most exercises ({count})"
    else:
        why = f"of the files that attempt the most exercises ({count}), its name fits a final version best"
    listed = ", ".join(work.name for work in others[:MOST_NAMED])
    notes.append(f"{first.name} was graded, because {why}. Other candidates: {listed}.")
    rivals = [work for work in others if not is_asked_for or has_asked_name(work.name, asked)]
    return Candidates(first, others, notes, rivals)
