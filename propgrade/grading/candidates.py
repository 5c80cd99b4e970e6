"""Finds the work in a submission of several files."""

from collections.abc import Sequence
from typing import NamedTuple

from propgrade.course.schema import Assignment
from propgrade.languages.choice import language_named, languages_in
from propgrade.languages.interface import Work
from propgrade.submission.choice import has_asked_name, may_be_later_version, ranked
from propgrade.submission.upload import Unreadable, Upload

MOST_NAMED = 10


class Candidates(NamedTuple):
    main: Work
    others: Sequence[Work] = ()  # Those that attempt something, the likeliest first.
    notes: Sequence[str] = ()
    rivals: Sequence[Work] = ()  # Those of the others that the assignment's name for the file does not rule out.


def read_candidates(upload: Upload, assignment: Assignment) -> Candidates:
    """Raises Refused and Unreadable."""
    works, notes = _read_accepted(upload, assignment)
    notes = [*upload.notes, *notes]
    if len(works) == 1:
        return Candidates(works[0], notes=notes)
    by_name, asked = {work.name: work for work in works}, assignment.spec.file
    attempts = {work.name: work.attempted() for work in works}
    first, *rest = sorted((by_name[name] for name in ranked(attempts, asked)), key=lambda w: w.name not in upload.files)
    others = [work for work in rest if attempts[work.name]]
    if not others:
        return Candidates(first, notes=notes)
    is_asked_for = has_asked_name(first.name, asked)
    competing = [work for work in others if work.name in upload.files and not _only_serves(work, first)]
    if _has_several_files(assignment):  # Then a file that answers other exercises is no rival.
        competing = [
            work
            for work in competing
            if sum(name in own for name in attempts[work.name] for own in attempts.values()) > len(attempts[work.name])
        ]
    rivals = [work for work in competing if not is_asked_for or may_be_later_version(work.name, asked)]
    if competing:
        if is_asked_for and not has_asked_name(competing[0].name, asked):
            why = "it has the name that the assignment asks for"
        elif len(attempts[first.name]) > len(attempts[competing[0].name]):
            why = "it attempts the most exercises"
        else:
            why = "its name ranks first among those that attempt as much"
        listed = ", ".join(work.name for work in competing[:MOST_NAMED])
        notes.append(f"{first.name} was graded, because {why}. Other candidates: {listed}.")
    return Candidates(first, others, notes, rivals)


def _read_accepted(upload: Upload, assignment: Assignment) -> tuple[list[Work], list[str]]:
    present = languages_in(upload)
    accepted = [
        language for language in present if upload.is_reference or language.name.lower() in assignment.spec.languages
    ]
    if not accepted:
        names = " or ".join(language_named(name).name for name in assignment.spec.languages)
        raise Unreadable(f"The submission holds no code in {names}, which is all that this assignment accepts.")
    works, notes = list[Work](), list[str]()
    for language in accepted:
        try:
            own, remarks = language.read(upload, assignment)
        except Unreadable as problem:
            own, remarks = [], [str(problem)]
        works, notes = [*works, *own], notes + remarks
    if not works:
        raise Unreadable(" ".join(notes))
    return works, notes


def _has_several_files(assignment: Assignment) -> bool:
    return len(assignment.supplies.starter) > 1 or any(task.spec.own_file for task in assignment.tasks.values())


def _only_serves(helper: Work, main: Work) -> bool:
    """Whether a file's answers are just those that the main file imports from it."""
    return all((place := main.place_of(name)) and place.file == helper.name for name in helper.attempted())
