"""What an R function returned, as the plain data that it means in its exercise."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from propgrade.languages.r.positions import shifted
from propgrade.languages.r.runtime.program import Crossing
from propgrade.languages.r.runtime.serial import Vector
from propgrade.values import forms
from propgrade.values.forms import Form
from propgrade.values.kind import Opaque, leaves
from propgrade.values.kinds.column import Column
from propgrade.values.kinds.table import Table, row_numbers
from propgrade.values.wire import Unsendable

ANY = Form("any")
_SEQUENCES = ("list", "tuple", "set")


def form_of(text: str) -> Form:
    return Form(text.strip()) if text.strip() in forms.CONTAINERS else forms.parse(text)


def result_of(value: Vector | None, crossing: Crossing, has_driver: bool = False) -> Any:
    """A driver may return other parts than the function does. Raises Unsendable."""
    returns, positions = crossing.returns, crossing.positions
    if crossing.kind == "quiz":
        return from_r(value, Form("dict"))
    if crossing.items and (value is None or type(value.items) is list or not len(value.items)):
        return [_parts(item, crossing.items, positions) for item in (value.items if value else ())]
    if isinstance(returns, str):
        return _declared(value, returns, "result" in positions)
    if has_driver and value and len(value.items) == 1 != len(returns) and type(value.items) is not list:
        return from_r(value, Form("float"))
    return _parts(value, returns, positions)


def _parts(value: Vector | None, declared: Mapping[str, str], positions: Sequence[str]) -> Any:
    """A part that has one of the declared names goes to its place, and the others fill the rest in order."""
    if value is None or "dim" in value.attributes or len(value.items) != len(declared) or _kind(value) == "opaque":
        return from_r(value, Form("tuple"))
    items, names = _items(value), value.attribute("names") or [""] * len(declared)
    by_name = {name: at for at, name in enumerate(names) if name in declared}
    rest = (at for at in range(len(items)) if at not in by_name.values())
    found = {name: items[by_name[name] if name in by_name else next(rest)] for name in declared}
    return tuple(_declared(item, declared[name], name in positions) for name, item in found.items())


def _declared(value: Vector | None, form: str, holds_positions: bool) -> Any:
    plain = from_r(value, form_of(form))
    return _from_one(plain) if holds_positions else plain


def _from_one(value: Any) -> Any:
    numbers = (np.asarray(leaf) for leaf in leaves(value))
    if any(each.dtype.kind in "if" and (each < 1).any() for each in numbers):
        raise Unsendable("a position below 1, but positions count from 1 in R")
    return shifted(value, -1)


def _kind(value: Vector) -> str:
    return next(iter(value.attribute("kind")), "")


def _items(value: Vector) -> list[Vector | None]:
    items = value.items
    return items if type(items) is list else [Vector(items[at : at + 1]) for at in range(len(items))]


def from_r(value: Vector | None, form: Form = ANY) -> Any:
    """Under `any`, one number stays an array of one, which the comparer takes for a scalar or a list as needed."""
    if value is None:  # c() and an lapply over nothing are the usual empty collections.
        return [] if form.type in _SEQUENCES and form.is_repeated and form.items and not form.may_be_missing else None
    items, kind, names = value.items, _kind(value), value.attribute("names")
    if kind == "opaque" or (kind == "factor" and form.type in forms.DTYPES):
        return Opaque(items[0][:80] if kind == "opaque" else "factor")
    if kind == "table":
        return _table(value)
    if form.type == "series":
        return Table([_column(None, value)], [Column(None, names)] if names else row_numbers(len(items)), True)
    is_mapping = form.type == "dict" or (form.type == "any" and type(items) is list)
    if is_mapping and len(set(filter(None, names))) == len(items) and (names or form.type == "dict"):
        keys, inner = form.items or (ANY, ANY)
        return {_key(name, keys): from_r(item, inner) for name, item in zip(names, _items(value))}
    if type(items) is list or (form.type in _SEQUENCES and form.items and "dim" not in value.attributes):
        inner_forms = (form.items if form.type in _SEQUENCES and form.items else (ANY,)) * len(items)
        found = [from_r(item, each) for item, each in zip(_items(value), inner_forms)]
        return np.array(found, dtype=object).reshape(shape, order="F").tolist() if (shape := _cells(value)) else found
    is_one = len(items) == 1 and form.type not in _SEQUENCES
    if type(items) is tuple:
        return items[0] if is_one else list(items)
    if is_one and form.type in forms.DTYPES and not form.shape:
        return items[0].item()
    return items.reshape(value.attribute("dim") or -1, order="F").copy()


def _cells(value: Vector) -> list[int]:
    """The shape of a matrix that is a list of single values, as sapply can give."""
    is_flat = all(item and type(item.items) is not list and len(item.items) == 1 for item in _items(value))
    return value.attribute("dim") if is_flat else []


def _key(name: str, form: Form) -> Any:
    """Names are always text in R."""
    try:
        return float(name) if form.type in forms.DTYPES else name
    except ValueError:
        return name


def _column(label: str | None, value: Vector) -> Column:
    items = value.items
    return Column(
        label, list(map(from_r, items)) if type(items) is list else list(items) if type(items) is tuple else items
    )


def _table(value: Vector) -> Table:
    columns = [_column(name, column) for name, column in zip(value.attribute("names"), value.items)]
    labels = value.attribute("rows")
    is_named = any(isinstance(label, str) for label in labels)
    return Table(columns, [Column(None, labels)] if is_named else row_numbers(len(labels)))
