"""Finds the faulty line, and the kind of its fault, by edits that make every case pass. No edit is ever shown."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from propgrade.diagnose.evidence import Evidence, spread
from propgrade.diagnose.suspicion import suspicion
from propgrade.judge.edits import Stage
from propgrade.languages.interface import Edit, Rank
from propgrade.result import Diagnosis, diagnosis_at

# Of each rank. Few cases mean costly calls.
MOST_EDITS, LEAST_EDITS = 150, 30
MOST_STOPS, MOST_OVERRUNS = 6, 30  # Edits that ended their runner, and that used up their time.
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
        self._all = "every case" if len(self._whole) == len(shown) else "every case of this check"
        self._most = min(MOST_EDITS, max(LEAST_EDITS, 4 * self._cases.group.count))
        self._suspicion = suspicion(evidence)
        tasks = evidence.exam.assignment.tasks
        others = (task for name, task in tasks.items() if name not in (evidence.exam.task.id, *evidence.fix_first))
        edits = self._hinter.repairs({name for task in others for name in task.spec.names}, evidence.followed.steps)
        edits = [edit for edit in edits if edit.rank <= Rank.REPLACEMENT or not evidence.is_costly]
        self._edits = sorted(edits, key=self._order)

    @property
    def _may_go_on(self) -> bool:
        return self._evidence.tester.stops < MOST_STOPS and self._evidence.tester.overruns < MOST_OVERRUNS

    def _order(self, edit: Edit) -> tuple[float, ...]:
        """A term that is put in early can make up for one that a later line lacks, so the later line comes first."""
        line = edit.statement.line if edit.rank <= Rank.REPLACEMENT else -edit.statement.line
        return edit.rank, -self._suspicion.get(edit.statement, 0), line

    def _passes(self, edits: Sequence[Edit], *stages: Sequence[int] | None) -> bool:
        """A stage is some cases, or None for all that may be shown."""
        tester, listed = self._evidence.tester, [(self._cases, each) for each in stages if each]
        code = self._hinter.compiled(edits) if self._may_go_on else b""
        return bool(code) and tester.passes(code, listed + self._whole * (None in stages), self._evidence.budget.left)

    def _capped(self, edits: Iterable[Edit]) -> list[Edit]:
        ranks = itertools.groupby(edits, lambda edit: edit.rank)
        return [edit for _, alike in ranks for edit in itertools.islice(alike, self._most)]

    def run(self, may_take_two: bool) -> Diagnosis | None:
        ran, hopeful = self._suspicion, []
        is_complete = ran and self._evidence.followed.steps[-1].event != "end"
        for edit in self._capped(e for e in self._edits if not is_complete or not e.must_run or e.statement in ran):
            if self._passes([edit], [self._evidence.shown], spread(self._passing, 6)):
                if self._passes([edit], spread(self._failing[1:], 6), None):
                    return _told(f"One small change{_on_its_line(edit)} makes {self._all} pass: {edit.words()}.", edit)
                hopeful.append(edit)
        plain = [edit for edit in hopeful if edit.rank < Rank.GUESS]
        return self._in_halves(plain[:MOST_HALF_REPAIRS]) if may_take_two and not self._evidence.is_costly else None

    def _in_halves(self, hopeful: Sequence[Edit]) -> Diagnosis | None:
        halves = sorted(filter(None, map(self._as_a_half, hopeful)), key=lambda half: len(half.still_failing))
        for first, failing in halves[:MOST_FIRST_HALVES]:
            for edit in self._capped(edit for edit in self._edits if edit is not first):
                if self._passes([first, edit], failing[:1], spread(failing[1:], 6), None):
                    return _told(
                        f"Two small changes make {self._all} pass. {_sentence(first)} {_sentence(edit)}", first
                    )
        alike = set(self._evidence.alike) & set(spread(self._failing, MOST_COMPARED))
        for edit, failing in halves:  # An edit within a line mends a few cases too often by chance.
            if edit.rank == Rank.SLIP and not edit.must_run and alike.isdisjoint(failing):
                return _told(
                    f"One small change{_on_its_line(edit)} mends this failure, though not the others: {edit.words()}.",
                    edit,
                )
        return None

    def _as_a_half(self, edit: Edit) -> _Half | None:
        evidence, passing = self._evidence, spread(self._passing, MOST_COMPARED)
        tried = sorted(spread(self._failing, MOST_COMPARED) + passing)
        if not self._may_go_on:
            return None
        trial = evidence.tester.trial(self._hinter.compiled([edit]), self._cases, tried, evidence.budget.left)
        is_half = trial.is_whole and trial.misses and trial.misses.keys().isdisjoint(passing)
        return _Half(edit, list(trial.misses)) if is_half else None


def diagnose(evidence: Evidence, may_take_two: bool = True) -> Diagnosis | None:
    """For a secret answer, a line that a small edit repairs would be a clue to it."""
    return (
        _Search(evidence).run(may_take_two)
        if evidence.can_be_run_again and not evidence.exam.spec.answer_is_secret
        else None
    )


def _told(hint: str, edit: Edit) -> Diagnosis:
    return diagnosis_at(hint, "repair", edit.place, edit.heading)


def _on_its_line(edit: Edit) -> str:
    return f" on line {edit.place.line}" if edit.place else ""


def _sentence(edit: Edit) -> str:
    words = edit.words()
    return f"On line {edit.place.line}, {words}." if edit.place else f"{words[0].upper()}{words[1:]}."
