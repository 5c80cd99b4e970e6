"""Chooses what to tell a student about the cause of a failure. Every claim rests on their own code and runs."""

from collections.abc import Iterable

from propgrade.diagnose import code, conditions, errors, mistakes, properties, relations, repairs, state, steps
from propgrade.diagnose.evidence import Diagnoser, Evidence, OutOfTime
from propgrade.judge.exam import GraderFault
from propgrade.result import Diagnosis, diagnosis_at
from propgrade.sandbox.runner import Stopped

# In each list, the first that finds something wins.
CAUSES: tuple[Diagnoser, ...] = (errors.in_the_load, code.diagnose, mistakes.diagnose, state.diagnose)
SYMPTOMS: tuple[Diagnoser, ...] = (errors.in_the_call, steps.no_result, properties.diagnose, relations.diagnose)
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
    """A hint has up to three parts: what goes wrong, the fault behind it, and the inputs that show it."""
    if evidence.exam.spec.kind == "variable":  # One value shows no pattern, and a relation would tell the right one.
        return errors.in_the_call(evidence) or mistakes.diagnose(evidence)
    symptom = _first((*CAUSES, *SYMPTOMS), evidence)
    if symptom and symptom.cause in _SAY_ALL:
        return symptom
    repair = _first([repairs.diagnose], evidence) if find_line else None
    if symptom and symptom.cause.startswith("mistake:"):
        place = (repair and repair.place) or (evidence.hinter.only_line() if find_line else None)
        return diagnosis_at(symptom.hint, symptom.cause, place)
    pitfall = _first([steps.pitfall], evidence)
    if pitfall and (not repair or not repair.place or repair.place == pitfall.place):
        return _joined([pitfall], pitfall) if not symptom or symptom.cause in ("relation", "none") else _joined([symptom, pitfall], pitfall)
    condition = _first([conditions.diagnose], evidence)
    fault = repair or _first([code.unused_parameter], evidence)
    parts = [part for part in (symptom, condition, fault) if part]
    if not parts:
        return None
    found = _joined(parts, condition or fault or parts[0])
    return found if found.place or not find_line else diagnosis_at(found.hint, found.cause, evidence.hinter.only_line(), found.heading)


def _joined(parts: list[Diagnosis], lead: Diagnosis) -> Diagnosis:
    """The `lead` gives the heading, and the last part that has a line gives that."""
    place = next((part.place for part in reversed(parts) if part.place), None)
    return diagnosis_at(" ".join(part.hint for part in parts), "/".join(part.cause for part in parts), place, lead.heading)
