"""Looks for a trait of the inputs that divides the cases that fail like the shown one from the rest."""

import functools
import itertools
import math
import re
from collections import defaultdict
from typing import NamedTuple

from propgrade.diagnose.evidence import Evidence
from propgrade.diagnose.traits import traits_of
from propgrade.judge.exam import Cases
from propgrade.result import Diagnosis

LEAST_OTHERS = 4
MOST_BY_CHANCE = 1e-4
MOST_BY_CHANCE_AT_AN_EDGE = 0.02  # An edge has few cases, often one, and is a likely cause from the start.
AUTHORED_SHARE, SHARE_FOR_A_SIZE = 0.4, 0.85  # Of the cases with the trait, how many must fail.
MOST_COMMON = 0.85  # A trait of nearly every case says nothing, and the few without it may pass by chance.
_EDGE = re.compile(r"is (an )?empty|is not in `|` is 0$")


class _Trait(NamedTuple):
    words: str
    cases: set[int]
    is_authored: bool

    @property
    def is_an_edge(self) -> bool:
        return not self.is_authored and bool(_EDGE.search(self.words))


@functools.lru_cache(256)
def _general_traits(cases: Cases) -> dict[str, set[int]]:
    found: dict[str, set[int]] = defaultdict(set)
    for index in range(cases.group.count):
        for words in traits_of(cases.task.spec.inputs, cases.arguments(cases.calls[index].arguments)):
            found[words].add(index)
    return found


def _traits(evidence: Evidence, known: set[int]) -> list[_Trait]:
    cases = evidence.trial.cases
    authored = [
        _Trait(words, {index for index in known if name in cases.details.cases[index].traits}, True)
        for name, words in evidence.exam.bank.traits.items()
    ]
    general = [_Trait(words, having & known, False) for words, having in _general_traits(cases).items()]
    return [trait for trait in authored + general if len(trait.cases) <= MOST_COMMON * len(known)]


def diagnose(evidence: Evidence) -> Diagnosis | None:
    traits, failing = _borne_out(evidence), set(evidence.survey.trial.misses)
    if len(evidence.alike) < len(failing):  # Among two bugs, what the items are like is too easily a coincidence.
        traits = [trait for trait in traits if trait.is_authored or "` holds " not in trait.words]
    if words := _covering(traits, evidence):
        return _told(f"It fails {'in this way ' * (len(evidence.alike) < len(failing))}only when {words}.", words)
    # Where most cases fail, any trait of the larger ones would seem to be a cause. So only an edge is told alone.
    always = [each for each in traits if evidence.shown in each.cases and each.cases <= failing and each.is_an_edge]
    if not always:
        return None
    words = max(always, key=lambda trait: len(trait.cases)).words
    return _told(f"It fails whenever {words}, and on some other inputs too.", words)


def of_every_failure(evidence: Evidence) -> Diagnosis | None:
    words = len(evidence.alike) == len(evidence.survey.trial.misses) and _covering(_borne_out(evidence), evidence)
    return _told(f"It fails only when {words}.", words) if words else None


def _told(hint: str, words: str) -> Diagnosis:
    return Diagnosis(hint, "trait", heading=f"Fails when {re.sub('an empty (list|tuple)', 'empty', words)}")


def _borne_out(evidence: Evidence) -> list[_Trait]:
    (trial, passing), alike = evidence.survey, set(evidence.alike)
    failing, known = set(trial.misses), {*trial.misses, *passing}
    if not passing or len(known - alike) < LEAST_OTHERS or evidence.exam.task.needs.is_large:
        return []
    return [trait for trait in _traits(evidence, known) if _is_borne_out(trait, alike, failing, len(known))]


def _covering(traits: list[_Trait], evidence: Evidence) -> str:
    """The words for one trait, or for two, that between them hold of all the cases that fail like the shown one."""
    alike, failing = set(evidence.alike), set(evidence.survey.trial.misses)
    if whole := [trait for trait in traits if alike <= trait.cases]:
        return min(whole, key=lambda trait: (not trait.is_authored, len(trait.cases))).words
    pairs = itertools.permutations([trait for trait in traits if trait.cases <= failing], 2)
    covers = ((a, b) for a, b in pairs if a.is_an_edge and evidence.shown in a.cases and alike <= a.cases | b.cases)
    return next((f"{a.words}, or when {b.words}" for a, b in covers), "")


def _is_borne_out(trait: _Trait, alike: set[int], failing: set[int], count: int) -> bool:
    """A trait of the values must hold no passing case, since many are tried, and most go along with a case's size."""
    hits = len(trait.cases & alike)
    least_share = AUTHORED_SHARE if trait.is_authored else 1 if "`" in trait.words else SHARE_FOR_A_SIZE
    if not hits or len(trait.cases & failing) < least_share * len(trait.cases):
        return False
    size, wrong = len(trait.cases), len(alike)
    is_rare_by_nature = trait.is_an_edge or trait.words.endswith((" is 1", "has only one item"))
    ways = sum(math.comb(wrong, k) * math.comb(count - wrong, size - k) for k in range(hits, min(size, wrong) + 1))
    return ways / math.comb(count, size) < (MOST_BY_CHANCE_AT_AN_EDGE if is_rare_by_nature else MOST_BY_CHANCE)
