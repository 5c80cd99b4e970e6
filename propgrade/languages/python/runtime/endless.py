"""Proves that a loop never ends, so that nobody waits for its time limit.

The proof is that the loop comes back to the same state, and can reach nothing but that state. Whatever is not known
to be plain data or a pure function gives no proof, and then the limit decides.
"""

import _thread
import builtins
import dis
import inspect
import math
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

TICK = 0.01  # A call is looked at once it has lasted from one tick to the next.
SECONDS_FOR_A_LOOK = 0.01
MOST_VAIN_LOOKS = 3  # Looking counts as the student's time, so slow code that is right pays next to nothing.
VISITS = 3
MOST_FRAMES = 30  # From the innermost outwards.
MOST_OBJECTS, MOST_ARRAY_BYTES = 3000, 1 << 16
_PURE_BUILTINS = frozenset(
    "abs all any bool chr dict divmod enumerate filter float frozenset int isinstance len list map max min ord pow "
    "print range reversed round set sorted str sum tuple type zip".split()
) | {name for name in vars(builtins) if name.endswith(("Error", "Exception"))}
_PURE_NUMPY = frozenset(
    "all allclose any append arange argmax argmin array array_equal asarray concatenate copy count_nonzero dot "
    "flatnonzero float64 hstack inf inner linalg max mean min nonzero ones outer pi shape size sum vstack where zeros "
    "zeros_like".split()
)
_ATOMS = (int, str, bool, bytes, range, type(None))
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Endless(BaseException):
    """Not an Exception, so that the code that it interrupts does not catch it."""


class _NoProof(Exception):
    """The code can reach something whose state is hidden, or too large."""


class LoopWatch:
    """Serves the calls of one exercise. `proof` is set for a call that never ends, even if its code caught that."""

    def __init__(self, locate: Callable[[FrameType], str | None]) -> None:
        self._locate = locate
        self.proof: Endless | None = None
        self._has_found_one = self._has_lasted = False
        self._vain_looks, self._end = 0, 0.0

    @contextmanager
    def watching(self) -> Iterator[None]:
        if not hasattr(signal, "setitimer") or signal.getitimer(signal.ITIMER_VIRTUAL)[0]:
            yield
            return
        signal.signal(signal.SIGVTALRM, self._tick)
        signal.setitimer(signal.ITIMER_VIRTUAL, TICK, TICK)
        try:
            yield
        finally:
            self._stop_looking()
            if signal.getsignal(signal.SIGVTALRM) == self._tick:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def begin_call(self) -> None:
        self.proof, self._has_lasted = None, False
        self._stop_looking()
        if self._has_found_one:  # The exercise has failed, and the next endless call need not wait for a tick.
            self._look(None)

    def _tick(self, number: int, frame: FrameType | None) -> None:
        if self._end and time.thread_time() > self._end:
            self._stop_looking()
        elif self._has_lasted and self._vain_looks < MOST_VAIN_LOOKS and not sys.gettrace():
            self._vain_looks += 1
            self._look(frame)
        self._has_lasted = True

    def _look(self, frame: FrameType | None) -> None:
        if _thread._count() or signal.getitimer(signal.ITIMER_REAL)[0]:  # A thread or an alarm could end the loop.
            return
        self._end = time.thread_time() + SECONDS_FOR_A_LOOK
        sys.settrace(self._enter)
        for _ in range(MOST_FRAMES):
            if frame:
                frame.f_trace, frame = self._enter(frame), frame.f_back

    def _stop_looking(self) -> None:
        if self._end:
            self._end = 0.0
            sys.settrace(None)

    def _enter(self, frame: FrameType, *event: Any) -> Any:
        if frame.f_code.co_flags & _SUSPENDS or not self._locate(frame):
            return None
        visits: dict[int, Counter[object]] = {}
        previous, for_lines = 0, _for_lines(frame.f_code)

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal previous
            line, is_back = frame.f_lineno, event == "line" and frame.f_lineno <= previous
            previous = line if event == "line" else previous
            if not is_back:
                return trace
            # A `for` keeps its position out of sight, so a pass of one forgets the states of the lines inside it.
            for inside in [other for other in visits if other > line]:
                del visits[inside]
            if time.thread_time() > self._end:
                return self._stop_looking()
            if line not in for_lines and self._is_repeated(frame, visits.setdefault(line, Counter())):
                self.proof, self._has_found_one, self._vain_looks = Endless(), True, 0
                raise self.proof
            return trace

        return trace

    def _is_repeated(self, frame: FrameType, visits: Counter[object]) -> bool:
        try:
            state = _State().of_frame(frame)
        except (_NoProof, RecursionError, ValueError):
            return False
        visits[state] += 1
        return visits[state] == VISITS and not _thread._count()


def _for_lines(code: CodeType) -> set[int | None]:
    operations = code.co_code
    return {line for start, end, line in code.co_lines() if dis.opmap["FOR_ITER"] in operations[start:end:2]}


def _names_in(code: CodeType) -> set[str]:
    """The globals and the attributes that some code can reach."""
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2] or any(name.startswith("_") for name in code.co_names):
        raise _NoProof
    return set(code.co_names).union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


class _State:
    """All that a frame can reach, as one value. It tells shared objects from equal ones."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._names: set[str] = set()
        self._risky: set[Any] = set()
        self._room = MOST_OBJECTS

    def of_frame(self, frame: FrameType) -> object:
        self._scope = frame.f_globals
        own = {} if frame.f_locals is frame.f_globals else frame.f_locals
        state = frame.f_lasti, self._of_code(frame.f_code), tuple((name, self._of(own[name])) for name in own)
        unlisted = (self._names - _PURE_NUMPY) & set(dir(np)) if np in self._risky else ()
        if not all(isinstance(vars(np).get(name), np.ufunc) for name in unlisted):
            raise _NoProof
        if set in self._risky and "pop" in self._names:  # Which item a set gives up depends on its past.
            raise _NoProof
        return state

    def _of_code(self, code: CodeType) -> object:
        names = _names_in(code)
        self._names |= names
        if any(name in vars(builtins) for name in names - _PURE_BUILTINS - self._scope.keys()):
            raise _NoProof
        return tuple((name, self._of(self._scope[name])) for name in sorted(names) if name in self._scope)

    def _of(self, value: Any) -> object:
        kind = type(value)
        self._room -= 1
        if self._room < 0:
            raise _NoProof
        if kind in _ATOMS:
            return kind, value
        if kind is float or (issubclass(kind, (np.number, np.bool_)) and kind.__module__ == "numpy"):
            return kind, repr(value)
        if kind is tuple:
            return kind, *map(self._of, value)
        if id(value) in self._numbers:
            return self._numbers[id(value)]
        self._numbers[id(value)] = len(self._numbers)
        self._risky.add(value if value is np else kind)
        if kind in (list, set, dict):
            return kind, *map(self._of, value.items() if kind is dict else value)
        if kind is np.ndarray and value.dtype.kind in "biuf" and value.nbytes <= MOST_ARRAY_BYTES:
            start = value.ctypes.data - value.base.ctypes.data if type(value.base) is np.ndarray else 0
            return value.dtype.str, value.shape, value.strides, value.tobytes(), start, self._of(value.base)
        if kind is FunctionType and value.__globals__ is self._scope:
            cells = tuple(cell.cell_contents for cell in value.__closure__ or ())
            parts = value.__defaults__, value.__kwdefaults__, vars(value), cells
            return value.__code__, self._of_code(value.__code__), self._of(parts)
        if value is np or value is math:
            return id(value)
        raise _NoProof
