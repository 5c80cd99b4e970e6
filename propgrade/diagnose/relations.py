"""Looks for one simple relation between a student's outputs and the right ones that holds on every failing case."""

import functools
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from propgrade.course.checks import PRINT_RULE, RAISE_RULE, TYPE_RULE, UNCHANGED_RULE
from propgrade.course.schema import MATCHES_REFERENCE, Exercise
from propgrade.diagnose.evidence import Evidence
from propgrade.diagnose.traits import quantities
from propgrade.result import Diagnosis
from propgrade.values import arrays
from propgrade.values.allowance import ROUNDING, Allowance
from propgrade.values.compare import Comparer
from propgrade.values.floats import is_inexact
from propgrade.values.kind import Array, Kind, leaves
from propgrade.values.kinds.table import Table
from propgrade.values.kinds.tensor import Tensor
from propgrade.values.show import show

LEAST_EVIDENCE = 3
LEAST_CASES_FOR_ALL = 10
MOST_RELATED_BYTES = 1 << 20  # Relations are not sought among huge outputs.
_OF_EFFECTS = (UNCHANGED_RULE, TYPE_RULE, PRINT_RULE, RAISE_RULE)
Sameness = Callable[[Any, Any], bool]


class Pair(NamedTuple):
    got: Any
    wanted: Any
    quantities: Mapping[str, float]  # The case's sizes and scalars, by name.
    vectors: Mapping[str, Array]


def diagnose(evidence: Evidence) -> Diagnosis | None:
    miss, spec, trial = evidence.miss, evidence.exam.spec, evidence.survey.trial
    if miss.raised or miss.stopped or spec.arguments == "in_place" or miss.rule in _OF_EFFECTS:
        return None
    if sum(len(value) for value in trial.values.values() if isinstance(value, bytes)) > MOST_RELATED_BYTES:
        return None
    if found := _of_every_case(evidence):
        return Diagnosis(f"On every case that was tried, {found}.", "relation", heading=_heading(found))
    pairs = []
    for index in evidence.alike:
        case = trial.cases.case(index)
        vectors = {name: v for name, v in case.arguments.items() if isinstance(v, np.ndarray) and v.dtype.kind == "f"}
        vectors = {name: vector for name, vector in vectors.items() if vector.ndim == 1}
        pairs.append(Pair(trial.returned(index), case.expected, quantities(spec.inputs, case.arguments), vectors))
    if not (found := _of_the_failures(spec, pairs)):
        return None
    where = "On every failing case" if len(pairs) == len(trial.misses) else "Wherever it fails in this way"
    return Diagnosis(f"{where}, {found}{'.' * (found[-1] != '?')}", "relation", heading=_heading(found))


def wrong_parts(evidence: Evidence) -> list[int]:
    """Of a result that is a tuple of several, and has one right answer."""
    spec, trial = evidence.exam.spec, evidence.survey.trial
    pairs = [Pair(trial.returned(index), trial.cases.case(index).expected, {}, {}) for index in evidence.alike[:20]]
    if MATCHES_REFERENCE not in spec.checks or not all(map(_has_the_parts, pairs)):
        return []
    with np.errstate(all="ignore"):
        parts = [zip(_scaled(pair, spec.compare != "values"), pair.wanted) for pair in pairs]
    return sorted({at for each in parts for at, (got, wanted) in enumerate(each) if not _matches(got, wanted)})


def _has_the_parts(pair: Pair) -> bool:
    return (
        isinstance(pair.got, (tuple, list)) and isinstance(pair.wanted, tuple) and len(pair.got) == len(pair.wanted) > 1
    )


def _heading(found: str) -> str:
    if "whatever the input" in found:  # Without the value, which is the student's text.
        return "Returns the same thing whatever the input"
    if "order" in found:
        return "Puts the items in another order"
    words = re.split(r"[.:;] ", found)[0].replace("your result", "the result").replace("you return", "are returned")
    return words[0].upper() + words[1:]


def _of_every_case(evidence: Evidence) -> str:
    """What holds of the passing cases too. Of a truth value or a label, nothing less tells one mistake from another."""
    trial, passing = evidence.survey
    indices = [index for index in (*trial.misses, *passing) if isinstance(trial.values.get(index), bytes)]
    if len(indices) < max(LEAST_CASES_FOR_ALL, len(trial.misses) + len(passing)) or evidence.exam.spec.has_dialogue:
        return ""
    got, cases = trial.returned(evidence.shown), trial.cases
    if len({trial.values[index] for index in indices}) == 1:
        return "" if got is None else f"the function returns `{show(got)}`, whatever the input"
    numbers = _numeric(got), _numeric(cases.case(evidence.shown).expected)
    has_the_right_values = numbers[0] is not None and numbers[1] is not None and _matches(*numbers)
    for name in () if has_the_right_values else evidence.exam.spec.inputs:
        if all(_matches(trial.returned(index), cases.case(index).arguments[name], 0) for index in indices):
            return f"the result is just `{name}`, as it was passed in"
    is_opposite = not passing and all(isinstance(trial.returned(index), (bool, np.bool_)) for index in indices)
    is_compared = all(miss.is_comparison for miss in trial.misses.values()) and not evidence.exam.spec.answer_is_secret
    return "the result is the opposite of the right answer" if is_opposite and is_compared else ""


