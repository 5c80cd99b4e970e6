"""A cause that shows in the function's code."""

from propgrade.diagnose.evidence import Evidence
from propgrade.result import Diagnosis


def diagnose(evidence: Evidence) -> Diagnosis | None:
    return evidence.work.diagnose_code(evidence.exam.spec)


def unused_parameter(evidence: Evidence) -> Diagnosis | None:
    if evidence.miss.raised or evidence.miss.stopped or not (unused := evidence.hinter.unused_parameters()):
        return None
    names = " or ".join(f"`{name}`" for name in unused)
    return Diagnosis(f"The function never uses its parameter {names}.", "unused", heading="Ignores a parameter")
