"""Makes ready what an exercise's calls go to: the student's function, with any driver and any edit."""

import marshal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

import msgspec

from propgrade.languages.python.runtime.kindness import Scope
from propgrade.languages.python.runtime.program import Driver, Replacement

_ABSENT = object()


class Abandoned(BaseException):
    """The judge has gone on to its next request, and will not answer a callback."""


class _DriverModules:
    """The finder and the loader of a course's graders. What they need from propgrade is not there, and is skipped."""

    def __init__(self) -> None:
        self.modules: dict[str, list[bytes]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> Any:
        if any(f"{known}.".startswith(f"{name}.") for known in self.modules):
            return ModuleSpec(name, self, is_package=name not in self.modules)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for code in self.modules.get(module.__name__) or self.modules.get(f"{module.__name__}.__init__", []):
            with suppress(Exception):
                exec(marshal.loads(code), vars(module))


_drivers = _DriverModules()


def load_driver(encoded: bytes) -> Callable[..., Any]:
    driver = msgspec.msgpack.decode(encoded, type=Driver)
    _drivers.modules |= driver.modules
    if _drivers not in sys.meta_path:
        sys.meta_path.insert(0, _drivers)
    function: Callable[..., Any] = getattr(import_module(driver.module), driver.name)
    return function


class Editor:
    """Changes loaded code, and changes it back."""

    def __init__(self) -> None:
        self._undo: list[tuple[Any, str, Any]] = []
        self._caches: list[Any] | None = None

    def apply(self, encoded: bytes, scopes: dict[str, Scope]) -> None:
        if self._caches is None:
            values = (value for each in scopes.values() for value in each.values())
            self._caches = [value for value in values if hasattr(type(value), "cache_clear")]
        self._clear_caches()
        for edit in msgspec.msgpack.decode(encoded, type=list[Replacement]):
            self._replace(edit, scopes)

    def _replace(self, edit: Replacement, scopes: dict[str, Scope]) -> None:
        scope = scopes[edit.file]
        before = {name: scope.get(name, _ABSENT) for name in edit.names}
        self._undo += [(scope, name, old) for name, old in before.items()]
        exec(marshal.loads(edit.code), scope)
        for name, old in before.items():
            new = scope.get(name)
            if type(old) is type(new) is FunctionType and not old.__closure__ and not new.__closure__:
                # In place, so that it changes under every other name too.
                for part in ("__code__", "__defaults__", "__kwdefaults__"):
                    self._undo.append((old, part, getattr(old, part)))
                    setattr(old, part, getattr(new, part))
                scope[name] = old
            elif old is not _ABSENT:
                for other in scopes.values():
                    for alias in [a for a, value in other.items() if value is old and (a == name or callable(old))]:
                        self._undo.append((other, alias, old))
                        other[alias] = new

    def rebind(self, scope: Scope, name: str, value: Any) -> None:
        self._undo.append((scope, name, scope.get(name, _ABSENT)))
        scope[name] = value

    def undo(self) -> None:
        if self._undo:
            self._clear_caches()
        while self._undo:
            holder, name, old = self._undo.pop()
            if not isinstance(holder, dict):
                setattr(holder, name, old)
            elif old is _ABSENT:
                holder.pop(name, None)
            else:
                holder[name] = old

    def _clear_caches(self) -> None:
        for cached in self._caches or ():
            cached.cache_clear()
