"""An exception as plain data, with what it means."""

import errno
import itertools
import re
import sys
from collections import ChainMap
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType, ModuleType, TracebackType
from typing import Any

from propgrade.languages.python.runtime.bans import Forbidden
from propgrade.languages.python.runtime.endless import Endless
from propgrade.languages.python.runtime.glimpses import glimpses
from propgrade.languages.python.runtime.output import KEPT_OUTPUT
from propgrade.sandbox.protocol import Frame, Glimpse, Meaning, Raised
from propgrade.timing import TooSlow
from propgrade.values.wire import Unsendable

_MEANINGS: dict[type[BaseException], Meaning] = {
    Forbidden: "forbidden",
    TooSlow: "slow",
    Endless: "endless",
    Unsendable: "unsendable",
    MemoryError: "memory",
    RecursionError: "recursion",
    SystemExit: "exit",
    ModuleNotFoundError: "library",
    ImportError: "unbound",
    NameError: "unbound",
    NotImplementedError: "unwritten",
}
_REFUSALS = (errno.EPERM, errno.EACCES, errno.ENOSYS, errno.EFBIG, errno.EMFILE, errno.EAGAIN)
_LONGEST_CHAIN = 10


def describe_error(error: BaseException, locate: Callable[[FrameType], str | None], with_values: bool) -> Raised:
    """`locate` gives the file of a frame, if that is the student's."""
    frames: list[Frame] = []
    step, innermost = error.__traceback__, None
    while step:
        if file := locate(step.tb_frame):
            frames.append((clean(file), step.tb_lineno or 0))
            innermost = step
        step = step.tb_next
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    raised = Raised(clean(kind), "", frames=frames[:10] + frames[10:][-10:])
    with suppress(BaseException):  # A student's exception class can do anything.
        raised.meaning = _meaning(error, is_in_own_code=bool(frames))
        raised.text = clean(error)
        raised.name = clean(_missing_name(error, raised))
        if innermost and with_values:
            raised.values, raised.columns = _values_at(innermost.tb_frame), _columns_at(innermost)
    return raised


def _values_at(frame: FrameType) -> dict[str, Glimpse]:
    code, scope = frame.f_code, ChainMap(frame.f_locals, frame.f_globals)
    names = dict.fromkeys((*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names))
    return glimpses((name, scope[name]) for name in names if name in scope)


def _columns_at(step: TracebackType) -> tuple[int, int] | None:
    """Python 3.10 does not know them."""
    positions: Iterable[Any] = getattr(step.tb_frame.f_code, "co_positions", tuple)()
    for first, last, start, end in itertools.islice(positions, max(0, step.tb_lasti // 2), None):
        return (start, end) if first == last and None not in (start, end) else None
    return None


def clean(text: object) -> str:
    return str(text)[:KEPT_OUTPUT].encode(errors="replace").decode()


def _meaning(error: BaseException, is_in_own_code: bool) -> Meaning:
    for kind, meaning in _MEANINGS.items():
        if isinstance(error, kind):
            return meaning
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return "unbound"
    if isinstance(error, (TypeError, AttributeError)) and not is_in_own_code:
        return "signature"
    cause: BaseException | None = error
    for _ in range(_LONGEST_CHAIN):  # Libraries wrap what the system says in errors of their own.
        if cause and (meaning := _from_the_system(cause)):
            return meaning
        cause = cause and (cause.__cause__ or cause.__context__)
    return ""


def _from_the_system(error: BaseException) -> Meaning:
    code = error.errno if isinstance(error, OSError) else None
    text = str(error)
    if code in (errno.ENOSPC, errno.EDQUOT) or re.search(r"disk is full|requested and \d+ written", text):
        return "disk"
    is_network = "socket" in sys.modules and isinstance(error, sys.modules["socket"].gaierror)
    if code in _REFUSALS or is_network or text == "can't start new thread":
        return "guard"
    return "no file" if isinstance(error, FileNotFoundError) else ""


def _missing_name(error: BaseException, raised: Raised) -> object:
    if raised.meaning == "forbidden":
        return raised.text
    if isinstance(error, FileNotFoundError):
        return error.filename or raised.text.removesuffix(" not found.")  # NumPy gives only that sentence.
    member = re.match(r"cannot import name '(\w+)'", raised.text)
    return member[1] if member else getattr(error, "name", None) or ""
