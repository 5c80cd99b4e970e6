"""Judges a submission: every exercise in one quick run, and each failure again until no corner can have caused it."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from propgrade.course.schema import Task
from propgrade.judge.exam import Exam, GraderFault
from propgrade.judge.loads import Loads
from propgrade.judge.runs import Part, Plan, Run, Sitting
from propgrade.judge.session import Session
from propgrade.judge.trial import Miss
from propgrade.judge.verdict import Verdict, banned_verdict, fault_verdict, verdict_on
from propgrade.judge.ways import HURRIED, MARKING, Way
from propgrade.sandbox.hosts import SandboxFault
from propgrade.sandbox.runner import Stopped

CHEAP_LOAD = 0.1  # Seconds.


class Judged(NamedTuple):
    verdict: Verdict
    loads: Loads  # Of the file that holds the answer.


def judge(
    tasks: Sequence[Task], exams: Callable[[str], Exam], loads: Loads, ways: Sequence[Way]
) -> Iterator[tuple[str, Verdict]]:
    """Gives each exercise's verdict as soon as it is final. `exams` gives an exercise's cases, or raises GraderFault."""
    ladder, work = _Ladder(exams, loads, ways), loads.work
    open_parts: dict[str, list[Part]] = {}
    for task in sorted(tasks, key=lambda task: task.spec.is_code):  # Variables are read before any function runs.
        if banned := work.banned_method(task):
            yield task.id, banned_verdict(task, banned)
        else:
            main = Part(task, "", None)
            open_parts[task.id] = [main, *(Part(task, family, main) for family in task.spec.families)]
    while open_parts:
        plans: dict[Part, Plan] = {}
        for name, parts in list(open_parts.items()):
            own = {part: plan for part in parts if (plan := ladder.next_plan(part))}
            if any(map(_is_due, own)):
                plans |= own
            else:
                yield name, _final_verdict(open_parts.pop(name), loads)
        if first := min((plan for part, plan in plans.items() if _is_due(part)), default=None):
            alike = [part for part, plan in plans.items() if plan == first]
            due = [part for part in alike if _is_due(part) or part.main in alike]
            ladder.try_parts(due[:1] if first.alone else due, first)


def _final_verdict(parts: list[Part], loads: Loads) -> Verdict:
    with _fault_on_error(parts):
        return verdict_on(parts, loads.assignment, loads.work)
    return fault_verdict(parts[0].fault)


def _is_due(part: Part) -> bool:
    """A separate family counts only once the main one has passed."""
    return not part.main or part.main.has_passed


@contextmanager
def _fault_on_error(parts: Sequence[Part]) -> Iterator[None]:
    """Whatever goes wrong in the grader must not become a student's zero."""
    try:
        yield
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({Path(where.filename).name}, line {where.lineno})"
        for part in parts:
            part.fault = str(error) if isinstance(error, (GraderFault, SandboxFault)) else cause


class _Ladder:
    def __init__(self, exams: Callable[[str], Exam], loads: Loads, ways: Sequence[Way]) -> None:
        self._exams, self._loads, self._work, self._ways = exams, loads, loads.work, ways
        self._is_marking = ways == MARKING

    def next_plan(self, part: Part) -> Plan | None:
        """None once a part has passed, or its failure stands."""
        if part.fault or part.has_passed:
            return None
        if not part.runs:
            return Plan(0)
        last = part.runs[-1]
        if (last.gave_up or not last.is_alone) and not self._repeats_itself(part):
            return Plan(last.rung, alone=True, singly=last.gave_up)
        if not last.was_called and not last.miss and not self._work.may_define(part.task.id):
            return None
        later = range(last.rung + 1, len(self._ways))
        return next((Plan(rung) for rung in later if last.cut - self._ways[rung]), None)

    def _repeats_itself(self, part: Part) -> bool:
        """Practice does not wait to see one failure yet again, if the answer needs nothing of the load."""
        last, earlier = part.runs[-1], [run for run in part.runs[:-1] if run.is_alone and not run.gave_up]
        is_costly = last.gave_up or last.load_seconds > CHEAP_LOAD
        is_same = any(run.symptom == last.symptom for run in earlier)
        return not self._is_marking and is_costly and is_same and self._work.is_self_contained(part.task.id)

    def _way_for(self, task: Task, rung: int) -> Way:
        """A mark must not rest on where a slow step happened to be cut, if the answer can read what it left."""
        way = self._ways[rung]
        must_wait = self._is_marking and self._loads.has_slow_steps and not self._work.is_self_contained(task.id)
        return way - HURRIED if must_wait else way

    def try_parts(self, parts: list[Part], plan: Plan) -> None:
        """Opens one session, and tries those of the parts that it suits. The first one always gets a run or a fault."""
        lead, session = parts[0], None
        with _fault_on_error(parts):
            session = self._open(parts, plan)
        if not session:
            return
        waiting: list[Sitting] = []
        for part in parts:
            is_next = not part.main or part.main.has_passed or any(other.part is part.main for other in waiting)
            is_suited = session.suits(part.task) and session.way == self._way_for(part.task, plan.rung)
            if is_next and (is_suited or part is lead):
                sitting = Sitting(part, session, plan, self._exams)
                self._advance(sitting, sitting.take_open_cases)
                waiting += [] if sitting.is_over or part.fault else [sitting]
        for sitting in waiting:
            if not session.runner.is_spent:
                self._advance(sitting, sitting.take_secret_cases)

    def _open(self, parts: list[Part], plan: Plan) -> Session | None:
        task, way = parts[0].task, self._way_for(parts[0].task, plan.rung)
        needs_no_step = plan.alone and self._work.is_self_contained(task.id)
        try:
            session = self._loads.open(task, way, [part.task for part in parts], needs_no_step)
        except Stopped as stop:
            for part in (part for part in parts if part.task.bans == task.bans):
                part.runs.append(Run(rung=plan.rung, way=way, cut=way, miss=Miss(stopped=stop)))
            return None
        return session if way == self._way_for(task, plan.rung) else self._open(parts, plan)

    @staticmethod
    def _advance(sitting: Sitting, take: Callable[[], None]) -> None:
        with _fault_on_error([sitting.part]):
            take()
            if sitting.is_over:
                sitting.part.runs.append(sitting.record())
