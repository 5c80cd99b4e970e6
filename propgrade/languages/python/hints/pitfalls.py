"""Recognises, in the lines that a failing call ran, the slips that Python lets pass in silence."""

import ast
from collections.abc import Callable, Iterator, Sequence

from propgrade.languages.python.hints.ending import Moment
from propgrade.languages.python.hints.spots import LOOPS, Spot, in_its_scope, names_in, on_its_line
from propgrade.result import Diagnosis

_LEAVE = (ast.Return, ast.Break, ast.Raise)
_COPYING_CALLS = frozenset("sorted reversed list tuple set str int float abs round len".split())
_COPYING_METHODS = frozenset("upper lower strip lstrip rstrip split join title capitalize astype reshape copy".split())


def find_pitfall(moments: Sequence[Moment]) -> Diagnosis | None:
    spots = list({id(moment.spot.statement): moment.spot for moment in moments if moment.step.event != "call"}.values())
    found = (find(spot) for find in _IN_THE_CODE for spot in spots)
    return _changes_what_it_loops_over(moments) or next(filter(None, found), None)


def _changes_what_it_loops_over(moments: Sequence[Moment]) -> Diagnosis | None:
    for at, moment in enumerate(moments):
        statement, later = moment.spot.statement, (each for each in moments[at:] if each.step.call == moment.step.call)
        loops = [node for node in moment.spot.around if isinstance(node, ast.For)]
        pairs = [(loop, name) for loop in loops for name in moment.step.in_place if name in _looped_over(loop.iter)]
        if not pairs or not _resizes(statement, pairs[0][1]) or moment.values[pairs[0][1]].kind != "list":
            continue
        (loop, name), spot = pairs[0], moment.spot
        if any(each.spot.statement is loop for each in later):
            effect = (
                "The positions were counted before the loop began, and the items have moved since"
                if "len" in names_in([loop.iter])
                else "The loop then skips items, or meets some twice"
            )
            hint = f"{spot.quote(statement)} changes `{name}` while the loop on line {spot.number(loop)} goes over it."
            return spot.blame(f"{hint} {effect}.", "pitfall", "Changes a list while looping over it")
    return None


def _looped_over(items: ast.expr) -> list[str]:
    """The names whose live items, or whose length at the start, a loop depends on."""
    match items:
        case ast.Name(name):
            return [name]
        case ast.Call(ast.Name("enumerate" | "zip"), arguments):
            return [name for argument in arguments for name in _looped_over(argument)]
        case ast.Call(ast.Name("range"), arguments) if len(arguments) < 3:
            lengths = (n for n in ast.walk(arguments[-1]) if isinstance(n, ast.Call) and names_in([n.func]) == ["len"])
            return names_in(argument for call in lengths for argument in call.args)
    return []


def _resizes(statement: ast.stmt, name: str) -> bool:
    methods = (node for node in ast.walk(statement) if isinstance(node, ast.Attribute))
    is_called = any(getattr(m.value, "id", "") == name and m.attr in ("remove", "pop", "insert") for m in methods)
    return is_called or isinstance(statement, ast.Delete)


def _exits(block: Sequence[ast.stmt]) -> Iterator[ast.stmt | None]:
    """Where each way through a block leaves its loop, or None for a way that goes on."""
    for statement in block:
        if isinstance(statement, (*_LEAVE, ast.Continue)):
            yield statement if isinstance(statement, _LEAVE) else None
            return
        if isinstance(statement, ast.If):
            ways = [*_exits(statement.body), *_exits(statement.orelse)]
            if all(ways):
                yield from ways
                return
        if not isinstance(statement, LOOPS) and any(isinstance(n, ast.Continue) for n in in_its_scope(statement)):
            break
    yield None


def _makes_one_pass(spot: Spot) -> Diagnosis | None:
    if not isinstance(loop := spot.statement, LOOPS) or not all(exits := list(_exits(loop.body))) or not exits[-1]:
        return None
    word = type(exits[-1]).__name__.lower()
    if len(exits) == 1:
        how = f"the `{word}` on line {spot.number(exits[-1])} stands inside it, and always runs"
    else:
        how = f"each branch in it ends with `{word}`, so it decides on the first item alone"
    hint = f"The loop on line {spot.number(loop)} never makes a second pass: {how}."
    return spot.blame(hint, "pitfall", "Leaves a loop in its first pass", exits[-1])


