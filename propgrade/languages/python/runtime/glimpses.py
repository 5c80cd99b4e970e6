"""A short look at any value, which runs none of the student's code."""

import itertools
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from propgrade.sandbox.protocol import MAX_NAMES, Glimpse
from propgrade.values.show import clip

MOST_ITEMS = 12
LONGEST = 160
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
_MAPPINGS = (dict, defaultdict, Counter, OrderedDict)
_ROUTINES = (FunctionType, BuiltinFunctionType, MethodType)


def glimpses(names: Iterable[tuple[str, Any]]) -> dict[str, Glimpse]:
    """Without modules and Python's own names."""
    shown = ((name, value) for name, value in names if name[:1] != "." and type(value) is not ModuleType)
    return {name[:LONGEST]: glimpse(value) for name, value in itertools.islice(shown, MAX_NAMES)}


def glimpse(value: Any) -> Glimpse:
    kind = type(value)
    name = "function" if kind in _ROUTINES else kind.__name__[:LONGEST]
    try:
        text, shape = _text(value, MOST_ITEMS), _shape(value)
    except Exception:
        text, shape = f"<{name}>", ""
    return Glimpse(clip(text, LONGEST).encode(errors="replace").decode(), name, shape[:LONGEST])


def _shape(value: Any) -> str:
    is_a_librarys = type(value).__module__.partition(".")[0] in ("numpy", "pandas", "torch", "scipy")
    return str(tuple(value.shape)) if is_a_librarys and getattr(value, "ndim", None) else ""


def _text(value: Any, most: int) -> str:
    kind = type(value)
    if issubclass(kind, np.generic) or (kind is np.ndarray and not value.ndim):
        value = value.item()
        kind = type(value)
    if kind is float:
        return repr(float(f"{value:.6g}"))
    if kind in (int, bool, complex, range) or value is None:
        return repr(value)
    if kind in (str, bytes):
        return repr(value[:LONGEST])
    if kind in _ROUTINES or kind is type:
        return f"<{'class' if kind is type else 'function'} {value.__name__}>"
    if kind is np.ndarray or kind in _BRACKETS or kind in _MAPPINGS:
        return _container(value, most)
    if kind.__module__ in ("fractions", "decimal", "datetime"):
        return str(value)
    is_table = kind.__name__ == "DataFrame" and _shape(value)
    return f"<table with the columns {_container(list(value.columns), most)}>" if is_table else f"<{kind.__name__}>"


def _container(value: Any, most: int) -> str:
    kind, inner = type(value), most // 3
    if kind in _MAPPINGS:
        items = [f"{_text(key, inner)}: {_text(item, inner)}" for key, item in itertools.islice(value.items(), most)]
    else:
        items = [_text(item, inner) for item in itertools.islice(value, most)]
    items += [f"... {len(value) - len(items)} more"] * (len(value) > len(items))
    brackets = "{}" if kind in _MAPPINGS else _BRACKETS.get(kind, "[]")
    if kind is set and not value:
        return "set()"
    return f"{brackets[0]}{', '.join(items)}{',' * (kind is tuple and len(value) == 1)}{brackets[1]}"
