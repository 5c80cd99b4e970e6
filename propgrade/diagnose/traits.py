"""The traits that a case's inputs have by themselves, such as "`seq` is empty". No author has to name them."""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from propgrade.values import forms

MOST_ITEMS = 300
_NUMBERS = (int, float)


def quantities(inputs: Mapping[str, str], arguments: Mapping[str, Any]) -> dict[str, float]:
    """A case's sizes and scalar inputs, by name."""
    scalars = {name: value for name, value in arguments.items() if type(value) is float}
    return {**forms.bind(inputs, arguments), **scalars}


def traits_of(inputs: Mapping[str, str], arguments: Mapping[str, Any]) -> Iterator[str]:
    """Each completes "It fails when ...". Of two that hold of the same cases, the earlier is the plainer."""
    collections = {f"`{name}`": items for name, value in arguments.items() if (items := _items(value)) is not None}
    scalars = {f"`{name}`": value for name, value in arguments.items() if type(value) in (*_NUMBERS, str)}
    for name, items in collections.items():
        yield from _of_a_length(name, items, arguments[name.strip("`")])
    for name, value in scalars.items():
        yield from _of_a_text(name, value) if isinstance(value, str) else _of_a_number(name, value)
    yield from _of_sizes(forms.bind(inputs, arguments))
    for (name, value), (other, items) in itertools.product(scalars.items(), collections.items()):
        if name != other and not isinstance(arguments[other.strip("`")], np.ndarray):
            yield from _of_a_member(name, value, other, items)
    for (name, value), (other, second) in itertools.combinations((scalars | collections).items(), 2):
        yield from _of_a_pair(name, value, other, second)
    for name, items in collections.items():
        is_an_array = isinstance(arguments[name.strip("`")], np.ndarray)  # Its entries go along with its size.
        yield from _of_items(name, items, is_an_array) if len(items) <= MOST_ITEMS else ()


def _items(value: Any) -> list[Any] | None:
    if isinstance(value, np.ndarray):
        rows = value[: MOST_ITEMS + 1].tolist() if value.ndim in (1, 2) and value[:1].size <= MOST_ITEMS else None
        return rows and [tuple(row) if value.ndim == 2 else row for row in rows]
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, (list, tuple, set, frozenset, str)) else None


def _of_a_length(name: str, items: list[Any], value: Any) -> Iterator[str]:
    noun = "character" if isinstance(value, str) else "row" if getattr(value, "ndim", 1) == 2 else "item"
    if not items:
        yield f"{name} is empty"
        yield from [f"{name} is an empty {type(value).__name__}"] * isinstance(value, (list, tuple))
    elif len(items) == 1:
        yield f"{name} has only one {noun}"
    elif len(items) == 2:
        yield f"{name} has just two {noun}s"
    yield f"{name} has an {'odd' if len(items) % 2 else 'even'} number of {noun}s"
    yield from [f"{name} is a {type(value).__name__}"] * isinstance(value, (list, tuple))


def _of_a_number(name: str, value: float) -> Iterator[str]:
    yield from [f"{name} is {value:g}"] * (value in (0, 1, 2))
    yield from [f"{name} is {'negative' if value < 0 else 'positive'}"] * bool(value)
    yield from [f"{name} is {'odd' if value % 2 else 'even'}"] * isinstance(value, int)
    yield from [f"{name} is not a whole number"] * bool(value % 1)


def _of_a_text(name: str, text: str) -> Iterator[str]:
    tests = {
        "holds a capital letter": text != text.lower(),
        "holds a space": " " in text,
        "holds a digit": any(map(str.isdigit, text)),
        "holds punctuation": any(not (letter.isalnum() or letter.isspace()) for letter in text),
        "holds something other than letters": bool(text) and not text.isalpha(),
        "has a space at an end, or two in a row": " ".join(text.split()) != text,
    }
    return (f"{name} {words}" for words, holds in tests.items() if holds)


def _of_sizes(sizes: Mapping[str, int]) -> Iterator[str]:
    for name, size in sizes.items():
        tests = {f"is {size}": size <= 1, "is more than 2": size > 2, "is not 2": size != 2}
        yield from (f"{name} {words}" for words, holds in tests.items() if holds)
    for first, second in itertools.combinations(sizes, 2):
        yield f"{first} equals {second}" if sizes[first] == sizes[second] else f"{first} differs from {second}"


def _of_a_member(name: str, value: Any, other: str, items: list[Any]) -> Iterator[str]:
    """Among records, a value is looked for in their fields."""
    count = sum(item == value or (type(item) in (tuple, list) and value in item) for item in items if _is_plain(item))
    yield from [f"{name} is not in {other}"] if not count else [f"{name} is in {other}"]
    yield from [f"{name} is in {other} {'just once' if count == 1 else 'more than once'}"] * bool(count)
    if items and all(type(item) in _NUMBERS for item in (value, *items)):
        tests = {
            "is greater than every item of": value > max(items),
            "is less than every item of": value < min(items),
            "is the first item of": value == items[0],
            "is the last item of": value == items[-1],
            "is at least as large as every item of": value >= max(items),
            "is no larger than any item of": value <= min(items),
        }
        yield from (f"{name} {words} {other}" for words, holds in tests.items() if holds)
    if type(value) is int and value >= len(items):
        yield f"{name} is {'the' if value == len(items) else 'more than the'} length of {other}"


def _is_plain(item: Any) -> bool:
    return type(item) in (*_NUMBERS, str) or (type(item) in (tuple, list) and all(map(_is_plain, item)))


def _of_a_pair(name: str, value: Any, other: str, second: Any) -> Iterator[str]:
    if type(value) is type(second) is int:
        yield f"{name} {'equals' if value == second else 'is less than' if value < second else 'is greater than'} {other}"
    elif isinstance(value, list) and isinstance(second, list) and len(value) != len(second):
        yield f"{name} and {other} differ in length"
        yield f"{name} is {'shorter' if len(value) < len(second) else 'longer'} than {other}"


def _of_items(name: str, items: list[Any], is_an_array: bool) -> Iterator[str]:
    if len(items) > 1 and not is_an_array and all(isinstance(item, Hashable) and _is_plain(item) for item in items):
        with suppress(TypeError):
            most = max(Counter(items).values())
            tests = {
                "holds nothing twice": most == 1,
                "holds something more than once": most > 1,
                "holds something three times or more": most > 2,
                "holds the same thing all through": most == len(items),
                "has two equal neighbours": any(a == b for a, b in itertools.pairwise(items)),
            }
            yield from (f"{name} {words}" for words, holds in tests.items() if holds)
    if items and all(type(item) in _NUMBERS for item in items):
        tests = {
            "holds a 0": 0 in items,
            "holds only zeros": not any(items),
            "holds a negative number": min(items) < 0,
            "holds only negative numbers": max(items) < 0,
            "holds no positive number": max(items) <= 0,
            "is not in ascending order": items != sorted(items),
            "has its largest value more than once": items.count(max(items)) > 1,
        }
        yield from (f"{name} {words}" for words, holds in tests.items() if holds)
    if (
        len(items) > 1
        and not is_an_array
        and all(type(item) is tuple and len(item) == len(items[0]) <= 4 and _is_plain(item) for item in items)
    ):
        for at, column in enumerate(zip(*items)):
            with suppress(TypeError):
                yield from [f"two items of {name} are equal at position {at}"] * (len(set(column)) < len(column))
