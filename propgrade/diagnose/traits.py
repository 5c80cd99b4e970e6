"""Looks for a trait of the inputs that divides the failing cases from the passing ones."""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from propgrade.diagnose.evidence import Evidence
from propgrade.judge.exam import Cases
from propgrade.result import Diagnosis
from propgrade.values import forms

LEAST_PASSING = 4
MOST_BY_CHANCE = 1e-4
AUTHORED_SHARE = 0.4  # Of the cases with the trait, how many must fail.
GENERAL_SHARE = 0.85


def quantities(inputs: Mapping[str, str], arguments: Mapping[str, Any]) -> dict[str, float]:
    """A case's sizes and scalar inputs, by name."""
    scalars = {name: value for name, value in arguments.items() if type(value) is float}
    return {**forms.bind(inputs, arguments), **scalars}


@functools.lru_cache(256)
def _general_traits(cases: Cases) -> dict[str, set[int]]:
    inputs, everything = cases.task.spec.inputs, set(range(cases.group.count))
    rows = [quantities(inputs, cases.arguments(cases.calls[index].arguments)) for index in sorted(everything)]
    found: dict[str, set[int]] = defaultdict(set)
    sizes = [name for name in rows[0] if name not in inputs]
    for first, second in itertools.combinations(sizes, 2):
        equal = {i for i, row in enumerate(rows) if row.get(first) == row.get(second)}
        found[f"{first} equals {second}"], found[f"{first} differs from {second}"] = equal, everything - equal
    for name in rows[0]:
        values = [row.get(name, math.nan) for row in rows]
        for value in {0, 1, 2, 3} & Counter(values).keys():
            equal = {i for i in everything if values[i] == value}
            found[f"{name} is {value}"], found[f"{name} is not {value}"] = equal, everything - equal
        found[f"{name} is negative"] = {i for i in everything if values[i] < 0}
        found[f"{name} is positive"] = {i for i in everything if values[i] > 0}
        found[f"{name} is not a whole number"] = {i for i in everything if values[i] % 1}
    return found


def diagnose(evidence: Evidence) -> Diagnosis | None:
    trial = evidence.trial
    sentence = _dividing_trait(trial.cases, evidence.exam.bank.traits, trial.misses) if trial.is_whole else ""
    return Diagnosis(sentence, "trait") if sentence else None


def _dividing_trait(cases: Cases, authored: Mapping[str, str], failing: Collection[int]) -> str:
    """A sentence, or ""."""
    count, failing = cases.group.count, set(failing)
    if count - len(failing) < LEAST_PASSING:
        return ""
    candidates = [
        (f"It fails only when {words}.", having, GENERAL_SHARE) for words, having in _general_traits(cases).items()
    ]
    for name, words in authored.items():
        having = {index for index, case in enumerate(cases.details.cases) if name in case.traits}
        candidates.insert(0, (f"It fails only when {words}.", having, AUTHORED_SHARE))
        candidates.append(
            (f"It passes whenever {words}, and fails on most other cases.", set(range(count)) - having, GENERAL_SHARE)
        )
    best, best_share = "", 0.0
    for sentence, having, least in candidates:
        if failing <= having and (share := len(failing) / len(having)) >= least and share > best_share:
            by_chance = math.prod((len(having) - i) / (count - i) for i in range(len(failing)))
            best, best_share = (sentence, share) if by_chance < MOST_BY_CHANCE else (best, best_share)
    return best
