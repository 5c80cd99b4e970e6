"""Reads from a call's steps why it gave no result: it returned None, looped for ever, or recursed without end."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from propgrade.languages.python.hints.spots import (
    LOOPS,
    Spot,
    code,
    gives_none,
    in_its_scope,
    listed,
    names_in,
    on_its_line,
    values_of,
)
from propgrade.languages.python.names import parameter_names
from propgrade.languages.python.steps import is_comment
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import Glimpse, Meaning, Step

_NO_RETURN = "Ends without a `return` for some inputs"
LEAST_DEPTH = 4  # Of calls that have not returned, in a trace of a recursion without end.


class Moment(NamedTuple):
    """A step, with its line and all the names of its call once it has run."""

    step: Step
    spot: Spot
    values: dict[str, Glimpse]


def why_it_is_none(moments: Sequence[Moment]) -> Diagnosis | None:
    """A None that a function only hands on is followed into the call that gave it."""
    last = moments[-1]
    if last.step.event != "return" or not last.step.value or last.step.value.kind != "NoneType":
        return None
    spot, before = last.spot, moments[-2] if len(moments) > 1 else last
    returns = (node for node in (spot.statement, *on_its_line(spot.statement)) if isinstance(node, ast.Return))
    match next(returns, None):
        case None:
            return _fell_off_the_end(moments)
        case ast.Return(ast.Call() as call) if gives_none(call):
            return spot.blame(f"This line returns None: {spot.why_none(call)}.", "slip", "Returns the None of a method")
        case ast.Return(ast.Call()) if before.step.call != last.step.call:
            return why_it_is_none(moments[:-1])
        case ast.Return(ast.Name(name)):
            hint = f"`{name}` is still None when line {spot.place.line} returns it."
            return spot.blame_for_none(name) or spot.blame(hint, "none", "Returns None")
        case ast.Return(None | ast.Constant(None)) if not _returns_a_value(spot):
            return _fell_off_the_end(moments)
        case ast.Return(None | ast.Constant(None)) as bare:
            hint = f"This call reaches {spot.quote(bare)} on line {spot.place.line}, although it has an answer to give."
            return spot.blame(hint, "none", "Returns None where there is an answer")
    return None


def _returns_a_value(spot: Spot) -> bool:
    values = (node.value for node in in_its_scope(spot.body) if isinstance(node, ast.Return))
    return any(value and getattr(value, "value", True) is not None for value in values)


def _fell_off_the_end(moments: Sequence[Moment]) -> Diagnosis:
    own = [moment for moment in moments if moment.step.call == moments[-1].step.call]
    idle = (ast.Pass, ast.Break)
    last = next(
        (m for m in reversed(own) if not is_comment(m.spot.statement) and not isinstance(m.spot.statement, idle)),
        own[-1],
    )
    spot, statement = last.spot, last.spot.statement
    printing = next((m.spot for m in reversed(own) if "print" in names_in(on_its_line(m.spot.statement))), None)
    has_return = _returns_a_value(spot)
    if printing and (not has_return or printing is spot):
        hint = f"Line {printing.place.line} prints a value, which does not return it, so the function gives None."
        return printing.blame(hint, "slip", "Prints the result in place of returning it")
    if isinstance(statement, ast.Expr) and not gives_none(statement.value):
        hint = f"The value of {spot.quote(statement)} is computed and then dropped: no `return` hands it back."
        return spot.blame(hint, "slip", "Computes the result and does not return it")
    if not has_return:
        hint = "The function has no `return` with a value, so it gives None, whatever it has computed."
        end = max(
            (node for node in in_its_scope(spot.body) if isinstance(node, ast.stmt)),
            key=lambda n: n.lineno,
            default=None,
        )
        return spot.blame(hint, "slip", "Has no `return`", end)
    if isinstance(statement, LOOPS):
        header = statement.iter if isinstance(statement, ast.For) else statement.test
        passes = any(statement in moment.spot.around for moment in own)
        given = values_of(names_in([header]), last.values)
        how = "ends without having returned" if passes else f"makes no pass{f' when {given}' if given else ''}"
        hint = f"The loop on line {spot.place.line} {how}, and no `return` follows it, so the function gives None."
        return spot.blame(hint, "none", _NO_RETURN)
    if isinstance(statement, ast.If) and statement is own[-1].spot.statement:
        given = values_of(names_in([statement.test]), last.values)
        hint = f"{spot.quote(statement.test)} is false{f' when {given}' if given else ''}"
        return spot.blame(
            f"{hint}, and no other branch or `return` follows, so the function gives None.", "none", _NO_RETURN
        )
    hint = f"After line {spot.place.line} the function ends without a `return`, so it gives None."
    return spot.blame(hint, "none", _NO_RETURN)


def why_it_never_ends(moments: Sequence[Moment], meaning: Meaning) -> Diagnosis | None:
    return _endless_recursion(moments) if meaning == "recursion" else _endless_loop(moments, meaning == "endless")


def _endless_loop(moments: Sequence[Moment], is_proved: bool) -> Diagnosis | None:
    """It `is_proved` if a loop came back to the same state. Otherwise it may only be slow."""
    last = moments[-1]
    loops = [node for node in (*last.spot.around, last.spot.statement) if isinstance(node, LOOPS)]
    loop = next((node for node in reversed(loops) if isinstance(node, ast.While)), None)
    if not loop or (not is_proved and last.step.event != "end"):
        return None
    inside = [m for m in moments if m.step.call == last.step.call and loop in (*m.spot.around, m.spot.statement)]
    late, tested = inside[len(inside) // 2 :], names_in([loop.test])
    moving = {name for moment in late if moment.step.event == "line" for name in moment.step.changed}
    start, values = f"The loop on line {last.spot.number(loop)}", values_of(tested, last.values)
    calls_out = any(moment.step.call != last.step.call for moment in moments[len(moments) // 2 :])
    if values and moving.isdisjoint(tested) and (is_proved or not (calls_out or _can_leave(loop))):
        names = listed((f"`{name}`" for name in tested if name in last.values), "or")
        hint = f"{start} never ends: its passes do not change {names}, so {last.spot.quote(loop.test)} stays true."
    elif is_proved:
        hint = f"{start} never ends: its passes repeat the same values, and none of them leaves it."
    elif values and len(late) > 10:
        hint = f"{start} is still running after {last.step.left_out + len(moments):,} steps, when {values}."
    else:
        return None
    return last.spot.blame(hint, "loop", "Has a loop that never ends", loop)


def _can_leave(loop: ast.While) -> bool:
    return any(isinstance(node, (ast.Break, ast.Return, ast.Raise)) for node in in_its_scope(loop))


def _endless_recursion(moments: Sequence[Moment]) -> Diagnosis | None:
    ended = {moment.step.call for moment in moments[:-1] if moment.step.event in ("return", "raise")}
    open_calls = [at for at, m in enumerate(moments[:-1]) if m.step.event == "call" and m.step.call not in ended]
    function = moments[open_calls[-1]].spot.function if open_calls else None
    calls = [at for at in open_calls if moments[at].spot.function is function]
    if not function or len(calls) < LEAST_DEPTH:
        return None
    given = (moments[at].step.changed for at in calls)
    arguments = [", ".join(each[name].text for name in parameter_names(function) if name in each) for each in given]
    shown, caller = [code(f"{function.name}({each})") for each in arguments], moments[calls[-1] - 1].spot
    if arguments[-1] == arguments[-2]:
        hint = f"{shown[-1]} calls itself with the same arguments, so it comes no nearer to a case that stops."
    else:
        hint = f"The calls go {listed([*shown[:4], 'so on'])}, and no base case stops them."
    return caller.blame(hint, "loop", "Recurses without end")
