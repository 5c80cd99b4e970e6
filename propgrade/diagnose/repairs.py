"""Finds the faulty line, and the kind of its fault, by edits that make every case pass. No edit is ever shown."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from propgrade.diagnose.evidence import Evidence, spread
from propgrade.diagnose.suspicion import suspicion
from propgrade.judge.edits import Stage
from propgrade.languages.interface import Edit
from propgrade.result import Diagnosis, diagnosis_at
from propgrade.values.kind import leaves

# Of each rank. Few cases mean costly calls.
MOST_EDITS, LEAST_EDITS = 150, 30
MOST_HANGS = 6
MOST_HALF_REPAIRS, MOST_FIRST_HALVES = 12, 2
MOST_COMPARED = 40  # Of the failing cases, and of the passing ones.


class _Half(NamedTuple):
    """An edit that mends the shown case and spoils none."""

    edit: Edit
    still_failing: list[int]


class _Search:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._hinter, self._cases = evidence, evidence.hinter, evidence.trial.cases
        self._failing, self._passing = list(evidence.survey.trial.misses), evidence.survey.passing
        family = self._cases.group.family
        shown = [cases for cases in evidence.exam.groups if cases is self._cases or not cases.group.secret]
        self._whole: list[Stage] = [(cases, None) for cases in shown if cases.group.family in ("", family)]
        self._most = min(MOST_EDITS, max(LEAST_EDITS, 2 * self._cases.group.count))
        self._suspicion = suspicion(evidence)
        tasks = evidence.exam.assignment.tasks
        others = (task for name, task in tasks.items() if name not in (evidence.exam.task.id, *evidence.fix_first))
        values = leaves(list(self._cases.arguments(evidence.miss.arguments).values()))
        has_arrays = any(isinstance(value, (np.ndarray, float)) for value in values)
        edits = self._hinter.repairs({name for task in others for name in task.spec.names}, has_arrays)
        self._edits = sorted(edits, key=lambda edit: (edit.rank, -self._suspicion.get(edit.statement, 0)))

    def _passes(self, edits: Sequence[Edit], *stages: Sequence[int] | None) -> bool:
        """A stage is some cases, or None for all that may be shown."""
        tester, listed = self._evidence.tester, [(self._cases, each) for each in stages if each]
        code = self._hinter.compiled(edits) if tester.stops < MOST_HANGS else b""
        return bool(code) and tester.passes(code, listed + self._whole * (None in stages), self._evidence.budget.left)

    def _ranks(self, edits: Sequence[Edit]) -> Iterator[list[Edit]]:
        return (list(alike)[: self._most] for _, alike in itertools.groupby(edits, lambda edit: edit.rank))

    def run(self) -> Sequence[Edit]:
        """The one edit, or the two, that make every case pass."""
        ran, hopeful = self._suspicion, []
        is_complete = ran and self._evidence.followed.steps[-1].event != "end"
        for edits in self._ranks([e for e in self._edits if not is_complete or not e.must_run or e.statement in ran]):
            for edit in edits:
                if self._passes([edit], [self._evidence.shown], spread(self._passing, 6)):
                    if self._passes([edit], spread(self._failing[1:], 6), None):
                        return [edit]
                    hopeful.append(edit)
        halves = sorted(filter(None, map(self._as_a_half, hopeful[:MOST_HALF_REPAIRS])), key=lambda h: len(h.still_failing))
        for first, failing in halves[:MOST_FIRST_HALVES]:
            for edit in itertools.chain.from_iterable(self._ranks(self._edits)):
                if edit is not first and self._passes([first, edit], failing[:1], spread(failing[1:], 6), None):
                    return [first, edit]
        return []

    def _as_a_half(self, edit: Edit) -> _Half | None:
        evidence, passing = self._evidence, spread(self._passing, MOST_COMPARED)
        tried = sorted(spread(self._failing, MOST_COMPARED) + passing)
        if evidence.tester.stops >= MOST_HANGS:
            return None
        trial = evidence.tester.trial(self._hinter.compiled([edit]), self._cases, tried, evidence.budget.left)
        is_half = trial.is_whole and trial.misses and trial.misses.keys().isdisjoint(passing)
        return _Half(edit, list(trial.misses)) if is_half else None


def diagnose(evidence: Evidence) -> Diagnosis | None:
    """For a secret answer, a line that a small edit repairs would be a clue to it."""
    if not evidence.can_be_run_again or evidence.exam.spec.answer_is_secret:
        return None
    edits = _Search(evidence).run()
    if not edits:
        return None
    first, *second = edits
    if second:
        hint = f"Two small changes make every case pass. {_sentence(first)} {_sentence(second[0])}"
    else:
        hint = f"One small change{f' on line {first.place.line}' if first.place else ''} makes every case pass: {first.words()}."
    return diagnosis_at(hint, f"repair{first.rank}{'+' + str(second[0].rank) if second else ''}", first.place, first.heading)


def _sentence(edit: Edit) -> str:
    words = edit.words()
    return f"On line {edit.place.line}, {words}." if edit.place else f"{words[0].upper()}{words[1:]}."
