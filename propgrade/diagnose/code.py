"""A cause that shows in the function's code."""

from propgrade.diagnose.evidence import Evidence
from propgrade.result import Diagnosis


def diagnose(evidence: Evidence) -> Diagnosis | None:
    return evidence.work.diagnose_code(evidence.exam.spec)