def _loop_overwrites_a_parameter(spot: Spot) -> Diagnosis | None:
    if not isinstance(loop := spot.statement, ast.For):
        return None
    earlier = names_in(n for n in in_its_scope(spot.body) if isinstance(n, ast.Name) and n.lineno <= loop.lineno)
    for name in (
        name for name in names_in([loop.target], ast.Store) if name in spot.parameters and name not in earlier
    ):
        hint = (
            f"The loop uses the name `{name}` for its items, which overwrites the parameter `{name}` before it is read."
        )
        return spot.blame(hint, "pitfall", "Overwrites a parameter")
    return None


def _overwrites_a_parameter(spot: Spot) -> Diagnosis | None:
    statement = spot.statement
    if not isinstance(statement, ast.Assign) or spot.around[-1:] != (spot.function,):
        return None
    earlier = names_in(
        n for n in in_its_scope(spot.body) if isinstance(n, ast.Name) and n.lineno <= (statement.end_lineno or 0)
    )
    for name in (
        name for name in names_in(statement.targets, ast.Store) if name in spot.parameters and name not in earlier
    ):
        hint = f"{spot.quote(statement)} overwrites the parameter `{name}` before it is read, so what was passed in is lost."
        return spot.blame(hint, "pitfall", "Overwrites a parameter")
    return None


def _misreads_an_operator(spot: Spot) -> Diagnosis | None:
    for node in on_its_line(spot.statement):
        match node:
            case ast.BinOp(left, ast.BitXor(), right) if _looks_like_a_power(left, right):
                hint = f"In {spot.quote(node)}, `^` is the exclusive or of bits, and not a power."
                return spot.blame(hint, "slip", "Writes `^` for a power")
            case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List())]), ast.Mult()):
                hint = (
                    f"{spot.quote(node)} repeats one inner list, and makes no copies: a change to one row shows in all."
                )
                return spot.blame(hint, "slip", "Shares one list among all rows")
            case ast.BoolOp(ast.Or(), [ast.Compare(), *_, ast.Constant(value) as last]) if value and value is not True:
                hint = f"{spot.quote(node)} is always true: {spot.quote(last)} after `or` is a test of its own."
                return spot.blame(hint, "pitfall", "Writes `or` between values, and not between tests")
    return None


def _looks_like_a_power(base: ast.expr, exponent: ast.expr) -> bool:
    """`^` binds loosely, so the base that was meant is the last operand on its left."""
    while isinstance(base, ast.BinOp):
        base = base.right
    return getattr(base, "value", 0) in (2, 10) or getattr(exponent, "value", 0) == 2


def _has_no_effect(spot: Spot) -> Diagnosis | None:
    heading = "Has a line whose value is dropped"
    match spot.statement:
        case ast.Expr(ast.Compare(ops=[ast.Eq()]) as value):
            hint, heading = (
                f"{spot.quote(value)} compares, and changes nothing. One `=` assigns.",
                "Writes `==` to assign",
            )
        case ast.Expr(ast.Attribute() as value):
            hint = f"{spot.quote(value)} is not called, so it does nothing. A call needs round brackets."
        case ast.Expr(ast.BinOp() as value) if not any(isinstance(node, ast.Call) for node in ast.walk(value)):
            hint = f"{spot.quote(value)} makes a new value, which is not kept. It changes no variable."
        case ast.Expr(ast.Call(func) as value) if _only_copies(func):
            hint = f"{spot.quote(value)} makes a new value, which is not kept. It changes no variable."
        case _:
            return None
    return spot.blame(hint, "pitfall", heading)


def _only_copies(function: ast.expr) -> bool:
    return getattr(function, "id", "") in _COPYING_CALLS or getattr(function, "attr", "") in _COPYING_METHODS


_IN_THE_CODE: tuple[Callable[[Spot], Diagnosis | None], ...] = (
    _loop_overwrites_a_parameter,
    _overwrites_a_parameter,
    _misreads_an_operator,
    _makes_one_pass,
    _has_no_effect,
)
