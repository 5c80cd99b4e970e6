"""Pickles what a kernel holds, for a runner."""

import copyreg
import functools
import io
import marshal
import pickle
from collections.abc import Sequence
from types import CodeType, GeneratorType, ModuleType
from typing import Any

import cloudpickle

_CACHED_FUNCTION = type(functools.cache(len))
_LEFT_BEHIND = ""


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Libraries go by their names. An object that cannot be copied, such as an open file, becomes a stand-in."""

    def __init__(self, file: io.BytesIO, own_modules: Sequence[ModuleType]) -> None:
        super().__init__(file)
        self._own_names = {"__main__", *(module.__name__ for module in own_modules)}
        self.not_copied: set[str] = set()

    def persistent_id(self, value: object) -> str | None:
        if isinstance(value, ModuleType):
            return None if value.__name__ in self._own_names - {"__main__"} else value.__name__
        if (value if isinstance(value, type) else type(value)).__module__ == "propgrade.notebook":
            return _LEFT_BEHIND
        if self._can_be_copied(value):
            return None
        self.not_copied.add(type(value).__name__)
        return _LEFT_BEHIND

    def _can_be_copied(self, value: object) -> bool:
        kind = type(value)
        if isinstance(value, (io.IOBase, GeneratorType)) and not isinstance(value, (io.StringIO, io.BytesIO)):
            return False
        is_known = kind in self.dispatch_table or kind in copyreg.dispatch_table
        if is_known or isinstance(value, type) or kind.__module__ in ("builtins", "numpy", "pickle"):
            return True
        try:
            value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        except Exception:
            return False
        return True

    def reducer_override(self, value: Any) -> Any:
        if type(value) is CodeType:  # cloudpickle would drop the file's name, which tells the cell.
            return marshal.loads, (marshal.dumps(value),)
        if type(value) is _CACHED_FUNCTION and value.__module__ in self._own_names:  # It would go by its name.
            return _CacheDecorator(**value.cache_parameters()), (value.__wrapped__,)
        return super().reducer_override(value)


class _CacheDecorator:
    """Pickles as what lru_cache gives for these options."""

    def __init__(self, maxsize: int | None, typed: bool) -> None:
        self._options = maxsize, typed

    def __call__(self, function: Any) -> Any:
        return functools.lru_cache(*self._options)(function)

    def __reduce__(self) -> Any:
        return functools.lru_cache, self._options
