"""Cuts short a step that overstays its moment. If that fails, the judge ends the runner and leaves the step out."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from propgrade.sandbox.protocol import NOWHERE, Pace

BEAT = 0.01  # The least that a step gets is two of these.
MOMENT_IN_A_CALL = 0.2
_set_handler = signal.signal


class CutShort(BaseException):
    """Not an Exception, so that the code that it interrupts does not catch it."""


class Clock:
    """`show` puts the running step on the progress page."""

    def __init__(self, pace: Pace, show: Callable[[int], None]) -> None:
        self._pace, self._show = pace, show
        self._deadline: float | None = None
        self._running: list[int] = []  # A step that imports a module of the student's holds that module's steps.
        self._was_late = self._is_beating = False
        self.cut: set[int] = set()
        if pace.moment and hasattr(signal, "setitimer"):
            signal.signal = self._set_handler  # type: ignore[assignment]

    def _set_handler(self, number: int, handler: Any) -> Any:
        """Gives the alarm up to a student who wants it."""
        if number == signal.SIGALRM:
            self._stop_beating()
        return _set_handler(number, handler)

    def reach(self, step: int) -> None:
        """Call this for every step, also for one that is left out."""
        if self._deadline is None and self._pace.moment and self._pace.hurry_from in (NOWHERE, step):
            self._deadline = time.monotonic() + self._pace.moment

    def end_the_load(self) -> None:
        """A module that a call imports gets a short moment of its own, since the call's limit is running."""
        self._deadline = None
        self._pace = Pace(min(self._pace.moment, MOMENT_IN_A_CALL) if self._pace.hurry_from == NOWHERE else 0)

    @contextmanager
    def timing(self, step: int) -> Iterator[None]:
        self._running.append(step)
        self._was_late = False
        self._show(step)
        self._start_beating()
        try:
            yield
        finally:
            self._was_late = False
            self._running.pop()
            self._show(self._running[-1] if self._running else NOWHERE)
            if not self._running:
                self._stop_beating()

    def _beat(self, number: int, frame: FrameType | None) -> None:
        task = _innermost_task(frame)
        if not task or not self._running or self._deadline is None:
            return
        if task != "execute_step":  # Half an import would break the library for every later step.
            self._deadline, self._was_late = self._deadline + BEAT, False
            self._show(~self._running[-1])
            return
        self._show(self._running[-1])
        # One late beat may only mean that the machine gave the core to someone else.
        is_due, self._was_late = self._was_late, time.monotonic() > self._deadline
        if is_due:
            self._was_late = False
            self.cut.add(self._running[-1])
            raise CutShort

    def _start_beating(self) -> None:
        if self._deadline is None or self._is_beating or threading.current_thread() is not threading.main_thread():
            return
        self._is_beating = True
        if hasattr(signal, "setitimer"):
            if signal.getsignal(signal.SIGALRM) in (signal.SIG_DFL, self._beat):  # Or the student has taken it over.
                _set_handler(signal.SIGALRM, self._beat)
                signal.setitimer(signal.ITIMER_REAL, BEAT, BEAT)
        elif signal.getsignal(signal.SIGINT) != self._beat:
            _set_handler(signal.SIGINT, self._beat)
            threading.Thread(target=self._beat_from_a_thread, daemon=True).start()

    def _stop_beating(self) -> None:
        if self._is_beating and hasattr(signal, "setitimer") and signal.getsignal(signal.SIGALRM) == self._beat:
            signal.setitimer(signal.ITIMER_REAL, 0)
        self._is_beating = False

    def _beat_from_a_thread(self, sleep: Callable[[float], None] = time.sleep) -> None:
        """Windows has no timer that raises a signal."""
        while signal.getsignal(signal.SIGINT) == self._beat:
            sleep(BEAT)
            with suppress(OSError):
                if self._is_beating:
                    signal.raise_signal(signal.SIGINT)


def _innermost_task(frame: FrameType | None) -> str:
    """The function that began the innermost of a step, an import, and the start of IPython."""
    while frame and frame.f_code.co_name not in ("execute_step", "_find_and_load", "start_real_shell"):
        frame = frame.f_back
    return frame.f_code.co_name if frame else ""
