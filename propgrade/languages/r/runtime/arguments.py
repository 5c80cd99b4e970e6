"""Plain data as an R user expects to get it."""

from typing import Any

import numpy as np

from propgrade.languages.r.literals import is_vector
from propgrade.languages.r.runtime.serial import NA_INTEGER, Vector
from propgrade.values.kind import Kind, as_mapping, unlabelled
from propgrade.values.kinds.column import Column
from propgrade.values.kinds.table import Table


def texts(*items: Any) -> Vector:
    return Vector(tuple(map(str, items)))


def to_r(value: Any) -> Vector | None:
    """Whole numbers are doubles too, as they are when typed in R, so they cannot overflow."""
    if value is None or isinstance(value, Vector):
        return value
    if isinstance(value, str):
        return Vector((value,))
    if isinstance(value, Table):
        return _table(value)
    if (mapping := as_mapping(value)) is not None:
        return Vector(list(map(to_r, mapping.values())), {"names": texts(*mapping)})
    value = unlabelled(value) if isinstance(value, Kind) else value
    if isinstance(value, (list, tuple, set, frozenset)):
        value = sorted(value, key=repr) if isinstance(value, (set, frozenset)) else value
        if not is_vector(value):
            return Vector(list(map(to_r, value)))
        if value and isinstance(value[0], str):
            return Vector(tuple(value))
    array = np.asarray(value)
    items = (array if array.dtype.kind in "bc" else array.astype(float, copy=False)).ravel("F")
    return Vector(items, {"dim": Vector(np.array(array.shape))} if array.ndim > 1 else {})


def _column(column: Column) -> Vector:
    cells = column.cells()
    known = [cell for cell in cells if cell is not None]
    if column.type_name in ("category", "ordered"):
        codes = [NA_INTEGER if cell is None else column.categories.index(cell) + 1 for cell in cells]
        classes = ["ordered"] * (column.type_name == "ordered") + ["factor"]
        return Vector(np.array(codes, dtype=int), {"levels": texts(*column.categories), "class": texts(*classes)})
    if any(isinstance(cell, str) for cell in known):
        return Vector(tuple(cells))
    is_logical = len(known) == len(cells) > 0 and all(isinstance(cell, bool) for cell in known)
    return Vector(np.array([_NA_REAL if cell is None else cell for cell in cells], bool if is_logical else float))


_NA_REAL = np.array([0x7FF00000000007A2], np.uint64).view(float)[0]


def _table(table: Table) -> Vector:
    labels = None if table.has_row_numbers else texts(*table.row_labels())
    if table.is_series:
        items, attributes = _column(table.columns[0])
        return Vector(items, attributes | ({"names": labels} if labels else {}))
    attributes = {"names": texts(*table.column_labels()), "class": texts("data.frame")}
    attributes["row.names"] = labels or Vector(np.array([NA_INTEGER, -table.shape[0]]))
    return Vector(list(map(_column, table.columns)), attributes)
