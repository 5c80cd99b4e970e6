"""Brings what a function returned into the form that its exercise declares. What does not fit is a Failure."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from propgrade.values import arrays, forms
from propgrade.values.compare import items_of, parts
from propgrade.values.failure import RESULT, fail, that
from propgrade.values.forms import Form, Size
from propgrade.values.kind import Array, Kind, as_mapping, hashable, is_exact_ratio, unlabelled
from propgrade.values.kinds.moment import Moment
from propgrade.values.kinds.table import Table
from propgrade.values.kinds.tensor import Tensor
from propgrade.values.show import describe, plural, show


def as_result(
    returns: str | Mapping[str, str], value: Any, letters: Mapping[str, int], is_finite: bool, what: str = RESULT
) -> Any:
    fitter = _Fitter(letters, is_finite)
    if isinstance(returns, str):
        return fitter.fitted(forms.parse(returns), value, what)
    return tuple(
        fitter.fitted(forms.parse(text), part, f"the part `{name}` of {what}")
        for (name, text), part in zip(returns.items(), parts(value, *returns, what=what))
    )


class _Fitter(NamedTuple):
    letters: Mapping[str, int]
    is_finite: bool

    def fitted(self, form: Form, value: Any, what: str) -> Any:
        if form.type == "any" or (value is None and form.may_be_missing):
            return value
        if form.type == "object":  # It is of the student's own design, so nothing of it is compared.
            return None
        if form.type in forms.DTYPES:
            return self._numbers(form, value, what)
        if form.type in ("series", "table"):
            return _table(form, value, self.letters, what)
        if form.type in forms.CONTAINERS:
            return self._container(form, value, what) if form.items else value
        is_moment = form.type in forms.MOMENTS
        if not isinstance(value, Moment if is_moment else str):
            fail(f"{what} is {describe(value)}; expected {f'a {form.type}' if is_moment else 'a string'}.")
        return value

    def _numbers(self, form: Form, value: Any, what: str) -> Any:
        if form.type == "int" and not form.shape and type(value) is int:
            return value
        shape, is_strict = form.sizes(self.letters), Size("", 1) in form.shape
        found = arrays.real(arrays.shaped(value, shape, what, is_strict, is_truth=form.type == "bool"), what)
        dtype = np.float32 if found.dtype == np.float32 else np.float64
        if form.type in ("int", "bool"):
            found = _whole(found, form.type, what)
        else:
            found = arrays.finite(arrays.as_floats(found), what) if self.is_finite else arrays.as_floats(found)
        if form.type == "tensor":
            return Tensor(found.astype(dtype))
        return found if form.shape else found.item()

    def _container(self, form: Form, value: Any, what: str) -> Any:
        if form.type == "dict":
            if (given := as_mapping(value)) is None:
                fail(f"{what} is {describe(value)}; expected a dict.")
            keys = [hashable(self.fitted(form.items[0], key, f"a key of {what}")) for key in given]
            return {
                k: self.fitted(form.items[1], v, f"part [{show(k)}] of {what}") for k, v in zip(keys, given.values())
            }
        items = list(value) if form.type == "set" and isinstance(value, (set, frozenset)) else items_of(value)
        if items is None:
            fail(f"{what} is {describe(value)}; expected a {form.type}.")
        for length in filter(
            lambda size: size is not None, form.sizes(self.letters) if form.is_repeated else [len(form.items)]
        ):
            that(len(items) == length, f"{what} has length {len(items)}; expected length {length}.")
        fitted = [
            self.fitted(each, item, f"a member of {what}" if form.type == "set" else f"part [{index}] of {what}")
            for index, (each, item) in enumerate(zip(form.items * len(items), items))
        ]
        if form.type != "set":
            return tuple(fitted) if form.type == "tuple" else fitted
        that(len(members := set(map(hashable, fitted))) == len(fitted), f"{what} repeats a member; expected a set.")
        return members


def _whole(numbers: Array, name: str, what: str) -> Array:
    """Whole numbers stay exact: those past 64 bits as Python's own."""
    kind = numbers.dtype.kind
    if name == "int" and kind in "bi":
        return numbers.astype(np.int64, copy=False)
    floats = arrays.as_floats(numbers)
    is_huge = name == "int" and not (np.abs(floats) < arrays.EXACT_IN_A_FLOAT).all()
    if is_huge and all(type(n) is int or abs(n) < 1e308 for n in numbers.ravel().tolist()):
        exact = np.array([int(number) for number in numbers.flat], dtype=object).reshape(numbers.shape)
    else:
        exact = arrays.finite(floats, what).astype(forms.DTYPES[name])
    if (exact != numbers).any():
        fail(f"{what} is {show(numbers)}; expected {'whole numbers' if name == 'int' else 'True or False'}.")
    return exact


def _table(form: Form, value: Any, letters: Mapping[str, int], what: str) -> Table:
    """Its cells are left to the comparison."""
    if form.type == "series" and isinstance(value, dict):
        value = Table([], [], True).like(value)
    if not isinstance(value, Table) or value.is_series != (form.type == "series"):
        fail(f"{what} is {describe(value)}; expected {'a Series' if form.type == 'series' else 'a DataFrame'}.")
    for rows in form.sizes(letters):
        that(rows in (None, value.shape[0]), f"{what} has {plural(value.shape[0], 'row')}; expected {rows}.")
    for name in form.names:
        that(
            name in value.column_labels(),
            f"{what} has no column {show(name)}. Its columns are {show(value.column_labels())}.",
        )
    return value


def with_only(columns: list[str], value: Any, what: str) -> Table:
    """A DataFrame without its other columns."""
    table = _table(Form("table", names=tuple(columns)), value, {}, what)
    kept = [column for column, label in zip(table.columns, table.column_labels()) if label in columns]
    return Table(kept, table.index, False, table.heading)


def alike(value: Any, expected: Any) -> Any:
    """A value in the kinds that the expected one has, as far as it looks like it, so that a property can rely on them."""
    if isinstance(expected, Kind):
        return expected.like(value)
    if isinstance(value, Kind):
        mapping = as_mapping(value) if isinstance(expected, dict) else None
        value = unlabelled(value) if mapping is None else mapping
    if isinstance(value, dict) and isinstance(expected, dict):
        return {key: alike(item, expected.get(key)) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        models = expected if isinstance(expected, (list, tuple)) and expected else [None]
        return type(value)(alike(item, models[min(index, len(models) - 1)]) for index, item in enumerate(value))
    if is_exact_ratio(value) and isinstance(expected, float):
        return arrays.as_floats(np.asarray(value)).item()
    return value
