"""Compiles one exercise: runs the reference, the checks, the traits and the mistakes on its inputs."""

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from propgrade.bank.draw import Drawer
from propgrade.bank.model import Details, Drawn, ExerciseBank, Group, Mistake, Output, StoredCase, further_seed
from propgrade.bank.reference import Reference, workspace
from propgrade.course.checks import BrokenRule, Case, Checks, call_by_name, conform, is_failure, named_parts
from propgrade.course.code import course_traceback
from propgrade.course.read import read_answers
from propgrade.course.schema import Task
from propgrade.errors import unknown
from propgrade.files import digest
from propgrade.languages.python.runtime.drive import TooSlow, cpu_limit
from propgrade.sandbox.protocol import Call
from propgrade.values import wire
from propgrade.values.compare import Failure
from propgrade.values.show import leaves, show

PRACTICE_SALT = 0
CEILING = 100  # Times the largest output.


class Recipe(msgspec.Struct):
    """How to get an exercise's inputs: keep those of an older bank, or draw them."""

    salt: int = PRACTICE_SALT
    secret_salt: int | None = None
    keep: ExerciseBank | None = None


def build_exercise(task: Task, tasks: Mapping[str, Task], recipe: Recipe) -> ExerciseBank:
    """A failure of the course's code is recorded as the bank's `fault`."""
    try:
        if not task.spec.is_code:
            answers = read_answers(task)
            return ExerciseBank(keys=answers.keys, rubric=answers.rubric)
        with workspace(task), cpu_limit(4 * task.limits.total):
            return _Builder(task, tasks).build(recipe)
    except (Exception, TooSlow, SystemExit) as error:
        return ExerciseBank(fault=f"The cases of {task.id} could not be built: {course_traceback(error, task)}")


def _largest(value: Any, kinds: str) -> float:
    arrays = (np.asarray(leaf) for leaf in leaves(value) if isinstance(leaf, (np.ndarray, float, int)))
    sizes = (np.abs(array) for array in arrays if array.dtype.kind in kinds)
    return max((float(size.max(initial=0, where=size < np.inf)) for size in sizes), default=0.0)


def _inputs_of(group: Group) -> list[Drawn]:
    calls = msgspec.msgpack.decode(group.calls, type=list[Call])
    cases = msgspec.msgpack.decode(group.details, type=Details).cases
    return [Drawn(seed, arguments, case.facts) for (seed, arguments), case in zip(calls, cases)]


class _Builder:
    def __init__(self, task: Task, tasks: Mapping[str, Task]) -> None:
        self.task, self.tasks, self.spec = task, task.siblings or tasks, task.spec
        self.reference = Reference(task)
        self.call = self.reference.caller()
        self.checks = Checks(task, tasks)
        self.traits = {d.function.__name__: d for d in self.reference.declared("trait")}
        self.mistakes = {d.function.__name__: d for d in self.reference.declared("mistake")}
        self._others: dict[str, Any] = {}

    def build(self, recipe: Recipe) -> ExerciseBank:
        if recipe.keep:
            drawn = [(group.family, group.secret, _inputs_of(group)) for group in recipe.keep.groups]
        else:
            drawn = [(name, False, cases) for name, cases in Drawer(self.reference, recipe.salt).families().items()]
            if recipe.secret_salt is not None:
                known = [case.arguments for _, _, cases in drawn for case in cases]
                secret = Drawer(self.reference, recipe.secret_salt, known).families()
                drawn += [(name, True, cases) for name, cases in secret.items() if cases]
        for family, _, cases in drawn:
            if not cases:
                raise ValueError(f"The {family or 'main'} family has no cases.")
        mistakes = {name: Mistake(**declaration.options) for name, declaration in self.mistakes.items()}
        for name, mistake in mistakes.items():
            if mistake.hangs_when and mistake.hangs_when not in self.traits:
                raise ValueError(f"In {name}: {unknown('trait', mistake.hangs_when, self.traits)}")
        traits = {name: declaration.options["when"] for name, declaration in self.traits.items()}
        return ExerciseBank(self.spec.inputs, [self._group(*entry) for entry in drawn], mistakes, traits)

    def _group(self, family: str, secret: bool, drawn: list[Drawn]) -> Group:
        calls = [Call(case.seed, case.arguments) for case in drawn]
        outputs = [self.call(*call) for call in calls]
        # Where every output is tiny, the size of the inputs would make any small answer pass.
        values = list(map(wire.decode, outputs))
        ceiling = CEILING * max(_largest(value, "fi") for value in values)
        parts = list(map(named_parts, values)) if self.spec.scale is None else [{}]
        shared = (key for key in parts[0] if all(key in named for named in parts))
        part_scales = {key: CEILING * max(_largest(named[key], "fi") for named in parts) for key in shared}
        cases = [self._case(case, outputs[index], ceiling, calls, outputs) for index, case in enumerate(drawn)]
        mistakes = {
            name: self._differences(declaration.function, calls, outputs)
            for name, declaration in self.mistakes.items()
            if not declaration.options["hangs_when"]
        }
        details = msgspec.msgpack.encode(Details(cases, outputs, mistakes, part_scales))
        return Group(family, secret, len(drawn), len(calls), msgspec.msgpack.encode(calls), digest(outputs), details)

    def _case(self, drawn: Drawn, output: bytes, ceiling: float, calls: list[Call], outputs: list[bytes]) -> StoredCase:
        """Checks the reference on a case, and appends the further calls that the properties make."""
        arguments = dict(zip(self.spec.inputs, wire.decode(drawn.arguments)))
        scale = _largest(arguments, "f")
        scale = min(scale, ceiling) if self.spec.compare == "values" else scale
        stored = StoredCase(drawn.facts, scale if self.spec.scale is None else self.spec.scale, [], [], [])

        def call(exercise: str, values: tuple[Any, ...]) -> Any:
            if exercise != self.task.id:
                if exercise not in self._others:
                    self._others[exercise] = Reference(self.tasks[exercise]).caller()
                stored.related.append(self._others[exercise](drawn.seed, wire.encode(values)))
                return wire.decode(stored.related[-1])
            calls.append(Call(further_seed(drawn.seed, len(stored.further)), wire.encode(values)))
            stored.further.append(len(outputs))
            outputs.append(self.call(*calls[-1]))
            return wire.decode(outputs[-1])

        try:
            expected = conform(self.spec, arguments, wire.decode(output))
            case = Case(arguments, wire.decode(drawn.facts), expected, stored.scale, {})
            values = case.facts | arguments | {"expected": expected}
            stored.traits = [name for name, trait in self.traits.items() if call_by_name(trait.function, values)]
            self.checks.run(case, wire.decode(output), call)
        except (BrokenRule, Failure) as error:
            cause = error.cause if isinstance(error, BrokenRule) else error
            if not is_failure(cause):
                raise cause from None
            raise ValueError(f"The reference fails its own check on {show(arguments)}: {cause}") from None
        return stored

    def _differences(self, function: Any, calls: list[Call], outputs: list[bytes]) -> dict[int, Output]:
        call = self.reference.caller(function)
        found: dict[int, Output] = {}
        for index, (seed, arguments) in enumerate(calls):
            try:
                output: Output = call(seed, arguments)
            except Exception as error:
                output = type(error).__name__, str(error)
            if output != outputs[index]:
                found[index] = output
        return found
