"""Looks for a trait of the inputs that divides the cases that fail like the shown one from the rest."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from propgrade.diagnose.evidence import Evidence
from propgrade.diagnose.traits import traits_of
from propgrade.judge.exam import Cases
from propgrade.result import Diagnosis

LEAST_OTHERS = 4
MOST_BY_CHANCE = 1e-4
MOST_BY_CHANCE_AT_AN_EDGE = 0.02  # An edge has few cases, often one, and is a likely cause from the start.
AUTHORED_SHARE = 0.4  # Of the cases with the trait, how many must fail.
MOST_COMMON = 0.75  # A trait of nearly every case says nothing.
_EDGES = ("is empty", "has only one", " is 0", " is 1")


class _Trait(NamedTuple):
    words: str
    cases: set[int]
    is_authored: bool


@functools.lru_cache(256)
def _general_traits(cases: Cases) -> dict[str, set[int]]:
    found: dict[str, set[int]] = defaultdict(set)
    for index in range(cases.group.count):
        for words in traits_of(cases.task.spec.inputs, cases.arguments(cases.calls[index].arguments)):
            found[words].add(index)
    return found


def _traits(evidence: Evidence, known: set[int]) -> Iterator[_Trait]:
    cases = evidence.trial.cases
    for name, words in evidence.exam.bank.traits.items():
        yield _Trait(words, {index for index in known if name in cases.details.cases[index].traits}, True)
    for words, having in _general_traits(cases).items():
        if len(having & known) <= MOST_COMMON * len(known) or "differs from" in words:
            yield _Trait(words, having & known, False)


def diagnose(evidence: Evidence) -> Diagnosis | None:
    (trial, passing), alike = evidence.survey, set(evidence.alike)
    failing, known = set(trial.misses), {*trial.misses, *passing}
    if len(known - alike) < LEAST_OTHERS or evidence.exam.task.needs.is_large:
        return None
    traits = [trait for trait in _traits(evidence, known) if _is_borne_out(trait, alike, failing, len(known))]
    of_the_shown = [trait for trait in traits if evidence.shown in trait.cases]
    covers = [[trait] for trait in of_the_shown if alike <= trait.cases]
    covers.sort(key=lambda cover: (not cover[0].is_authored, len(cover[0].cases - alike)))
    sure = [trait for trait in traits if trait.cases <= failing]
    covers += [[a, b] for a in sure if a in of_the_shown for b in sure if alike <= a.cases | b.cases and b.cases - a.cases]
    if covers:
        words = ", or when ".join(trait.words for trait in covers[0])
        hint = f"It fails {'' if alike == failing else 'in this way '}only when {words}."
    elif always := [trait for trait in sure if trait in of_the_shown and len(passing) >= LEAST_OTHERS]:
        words = max(always, key=lambda trait: len(trait.cases & alike)).words
        hint = f"It fails whenever {words}, and on some other inputs too."
    else:
        return None
    return Diagnosis(hint, "trait", heading=f"Fails when {words}")


def _is_borne_out(trait: _Trait, alike: set[int], failing: set[int], count: int) -> bool:
    """A general trait must hold no passing case, since many are tried, and most go along with a case's size."""
    hits = len(trait.cases & alike)
    if not hits or len(trait.cases & failing) < (AUTHORED_SHARE if trait.is_authored else 1) * len(trait.cases):
        return False
    size, wrong = len(trait.cases), len(alike)
    ways = sum(math.comb(wrong, k) * math.comb(count - wrong, size - k) for k in range(hits, min(size, wrong) + 1))
    is_an_edge = any(edge in trait.words for edge in _EDGES)
    return ways / math.comb(count, size) < (MOST_BY_CHANCE_AT_AN_EDGE if is_an_edge else MOST_BY_CHANCE)
