"""Wording that the views share."""

import re
import sys
from collections.abc import Iterator

from propgrade.course.statement import number as number
from propgrade.course.statement import worth as worth
from propgrade.result import EXPECTED, RETURNED, WENT_WRONG, Outcome, Result
from propgrade.values.dialogue import EXTRA, LACKING
from propgrade.values.grid import Grid, as_text
from propgrade.values.show import clip

LABELS = {
    "passed": "passed",
    "failed": "failed",
    "error": "error",
    "timeout": "timeout",
    "missing": "not attempted",
    "manual": "awaits marking",
    "unchecked": "checked later",
    "fault": "grader fault",
}
RIGHT_SO_FAR = "right so far"
OVERRIDDEN = "Your instructor set this mark."  # Opens the message of an outcome whose automatic mark was replaced.
CODE_LABELS = ("Call", "Test", "Dialogue", "Traceback", "Printed", "Look at")
DIALOGUE_MARKS = {EXTRA: "    (not expected)", LACKING: "    (expected here)"}
# Control characters, characters that XML forbids, and those that reorder or break a line.
_UNSAFE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def spans(text: str) -> list[tuple[str, bool]]:
    """The parts of a sentence, each with whether it stood in backticks."""
    return [(part, index % 2 == 1) for index, part in enumerate(re.split(r"`([^`]+)`", clean(text)))]


def points(outcome: Outcome) -> str:
    return "optional" if outcome.optional else f"{number(outcome.score)} / {number(outcome.max_score)}"


def total(result: Result) -> str:
    hopeful = sum(outcome.max_score for outcome in result.exercises if label(outcome) == RIGHT_SO_FAR)
    rest = f", and {number(hopeful)} more pass the public checks" if hopeful else ""
    return f"{number(result.score)} / {number(result.max_score)}{'' if result.complete else ' so far'}{rest}"


def is_overridden(outcome: Outcome) -> bool:
    return outcome.message.startswith(OVERRIDDEN)


def label(outcome: Outcome) -> str:
    if is_overridden(outcome):
        return "set by hand"
    if outcome.status == "unchecked" and outcome.message.startswith("Passed"):
        return RIGHT_SO_FAR
    return "partly right" if outcome.status == "failed" and outcome.score else LABELS[outcome.status]


def needs_attention(outcome: Outcome) -> bool:
    """A misspelt name needs a look; an exercise that was never begun does not."""
    if outcome.answer is not None or is_overridden(outcome):  # A person has marked it, or will.
        return False
    return outcome.status in (*WENT_WRONG, "fault") or (outcome.status == "missing" and bool(outcome.diagnosis))


def to_fix(result: Result) -> list[Outcome]:
    """In the order to work on them: those that others rest on first, optional ones last."""
    found = [outcome for outcome in result.exercises if needs_attention(outcome)]
    return sorted(found, key=lambda outcome: (outcome.optional, bool(outcome.fix_first)))


def sections(result: Result) -> list[tuple[str, list[Outcome]]]:
    rest = [outcome for outcome in result.exercises if not needs_attention(outcome)]
    grouped = {
        "To fix": to_fix(result),
        "Marked later": [outcome for outcome in rest if outcome.status in ("manual", "unchecked")],
        "Marked by your instructor": [
            outcome for outcome in rest if outcome.status in WENT_WRONG or is_overridden(outcome)
        ],
        "Passed": [outcome for outcome in rest if outcome.status == "passed" and not is_overridden(outcome)],
        "Not attempted": [outcome for outcome in rest if outcome.status == "missing"],
    }
    return [(heading, outcomes) for heading, outcomes in grouped.items() if outcomes]


def advice(outcome: Outcome) -> Iterator[tuple[str, str]]:
    """An outcome's feedback as labelled paragraphs, the most basic first."""
    if outcome.fix_first:
        called = " and ".join(outcome.fix_first)
        yield "Fix first", f"{outcome.id} builds on {called}, which did not pass. Fix that first."
    if outcome.rule:
        yield "Rule", outcome.rule
    share = (
        f" ({outcome.failing_cases} of {outcome.cases} cases fail.)"
        if outcome.failing_cases and outcome.cases > 1
        else ""
    )
    yield "Found", outcome.message + share
    if example := outcome.counterexample:
        yield "Test" if example.test else "Call", example.call
        if example.dialogue:
            yield (
                "Dialogue",
                "\n".join(f"{mark} {text}{DIALOGUE_MARKS.get(mark, '')}" for mark, text in example.dialogue),
            )
        texts = {
            RETURNED: example.returned_text,
            EXPECTED: example.expected_text,
            "Printed": example.printed.strip(),
        }
        texts |= {grid.title: as_text(grid) for grid in example.tables if grid.title in (RETURNED, EXPECTED)}
        yield from ((label, text) for label, text in texts.items() if text)
    if outcome.traceback:
        yield "Traceback", "\n".join(f"{place}: {place.code}" for place in outcome.traceback)
    if diagnosis := outcome.diagnosis:
        yield "Hint", diagnosis.hint
        if diagnosis.place and diagnosis.place not in outcome.traceback[-1:]:
            yield "Look at", f"{diagnosis.place}: {diagnosis.place.code}"
    for note in outcome.notes:
        yield "Note", note


def tables(outcome: Outcome, label: str) -> list[Grid]:
    """Those that a page shows for a paragraph of the advice. The inputs go with the call."""
    grids = outcome.counterexample.tables if outcome.counterexample else []
    return [grid for grid in grids if label == (grid.title if grid.title in (RETURNED, EXPECTED) else "Call")]


def advice_text(outcome: Outcome, longest_paragraph: int = sys.maxsize) -> str:
    paragraphs = ((label, clip(text, longest_paragraph)) for label, text in advice(outcome))
    return clean("\n".join(f"{label}:{chr(10) if chr(10) in text else ' '}{text}" for label, text in paragraphs))
