"""Finds the line from which a wrong result takes what is wrong with it."""

import ast
import re
from collections.abc import Collection, Sequence

from propgrade.languages.python.hints.ending import Moment
from propgrade.languages.python.hints.spots import (
    LOOPS,
    Spot,
    in_its_scope,
    names_in,
    on_its_line,
    setters_of,
    values_of,
)
from propgrade.languages.python.mutation import called_name
from propgrade.languages.python.names import root_name
from propgrade.result import Diagnosis

_NOT_FINITE = re.compile(r"(?<![\w'])(nan|inf)\b")
_REORDER = {"set": "a set keeps no order"} | dict.fromkeys(("sort", "sorted", "unique"), "it sorts them")


def of_the_result(moments: Sequence[Moment]) -> Spot | None:
    """The `return`, or the line that last set the variable or made the inner call that it hands on."""
    last, spot = moments[-1], moments[-1].spot
    if last.step.event != "return" or not isinstance(spot.statement, ast.Return):
        return None
    earlier = [moment for moment in reversed(moments[:-1]) if moment.step.call == last.step.call]
    match spot.statement.value:
        case ast.Name(name) if not last.step.left_out:
            setters = setters_of(name, spot.body)
            changes = (each for each in earlier if name in each.step.changed or each.spot.statement in setters)
            return next((each.spot for each in changes if each.step.event != "call"), spot)
        case ast.Call() if len(moments) > 1 and moments[-2].step.value == last.step.value:
            return of_the_result(moments[:-1]) or spot
    return spot


def of_a_fixed_result(moments: Sequence[Moment]) -> Diagnosis | None:
    """Not for a first value that a loop has had the chance to change."""
    spot = of_the_result(moments)
    if not spot or not isinstance(line := spot.statement, (ast.Return, ast.Assign)) or not line.value:
        return None
    has_looped = any(isinstance(outer, LOOPS) for moment in moments for outer in moment.spot.around)
    if (
        names_in([line.value])
        or getattr(line.value, "value", True) is None
        or (isinstance(line, ast.Assign) and has_looped)
    ):
        return None
    return spot.blame(f"This call takes its result from {spot.quote(line)} on line {spot.place.line}.", "origin", "")


def of_another_type(moments: Sequence[Moment], found: str, wanted: str) -> Diagnosis | None:
    if not (spot := of_the_result(moments)):
        return None
    hint = f"{spot.quote(spot.statement)} on line {spot.place.line} makes the result {found}, and the exercise asks for {wanted}."
    return spot.blame(hint, "type", f"Returns {found} in place of {wanted}")


def of_a_new_object(moments: Sequence[Moment]) -> Diagnosis | None:
    """For a function that should have changed its argument."""
    last = moments[-1].spot
    rebinding = [
        line for name in last.parameters for line in setters_of(name, last.body) if isinstance(line, ast.Assign)
    ]
    heading, task = (
        "Makes a new object in place of changing its argument",
        "The exercise asks to change the argument itself.",
    )
    if rebinding:
        hint = f"{last.quote(rebinding[-1])} gives the name a new object, and the caller's stays as it was."
        return last.blame(f"{hint} {task}", "origin", heading, rebinding[-1])
    return last.blame(f"The right value is built and returned as a new object. {task}", "origin", heading)


def of_what_is_not_finite(moments: Sequence[Moment]) -> Diagnosis | None:
    for at, (step, spot, values) in enumerate(moments):
        made = [*step.changed.values(), *filter(None, [step.value])]
        if step.event != "call" and any(_NOT_FINITE.search(value.text) for value in made):
            if "inf" in spot.quote(spot.statement) or step.left_out:
                return None
            before = next((m.values for m in reversed(moments[:at]) if m.step.call == step.call), values)
            given = values_of(names_in(on_its_line(spot.statement)), before, with_entries=True)
            hint = f"NaN or infinity first appears on line {spot.place.line}{f', where {given}' if given else ''}."
            return spot.blame(hint, "origin", "Computes NaN or infinity")
    return None


def of_the_order(moments: Sequence[Moment]) -> Diagnosis | None:
    spots = {moment.spot.statement: moment.spot for moment in moments if moment.step.event != "call"}
    calls = [
        (spot, node)
        for spot in spots.values()
        for node in on_its_line(spot.statement)
        if isinstance(node, ast.Call) and called_name(node) in _REORDER and (node.args or called_name(node) != "set")
    ]
    if len(calls) != 1:
        return None
    spot, call = calls[0]
    hint = (
        f"{spot.quote(call)} on line {spot.place.line} changes the order of the items: {_REORDER[called_name(call)]}."
    )
    return spot.blame(hint, "origin", "Puts the items in another order")


def of_a_part(moments: Sequence[Moment], index: int) -> Diagnosis | None:
    """The one line that goes into this part of the result and into no other."""
    spot = moments[-1].spot
    parts = getattr(getattr(spot.statement, "value", None), "elts", [])
    if moments[-1].step.event != "return" or index >= len(parts):
        return None
    others = set().union(*(_feeding(part, spot) for part in parts if part is not parts[index]))
    own = {line for line in _feeding(parts[index], spot) - others if names_in(on_its_line(line), ast.Load)}
    own |= set() if own or isinstance(parts[index], ast.Name) else {spot.statement}
    if len(own) != 1:
        return None
    return spot.blame(f"Only line {spot.number(*own)} goes into that part alone.", "origin", "", *own)


def _feeding(value: ast.expr, spot: Spot) -> set[ast.stmt]:
    """The statements of a function that set or change the names that a value rests on."""
    names, found = set(names_in([value])), set[ast.stmt]()
    statements = [node for node in in_its_scope(spot.body) if isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr))]
    while new := [line for line in statements if line not in found and not names.isdisjoint(_changed_by(line))]:
        found.update(new)
        names.update(names_in(new))
    return found


def _changed_by(statement: ast.stmt) -> set[str]:
    targets = [statement.value] if isinstance(statement, ast.Expr) else getattr(statement, "targets", None)
    targets = targets or [vars(statement)["target"]]
    return {*map(root_name, targets), *names_in(targets, ast.Store)}


def _is_chained(test: ast.stmt, spot: Spot) -> bool:
    is_an_elif = bool(spot.around) and getattr(spot.around[-1], "orelse", []) == [test]
    return is_an_elif or [type(line) for line in vars(test)["orelse"]] == [ast.If]


def of_one_result_for_all(moments: Sequence[Moment], ran: Collection[Spot]) -> Diagnosis | None:
    """The one test that came out the same way in every call that was followed."""
    statements = {spot.statement for spot in ran}
    tests = {spot.statement: spot for spot in ran if isinstance(spot.statement, (ast.If, ast.While))}
    # In a chain of `elif`, the fault is as likely to lie with the test that is always true.
    alone = {test: spot for test, spot in tests.items() if not _is_chained(test, spot)}
    idle = [(spot, test) for test, spot in alone.items() if statements.isdisjoint(vars(test)["body"])]
    if not idle:
        return of_a_fixed_result(moments) if not tests else None
    spot, test = min(idle, key=lambda pair: pair[0].line)
    at = next((moment.values for moment in moments if moment.spot.statement is test), {})
    condition = vars(test)["test"]
    given = values_of(names_in([condition]), at)
    hint = f"{spot.quote(condition)} on line {spot.place.line} is never true{f'. Here, {given}' if given else ''}."
    return spot.blame(hint, "origin", "Has a test that is never true")
