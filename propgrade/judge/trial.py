"""Runs one group of cases through a runner, and checks what comes back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from propgrade.bank.model import further_seed
from propgrade.bank.related import Unforeseen, stored_reply
from propgrade.course.checks import BrokenRule, is_failure
from propgrade.course.code import course_traceback
from propgrade.files import digest
from propgrade.judge.exam import Cases, GraderFault
from propgrade.judge.session import Caller
from propgrade.sandbox.protocol import Call, Raised, Reply
from propgrade.sandbox.runner import Stopped
from propgrade.suite.model import Finding
from propgrade.values import wire
from propgrade.values.compare import Comparer
from propgrade.values.failure import Failure
from propgrade.values.kinds.effects import effects_of

MOST_ACCEPTED, MOST_REJECTED = 1000, 20
# What a check raises when a value is not what it took it for.
_STRANGE_VALUE = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError)


class Miss(msgspec.Struct, frozen=True):
    """How one case failed."""

    arguments: bytes = b""  # Of the call that raised or stopped, or else of the case.
    message: str = ""
    rule: str = ""
    hint: str = ""
    is_comparison: bool = False
    raised: Raised | None = None
    stopped: Stopped | None = None
    is_narrow: bool = False  # This case and all before it pass with a much wider allowance.
    finding: Finding | None = None  # Of a test, or of a property that works through handles.
    is_secret: bool = False  # Whether that comes from a hidden test or a secret case.


class Observation(NamedTuple):
    """What one call did."""

    value: Any
    error: Raised | None
    printed: str


class Trial(msgspec.Struct, frozen=True):
    """The record of one group. It passed if there are no `misses`."""

    cases: Cases
    reply: Reply
    misses: dict[int, Miss] = {}  # By the index of the case, the smallest first.
    values: Mapping[int, bytes | Raised] = {}  # By the index of the call.
    is_whole: bool = False  # Whether every case was judged.

    def observation(self, call: int) -> Observation:
        value, printed = self.values.get(call), self.reply.printed.get(call, "")
        if isinstance(value, bytes):
            return Observation(effects_of(wire.decode(value)).value, None, printed)
        return Observation(None, value, printed)

    @property
    def is_narrow(self) -> bool:
        """Whether it failed, and only by numbers that are nearly right."""
        return self.is_whole and bool(self.misses) and all(miss.is_narrow for miss in self.misses.values())

    def returned(self, call: int) -> Any:
        return self.observation(call).value


class Interrupted(BaseException):
    """A further call raised or stopped. Not an Exception, so that no property can catch it."""

    def __init__(self, miss: Miss) -> None:
        self.miss = miss


def call_once(caller: Caller, call: Call, known: bytes | Raised | None = None) -> Any:
    """The decoded value of one call, which is not made again if it is `known`. Raises Interrupted."""
    try:
        value = caller.run(msgspec.msgpack.encode([call]), 1).values[0] if known is None else known
        if isinstance(value, Raised):
            raise Interrupted(Miss(call.arguments, raised=value))
        return wire.decode(value)
    except Stopped as stop:
        raise Interrupted(Miss(call.arguments, stopped=stop)) from None
    except wire.Malformed:
        raise Interrupted(Miss(call.arguments, stopped=Stopped("garbled"))) from None


def run_trial(cases: Cases, caller: Caller, only: Iterable[int] | None = None, quick: bool = False) -> Trial:
    """`only` picks some cases, and `quick` stops at the first miss. Raises GraderFault."""
    group = cases.group
    indices = range(group.count) if only is None else list(only)
    sent = range(group.call_count) if only is None else [call for index in indices for call in cases.calls_of(index)]
    try:
        reply = caller.run(
            group.calls if only is None else msgspec.msgpack.encode([cases.calls[i] for i in sent]), len(sent)
        )
    except Stopped as stop:
        call = sent[stop.position if 0 <= stop.position < len(sent) else 0]
        trial = _cut_short(cases, stop.earlier, call, stopped=stop)
        return _with_a_smaller_miss(trial, sent, caller) if stop.is_timeout and not quick else trial
    if error := reply.last_error:
        trial = _cut_short(cases, reply, sent[len(reply.values) - 1], raised=error)
        return _with_a_smaller_miss(trial, sent, caller) if error.meaning == "recursion" and not quick else trial
    replies = digest(reply.values)
    if only is None and replies in cases.accepted:
        return Trial(cases, reply)
    values = dict(zip(sent, reply.values))
    if only is None and replies in cases.rejected:
        return Trial(cases, reply, cases.rejected[replies], values, is_whole=True)
    checker = _Checker(cases, caller, values)
    misses, is_whole = checker.check(indices, quick)
    if only is None and is_whole and not checker.called_live:
        _remember(cases, replies, misses)
    return Trial(cases, reply, misses, values, is_whole)


def _remember(cases: Cases, replies: str, misses: dict[int, Miss]) -> None:
    if misses:
        cases.rejected[replies] = misses
        if len(cases.rejected) > MOST_REJECTED:
            del cases.rejected[next(iter(cases.rejected))]
    elif len(cases.accepted) < MOST_ACCEPTED:
        cases.accepted.add(replies)


def _cut_short(cases: Cases, reply: Reply, call: int, **cause: Any) -> Trial:
    index = next(index for index in range(cases.group.count) if call in cases.calls_of(index))
    return Trial(cases, reply, {index: Miss(cases.calls[call].arguments, **cause)})


def _with_a_smaller_miss(trial: Trial, sent: Sequence[int], caller: Caller) -> Trial:
    """A call that never returns must not hide a plainer failure on a case before it."""
    cases, values = trial.cases, dict(zip(sent, trial.reply.values))
    earlier = [index for index in range(min(trial.misses)) if values.keys() >= set(cases.calls_of(index))]
    misses, _ = _Checker(cases, caller, values).check(earlier, quick=True)
    smaller = {index: miss for index, miss in misses.items() if not miss.stopped}
    return Trial(cases, trial.reply, smaller | trial.misses, values) if smaller else trial


class _Checker:
    """Checks cases on the values that a runner returned, and makes any further calls that they lack."""

    def __init__(self, cases: Cases, caller: Caller, values: dict[int, bytes | Raised]) -> None:
        self.cases, self.values, self._caller = cases, values, caller
        self.called_live = False

    def check(self, indices: Sequence[int], quick: bool) -> tuple[dict[int, Miss], bool]:
        """Gives the misses, and whether every case was judged."""
        misses, is_narrow = {}, True
        for index in indices:
            if miss := self._check_case(index):
                if quick or miss.stopped or self._caller.session.runner.is_spent:
                    return {index: miss}, False
                # A live call is not made twice, since the mark of a later case could then depend on this.
                is_narrow = is_narrow and not (
                    miss.raised or self.called_live or self._check_case(index, is_widened=True)
                )
                misses[index] = msgspec.structs.replace(miss, is_narrow=True) if is_narrow else miss
        return misses, True

    def _check_case(self, index: int, is_widened: bool = False) -> Miss | None:
        cases = self.cases
        outputs, stored = cases.details.outputs, cases.details.cases[index]
        if all(self.values[call] == outputs[call] for call in cases.calls_of(index)):
            return None
        made = 0

        def call(exercise: str, values: tuple[Any, ...]) -> Any:
            nonlocal made
            if exercise != cases.task.id:
                return stored_reply(stored, exercise, values)
            further = Call(further_seed(cases.calls[index].seed, made), wire.encode(values))
            planned = stored.further[made] if made < len(stored.further) else None
            is_planned = planned is not None and cases.calls[planned].arguments == further.arguments
            self.called_live |= not is_planned
            made += 1
            return call_once(self._caller, further, self.values[stored.further[made - 1]] if is_planned else None)

        try:
            returned = call_once(self._caller, cases.calls[index], self.values[index])
            cases.checks.run(cases.case(index).widened() if is_widened else cases.case(index), returned, call)
        except Unforeseen as unforeseen:
            raise GraderFault(str(unforeseen)) from None
        except Interrupted as interruption:
            return interruption.miss
        except BrokenRule as broken:
            return self._miss(index, broken)
        return None

    def _miss(self, index: int, broken: BrokenRule) -> Miss:
        cause, hint = broken.cause, ""
        if isinstance(cause, Failure):
            message, hint = cause.message, cause.hint
        elif is_failure(cause):
            message = str(cause) or "The result breaks this rule."
        elif isinstance(cause, _STRANGE_VALUE) and not self._is_like_reference(index):
            message = f"The result is not a value that this rule can be checked on ({type(cause).__name__})."
        else:
            raise GraderFault(f"A check failed to run: {course_traceback(cause, self.cases.task)}")
        return Miss(self.cases.calls[index].arguments, message, broken.rule, hint, broken.is_comparison)

    def _is_like_reference(self, index: int) -> bool:
        outputs = self.cases.details.outputs
        pairs = ((self.values[call], outputs[call]) for call in self.cases.calls_of(index))
        return all(
            isinstance(got, bytes)
            and Comparer().matches(effects_of(wire.decode(got)).value, effects_of(wire.decode(wanted)).value)
            for got, wanted in pairs
        )
