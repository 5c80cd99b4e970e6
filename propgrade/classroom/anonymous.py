"""One student's feedback, without what would tell the class whose it is."""

import builtins
import keyword
import re

from propgrade.classroom.students import Student
from propgrade.result import Outcome
from propgrade.views import words

LONGEST_PARAGRAPH = 2000
_FROM_THE_COURSE = ("Rule", "Call", "Test", "Expected")
_FROM_THE_WORK = ("Found", "Returned", "Hint")
_PYTHONS_WORDS = {*dir(builtins), *keyword.kwlist}
# Where a sentence can quote the student: code, a string, an identifier of several parts, or an error's own text.
_QUOTED = re.compile(r"""`[^`]*`|(?<!\w)'[^']*'?|(?<!\w)"[^"]*"?|\b\w*_\w*|\b(?:raised|failed with) \w+.*""", re.DOTALL)
_CODE_FILE = re.compile(r"[\w./-]{1,200}\.(?:py|ipynb)\b", re.IGNORECASE)


def anonymous_feedback(outcome: Outcome, graded: str, student: Student) -> list[tuple[str, str]]:
    """Labelled paragraphs with none of the student's prints, lines, files or names.

    A name can also be a word, such as Will or Max. So it is removed only where the student's own text can stand.
    """
    advice = [(label, text[:LONGEST_PARAGRAPH]) for label, text in words.advice(outcome)]
    given = " ".join([outcome.id, *(text for label, text in advice if label in _FROM_THE_COURSE)])
    everyones = _PYTHONS_WORDS | set(re.findall(r"[^\W_]+", given))
    names = {student.id, student.email, student.name, *re.findall(r"[^\W\d_]+", f"{student.name} {student.id}")}
    names = {name for name in names if len(name) > (4 if name.isdigit() else 2)}
    any_name, unmistakable = _any_of(names), _any_of({name for name in names if not name.isalpha()})
    has_fixed_hint = bool(outcome.diagnosis and outcome.diagnosis.cause.startswith("mistake:"))

    def without_names(text: str) -> str:
        return any_name.sub(lambda found: found[0] if found[0] in everyones else "…", text)

    def shown(label: str, text: str) -> str:
        if label in _FROM_THE_COURSE or (label == "Hint" and has_fixed_hint):
            return text
        text = unmistakable.sub("…", _without_files(text, outcome, graded))
        return without_names(text) if label == "Returned" else _QUOTED.sub(lambda own: without_names(own[0]), text)

    return [
        (label, words.clean(shown(label, text))) for label, text in advice if label in _FROM_THE_COURSE + _FROM_THE_WORK
    ]


def _any_of(names: set[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W\d_])", re.IGNORECASE)


def _without_files(text: str, outcome: Outcome, graded: str) -> str:
    places = [*outcome.traceback, outcome.place, outcome.diagnosis and outcome.diagnosis.place]
    for file in sorted({graded, *(place.file for place in places if place)} - {""}, key=len, reverse=True):
        text = re.sub(rf"{re.escape(file)}, (?=(?:cell|line) \d)", "", text)
        text = text.replace(file, "the file") if "." in file else text
    return _CODE_FILE.sub("a file", text)
