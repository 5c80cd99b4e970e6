"""Traces a wrong result back to a line, by the way in which it is wrong. It serves where no repair is found."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from propgrade.course.checks import IN_PLACE_RULE
from propgrade.diagnose.evidence import Evidence
from propgrade.diagnose.relations import is_finite, wrong_parts
from propgrade.languages.interface import OnePart, OtherType, SameForAll, Sign
from propgrade.result import Diagnosis
from propgrade.values import arrays
from propgrade.values.compare import Comparer
from propgrade.values.show import show

_TYPES: dict[str, Any] = {
    "True or False": (bool, np.bool_),
    "a number": (int, float, np.number),
    "a string": str,
    "a sequence": (list, tuple, np.ndarray),
    "a set": (set, frozenset),
    "a dict": dict,
}


def diagnose(evidence: Evidence) -> Diagnosis | None:
    if evidence.miss.raised or evidence.miss.stopped or evidence.exam.spec.answer_is_secret:
        return None
    found = (evidence.hinter.origin(sign, evidence.followed.steps) for sign in _signs(evidence))
    return next(filter(None, found), None)


def of_a_special_case(evidence: Evidence) -> Diagnosis | None:
    return evidence.hinter.origin("special case", evidence.followed.steps)


def _signs(evidence: Evidence) -> Iterator[Sign]:
    (trial, passing), (_, failing_lines, passing_lines) = evidence.survey, evidence.followed
    got, wanted = trial.returned(evidence.shown), trial.cases.case(evidence.shown).expected
    if evidence.miss.rule == IN_PLACE_RULE:
        after = trial.cases.case(evidence.shown).after.values()
        if got is not None and any(Comparer().matches(got, each) for each in after):
            yield "new"
        return
    found, asked = _type_of(got), _type_of(wanted)
    if found and asked and found != asked and not _may_stand_for(got, wanted):
        yield OtherType(found, asked)
    if not is_finite(got) and is_finite(wanted):
        yield "not finite"
    pairs = ((trial.returned(index), trial.cases.case(index).expected) for index in evidence.alike)
    if evidence.miss.is_comparison and all(_are_the_same_items(*pair) for pair in pairs):
        yield "order"
    if len(parts := wrong_parts(evidence)) == 1:
        yield OnePart(parts[0])
    is_one_failure = trial.is_whole and len(evidence.alike) == len(trial.misses) and len(failing_lines) > 2
    if is_one_failure and len({trial.values[index] for index in (*evidence.alike, *passing)}) == 1:
        yield SameForAll({frame for lines in (*failing_lines, *passing_lines) for frame in lines})


def _type_of(value: Any) -> str:
    is_number = isinstance(value, np.ndarray) and not value.ndim
    return "a number" if is_number else next((name for name, kinds in _TYPES.items() if isinstance(value, kinds)), "")


def _may_stand_for(got: Any, wanted: Any) -> bool:
    """The comparer lets 1 stand for True, and a lone entry for an array, so the type is then not the fault."""
    numbers = [arrays.numeric(value) for value in (got, wanted)]
    if numbers[0] is None or numbers[1] is None or numbers[0].size != numbers[1].size:
        return False
    return numbers[1].dtype != bool or bool(np.isin(numbers[0], (0, 1)).all())


def _are_the_same_items(got: Any, wanted: Any) -> bool:
    return _type_of(got) == _type_of(wanted) == "a sequence" and sorted(map(show, got)) == sorted(map(show, wanted))
