"""The one record that grading produces. Every output format is a view of it."""

from typing import Any, Literal

from msgspec import Struct

from propgrade.authoring.plot import Figure
from propgrade.values.grid import Grid

Status = Literal["passed", "failed", "error", "timeout", "missing", "manual", "unchecked", "fault"]
UNSCORED: tuple[Status, ...] = ("manual", "unchecked", "fault")
WENT_WRONG: tuple[Status, ...] = ("failed", "error", "timeout")
RETURNED, EXPECTED = "Returned", "Expected"  # Titles of a counterexample's tables. Others are names of inputs.
MISPLACED = "misplaced"  # The cause for an answer that seems to stand where it is not read.


class Place(Struct, frozen=True):
    """A line of the student's work. In a notebook, `line` counts from the top of the cell."""

    file: str
    line: int
    cell: int | None = None
    code: str = ""

    def __str__(self) -> str:
        cell = f", cell {self.cell}" if self.cell else ""
        return f"{self.file}{cell}, line {self.line}"


class Skip(Place, frozen=True):
    """Top-level code that did not run to its end."""

    kind: str = ""  # "failed", "slow", "fatal", "shell", "main" or "plot".
    reason: str = ""  # Completes "This line ...".


class Counterexample(Struct):
    arguments: dict[str, Any]
    returned: Any
    call: str  # Code that can be pasted to reproduce the failure.
    returned_text: str | None = None
    expected_text: str | None = None
    printed: str = ""
    tables: list[Grid] = []
    dialogue: list[tuple[str, str]] = []  # Lines, each marked " ", "+" if it is not expected, or "-" if it is lacking.
    test: str = ""  # The name of a hand-written test. The call is then its code.


class Diagnosis(Struct):
    hint: str
    cause: str  # "mistake:<name>", or the kind of evidence: "relation", "trait", "exception", ...
    line: int | None = None
    place: Place | None = None
    heading: str = ""  # The mistake in a few words, which are the same for every student who made it.


def diagnosis_at(hint: str, cause: str, place: Place | None, heading: str = "") -> Diagnosis:
    return Diagnosis(hint, cause, place.line if place else None, place, heading)


class TraceStep(Struct, omit_defaults=True):
    """One line that ran. A call's first step is its header, and sets the parameters."""

    at: int  # An index into the trace's code.
    call: int = 0  # Each call of one of the student's functions has its own number, and its own names.
    changed: dict[str, str] = {}  # The names that the line set or changed, with their new values.
    remark: str = ""  # Completes "This line ...", as in "returns `3`".
    left_out: int = 0  # The steps before this one that are not kept. If there are any, `changed` has every name.


class Trace(Struct):
    """How the failing call ran."""

    code: list[Place]  # The lines of the functions that ran, with their indentation.
    steps: list[TraceStep]


class Outcome(Struct, kw_only=True):
    """The verdict on one exercise, with the feedback on it."""

    id: str
    title: str = ""
    status: Status
    score: float | None = None
    max_score: float = 0
    message: str = ""
    rule: str = ""  # The broken rule in the author's words. It never holds an input or a student's text.
    counterexample: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    traceback: list[Place] = []
    trace: Trace | None = None
    place: Place | None = None  # Where a function that went wrong is defined.
    cases: int = 0
    failing_cases: int = 0
    secret: bool = False  # The message, counterexample, diagnosis, traceback and trace come from a secret case.
    fix_first: list[str] = []  # Failed exercises that this function calls.
    behaviour: str = ""  # Equal for submissions that give the same wrong answers.
    notes: list[str] = []
    narrow: bool = False  # It failed only by numbers that are nearly right.
    review: str = ""  # Why a person should check this mark.
    answer: str | None = None  # A written answer, for the person who marks it.
    images: list[str] = []  # Its plots, as data addresses.
    optional: bool = False
    advanced: bool = False
    counted: bool = True  # False when a best-of rule leaves this exercise out of the total.
    figures: list[Figure] = []
    language: str = "Python"  # Of the answer.


class Result(Struct, kw_only=True):
    format: int = 1
    assignment: str
    title: str
    score: float = 0
    max_score: float = 0
    complete: bool = False
    reachable: float = 0  # The score if every exercise that can be checked here had passed.
    scoring: list[str] = []  # The cap and the best-of rules, in words.
    graded: str = ""  # The file that was graded.
    notes: list[str] = []
    skipped: list[Skip] = []
    exercises: list[Outcome]
    guards: list[str] = []
    packages: dict[str, str] = {}
    digests: dict[str, str] = {}  # Of the submission, the course, the bank and the engine.

    @property
    def has_fault(self) -> bool:
        return any(outcome.status == "fault" for outcome in self.exercises)
