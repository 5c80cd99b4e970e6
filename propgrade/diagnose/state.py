"""Finds a function whose answer depends on the calls before it."""

from propgrade.diagnose.evidence import Evidence
from propgrade.judge.session import Caller
from propgrade.judge.trial import run_trial
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import Raised

HINT = "It fails only after an earlier call. Does a global variable or a default argument keep old values?"


def diagnose(evidence: Evidence) -> Diagnosis | None:
    """The smallest failing case is tried as the first call of a fresh runner."""
    trial, task, work = evidence.trial, evidence.exam.task, evidence.work
    if not trial.is_whole or work.may_be_random(task.id):  # A generator of the student's own rightly moves on.
        return None
    session = evidence.session()
    if "hurried" in session.cut and not work.is_self_contained(task.id):  # The two loads may have left other values.
        return None
    session.has_seen_secrets |= trial.cases.group.secret or task.spec.secret
    alone = run_trial(trial.cases, Caller(session, task), [evidence.shown])
    has_changed = any(_plain(value) != _plain(trial.values[call]) for call, value in alone.values.items())
    return Diagnosis(HINT, "state", heading="Keeps values from one call to the next") if has_changed else None


def _plain(value: bytes | Raised) -> object:
    """An error's other fields depend on the calls that came before it in its request."""
    return value.kind if isinstance(value, Raised) else value
