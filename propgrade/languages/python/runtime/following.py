"""Follows calls line by line, for the hints. No mark depends on it."""

import inspect
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from propgrade.languages.python.runtime.glimpses import glimpse, glimpses
from propgrade.sandbox.protocol import MAX_LINES, MAX_STEPS, Frame, Glimpse, Reply, Step
from propgrade.timing import TooSlow

MOST_LINES_IN_THE_FIRST_CALL, MOST_LINES_IN_A_CALL = 20_000, 2000
DEEPEST = 500  # Well short of the limit on recursion, which the tracing itself would run into.


class Follower:
    """Adds the steps of a request's first call to its reply, and the lines that each call runs."""

    def __init__(self, locate: Callable[[FrameType], str | None], reply: Reply) -> None:
        self._locate, self._reply = locate, reply
        self.steps: list[Step] = []
        self._lines: dict[Frame, None] = {}
        self._calls = self._count = self._left_out = self.depth = 0

    def following(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def followed(*arguments: Any) -> Any:
            self._lines, self._count = {}, 0
            sys.settrace(self._enter_for_lines if self._reply.lines else self._enter)
            try:
                return function(*arguments)
            finally:
                sys.settrace(None)
                self._reply.steps = self.steps
                self._reply.lines.append(list(self._lines)[:MAX_LINES])

        return followed

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        file = self._locate(frame)
        if not file or frame.f_code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>"):
            return None
        self._calls += 1
        return _Followed(self, frame, file, self._calls).trace

    def _enter_for_lines(self, frame: FrameType, event: str, argument: Any) -> Any:
        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            if event == "line" and self.note((file, frame.f_lineno)) > MOST_LINES_IN_A_CALL:
                sys.settrace(None)
            return trace

        file = self._locate(frame) or ""
        return trace if file else None

    def note(self, line: Frame) -> int:
        """Gives how many lines the call has run."""
        self._lines[line] = None
        self._count += 1
        return self._count

    @property
    def is_full(self) -> bool:
        return len(self.steps) >= MAX_STEPS

    def add(self, step: Step) -> Step:
        if self.is_full:
            self._left_out += 1
        else:
            self.steps.append(step)
        return step

    def close_with(self, step: Step) -> None:
        """A trace that is full still shows how the call ended."""
        if len(self.steps) == MAX_STEPS:
            step.left_out = max(0, self._left_out - 1)
            self.steps.append(step)


class _Followed:
    """One call of one of the student's functions. A line's changes are known only when the next event comes."""

    def __init__(self, follower: Follower, frame: FrameType, file: str, number: int) -> None:
        self._follower, self._file, self._number = follower, file, number
        self._known: dict[str, tuple[int, Glimpse]] = {}
        self._error: Glimpse | None = None
        self._step = follower.add(Step((file, max(1, frame.f_lineno)), number, "call"))
        follower.depth += 1
        self._finish_step(frame)

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        follower, here = self._follower, (self._file, frame.f_lineno or self._step.frame[1])
        if event == "exception":
            self._error = Glimpse(argument[0].__name__[:100], "error")
            return self.trace
        self._finish_step(frame)
        if event == "line":
            self._error, self._step = None, follower.add(Step(here, self._number))
            if follower.note(here) > MOST_LINES_IN_THE_FIRST_CALL or follower.depth > DEEPEST:
                follower.close_with(Step(here, self._number, "end", glimpses(_names(frame))))
                raise TooSlow("it ran too many lines to be followed")
        elif event == "return":
            follower.depth -= 1
            self._leave(frame, argument)
        return self.trace

    def _leave(self, frame: FrameType, value: Any) -> None:
        follower, step = self._follower, self._step
        if not follower.is_full or not follower.depth or self._error:
            if follower.is_full:
                step = Step(step.frame, self._number, changed=glimpses(_names(frame)))
                follower.close_with(step)
            if self._error or not frame.f_code.co_flags & inspect.CO_GENERATOR:
                step.event, step.value = ("raise", self._error) if self._error else ("return", glimpse(value))

    def _finish_step(self, frame: FrameType) -> None:
        follower = self._follower
        if follower.is_full:
            return
        if follower.steps[-1] is not self._step:  # The steps of another call came between.
            self._step = follower.add(Step(self._step.frame, self._number))
        names = dict(_names(frame))
        for name, seen in glimpses(names.items()).items():
            before, now = self._known.get(name), (id(names.get(name)), seen)
            if not before or before[1] != seen:
                self._step.changed[name] = seen
                self._step.in_place += [name] if before and before[0] == now[0] else []
            self._known[name] = now


def _names(frame: FrameType) -> list[tuple[str, Any]]:
    """A method's object shows as its attributes."""
    names = [(name, value) for name, value in frame.f_locals.items() if not name.startswith("__")]
    own = getattr(frame.f_locals.get("self"), "__dict__", {})
    return [pair for pair in names if pair[0] != "self"] + [(f"self.{name}", value) for name, value in own.items()]
