"""Decides which wrong answers count as the same mistake, and what that mistake is called."""

import re
from typing import Literal

from msgspec import Struct

from propgrade.files import digest
from propgrade.result import WENT_WRONG, Counterexample, Outcome

LONGEST_INPUTS = 60  # In a title.
_ERROR = re.compile(r"\b(?:raised|failed with) ([A-Z][A-Za-z]{0,30}(?:Error|Exception|Iteration))\b")
# Numbers, truth values and None, alone or in brackets. Any other value may hold a student's own text.
_IMPERSONAL_VALUE = re.compile(r"(?:[-+\d.,e\[\]() ]|True|False|None|nan|inf){1,30}")


class Group(Struct, frozen=True, order=True, gc=False):
    """Answers with equal groups belong together. The title is compared too, so it is true of every member."""

    basis: Literal["inherited", "named", "cause", "choice", "behaviour"]
    title: str  # Backticks mean code.
    detail: str = ""  # Tells apart groups that have the same title.


def group_of(outcome: Outcome) -> Group | None:
    if outcome.status not in WENT_WRONG:
        return None
    if outcome.fix_first:
        called = " and ".join(f"`{name}`" for name in outcome.fix_first)
        return Group("inherited", f"Builds on {called}, which did not pass")
    if diagnosis := outcome.diagnosis:
        if diagnosis.cause.startswith("mistake:"):
            name = diagnosis.cause.removeprefix("mistake:")
            return Group("named", name.replace("_", " ").capitalize(), name)
        if diagnosis.heading:
            return Group("cause", diagnosis.heading)
    if outcome.behaviour == outcome.message:  # A quiz's message lists the wrong questions, and nothing else.
        return Group("choice", outcome.message.rstrip("."))
    return _by_behaviour(outcome)


def _by_behaviour(outcome: Outcome) -> Group:
    example = outcome.counterexample
    if outcome.status == "timeout":
        return Group("behaviour", "Does not finish in time")
    if outcome.status == "error" and (error := _ERROR.search(outcome.message)):
        return Group("behaviour", f"Raises `{error[1]}`")
    if example and example.test:
        return Group("behaviour", f"Fails the test `{example.test}`", outcome.behaviour)
    if example and not outcome.secret and (title := _wrong_result(example)):
        return Group("behaviour", title, digest(example.call))
    if outcome.failing_cases:
        return Group("behaviour", _same_failures(outcome), outcome.behaviour)
    title = f"Breaks the rule: {outcome.rule.rstrip('.')}" if outcome.rule else "Does not pass"
    return Group("behaviour", title, outcome.behaviour)


def _wrong_result(example: Counterexample) -> str:
    """The smallest failure in words, if its values are short enough for a title."""
    returned, expected = example.returned_text or "", example.expected_text or ""
    if returned == expected or not all(map(_IMPERSONAL_VALUE.fullmatch, (returned, expected))):
        return ""
    inputs = ", ".join(f"`{line}`" for line in example.call.splitlines()[:-1])
    when = f"when {inputs}" if 0 < len(inputs) <= LONGEST_INPUTS else "on the same input"
    return f"Returns `{returned}` instead of `{expected}` {when}"


def _same_failures(outcome: Outcome) -> str:
    if outcome.cases == 1:
        return "Gives the same wrong result"
    if outcome.failing_cases == outcome.cases:
        return "Fails every case in the same way"
    return f"Fails the same {outcome.failing_cases} of {outcome.cases} cases"
