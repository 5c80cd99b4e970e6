"""Turns changes to a function's syntax into edits that a runner can try."""

import ast
import copy
import marshal
import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from propgrade.languages.interface import Mutation
from propgrade.languages.python import mutation
from propgrade.languages.python.given import Given
from propgrade.languages.python.runtime.compiling import LAZY_ANNOTATIONS, compile_step
from propgrade.languages.python.runtime.program import Replacement
from propgrade.languages.python.source import Outlined, Source
from propgrade.languages.python.uses import Uses

MOST_FUNCTION_LINES = 200


class Slot(NamedTuple):
    """Where a node of a step stands."""

    source: Source
    step: Outlined
    holder: Any  # A list, or the fields of the node above.
    key: Any
    statement: ast.stmt

    @property
    def node(self) -> Any:
        return self.holder[self.key]

    @property
    def line(self) -> int:
        return int(getattr(self.node, "lineno", self.statement.lineno))


Change = tuple[Slot, ast.AST]


def slots_of(source: Source, step: Outlined) -> Iterator[Slot]:
    """The first is that of the step's own node."""

    def below(node: ast.AST, statement: ast.stmt) -> Iterator[Slot]:
        for field, value in ast.iter_fields(node):
            if field in ("decorator_list", "returns", "annotation"):
                continue
            holder, children = (value, enumerate(value)) if isinstance(value, list) else (vars(node), [(field, value)])
            for key, child in list(children):
                if isinstance(child, ast.AST) and not isinstance(child, (ast.Assert, ast.Raise, ast.JoinedStr)):
                    owner = child if isinstance(child, ast.stmt) else statement
                    yield Slot(source, step, holder, key, owner)
                    yield from below(child, owner)

    if step.node:
        yield Slot(source, step, vars(step), "node", step.node)
        yield from below(step.node, step.node)


@contextmanager
def _applied(changes: Sequence[Change]) -> Iterator[None]:
    originals = [slot.node for slot, _ in changes]
    for (slot, replacement), original in zip(changes, originals):
        slot.holder[slot.key] = ast.fix_missing_locations(ast.copy_location(copy.copy(replacement), original))
    try:
        yield
    finally:
        for (slot, _), original in zip(changes, originals):
            slot.holder[slot.key] = original


def compiled(changes: Sequence[Change]) -> bytes:
    """The edit for a runner, or nothing if it is not valid code."""
    steps = {slot.step: slot.source for slot, _ in changes}
    try:
        with _applied(changes):
            code = {step: compile_step(step.node, "<edit>", LAZY_ANNOTATIONS) for step in steps if step.node}
    except (SyntaxError, TypeError, RecursionError):
        return b""
    return msgspec.msgpack.encode(
        [Replacement(steps[step].name, marshal.dumps(each), sorted(step.names.binds)) for step, each in code.items()]
    )


def _header(statement: ast.AST) -> str:
    return ast.unparse(statement).partition("\n")[0]


def own_steps(
    uses: Uses, others: Collection[str], longest: float = MOST_FUNCTION_LINES
) -> list[tuple[Source, Outlined]]:
    """A function first, then its helpers and constants. The `others` are exercises, which have their own turn."""
    return [
        (source, step)
        for step, source in uses.steps.items()
        if step.node and not step.is_import and step.names.binds.isdisjoint(others)
        if step.last_line - step.line < longest
    ]


def mutations(uses: Uses, others: Collection[str], variables: Collection[str], given: Given) -> Iterator[Mutation]:
    """Of the definitions that are not `given`, and of the assignments to these `variables` that can be run again."""
    for source, step in own_steps(uses, others, longest=math.inf):
        names, inner = step.names, list(ast.walk(step.node)) if step.node else []
        is_repeatable = isinstance(step.node, ast.Assign) and not names.binds & names.reads
        if not step.is_definition and not (is_repeatable and names.binds and names.binds <= set(variables)):
            continue
        not_theirs = {line for node in inner if given.holds(node) for line in ast.walk(node)}
        for slot in [slot for slot in slots_of(source, step) if slot.statement not in not_theirs]:
            for replacement in mutation.mutations(slot.node):
                before, is_whole = _header(slot.statement), slot.node is slot.statement
                with _applied([(slot, replacement)]):
                    after = _header(slot.node if is_whole else slot.statement)
                if after != before and (edit := compiled([(slot, replacement)])):
                    yield Mutation(min(names.binds), slot.line, before, after, edit)
