"""Python's side of the search for a cause, for one answer."""

import ast
import posixpath
import textwrap
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from propgrade.course.schema import Assignment
from propgrade.languages.interface import Edit, Listing, OnePart, OtherType, SameForAll, Sign
from propgrade.languages.python import edits
from propgrade.languages.python.hints import ending, errors, faults, origins, pitfalls, rearranging, repair
from propgrade.languages.python.hints.scope import EMPTY, Scope
from propgrade.languages.python.hints.spots import (
    EMPTY_TEXTS,
    Function,
    Spot,
    names_in,
    on_its_line,
    quoted,
    setters_of,
    spot_at,
)
from propgrade.languages.python.names import FUNCTIONS, parameter_names
from propgrade.languages.python.source import Outlined, Source
from propgrade.languages.python.steps import is_comment
from propgrade.languages.python.uses import Uses
from propgrade.result import Diagnosis, Place
from propgrade.sandbox.protocol import Frame, Glimpse, Meaning, Raised, Step
from propgrade.values.show import clip

MOST_LISTED_LINES = 150


class PythonHinter:
    """Its methods are those of `Hinter`. `locate` gives the source and the line that a runner's frame stands for."""

    def __init__(
        self,
        assignment: Assignment,
        name: str,
        main: Source,
        uses: Uses,
        files: Collection[str],
        locate: Callable[[Frame], tuple[Source, int] | None],
    ) -> None:
        self._assignment, self._spec, self._main = assignment, assignment.tasks[name].spec, main
        self._uses, self._files, self._locate = uses, files, locate
        self._spots: dict[Frame, Spot | None] = {}

    def _spot(self, frame: Frame) -> Spot | None:
        if frame not in self._spots:
            self._spots[frame] = spot_at(*found) if (found := self._locate(frame)) else None
        return self._spots[frame]

    def _moments(self, steps: Sequence[Step]) -> list[ending.Moment]:
        values: dict[int, dict[str, Glimpse]] = {}
        moments = []
        for step in steps:
            values[step.call] = values.get(step.call, {}) | step.changed
            if spot := self._spot(step.frame):
                moments.append(ending.Moment(step, spot, values[step.call]))
        return moments

    def diagnose_error(self, raised: Raised, place: Place | None) -> Diagnosis | None:
        if raised.meaning == "no file" and self._spec.argv and raised.name not in self._main.text:
            return None  # The case names it, and may mean it to be missing.
        home = posixpath.dirname(self._main.name) or "."
        supplied = [file for task in self._assignment.tasks.values() for file in task.file_names]
        files = [*(posixpath.relpath(f"/up/{file}", f"/up/{home}") for file in self._files), *supplied]
        found = self._locate(raised.frames[-1]) if raised.frames else None
        spot = spot_at(*found, raised.columns[0] if raised.columns else 0) if found else None
        return errors.diagnose_error(raised, place, spot, self._assignment, files)

    def why_it_is_none(self, steps: Sequence[Step]) -> Diagnosis | None:
        return ending.why_it_is_none(moments) if (moments := self._moments(steps)) else None

    def why_it_never_ends(self, steps: Sequence[Step], meaning: Meaning) -> Diagnosis | None:
        return ending.why_it_never_ends(moments, meaning) if (moments := self._moments(steps)) else None

    def find_pitfall(self, steps: Sequence[Step]) -> Diagnosis | None:
        return pitfalls.find_pitfall(self._moments(steps))

    def origin(self, sign: Sign, steps: Sequence[Step]) -> Diagnosis | None:
        if not (moments := self._moments(steps)):
            return None
        match sign:
            case OtherType(found, wanted):
                return origins.of_another_type(moments, found, wanted)
            case OnePart(index):
                return origins.of_a_part(moments, index)
            case SameForAll(ran):
                return origins.of_one_result_for_all(moments, list(filter(None, map(self._spot, ran))))
        finders = {
            "not finite": origins.of_what_is_not_finite,
            "order": origins.of_the_order,
            "new": origins.of_a_new_object,
        }
        return finders.get(sign, origins.of_a_fixed_result)(moments)

    def unused_parameters(self) -> list[str]:
        function = next((step.function for step in self._uses.steps if self._spec.name in step.names.binds), None)
        if not function or not {"locals", "vars"}.isdisjoint(self._uses.words):
            return []
        return [name for name in parameter_names(function)[: len(self._spec.parameters)] if name not in _read(function)]

    def listing(self, frames: Collection[Frame]) -> Listing:
        spots = {frame: spot for frame in frames if (spot := self._spot(frame))}
        blocks = sorted({(spot.source.name, _outermost(spot).lineno): spot for spot in spots.values()}.items())
        ran = {(spot.source, spot.line) for spot in spots.values()}
        lines: dict[tuple[Source, int], Place] = {}
        for _, spot in blocks:
            source, block = spot.source, _outermost(spot)
            first = min([block.lineno, *(each.lineno for each in getattr(block, "decorator_list", []))])
            texts = textwrap.dedent("\n".join(source.lines[first - 1 : block.end_lineno])).split("\n")
            for number, text in enumerate(texts, first):
                if len(lines) < MOST_LISTED_LINES or (source, number) in ran:
                    place = source.place(number)
                    lines[source, number] = Place(place.file, place.line, place.cell, clip(text.rstrip(), 200))
        index = {line: at for at, line in enumerate(lines)}
        found = {frame: index[line] for frame, spot in spots.items() if (line := (spot.source, spot.line)) in index}
        return Listing(list(lines.values()), found)

    def repairs(self, passing_over: Collection[str], steps: Sequence[Step]) -> list[Edit]:
        kinds: dict[str, set[str]] = {}
        for name, value in (pair for step in steps for pair in step.changed.items()):
            kinds.setdefault(name, set()).update([value.kind, *[EMPTY] * (value.text in EMPTY_TEXTS)])
        return [edit for each in edits.own_steps(self._uses, passing_over) for edit in _repairs_of(*each, kinds)]

    def compiled(self, chosen: Sequence[Edit]) -> bytes:
        return edits.compiled([edit.change for edit in chosen])

    def only_line(self) -> Place | None:
        code = [(source, step) for step, source in self._uses.steps.items() if not step.is_import]
        if len(code) != 1 or not (function := code[0][1].function):
            return None
        lines = [
            each
            for each in function.body
            if not is_comment(each) and not isinstance(each, (ast.Import, ast.ImportFrom))
        ]
        return code[0][0].place(lines[0].lineno) if len(lines) == 1 and not hasattr(lines[0], "body") else None


