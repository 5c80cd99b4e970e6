"""Plain data as R code."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from propgrade.values.kind import Kind, as_mapping, unlabelled
from propgrade.values.kinds.table import Table
from propgrade.values.show import clip, show

_MOST_SHOWN = 16
_SCALARS = (bool, int, float, complex, str, np.generic)


def exact(value: Any) -> str:
    """Code that rebuilds a value."""
    return _code(value, _exact_number, None)


def short(value: Any) -> str:
    """For a reader."""
    return clip(_code(value, show, _MOST_SHOWN), 600)


def name_of(name: object) -> str:
    return str(name) if re.fullmatch(r"[A-Za-z][\w.]*", str(name)) else f"`{name}`"


def is_vector(items: Any) -> bool:
    """Whether R would hold these items in one vector, and not in a list."""
    kinds = {"text" if isinstance(item, str) else isinstance(item, (bool, np.bool_)) for item in items}
    return len(kinds) <= 1 and all(isinstance(item, _SCALARS) for item in items)


def _exact_number(number: float) -> str:
    """R's reader can miss the last bit of a long decimal, but never that of a hexadecimal."""
    text = repr(number).removesuffix(".0")
    return text if len(text) < 13 or isinstance(number, int) else number.hex()


def _code(value: Any, number: Callable[[Any], str], most: int | None) -> str:
    def call(function: str, items: Any, labels: Any = None) -> str:
        texts = [_code(item, number, most and max(3, most // 2)) for item in items[:most]]
        texts = [f"{name_of(label)} = {text}" for label, text in zip(labels, texts)] if labels else texts
        return f"{function}({', '.join(texts + [f'... {len(items) - len(texts)} more'] * (len(items) > len(texts)))})"

    if isinstance(value, Table) and not value.is_series:
        return call("data.frame", [column.cells() for column in value.columns], value.column_labels())
    if (mapping := as_mapping(value)) is not None:
        return call("c" if isinstance(value, Table) else "list", list(mapping.values()), list(mapping))
    if isinstance(value, Kind):
        return value.show() if unlabelled(value) in (None, value) else _code(unlabelled(value), number, most)
    if isinstance(value, np.ndarray) and value.ndim > 1:
        if value.ndim == 2 and value.size:
            return call("rbind", value)
        return f"array({_code(value.ravel('F'), number, most)}, {call('c', value.shape)})"
    if isinstance(value, (np.ndarray, np.generic)):
        return _code(value.tolist(), number, most)
    if isinstance(value, (list, tuple, set, frozenset)):
        items = sorted(value, key=show) if isinstance(value, (set, frozenset)) else value
        return call("c" if is_vector(items) else "list", items) if items else "numeric(0)"
    return _scalar(value, number)


def _scalar(value: Any, number: Callable[[Any], str]) -> str:
    if value is None or isinstance(value, bool):
        return {None: "NULL", True: "TRUE", False: "FALSE"}[value]
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and not math.isfinite(value):
        return "NA" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    return number(value) if isinstance(value, (int, float)) else show(value).replace("j", "i")
