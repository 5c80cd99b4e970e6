"""What an error proves about its cause."""

from propgrade.diagnose.evidence import Evidence
from propgrade.judge.verdict import Verdict
from propgrade.languages.interface import Work
from propgrade.result import Diagnosis, diagnosis_at


def from_the_error(name: str, verdict: Verdict, work: Work) -> Diagnosis | None:
    if not verdict.error:
        return None
    place = verdict.traceback[-1] if verdict.traceback else None
    hint = work.error_hint(name, verdict.error, place)
    return diagnosis_at(hint, "syntax" if verdict.error.meaning == "syntax" else "exception", place) if hint else None


def in_the_load(evidence: Evidence) -> Diagnosis | None:
    """Code that cannot be read comes before all else."""
    error = evidence.verdict.error
    return in_the_call(evidence) if error and error.meaning == "syntax" else None


def in_the_call(evidence: Evidence) -> Diagnosis | None:
    return from_the_error(evidence.exam.spec.id, evidence.verdict, evidence.work)
