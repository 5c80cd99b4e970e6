"""What the steps of the failing call show, and their record for the report."""

from collections.abc import Sequence

from propgrade.diagnose.evidence import Evidence
from propgrade.result import Diagnosis, Trace, TraceStep
from propgrade.sandbox.protocol import NEVER_ENDS, Glimpse, Step

REPEATS_SHOWN = 3


def no_result(evidence: Evidence) -> Diagnosis | None:
    """Why the call never ended, or gave None."""
    miss, spec = evidence.miss, evidence.exam.spec
    meaning = miss.raised.meaning if miss.raised else "slow" if miss.stopped else None
    if meaning and meaning in NEVER_ENDS:
        return evidence.hinter.why_it_never_ends(evidence.followed.steps, meaning)
    is_owed = evidence.trial.cases.case(evidence.shown).expected is not None and spec.kind != "program"
    if meaning is None and is_owed and evidence.trial.returned(evidence.shown) is None:
        return evidence.hinter.why_it_is_none(evidence.followed.steps)
    return None


def pitfall(evidence: Evidence) -> Diagnosis | None:
    return evidence.hinter.find_pitfall(evidence.followed.steps)


def trace_of(evidence: Evidence) -> Trace | None:
    steps, error = evidence.followed.steps, evidence.miss.raised
    if error and error.meaning == "endless":
        steps = _until_it_repeats(steps)
    code, index = evidence.hinter.listing({step.frame for step in steps})
    shown = [
        TraceStep(index[step.frame], step.call, _texts(step.changed), _remark(step), step.left_out)
        for step in steps
        if step.frame in index
    ]
    if shown and len(steps) < len(evidence.followed.steps):
        shown[-1].remark = "has been here before with the same values, so the loop goes round for ever"
    return Trace(code, shown) if shown else None


def _texts(values: dict[str, Glimpse]) -> dict[str, str]:
    return {name: f"{value.text}, shape {value.shape}" if value.shape else value.text for name, value in values.items()}


def _remark(step: Step) -> str:
    value = _texts({"": step.value})[""].replace("`", "'") if step.value else ""
    remarks = {"return": f"returns `{value}`", "raise": f"raises {value}", "end": "is as far as the call was followed"}
    return remarks.get(step.event, "")


def _until_it_repeats(steps: Sequence[Step]) -> Sequence[Step]:
    values: dict[int, dict[str, Glimpse]] = {}
    states = []
    for step in steps:
        values[step.call] = values.get(step.call, {}) | step.changed
        states.append((step.call, step.frame, values[step.call]))
        if step.call == steps[-1].call and states.count(states[-1]) == REPEATS_SHOWN:
            break
    return steps[: len(states)]