def _of_the_failures(spec: Exercise, pairs: Sequence[Pair]) -> str:
    """Completes "On every failing case, ...", or is ""."""
    if any(pair.got is None or isinstance(pair.wanted, (bool, np.bool_)) for pair in pairs):
        return ""
    if all(not is_finite(pair.got) and is_finite(pair.wanted) and not isinstance(pair.got, Table) for pair in pairs):
        return "the result holds NaN or infinity. Is there a division by 0, an overflow or a negative root?"
    # Where many answers are right, the reference's is only one of them, and may not be given away.
    if MATCHES_REFERENCE not in spec.checks or spec.answer_is_secret or len(pairs) < LEAST_EVIDENCE:
        return ""
    names, up_to_scale = [] if isinstance(spec.returns, str) else list(spec.returns), spec.compare != "values"
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return _of_parts(pairs, names, up_to_scale) or _of_values(pairs, "your result", up_to_scale)


def _matches(got: Any, wanted: Any, tolerance: float = 1e-6, scale: float = 0) -> bool:
    return Comparer(Allowance(0, 0, tolerance, ROUNDING * scale)).matches(got, wanted)


def _numeric(value: Any) -> Array | None:
    """Not for a table, whose labels a relation of bare numbers would pass over."""
    found = None if isinstance(value, Kind) and not isinstance(value, Tensor) else arrays.numeric(value)
    return found if found is None or found.dtype != object else arrays.as_floats(found)


def is_finite(value: Any) -> bool:
    return all(np.isfinite(leaf).all() for leaf in leaves(value) if is_inexact(leaf))


def _of_parts(pairs: Sequence[Pair], names: Sequence[str], up_to_scale: bool) -> str:
    if not all(isinstance(pair.got, (tuple, list)) and pair.got for pair in pairs):
        return ""
    if all(len(pair.got) > 1 and _matches(pair.got[0], pair.wanted, 1e-6) for pair in pairs):
        return "the right answer is the first of several things that you return"
    if not all(isinstance(pair.wanted, tuple) and len(pair.got) == len(pair.wanted) for pair in pairs):
        return ""
    if all(_matches(pair.got[::-1], pair.wanted, 1e-6) for pair in pairs):
        return "the parts of your result are right, but swapped"
    found = []
    for index in range(len(pairs[0].wanted)):
        parts = [pair._replace(got=_scaled(pair, up_to_scale)[index], wanted=pair.wanted[index]) for pair in pairs]
        if wrong := [part for part in parts if not _matches(part.got, part.wanted, 1e-6)]:
            name = f"`{names[index]}`" if names else f"part {index} of your result"
            found.append((name, _of_values(wrong, name, False) if len(wrong) >= LEAST_EVIDENCE else ""))
    if len(found) == 1 and len(pairs[0].wanted) > 1:
        return f"{found[0][1]}; the rest is right" if found[0][1] else f"only {found[0][0]} is wrong"
    return " and ".join(text for _, text in found) if all(text for _, text in found) else ""


def _scaled(pair: Pair, up_to_scale: bool) -> Sequence[Any]:
    """A plane's parts, brought to the scale of the right answer."""
    parts = [part for part in map(_numeric, pair.got) if part is not None]
    if not up_to_scale or len(parts) != len(pair.got):
        return list(pair.got)
    return [part * np.linalg.norm(pair.wanted[0]) / np.linalg.norm(parts[0].ravel()) for part in parts]


def _of_values(pairs: Sequence[Pair], subject: str, up_to_scale: bool) -> str:
    numbers = []
    for pair in pairs:
        got, wanted = _numeric(pair.got), _numeric(pair.wanted)
        if got is None or wanted is None or "c" in (got.dtype.kind, wanted.dtype.kind):
            return _of_sequences(pairs, subject)
        got, wanted = got.astype(float), wanted.astype(float)
        if not np.isfinite(wanted).all() or (up_to_scale and not wanted.any()):
            return ""
        if up_to_scale and got.any():
            got, wanted = got / np.linalg.norm(got.ravel()), wanted / np.linalg.norm(wanted.ravel())
        numbers.append(pair._replace(got=got, wanted=wanted))
    sizes = [float(np.abs(pair.wanted).max(initial=0)) for pair in numbers]
    scale = 1e-3 * min(filter(None, sizes), default=0)  # Where terms cancel, a relation holds only so far.

    def same(got: Any, wanted: Any) -> bool:
        return _matches(got, np.asarray(wanted, float), scale=scale)

    if all(same(pair.got, pair.wanted) for pair in numbers):  # Every relation that keeps a value would seem to hold.
        return _of_near_misses(pairs, numbers, subject)
    for words, holds in _candidates(numbers, same):
        if all(holds(pair) for pair in numbers):
            return f"{subject} {words}"
    return _of_sequences(pairs, subject)


