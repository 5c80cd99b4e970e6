"""Chooses what to tell a student about the cause of a failure. Every claim rests on their own code and runs."""

import functools
from collections.abc import Iterable

from propgrade.diagnose import code, conditions, errors, mistakes, origins, properties, relations, repairs, state, steps
from propgrade.diagnose.evidence import Diagnoser, Evidence, OutOfTime
from propgrade.judge.exam import GraderFault
from propgrade.result import Diagnosis, Place, diagnosis_at
from propgrade.sandbox.runner import Stopped

# In each list, the first that finds something wins.
CAUSES: tuple[Diagnoser, ...] = (errors.in_the_load, code.diagnose, mistakes.diagnose, state.diagnose)
SYMPTOMS: tuple[Diagnoser, ...] = (errors.in_the_call, steps.no_result, properties.diagnose, relations.diagnose)
LAST_RESORTS: tuple[Diagnoser, ...] = (origins.diagnose, code.unused_parameter)
_SAY_ALL = ("syntax", "setting", "name", "slip", "signature", "global", "state")  # Nothing would add to these.


def _first(diagnosers: Iterable[Diagnoser], evidence: Evidence) -> Diagnosis | None:
    for diagnoser in diagnosers:
        try:
            if found := diagnoser(evidence):
                return found
        except (OutOfTime, Stopped, GraderFault):
            continue
    return None


def diagnose(evidence: Evidence, find_line: bool) -> Diagnosis | None:
    """A hint has up to three parts: what goes wrong, the inputs on which it does, and the fault behind it."""
    if evidence.exam.spec.kind == "variable":  # One value shows no pattern, and a relation would tell the right one.
        return errors.in_the_call(evidence) or mistakes.diagnose(evidence)
    symptom = _first((*CAUSES, *SYMPTOMS), evidence)
    if (symptom and symptom.cause in _SAY_ALL) or not find_line:
        return symptom
    is_named = bool(symptom and symptom.cause.startswith("mistake:"))
    pitfall, repair = _pitfall_and_repair(evidence, may_take_two=not is_named)
    faults = _found(pitfall, repair) or _found(_first(LAST_RESORTS, evidence))
    if symptom and is_named:
        return diagnosis_at(symptom.hint, symptom.cause, _place_of(faults) or evidence.hinter.only_line())
    if pitfall and repair and symptom and symptom.cause in ("none", "relation"):  # They have said it twice already.
        symptom = None
    # Beside a line that mends everything, the inputs of only some failures would distract.
    find_condition = conditions.of_every_failure if repair and repair.place else conditions.diagnose
    condition = None if pitfall else _first([find_condition], evidence)
    if condition and not _place_of(_found(symptom, *faults)):
        faults += _found(_first([origins.of_a_special_case], evidence))
    if not (parts := _found(symptom, condition, *faults)):
        return None
    has_raised = symptom and symptom.cause == "exception" and not repair
    place = _place_of(_found(symptom) if has_raised else _found(*faults, symptom)) or evidence.hinter.only_line()
    heading = next((part.heading for part in _found(condition, *faults, symptom) if part.heading), "")
    return diagnosis_at(" ".join(part.hint for part in parts), parts[0].cause, place, heading)


def _pitfall_and_repair(evidence: Evidence, may_take_two: bool) -> tuple[Diagnosis | None, Diagnosis | None]:
    pitfall = _first([steps.pitfall], evidence)
    if pitfall and pitfall.cause in _SAY_ALL:
        return pitfall, None
    repair = _first([functools.partial(repairs.diagnose, may_take_two=may_take_two)], evidence)
    is_harmless = pitfall and repair and repair.place != pitfall.place  # The code can be right with it.
    return None if is_harmless else pitfall, repair


def _found(*parts: Diagnosis | None) -> list[Diagnosis]:
    return [part for part in parts if part]


def _place_of(parts: Iterable[Diagnosis]) -> Place | None:
    return next((part.place for part in parts if part.place), None)
