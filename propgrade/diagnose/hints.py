"""Finds the hint, and the trace, for a verdict that is final."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from propgrade.course.schema import Task
from propgrade.diagnose.errors import from_the_error
from propgrade.diagnose.evidence import Budget, Evidence, OutOfTime
from propgrade.judge.exam import Exam, GraderFault
from propgrade.judge.judging import Judged
from propgrade.judge.verdict import Verdict
from propgrade.result import Diagnosis, Trace, diagnosis_at
from propgrade.sandbox.runner import Stopped


class Feedback(NamedTuple):
    diagnosis: Diagnosis | None
    trace: Trace | None = None


def feedback_on(
    task: Task,
    judged: Judged,
    exams: Callable[[str], Exam],
    budget: Budget,
    fix_first: Collection[str] = (),
    find_line: bool = True,
) -> Feedback:
    verdict, loads = judged
    if verdict.status == "missing":
        return Feedback(loads.work.diagnose_absence(task.spec))
    if verdict.breach:
        return Feedback(_of_a_breach(verdict))
    if verdict.failure:
        from propgrade.diagnose.order import diagnose
        from propgrade.diagnose.steps import trace_of

        evidence = Evidence(exams(task.id), verdict, verdict.failure, loads, budget.share(), fix_first)
        diagnosis = diagnose(evidence, find_line)
        with suppress(OutOfTime, Stopped, GraderFault):
            return Feedback(diagnosis, trace_of(evidence) if find_line and task.spec.is_callable else None)
        return Feedback(diagnosis)
    if (
        miss := verdict.run and verdict.run.miss
    ) and miss.hint:  # A property's, or the reasons against a quiz's options.
        return Feedback(Diagnosis(miss.hint, "property" if miss.finding else "quiz"))
    return Feedback(from_the_error(verdict, loads.work.hinter(task.id)) if verdict.error else None)


def _of_a_breach(verdict: Verdict) -> Diagnosis:
    place, breach = verdict.traceback[-1] if verdict.traceback else None, verdict.breach
    hint = f"{f'Line {place.line}' if place and breach.startswith('uses') else 'The answer'} {breach}."
    return diagnosis_at(f"{hint} No result counts until that is mended.", "rule", place, breach[0].upper() + breach[1:])
