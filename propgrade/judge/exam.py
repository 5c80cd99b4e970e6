"""An exercise with its cases. It serves every submission."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from propgrade.bank.model import Details, ExerciseBank, Group
from propgrade.course.checks import Case, Checks, conform
from propgrade.course.schema import MATCHES_REFERENCE, Assignment, Task
from propgrade.sandbox.protocol import Call
from propgrade.values import wire


class GraderFault(Exception):
    """The course's own code failed."""


class Cases:
    """A group of the bank, decoded only as far as it is needed."""

    def __init__(self, task: Task, tasks: Mapping[str, Task], group: Group) -> None:
        self.task, self.tasks, self.group = task, tasks, group
        self._kept: dict[int, Case] = {}
        # The same replies get the same verdict, and the reference's were checked when the bank was built.
        self.accepted = {(group.outputs_digest, is_single) for is_single in (False, True)}
        self.rejected: dict[tuple[str, bool], Any] = {}  # The misses of the latest replies that failed.

    @functools.cached_property
    def calls(self) -> list[Call]:
        return msgspec.msgpack.decode(self.group.calls, type=list[Call])

    @functools.cached_property
    def details(self) -> Details:
        return msgspec.msgpack.decode(self.group.details, type=Details)

    @functools.cached_property
    def checks(self) -> Checks:
        return Checks(self.task, self.tasks)

    def arguments(self, encoded: bytes) -> dict[str, Any]:
        return dict(zip(self.task.spec.inputs, wire.decode(encoded)))

    def case(self, index: int) -> Case:
        """Decoded anew each time, unless there is no property that could change it."""
        if self.task.spec.checks != [MATCHES_REFERENCE]:
            return self._decoded(index)
        if index not in self._kept:
            self._kept[index] = self._decoded(index)
        return self._kept[index]

    def _decoded(self, index: int) -> Case:
        stored, arguments = self.details.cases[index], self.arguments(self.calls[index].arguments)
        expected = conform(self.task.spec, arguments, wire.decode(self.details.outputs[index]))
        return Case(arguments, wire.decode(stored.facts), expected, stored.scale, self.details.part_scales)

    def calls_of(self, index: int) -> list[int]:
        return [index, *self.details.cases[index].further]

    def replay(self, index: int, outputs: Iterable[bytes]) -> None:
        """Checks a case on stored outputs, one for each of its calls. Raises BrokenRule."""
        own, related = iter(outputs), iter(self.details.cases[index].related)

        def call(exercise: str, _: object = None) -> Any:
            return wire.decode(next(own if exercise == self.task.id else related))

        self.checks.run(self.case(index), call(self.task.id), call)


class Exam:
    def __init__(self, assignment: Assignment, task: Task, bank: ExerciseBank) -> None:
        self.assignment, self.task, self.spec, self.bank = assignment, task, task.spec, bank
        self.groups = [Cases(task, assignment.tasks, group) for group in bank.groups]