def _read(function: ast.stmt) -> list[str]:
    updated = [node.target for node in ast.walk(function) if isinstance(node, ast.AugAssign)]
    return names_in([function]) + names_in(updated, ast.Store)


def _outermost(spot: Spot) -> ast.stmt:
    """A method stands without the rest of its class."""
    return next((node for node in (*spot.around, spot.statement) if isinstance(node, FUNCTIONS)), spot.body)


def _repairs_of(source: Source, step: Outlined, kinds: Mapping[str, set[str]]) -> Iterator[Edit]:
    scope = Scope([], [], [], kinds)
    for slot in list(edits.slots_of(source, step)):
        if isinstance(slot.node, FUNCTIONS) and (slot.node is step.node or not step.function):
            scope = _scope_of(slot.node, kinds)
        for fix in (*rearranging.rearrangements(scope, slot.node), *repair.fixes(scope, slot.node)):
            if fix.fault is not faults.VARIABLE or not _is_compared_with(vars(fix.replacement)["id"], slot):
                yield _edit(slot, fix, is_in_a_function=step.is_definition)


def _scope_of(function: Function, kinds: Mapping[str, set[str]]) -> Scope:
    parameters, own = [name for name in parameter_names(function) if name != "self"], names_in([function], ast.Store)
    set_once = [name for name in own if [type(each) for each in setters_of(name, function)] == [ast.Assign]]
    return Scope(parameters, sorted({*parameters, *own}), set(set_once) - set(parameters), kinds)


def _is_compared_with(name: str, slot: edits.Slot) -> bool:
    """To compare a name with itself only switches a branch off, and is never what was meant."""
    tests = ([node.left, *node.comparators] for node in on_its_line(slot.statement) if isinstance(node, ast.Compare))
    return any(slot.node in sides and name in (getattr(side, "id", "") for side in sides) for sides in tests)


def _edit(slot: edits.Slot, fix: faults.Fix, is_in_a_function: bool) -> Edit:
    node, fault = slot.node, fix.fault
    blamed = fix.other if isinstance(fix.other, ast.stmt) else slot.statement

    def words() -> str:
        named = {"it": node, "other": fix.other or node, "line": slot.statement}
        return fault.words.format_map({key: quoted(slot.source, each) for key, each in named.items()})

    line = slot.line if blamed is slot.statement else blamed.lineno
    place = None if fault.rank == faults.GUARD else slot.source.place(line)
    is_on_a_line = is_in_a_function and not isinstance(node, ast.stmt) and not isinstance(blamed, FUNCTIONS)
    statement = slot.source.place(blamed.lineno)
    return Edit(fault.rank, place, statement, is_on_a_line, fault.heading, words, (slot, fix.replacement))
