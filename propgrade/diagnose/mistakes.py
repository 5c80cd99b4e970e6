"""Finds the named mistake whose outputs match a student's."""

from collections.abc import Mapping

from propgrade.bank.model import ExerciseBank, Output
from propgrade.bank.related import Unforeseen
from propgrade.course.checks import BrokenRule, compare_results
from propgrade.diagnose.evidence import Evidence
from propgrade.judge.exam import Cases
from propgrade.judge.trial import Trial
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import Raised
from propgrade.values import wire
from propgrade.values.allowance import RELATIVE, ROUNDING, stated
from propgrade.values.compare import Comparer
from propgrade.values.dialogue import printed_text
from propgrade.values.failure import Failure
from propgrade.values.kinds.effects import effects_of

# A mistake that also fails where the student passes is another mistake, give or take a rounding.
LEAST_SHARED_PASSES = 0.9


def diagnose(evidence: Evidence) -> Diagnosis | None:
    bank = evidence.exam.bank
    name = _matching_mistake(bank, evidence.trial)
    return Diagnosis(bank.mistakes[name].hint, f"mistake:{name}") if name else None


def _matching_mistake(bank: ExerciseBank, trial: Trial) -> str | None:
    cases = trial.cases
    index, miss = next(iter(trial.misses.items()))
    if miss.stopped or (miss.raised and miss.raised.meaning == "endless"):
        hung = not miss.stopped or miss.stopped.reason == "call"
        traits = cases.details.cases[index].traits if hung else []
        return next((name for name, mistake in bank.mistakes.items() if mistake.hangs_when in traits), None)
    if not trial.is_whole:
        return None
    failing = [call for index in trial.misses for call in cases.calls_of(index)]
    passing = [index for index in range(cases.group.count) if index not in trial.misses]
    ranked = []
    for name, differences in cases.details.mistakes.items():
        outputs = dict(enumerate(cases.details.outputs)) | differences
        if differences.keys().isdisjoint(failing) or not all(_agree(trial, c, outputs[c]) for c in failing):
            continue
        if all(_passes(cases, index, outputs) for index in trial.misses):
            continue
        passes = sum(_agree(trial, i, outputs[i]) or _passes(cases, i, outputs) for i in passing)
        if passes >= LEAST_SHARED_PASSES * len(passing):
            ranked.append((passes, sum(value == outputs[call] for call, value in trial.values.items()), name))
    ranked.sort(reverse=True)
    is_tie = len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]
    return ranked[0][2] if ranked and not is_tie else None


def _passes(cases: Cases, index: int, outputs: Mapping[int, Output]) -> bool:
    """Whether a mistake's stored outputs pass a case."""
    own = [output for call in cases.calls_of(index) if isinstance(output := outputs[call], bytes)]
    if len(own) < len(cases.calls_of(index)):
        return False
    try:
        cases.replay(index, own)
    except (BrokenRule, Unforeseen):
        return False
    return True


def _agree(trial: Trial, call: int, output: Output) -> bool:
    value = trial.values[call]
    if isinstance(value, Raised):
        return (value.kind, value.text) == output
    if value == output or isinstance(output, tuple):
        return value == output
    cases, spec = trial.cases, trial.cases.task.spec
    got, wanted = effects_of(wire.decode(value)), effects_of(wire.decode(output))
    scale = cases.details.cases[call].scale if call < cases.group.count else 1.0
    comparer = Comparer(stated(max(spec.tolerance or 0, RELATIVE), None)._replace(absolute=ROUNDING * scale))
    if (got.types, got.raised) != (wanted.types, wanted.raised) or not comparer.matches(got.changed, wanted.changed):
        return False
    if spec.prints and printed_text(got.dialogue or []) != printed_text(wanted.dialogue or []):
        return False
    if comparer.matches(got.value, wanted.value):
        return True
    try:
        compare_results(spec, got.value, wanted.value, None, comparer, scale)
    except (Failure, TypeError, ValueError, LookupError, ArithmeticError):  # A mistake can return anything.
        return False
    return True
