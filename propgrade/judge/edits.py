"""Tries many edits of one loaded function on its cases, in as few runners as possible."""

import math
from collections.abc import Callable, Sequence

from propgrade.course.schema import Task
from propgrade.judge.exam import Cases, GraderFault
from propgrade.judge.session import Caller, Session
from propgrade.judge.trial import Trial, run_trial

MARGIN = 10
LEAST_SECONDS = 0.3
LEAST_SECONDS_ON_SMALL_CASES = 0.015
Stage = tuple[Cases, Sequence[int] | None]  # A group, or some of its small cases.


class EditTester:
    """An edited function may take ten times what the original took in its `trials`. No mark depends on this."""

    def __init__(self, task: Task, trials: Sequence[Trial], session: Callable[[], Session]) -> None:
        """`session` gives one that is not spent."""
        self._task, self._session = task, session
        self.stops = 0
        self._ample = MARGIN * max(trial.reply.slowest for trial in trials)

    def passes(self, edit: bytes, stages: Sequence[Stage], seconds: float = math.inf) -> bool:
        """A later stage runs only if the earlier ones pass."""
        session = self._session()
        caller = Caller(session, self._task, edit=edit)
        for_a_call = min(self._task.limits.call, max(LEAST_SECONDS, self._ample))
        caller.allowed = caller.allowed._replace(
            request=math.inf, at_one_position=for_a_call, computing_or_waiting=seconds
        )
        try:
            for cases, only in stages:
                caller.patience = max(LEAST_SECONDS_ON_SMALL_CASES, self._ample) if only else 0
                session.has_seen_secrets |= cases.group.secret or self._task.spec.secret
                if run_trial(cases, caller, only, quick=True).misses:
                    return False
        except GraderFault:
            return False
        finally:
            self.stops += session.runner.is_spent
        return True
