"""How code is called: as one function of an exercise's inputs, and within a time."""

import functools
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any


class TooSlow(BaseException):
    """Not an Exception, so that the code that it interrupts does not catch it."""


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Raises TooSlow in the main thread. It does nothing for 0 seconds, or on Windows."""
    if not seconds or not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*_: object) -> None:
        raise TooSlow(f"it ran for over {seconds:g} s")

    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def bind_driver(
    target: Any, driver: Callable[..., Any] | None, methods: Sequence[tuple[str, Sequence[int]]]
) -> Callable[..., Any]:
    if driver:
        return functools.partial(driver, target)
    if methods:
        return functools.partial(_call_methods, target, methods)
    function: Callable[..., Any] = target
    return function if callable(function) else lambda *inputs: target(*inputs) if inputs else target


def _call_methods(kind: Any, methods: Sequence[tuple[str, Sequence[int]]], *inputs: Any) -> Any:
    instance = kind(*(inputs[index] for index in dict(methods).get("__init__", ())))
    value = None
    for name, indices in methods:
        if name != "__init__":
            value = getattr(instance, name)(*(inputs[index] for index in indices))
    return value