def _of_near_misses(pairs: Sequence[Pair], numbers: Sequence[Pair], subject: str) -> str:
    exact = [(arrays.numeric(pair.got), arrays.numeric(pair.wanted)) for pair in pairs]
    if all(_matches(got, wanted, 0) for got, wanted in exact):
        return f"{subject} has the right values, but in another container or nesting"
    if not any(is_inexact(leaf) for pair in pairs for leaf in leaves(pair.wanted)):
        is_float = all(any(map(is_inexact, leaves(pair.got))) for pair in pairs)
        return f"{subject} is right only to the digits of a float, and it must be exact" * is_float
    for digits in (digits for digits in range(13) if all(_is_rounded(digits, pair) for pair in numbers)):
        return f"{subject} is the right answer rounded to {digits} decimals"
    return ""


def _of_sequences(pairs: Sequence[Pair], subject: str) -> str:
    if not all(isinstance(value, (list, tuple, str)) for pair in pairs for value in pair[:2]):
        return ""
    if not any(len(pair.got) for pair in pairs):
        return f"{subject} is empty"
    tests: dict[str, Callable[[Any, Any], bool]] = {
        "is the right answer in reverse order": lambda got, wanted: _matches(got[::-1], wanted),
        "has the right items in another order": lambda got, wanted: sorted(map(show, got)) == sorted(map(show, wanted)),
        "lacks the last item": lambda got, wanted: _matches(got, wanted[:-1]),
        "lacks the first item": lambda got, wanted: _matches(got, wanted[1:]),
        "has one item too many at the end": lambda got, wanted: _matches(got[:-1], wanted),
        "has one item too many at the start": lambda got, wanted: _matches(got[1:], wanted),
        "starts as it should, but ends too soon": lambda got, wanted: _matches(got, wanted[: len(got)]),
        "starts as it should, but goes on too long": lambda got, wanted: _matches(got[: len(wanted)], wanted),
        "holds an item only once where it belongs there several times": lambda got, wanted: (
            list(map(show, got)) == list(dict.fromkeys(map(show, wanted)))
        ),
    }
    return next((f"{subject} {words}" for words, holds in tests.items() if all(holds(*p[:2]) for p in pairs)), "")


def _candidates(pairs: Sequence[Pair], same: Sameness) -> Iterator[tuple[str, Callable[[Pair], object]]]:
    def equals(transform: Callable[[Array], Any]) -> Callable[[Pair], bool]:
        return lambda p: same(p.got, transform(p.wanted))

    def is_within(values: Array, allowed: tuple[int, int]) -> bool:
        return bool(np.isin(values, allowed).all())

    # Of a single number, or of a few values, many relations hold by chance.
    is_array, is_varied = any(p.wanted.size > 1 for p in pairs), len({v for p in pairs for v in p.wanted.flat}) > 2
    if is_array:
        yield "is all zeros", lambda p: p.got.size and not p.got.any()
        yield "uses 0 where the label is -1", lambda p: is_within(p.wanted, (-1, 1)) and same(p.got, p.wanted > 0)
        yield "uses -1 where the label is 0", lambda p: is_within(p.wanted, (0, 1)) and same(p.got, 2 * p.wanted - 1)
        yield "has every entry the wrong way round", lambda p: is_within(p.wanted, (0, 1)) and same(p.got, 1 - p.wanted)
    if is_array and any(p.got.size for p in pairs):
        yield (
            "lists indices in place of True and False",
            lambda p: p.wanted.ndim and is_within(p.wanted, (0, 1)) and same(p.got, np.flatnonzero(p.wanted)),
        )
    if is_array or is_varied:
        yield "is the negative of the right answer", equals(np.negative)
    yield "is the transpose of the right answer", lambda p: p.wanted.ndim == 2 and same(p.got, p.wanted.T)
    yield "lacks the first row or entry", lambda p: p.wanted.ndim and same(p.got, p.wanted[1:])
    yield "lacks the last row or entry", lambda p: p.wanted.ndim and same(p.got, p.wanted[:-1])
    yield "has one row or entry too many at the end", lambda p: p.got.ndim and same(p.got[:-1], p.wanted)
    yield "has one row or entry too many at the start", lambda p: p.got.ndim and same(p.got[1:], p.wanted)
    yield "is the right answer in reverse order", lambda p: p.wanted.ndim and same(p.got, p.wanted[::-1])
    yield ("has the right entries, but flattened", lambda p: p.wanted.ndim > 1 and same(p.got, p.wanted.ravel()))
    yield ("has not been summed over its rows", lambda p: p.got.ndim > p.wanted.ndim and same(p.got.sum(0), p.wanted))
    if not is_varied:
        return
    for words, function in _FUNCTIONS.items():
        yield f"is {words} the right answer", equals(function)
    yield "is the right answer cut to whole numbers. Is an array of integers being filled?", equals(np.trunc)
    for digits in range(7):
        yield f"is the right answer rounded to {digits} decimals", functools.partial(_is_rounded, digits)
    if any(p.got.size != p.wanted.size or not p.got.size for p in pairs):
        return
    yield from _factors(pairs, same)
    yield ("has the right entries in another order", lambda p: same(np.sort(p.got, None), np.sort(p.wanted, None)))


