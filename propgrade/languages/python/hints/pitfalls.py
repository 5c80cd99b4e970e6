"""Recognises, in the lines that a failing call ran, the slips that Python lets pass in silence."""

import ast
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence

from propgrade.languages.python.hints.ending import Moment
from propgrade.languages.python.hints.spots import LOOPS, Spot, in_its_scope, names_in, on_its_line, setters_of
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import Glimpse

_LEAVE = (ast.Return, ast.Break, ast.Raise)
_SORTS = {"int": "a number", "float": "a number", "str": "a string", "function": "a function that is not called"}
_SORTS |= dict.fromkeys(("list", "tuple"), "a whole sequence")
_COPYING_CALLS = frozenset("sorted reversed list tuple set str int float abs round len".split())
_COPYING_METHODS = frozenset("upper lower strip lstrip rstrip split join title capitalize astype reshape copy".split())


def find_pitfall(moments: Sequence[Moment]) -> Diagnosis | None:
    spots = list({id(moment.spot.statement): moment.spot for moment in moments if moment.step.event != "call"}.values())
    found = (find(spot) for find in _IN_THE_CODE for spot in spots)
    return _changes_what_it_loops_over(moments) or next(filter(None, found), None) or _compares_other_types(moments)


def _changes_what_it_loops_over(moments: Sequence[Moment]) -> Diagnosis | None:
    for at, (step, spot, values) in enumerate(moments):
        lists = [name for name in step.in_place if values[name].kind == "list" and _shrinks(spot.statement, name)]
        for name, loop in itertools.product(lists, (node for node in spot.around if isinstance(node, ast.For))):
            goes_on = any(later.step.call == step.call and later.spot.statement is loop for later in moments[at:])
            if goes_on and (effect := _effect_on(loop, name, spot)):
                hint = f"{spot.quote(spot.statement)} changes `{name}` while the loop on line {spot.number(loop)} goes over it."
                return spot.blame(f"{hint} {effect}.", "pitfall", "Changes a list while looping over it")
    return None


def _methods_of(name: str, code: ast.AST) -> set[str]:
    return {
        node.attr
        for node in ast.walk(code)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name
    }


def _shrinks(statement: ast.stmt, name: str) -> bool:
    return isinstance(statement, ast.Delete) or not _methods_of(name, statement).isdisjoint(("remove", "pop"))


def _effect_on(loop: ast.For, name: str, spot: Spot) -> str:
    """Of taking an item from a list. It has none on a loop that only counts, or that puts an item back."""
    if not _methods_of(name, loop).isdisjoint(("insert", "append")):
        return ""
    match loop.iter:
        case ast.Name(looped) | ast.Call(ast.Name("enumerate"), [ast.Name(looped), *_]) if looped == name:
            return "The loop then skips the item that moves up"
        case ast.Call(ast.Name("range"), bounds) if len(bounds) < 3 and _rests_on_the_length(bounds[-1], name, spot):
            items = (
                node for node in ast.walk(loop) if isinstance(node, ast.Subscript) and names_in([node.value]) == [name]
            )
            if any(getattr(loop.target, "id", "") in names_in([item.slice]) for item in items):
                return "The positions were counted before the loop began, and the items have moved since"
    return ""


def _rests_on_the_length(bound: ast.expr, name: str, spot: Spot) -> bool:
    setters = (
        line for each in names_in([bound]) for line in setters_of(each, spot.body) if isinstance(line, ast.Assign)
    )
    return any({"len", name} <= set(names_in([code])) for code in (bound, *setters))


def _compares_other_types(moments: Sequence[Moment]) -> Diagnosis | None:
    """A test that sets a number against a string, or either against a list, each time that it runs."""
    seen: dict[ast.Compare, tuple[Spot, set[tuple[str, str]]]] = {}
    for _, spot, values in moments:
        tests = on_its_line(spot.statement) if isinstance(spot.statement, (ast.If, ast.While)) else ()
        for test in (
            node for node in tests if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq))
        ):
            seen.setdefault(test, (spot, set()))[1].add(
                (_sort_of(test.left, values), _sort_of(test.comparators[0], values))
            )
    for test, (spot, sorts) in seen.items():
        if all(left and right and left != right for left, right in sorts):
            hint = f"{spot.quote(test)} compares {' with '.join(min(sorts))}, and those are never equal."
            return spot.blame(hint, "pitfall", "Compares values of different types")
    return None


def _sort_of(value: ast.expr, values: Mapping[str, Glimpse]) -> str:
    known = values.get(value.id) if isinstance(value, ast.Name) else None
    return _SORTS.get(
        type(value.value).__name__ if isinstance(value, ast.Constant) else known.kind if known else "", ""
    )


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
    return spot.blame(hint, "pitfall", "Leaves a loop too early", exits[-1])


def _unread_parameter(spot: Spot, targets: Sequence[ast.expr], last_line: int) -> str | None:
    """The first of the targets' names that is a parameter, and that no line up to this one reads."""
    read = names_in(n for n in in_its_scope(spot.body) if isinstance(n, ast.Name) and n.lineno <= last_line)
    return next((name for name in names_in(targets, ast.Store) if name in spot.parameters and name not in read), None)


def _loop_overwrites_a_parameter(spot: Spot) -> Diagnosis | None:
    loop = spot.statement
    if not isinstance(loop, ast.For) or not (name := _unread_parameter(spot, [loop.target], loop.lineno)):
        return None
    hint = f"The loop uses the name `{name}` for its items, which overwrites the parameter `{name}` before it is read."
    return spot.blame(hint, "pitfall", "Overwrites a parameter")


def _overwrites_a_parameter(spot: Spot) -> Diagnosis | None:
    line = spot.statement
    if not isinstance(line, ast.Assign) or spot.around[-1:] != (spot.function,):
        return None
    if not (name := _unread_parameter(spot, line.targets, line.end_lineno or 0)):
        return None
    hint = f"{spot.quote(line)} overwrites the parameter `{name}` before it is read, so what was passed in is lost."
    return spot.blame(hint, "pitfall", "Overwrites a parameter")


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
        case ast.Expr(ast.UnaryOp(ast.UAdd() | ast.USub()) | ast.BinOp(ast.UnaryOp(ast.UAdd()))):
            hint = "A line that starts with a sign does not continue the line above it, so its value is dropped."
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
