"""Calls a student's R function as if it were Python's, so that a course's driver can use it too."""

from collections.abc import Callable
from typing import Any

import numpy as np

from propgrade.languages.r.positions import shifted
from propgrade.languages.r.runtime.arguments import texts, to_r
from propgrade.languages.r.runtime.errors import described, fields_of, frames_of
from propgrade.languages.r.runtime.interpreter import Interpreter
from propgrade.languages.r.runtime.program import Crossing
from propgrade.languages.r.runtime.results import from_r, result_of
from propgrade.languages.r.runtime.serial import Vector
from propgrade.sandbox.protocol import Glimpse, Raised, Step

SEEDS = 2**31 - 1


class Failed(BaseException):
    """Not an Exception, so that no driver catches it."""

    def __init__(self, raised: Raised) -> None:
        self.raised = raised


class Function:
    """A generator among the arguments seeds R's own, and a callable becomes an R function."""

    def __init__(self, r: Interpreter, crossing: Crossing, has_driver: bool, root: str) -> None:
        self._r, self._crossing, self._has_driver, self._root = r, crossing, has_driver, root
        self.seed, self.seconds, self.is_followed, self.is_compiled = 0, 0.0, False, False
        self.steps: list[Step] = []
        self._callbacks: list[Callable[..., Any]] = []

    def __call__(self, *arguments: Any) -> Any:
        """Raises Failed, Aborted and Unsendable."""
        crossing, seed, given, generators = self._crossing, self.seed % SEEDS, [], []
        self._r.on_callback, self._callbacks = self._call_back, []
        for at, (name, value) in enumerate(zip(crossing.parameters + [""] * len(arguments), arguments), 1):
            if isinstance(value, np.random.Generator):
                value = seed = int(value.integers(SEEDS))
                generators.append(at)
            given.append(self._to_r(shifted(value, 1) if name in crossing.positions else value))
        settings = np.array([seed, self.seconds, self.is_followed, self.is_compiled], float)
        reply = fields_of(
            self._r.call("call_target", Vector(given), Vector(np.array(generators, float)), Vector(settings))
        )
        error = described(reply["error"], self._root) if "error" in reply else None
        if self.is_followed:
            warnings = (fields_of(each) for each in (reply["warnings"].items if "warnings" in reply else ()))
            self.steps = [
                Step(frames[-1], 0, "raise", value=Glimpse((each["text"].items[0] or "")[:200], "warning"))
                for each in warnings
                if (frames := frames_of(each.get("stack"), self._root))
            ] + [Step(frame, 0, "end") for frame in (error.frames if error else ())]
        if error:
            raise Failed(error)
        return result_of(reply.get("value"), crossing, self._has_driver)

    def _to_r(self, value: Any) -> Vector | None:
        if not callable(value):
            return to_r(value)
        self._callbacks.append(value)
        return Vector(np.array([len(self._callbacks) - 1]), {"class": texts("python_function")})

    def _call_back(self, request: Vector) -> Vector:
        number, arguments = request.items
        pairs = list(zip(arguments.attribute("names") or [""] * len(arguments.items), map(from_r, arguments.items)))
        try:
            callback = self._callbacks[int(number.items[0])]
            value = callback(*(value for name, value in pairs if not name), **{n: value for n, value in pairs if n})
            return Vector([self._to_r(value)])
        except Exception as error:
            return texts(f"the grader's function cannot take these arguments ({error})")
