"""Tries many edits of one loaded function on its cases, in as few runners as possible."""

import math
from collections.abc import Callable, Sequence

from propgrade.judge.exam import Cases, Exam, GraderFault
from propgrade.judge.session import Caller, Session
from propgrade.judge.tests import run_live, run_test
from propgrade.judge.trial import Trial, run_trial
from propgrade.suite.model import Test

MARGIN = 10
LEAST_SECONDS = 0.3
LEAST_SECONDS_ON_SMALL_CASES = 0.015
Stage = tuple[Cases, Sequence[int] | None]  # A group, or some of its small cases.


class EditTester:
    """An edited function may take ten times what the original took in its `trials`. No mark depends on this."""

    def __init__(self, exam: Exam, trials: Sequence[Trial], session: Callable[[], Session]) -> None:
        """`session` gives one that is not spent."""
        self._exam, self._task, self._session = exam, exam.task, session
        self.stops = self.overruns = 0
        self._ample = MARGIN * max((trial.reply.slowest for trial in trials), default=0)

    def passes(
        self, edit: bytes, stages: Sequence[Stage], seconds: float = math.inf, tests: Sequence[Test] = ()
    ) -> bool:
        """A later stage runs only if the earlier ones pass. The `tests` come last."""
        caller = self._caller(edit, seconds, math.inf if stages and not tests else self._task.limits.call)
        session = caller.session
        try:
            for cases, only in stages:
                caller.patience = max(LEAST_SECONDS_ON_SMALL_CASES, self._ample) if only else 0
                session.has_seen_secrets |= cases.group.secret or self._task.spec.secret
                if self._task.needs.is_called and (trial := run_trial(cases, caller, only, quick=True)).misses:
                    self.overruns += bool(trial.reply.last_error and trial.reply.last_error.meaning == "slow")
                    return False
                caller.patience = LEAST_SECONDS
                if self._task.needs.live and run_live(self._exam, cases, caller, self, only):
                    return False
            caller.allowed, caller.patience = caller.allowed._replace(at_one_position=math.inf), self._task.limits.call
            return not any(run_test(test, self._exam, caller, self) for test in tests)
        except GraderFault:
            return False
        finally:
            self.stops += session.runner.is_spent

    def trial(self, edit: bytes, cases: Cases, only: Sequence[int], seconds: float) -> Trial:
        """Of some small cases. Without an `edit`, the function is tried as it is. Raises GraderFault."""
        caller = self._caller(edit, seconds, math.inf)
        caller.patience = max(LEAST_SECONDS_ON_SMALL_CASES, self._ample)
        caller.session.has_seen_secrets |= cases.group.secret or self._task.spec.secret
        trial = run_trial(cases, caller, only)
        self.stops += caller.session.runner.is_spent
        return trial

    def _caller(self, edit: bytes, seconds: float, for_a_request: float) -> Caller:
        caller = Caller(self._session(), self._task, edit=edit)
        for_a_call = min(self._task.limits.call, max(LEAST_SECONDS, self._ample))
        caller.allowed = caller.allowed._replace(
            request=for_a_request, at_one_position=for_a_call, computing_or_waiting=seconds
        )
        return caller