def _is_rounded(digits: int, pair: Pair) -> bool:
    return Comparer(Allowance(1e-12, 0)).matches(pair.got, pair.wanted.round(digits))


_FUNCTIONS: dict[str, Callable[[Array], Any]] = {
    "the absolute value of": np.abs,
    "only the sign of": np.sign,
    "the square of": np.square,
    "the square root of": np.sqrt,
    "one over": np.reciprocal,
    "one minus": lambda wanted: 1 - wanted,
    "the sum of the entries of": np.sum,
    "the mean of the entries of": np.mean,
}


def _factors(pairs: Sequence[Pair], same: Sameness) -> Iterator[tuple[str, Callable[[Pair], object]]]:
    """Scalings and shifts: by a constant, by a quantity of the case, or by something that varies."""

    def ratio(p: Pair) -> float:
        at = np.abs(p.wanted).argmax()
        return float(p.got.flat[at] / p.wanted.flat[at])

    def shift(p: Pair) -> float:
        return float(p.got.flat[0] - p.wanted.flat[0])

    def named(p: Pair) -> dict[str, float]:
        lengths = {f"the length of {name}": float(np.linalg.norm(vector)) for name, vector in p.vectors.items()}
        return {**p.quantities, **lengths}

    def by(name: str, combine: Callable[[Array, Any], Any]) -> Callable[[Pair], bool]:
        return lambda p: name in named(p) and same(p.got, combine(p.wanted, np.float64(named(p)[name])))

    yield (
        "is nearly right: within 0.1%, as after an added epsilon or a rounding",
        lambda p: _matches(p.got, p.wanted, 1e-3),
    )
    factor, offset = ratio(pairs[-1]), shift(pairs[-1])
    if len({p.wanted.tobytes() for p in pairs}) >= LEAST_EVIDENCE and np.isfinite([factor, offset]).all():
        if factor:
            yield f"is {factor:.4g} times the right answer", lambda p: same(p.got, p.wanted * factor)
        entries = " in every entry" * any(p.wanted.ndim for p in pairs)
        yield (
            f"is {abs(offset):.4g} too {'large' if offset > 0 else 'small'}{entries}",
            lambda p: same(p.got, p.wanted + offset),
        )
    for name in named(pairs[0]):
        yield f"is the right answer multiplied by {name}", by(name, np.multiply)
        yield f"is the right answer divided by {name}", by(name, np.divide)
        yield f"is the right answer minus {name}", by(name, np.subtract)
        yield f"is the right answer plus {name}", by(name, np.add)
        yield (f"is off by twice {name}, as if {name} had the wrong sign", by(name, lambda wanted, q: wanted - 2 * q))
        yield (f"is off by twice {name}, as if {name} had the wrong sign", by(name, lambda wanted, q: wanted + 2 * q))
        yield (f"is ({name} - 1)/{name} times the right answer", by(name, lambda wanted, q: wanted * (q - 1) / q))
        yield (f"is {name}/({name} - 1) times the right answer", by(name, lambda wanted, q: wanted * q / (q - 1)))
    if sum(np.unique(p.wanted).size > 2 for p in pairs) >= LEAST_EVIDENCE:
        yield (
            "is a multiple of the right answer, so only its scale is wrong",
            lambda p: ratio(p) > 0 and same(p.got, p.wanted * ratio(p)),
        )
        yield "is off by the same amount in every entry", lambda p: same(p.got, p.wanted + shift(p))
        yield "has the right sizes, but some wrong signs", lambda p: same(np.abs(p.got), np.abs(p.wanted))
