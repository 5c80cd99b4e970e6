"""What a diagnoser is given."""

import time
from collections.abc import Callable, Sequence

from propgrade.course.schema import Task
from propgrade.judge.exam import Exam
from propgrade.judge.loads import Loads
from propgrade.judge.session import Session
from propgrade.judge.trial import Trial
from propgrade.judge.verdict import Verdict
from propgrade.result import Diagnosis

# The searches are bounded by counts, so that a file always gets the same hint. These only stop a slow one.
SECONDS_FOR_AN_EXERCISE = 10.0
SECONDS_FOR_A_SUBMISSION = 30.0


class OutOfTime(Exception):
    """The hints have used up their budget."""


class Budget:
    """The time in which hints and pictures may run a student's code."""

    def __init__(self, seconds: float = SECONDS_FOR_A_SUBMISSION) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def share(self) -> "Budget":
        return Budget(min(self.left, SECONDS_FOR_AN_EXERCISE))


def session_for(exam: Exam, verdict: Verdict, loads: Loads, budget: Budget, others: Sequence[Task] = ()) -> Session:
    """A fresh one, loaded as for the verdict, which may also serve the `others`. Raises OutOfTime and Stopped."""
    assert verdict.run
    needs_no_step = all(loads.work.is_self_contained(task.id) for task in (exam.task, *others))
    if verdict.run.load_seconds >= budget.left:
        raise OutOfTime
    return loads.open(exam.task, verdict.run.way, others, needs_no_step)


class Evidence:
    """A failed exercise, with the means to run its code again."""

    def __init__(self, exam: Exam, verdict: Verdict, trial: Trial, loads: Loads, budget: Budget) -> None:
        self.exam, self.verdict, self.trial, self.work, self.budget = exam, verdict, trial, loads.work, budget
        self._loads = loads
        self._session: Session | None = None

    def session(self) -> Session:
        """It has served no other exercise. Raises OutOfTime and Stopped."""
        if self.budget.left <= 0:
            raise OutOfTime
        if not self._session or self._session.runner.is_spent:
            self._session = session_for(self.exam, self.verdict, self._loads, self.budget)
        return self._session


Diagnoser = Callable[[Evidence], Diagnosis | None]
