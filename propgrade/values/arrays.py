"""Numbers and arrays of them: brought into shape, and compared entry by entry. Nothing is broadcast."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from propgrade.values.allowance import Allowance
from propgrade.values.failure import RESULT, fail
from propgrade.values.kind import Array, is_number, unlabelled
from propgrade.values.show import describe, differing, show

EXACT_IN_A_FLOAT = 2**53
_IN_ANY_ARRAY = {float, int, bool, complex}


def numeric(value: Any) -> Array | None:
    """The value as an array of numbers, or None. Numbers that no NumPy type holds exactly stay Python's objects."""
    value = unlabelled(value)
    if isinstance(value, (np.ndarray, np.generic)):
        return np.asarray(value) if value.dtype.kind in "biufcO" else None
    if not isinstance(value, (list, tuple)):
        return np.asarray(value) if is_number(value) else None
    items: Any = value
    if not _IN_ANY_ARRAY.issuperset(map(type, value)):
        items = list(map(numeric, value))
        if any(row is None for row in items):
            return None
        if len({row.shape for row in items}) > 1:  # Rows of shape (d,) and (d, 1) can still be rows of one table.
            items = [row.squeeze() for row in items]
        if len({row.shape for row in items}) > 1:
            return None
        if any(row.dtype == object for row in items):
            return np.array([row.tolist() for row in items], dtype=object)
    found = np.array(items)
    if found.dtype.kind == "f" and _is_huge(found):
        return np.array([np.asarray(item).tolist() for item in items], dtype=object)
    return found


def _is_huge(numbers: Array) -> bool:
    return bool(numbers.size and (numbers.max() >= EXACT_IN_A_FLOAT or numbers.min() <= -EXACT_IN_A_FLOAT))


def as_floats(numbers: Array) -> Array:
    """A number that no float holds becomes infinite."""

    def nearest(number: Any) -> Any:
        try:
            return number if isinstance(number, complex) else float(number)
        except OverflowError:
            return math.inf if number > 0 else -math.inf

    if numbers.dtype == object:
        return np.array(list(map(nearest, numbers.ravel()))).reshape(numbers.shape)
    return numbers.astype(complex if numbers.dtype.kind == "c" else float, copy=False)


def _without_ones(shape: Sequence[int]) -> list[int]:
    return [size for size in shape if size != 1]


def fitted(shape: Sequence[int | None], array: Array) -> Sequence[int] | None:
    """The wanted shape with its free sizes filled in, if the array fits it but for axes of length 1."""
    if array.ndim == len(shape) and all(want in (None, size) for want, size in zip(shape, array.shape)):
        return array.shape
    fixed = math.prod(size for size in shape if size is not None)
    spare = iter(_without_ones(array.shape) if shape.count(None) > 1 else [array.size // max(fixed, 1)])
    sizes = [next(spare, 1) if size is None else size for size in shape]
    both_empty = array.size == 0 and 0 in sizes
    return sizes if both_empty or _without_ones(sizes) == _without_ones(array.shape) else None


def shaped(
    value: Any, shape: Sequence[int | None], what: str, is_strict: bool = False, is_truth: bool = False
) -> Array:
    """The numbers in this shape, in which None is any size. Axes of length 1 count only if it `is_strict`."""
    shape = tuple(shape)
    found = numeric(value)
    sizes = None if found is None else fitted(shape, found)
    if found is None or sizes is None or (is_strict and found.size and tuple(sizes) != found.shape):
        wanted = f"an array of shape {shape}".replace("None", "any") if shape else "one number"
        wanted = "True or False" if is_truth and not shape else wanted
        got = f"has shape {found.shape}" if found is not None and found.ndim else f"is {describe(value)}"
        fail(f"{what} {got}; expected {wanted}.")
    return found.reshape(sizes)


def real(numbers: Array, what: str) -> Array:
    if numbers.dtype == object and any(isinstance(number, complex) for number in numbers.flat):
        numbers = as_floats(numbers)
    if numbers.dtype.kind != "c":
        return numbers
    # The root of an eigenvalue that rounding made negative is about 1e-8.
    if not np.abs(numbers.imag).max(initial=0) <= 1e-6 * np.abs(numbers).max(initial=0):
        fail(f"{what} holds complex numbers: {show(numbers)}.")
    return numbers.real


def finite(numbers: Array, what: str) -> Array:
    if not np.isfinite(numbers).all():
        fail(f"{what} is not finite: {show(numbers)}.")
    return numbers


def array(value: Any, shape: Sequence[int | None], what: str = RESULT) -> Array:
    """The value as a finite float64 array of this shape, in which None is any size."""
    return finite(as_floats(real(shaped(value, shape, what), what)), what)


def wrong_entries(got: Array, expected: Array, allowance: Allowance, room: Any = None) -> Any:
    """Where two arrays of one shape differ. Only expected floats have an allowance, and NaN matches only NaN."""
    if expected.dtype.kind not in "fc":
        may_round = got.dtype != expected.dtype and got.dtype.kind in "iuf" and _is_huge(got)
        return np.asarray(got.astype(object) != expected.astype(object) if may_round else got != expected, bool)
    got, expected = as_floats(got), as_floats(expected)
    wrong = got != expected
    if not wrong.any():
        return wrong
    with np.errstate(all="ignore"):
        is_near = np.abs(got - expected) <= allowance.of(expected, room)
    return wrong & np.where(np.isfinite(expected), ~is_near, ~(np.isnan(got) & np.isnan(expected)))


def compare_arrays(actual: Any, expected: Array, allowance: Allowance, room: Any, what: str) -> None:
    got = shaped(actual, expected.shape, what, is_truth=expected.dtype == bool)
    got = got if expected.dtype.kind == "c" else real(got, what)
    wrong = wrong_entries(got, expected, allowance, room)
    if not wrong.any():
        return
    at = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
    difference = differing(got[at], expected[at])
    if expected.size == 1:
        fail(f"{what} {difference}")
    fail(f"Entry {list(at)} of {what} {difference} {wrong.size - wrong.sum()} of {wrong.size} entries match.")
