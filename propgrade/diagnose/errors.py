"""What an error proves about its cause."""

from propgrade.diagnose.evidence import Evidence
from propgrade.judge.verdict import Verdict
from propgrade.languages.interface import Hinter
from propgrade.result import Diagnosis


def from_the_error(verdict: Verdict, hinter: Hinter) -> Diagnosis | None:
    place = verdict.traceback[-1] if verdict.traceback else None
    return hinter.diagnose_error(verdict.error, place) if verdict.error else None


def in_the_load(evidence: Evidence) -> Diagnosis | None:
    """Code that cannot be read comes before all else."""
    error = evidence.verdict.error
    return in_the_call(evidence) if error and error.meaning == "syntax" else None


def in_the_call(evidence: Evidence) -> Diagnosis | None:
    return from_the_error(evidence.verdict, evidence.hinter)
