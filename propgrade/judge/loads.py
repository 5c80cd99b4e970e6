"""Loads one submission into fresh runners, as often as it takes, and remembers which steps to leave out."""

import posixpath
import time
from collections.abc import Collection
from typing import Literal

from propgrade.course.schema import Assignment, Task
from propgrade.judge.session import Session
from propgrade.judge.ways import Way
from propgrade.languages.interface import Work
from propgrade.sandbox.protocol import NOWHERE, Load, Pace
from propgrade.sandbox.runner import Stopped
from propgrade.sandbox.sandbox import Sandbox
from propgrade.sandbox.watchdog import Allowance, Watchdog

# The seconds that the steps of a hurried load share: in the first one, in a later way, and for an answer
# that needs none of them.
FIRST_MOMENT, LATER_MOMENT, SHORT_MOMENT = 1.0, 0.5, 0.05
MOMENT_AFTER_AN_OVERRUN = 3.0  # For the steps below one that used up the full time.
GRACE = 0.3  # For a runner to cut a step short by itself.
MOST_RELOADS, MOST_OVERRUNS = 12, 2
LEAST_MEMORY = 512


class Loads:
    def __init__(self, assignment: Assignment, work: Work, sandbox: Sandbox) -> None:
        self.assignment, self.work, self.sandbox = assignment, work, sandbox
        self.first: Session | None = None
        self.current: Session | None = None
        self._slow: dict[float, set[int]] = {}  # The steps that did not fit, by the moment that they were given.
        self._fatal: dict[Way, set[int]] = {}
        self._overran: list[int] = []
        self._moments: dict[Way, float] = {}

    @property
    def has_slow_steps(self) -> bool:
        return bool(self._slow.get(FIRST_MOMENT))

    def open(self, task: Task, way: Way, others: Collection[Task] = (), needs_no_step: bool = False) -> Session:
        """A fresh session for an exercise, which may also serve the `others`. Raises Stopped and SandboxFault."""
        is_again = way in self._moments
        moment = self._moments.setdefault(way, LATER_MOMENT if self._moments else FIRST_MOMENT)
        moment = 0.0 if "hurried" not in way else SHORT_MOMENT if is_again and needs_no_step else moment
        watched = sorted({ban for each in (task, *others) for ban in each.bans})
        self.current = None
        for _ in range(MOST_RELOADS):
            try:
                self.current = session = self._load(task, way, watched, moment)
                break
            except Stopped as stop:
                if not self._leave_out(stop, way, moment):
                    raise
        else:
            self.current = session = self._load(task, way, watched, moment)
        slow = {skipped.step for skipped in session.loaded.remarks.skipped if skipped.reason == "slow"}
        self._slow.setdefault(moment, set()).update(slow)
        self.first = self.first or session
        return session

    def _pace(self, way: Way, moment: float) -> Pace:
        # A step that did not fit into some time will not fit into less. The full time goes by 0.
        slow = (steps for given, steps in self._slow.items() if not given or 0 < moment <= given)
        left_out: dict[int, Literal["slow", "fatal"]] = {step: "slow" for steps in slow for step in steps}
        left_out |= dict.fromkeys(self._fatal.get(way, ()), "fatal")
        if moment or not self._overran:
            return Pace(moment, NOWHERE, left_out)
        return Pace(MOMENT_AFTER_AN_OVERRUN, self._overran[0], left_out)

    def _leave_out(self, stop: Stopped, way: Way, moment: float) -> bool:
        """Takes note of the step at which a load stopped, and says whether another load is worth trying."""
        step = max(stop.position, ~stop.position)
        if stop.position == NOWHERE or step in self._pace(way, moment).left_out:
            return False
        if not stop.is_timeout:
            self._fatal.setdefault(way, set()).add(step)
            return True
        self._slow.setdefault(moment, set()).add(step)
        self._overran += [step] if stop.reason != "stuck" else []
        return len(self._overran) <= MOST_OVERRUNS

    def _load(self, task: Task, way: Way, watched: list[str], moment: float) -> Session:
        work, upload, tasks = self.work, self.work.upload, self.assignment.tasks.values()
        home = posixpath.dirname(work.name)
        supplied = {
            posixpath.join(home, name): data for each in (*tasks, task) for name, data in each.data_files().items()
        }
        files = upload.surroundings | upload.files | supplied
        runner = self.sandbox.start(work.language.runtime, files, upload.folders, *work.libraries(way, task.bans))
        allowed = Allowance(
            computing_or_waiting=self.assignment.spec.load_seconds + 2 * MOMENT_AFTER_AN_OVERRUN * bool(self._overran),
            at_one_position=moment + GRACE if moment else Allowance().at_one_position,
            memory=max(LEAST_MEMORY, *(each.limits.memory for each in tasks)) << 20,
        )
        request = Load(work.program(), way, list(self.assignment.tasks), task.bans, watched, self._pace(way, moment))
        began = time.monotonic()
        try:
            loaded = runner.load(request, Watchdog(allowed))
        except Stopped:
            runner.require_disk(reported_full=False)
            raise
        return Session(runner, work, way, task.bans, watched, loaded, time.monotonic() - began)
