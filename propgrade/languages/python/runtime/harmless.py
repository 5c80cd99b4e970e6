"""Lets harmless calls work that would otherwise need what the guards forbid."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

_RECURSIVE_MUTEX = 0


class _ThreadSemaphore:
    """multiprocessing's lock, which even its ThreadPool needs, without shared memory. No other process can exist."""

    SEM_VALUE_MAX = 2**31 - 1
    handle, name = 0, None

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        self.kind, self.maxvalue = kind, maxvalue
        self._semaphore = threading.Semaphore(value)
        self._owner = self._held = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        is_again = self.kind == _RECURSIVE_MUTEX and self._is_mine()
        if not is_again and not self._semaphore.acquire(block, timeout if block else None):
            return False
        self._owner, self._held = threading.get_ident(), self._held + 1
        return True

    def release(self, *error: object) -> None:
        self._held -= 1
        if self.kind != _RECURSIVE_MUTEX or not self._held:
            self._semaphore.release()

    __enter__, __exit__ = acquire, release

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == threading.get_ident()

    def _get_value(self) -> int:
        return self._semaphore._value

    def _is_zero(self) -> bool:
        return not self._get_value()


def _passed_over_in(folder: str, change: Callable[..., None]) -> Callable[..., None]:
    def changed(path: Any, *args: Any, **options: Any) -> None:
        if isinstance(path, int) or os.path.abspath(os.fsdecode(path)).startswith(folder + os.sep):
            os.stat(path)
        else:
            change(path, *args, **options)

    return changed


def allow_harmless_calls(scratch: str) -> None:
    with suppress(ImportError):
        vars(import_module("_multiprocessing"))["SemLock"] = _ThreadSemaphore
    # No guard can confine these to a folder, so they are refused everywhere. Copying a file calls both.
    os.chmod, os.utime = _passed_over_in(scratch, os.chmod), _passed_over_in(scratch, os.utime)
