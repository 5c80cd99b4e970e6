"""What a diagnoser is given."""

import functools
import time
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import msgspec

from propgrade.course.schema import Task
from propgrade.judge.edits import EditTester
from propgrade.judge.exam import Exam
from propgrade.judge.loads import Loads
from propgrade.judge.session import Caller, Session
from propgrade.judge.trial import Miss, Trial
from propgrade.judge.verdict import Verdict
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import NEVER_ENDS, Call, Frame, Raised, Step

# The searches are bounded by counts, so that a file always gets the same hint. These only stop a slow one.
SECONDS_FOR_AN_EXERCISE = 10.0
SECONDS_FOR_A_SUBMISSION = 30.0
SECONDS_TO_FOLLOW = 1.0
MOST_SURVEYED, MOST_HANGS = 60, 8
MOST_FOLLOWED = 12  # Of the failing cases, and of the passing ones.
_NOT_AGAIN = ("unsendable", "forbidden", "syntax", "signature")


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


class Survey(NamedTuple):
    """The cases of which it is known how they end."""

    trial: Trial
    passing: list[int]


class Followed(NamedTuple):
    """What the shown call did, step by step, and the lines that some failing and some passing calls ran."""

    steps: Sequence[Step] = ()
    failing: Sequence[Collection[Frame]] = ()  # The shown call's first.
    passing: Sequence[Collection[Frame]] = ()


class Evidence:
    """A failed exercise, with the means to run its code again. What that shows is found once, when it is asked for.

    `fix_first` are the failed exercises that it builds on. Whatever runs code raises OutOfTime and Stopped.
    """

    def __init__(
        self, exam: Exam, verdict: Verdict, trial: Trial, loads: Loads, budget: Budget, fix_first: Collection[str]
    ) -> None:
        self.exam, self.verdict, self.trial, self.work, self.budget = exam, verdict, trial, loads.work, budget
        self.fix_first, self.hinter = fix_first, loads.work.hinter(exam.task.id)
        self.shown, self.miss = next(iter(trial.misses.items()))
        self.tester = EditTester(exam, verdict.trials, self.session)
        self._loads = loads
        self._session: Session | None = None

    def session(self) -> Session:
        """It has served no other exercise."""
        if self.budget.left <= 0:
            raise OutOfTime
        if not self._session or self._session.runner.is_spent:
            self._session = session_for(self.exam, self.verdict, self._loads, self.budget)
        return self._session

    @property
    def can_be_run_again(self) -> bool:
        """Not code that waits, crashes, passes a limit or breaks a ban, nor a call that a step of the load spoilt."""
        stop, error = self.miss.stopped, self.miss.raised
        is_tame = (not stop or stop.reason in ("call", "memory")) and (not error or error.meaning not in _NOT_AGAIN)
        return is_tame and not self.verdict.blames_the_load and not self.verdict.review

    @property
    def is_costly(self) -> bool:
        """Whether most edits, too, would run until they are stopped."""
        return bool(self.miss.stopped or (self.miss.raised and self.miss.raised.meaning in ("endless", "memory")))

    @functools.cached_property
    def survey(self) -> Survey:
        """A call that never returned has cut the trial short, so the small cases are then tried one by one."""
        trial, count = self.trial, self.trial.cases.group.count
        if trial.is_whole:
            return Survey(trial, [index for index in range(count) if index not in trial.misses])
        misses, values, passing, hangs = {self.shown: self.miss}, dict(trial.values), [], 0
        for index in range(min(count, MOST_SURVEYED)) if self.can_be_run_again else ():
            if index != self.shown and hangs < MOST_HANGS and not self.tester.stops:
                one = self.tester.trial(b"", trial.cases, [index], self.budget.left)
                misses, values, hangs = misses | one.misses, values | dict(one.values), hangs + (not one.is_whole)
                passing += [] if one.misses else [index]
        return Survey(Trial(trial.cases, trial.reply, misses, values), passing)

    @functools.cached_property
    def alike(self) -> list[int]:
        """The cases that fail as the shown one does, which is the first. A second bug may be behind the others."""
        trial = self.survey.trial
        symptoms = {index: _symptom(trial, index) for index in trial.misses}
        return [index for index, symptom in symptoms.items() if symptom == symptoms[self.shown]]

    @functools.cached_property
    def followed(self) -> Followed:
        """Nothing, if the call does not fail in the same way again."""
        if not self.can_be_run_again or self.exam.task.needs.is_large:
            return Followed()
        cases, ends = self.trial.cases, not self.miss.stopped and not _never_ends(self.miss)
        failing, passing = (spread(each, MOST_FOLLOWED * ends) for each in (self.alike[1:], self.survey.passing))
        calls = [Call(cases.calls[self.shown].seed, self.miss.arguments), *(cases.calls[i] for i in failing + passing)]
        caller = Caller(self.session(), self.exam.task, edit=self.hinter.compiled([]))  # Any edit empties the caches.
        caller.follow, caller.patience = True, SECONDS_TO_FOLLOW / len(calls)
        caller.allowed = caller.allowed._replace(computing_or_waiting=min(self.budget.left, 2 * SECONDS_TO_FOLLOW))
        caller.session.has_seen_secrets |= cases.group.secret or self.exam.spec.secret
        reply = caller.run(msgspec.msgpack.encode(calls), len(calls))
        if not self._is_the_same_failure(reply.values[0]):
            return Followed()
        return Followed(reply.steps, reply.lines[: 1 + len(failing)], reply.lines[1 + len(failing) :])

    def _is_the_same_failure(self, value: bytes | Raised) -> bool:
        if isinstance(value, Raised):
            return value.meaning == "slow" or bool(self.miss.raised and self.miss.raised.kind == value.kind)
        return not self.miss.raised and value == self.trial.values.get(self.shown)


def spread(indices: Sequence[int], most: int) -> list[int]:
    """The smallest few, and then some from all over."""
    first, rest = indices[: most // 2], indices[most // 2 :]
    return [*first, *rest[:: 2 * len(rest) // max(most, 1) + 1]][:most]


def _never_ends(miss: Miss) -> bool:
    return bool(miss.raised and miss.raised.meaning in NEVER_ENDS)


def _symptom(trial: Trial, index: int) -> object:
    miss = trial.misses[index]
    if miss.stopped or _never_ends(miss):
        return "no end"
    if error := miss.raised:  # A wrong name is the same mistake on whichever line it is met.
        return error.kind, error.name or error.frames[-1:]
    returned = trial.returned(index)
    if returned is None or isinstance(returned, bool):
        return returned
    return "text" if isinstance(returned, str) else "another value"


Diagnoser = Callable[[Evidence], Diagnosis | None]
