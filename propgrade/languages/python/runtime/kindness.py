"""Keeps answers that a plain run would lose: to a demo that reuses a name, or to a starter's stub further down."""

import builtins
from collections.abc import Collection, Iterable
from types import ModuleType
from typing import Any

from propgrade.languages.python.runtime.standins import Inert

Scope = dict[str, Any]
_ABSENT = object()


def is_code(value: object) -> bool:
    return type(value) is not Inert and (callable(value) or issubclass(type(value), ModuleType))


class Stubs:
    """The functions and classes whose definitions were empty, in any module."""

    def __init__(self) -> None:
        self._found: dict[int, object] = {}

    def add(self, value: object) -> None:
        self._found[id(value)] = value

    def is_blank(self, value: Any) -> bool:
        if type(value) is dict:
            return bool(value) and all(type(item) is not dict and self.is_blank(item) for item in value.values())
        if type(value) is str:
            return not value.strip()
        return value is None or value is Ellipsis or value is NotImplemented or id(value) in self._found


class Keeper:
    """Watches the names of one module while its steps run, and changes nothing until they all have."""

    def __init__(self, scope: Scope, answers: Collection[str], stubs: Stubs) -> None:
        self._scope, self._answers, self._stubs = scope, answers, stubs
        self._kept: Scope = {}  # The last function of each name; for an answer that is never one, its last value.
        self._before_a_demo: dict[str, tuple[object, object]] = {}

    def look_at(self, names: Iterable[str]) -> Scope:
        """Remembers what is worth keeping, and gives the values that these names have."""
        values = {name: self._scope[name] for name in (*names, *self._answers) if name in self._scope}
        for name, value in values.items():
            if name in self._answers and self._stubs.is_blank(value):
                continue
            if is_code(value) or (name in self._answers and not is_code(self._kept.get(name))):
                self._kept[name] = value
        return values

    def note_demo(self, name: str, function: object) -> None:
        """A step has set an answer's name from a call of that answer. Even if the result can be called, it is data."""
        self._before_a_demo[name] = function, self._scope.get(name)

    def taken_by_callable_results(self) -> Scope:
        return {name: code for name, (code, result) in self._before_a_demo.items() if self._scope.get(name) is result}

    def forget(self, name: str) -> None:
        self._scope.pop(name, None)
        self._kept.pop(name, None)

    def uncover_answers(self) -> None:
        for name in self._answers:
            if name in self._kept and name in self._scope and self._stubs.is_blank(self._scope[name]):
                self._scope[name] = self._kept[name]

    def reused(self) -> Scope:
        """The functions, classes and modules whose names now hold data or nothing, built-ins included."""
        hidden = {name: vars(builtins)[name] for name in self._scope.keys() & vars(builtins).keys()}
        return {
            name: code
            for name, code in (hidden | self._kept).items()
            if is_code(code) and not name.startswith("__") and self._is_lost(name, code)
        }

    def _is_lost(self, name: str, code: object) -> bool:
        now = self._scope.get(name, _ABSENT)
        if now is _ABSENT:  # Deleting any other name is tidying up.
            return name in self._answers
        is_its_instance = type(now) is code and code.__module__ != "builtins" and name not in self._answers
        return not is_code(now) and not is_its_instance
