"""Why a name had no value."""

import ast
import builtins
import keyword
import math
import re
import sys

from propgrade.errors import nearest
from propgrade.languages.python.hints.spots import (
    LOOPS,
    Spot,
    in_its_scope,
    listed,
    names_in,
    on_its_line,
    setters_of,
    values_of,
)
from propgrade.languages.python.names import FUNCTIONS, parameter_names
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import Raised

_NO_VALUE = "Uses a name that has no value"
_LIBRARIES = {"np", "numpy", "pd", "pandas", "plt", "scipy", "sklearn", "torch", *sys.stdlib_module_names}
_CONSTANTS = {"true": "True", "false": "False", "none": "None", "null": "None"}


def explain_name(raised: Raised, spot: Spot) -> Diagnosis | None:
    quote = re.search(r"'(\w+)'", raised.text)
    if not (name := quote[1] if quote else ""):
        return None
    if isinstance(test := getattr(spot.statement, "value", None), ast.Compare) and isinstance(spot.statement, ast.Expr):
        hint = f"{spot.quote(test)} compares, and sets nothing, so `{name}` has no value. One `=` assigns."
        return spot.blame(hint, "name", "Writes `==` to assign")
    if raised.kind == "UnboundLocalError":
        return _not_yet_set(name, raised, spot)
    return spot.blame(_undefined(name, spot), "name", _NO_VALUE)


def _undefined(name: str, spot: Spot) -> str:
    if name in spot.source.bindings:
        return f"`{name}` is not set at that point. The file runs from the top: is it set later, or did that line fail?"
    nodes = list(on_its_line(spot.statement))
    is_called = any(isinstance(node, ast.Call) and getattr(node.func, "id", "") == name for node in nodes)
    is_dotted = any(isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name for node in nodes)
    start = f"`{name}` is not defined"
    if constant := _CONSTANTS.get(name.lower()) or nearest(name, ("True", "False", "None"), cutoff=0.8):
        return f"{start}. Python spells it `{constant}`."
    if is_dotted and name in _LIBRARIES:
        return f"{start}. It is a library, and the file does not import it."
    if owner := next((kind.__name__ for kind in (list, str, dict) if hasattr(kind, name) and is_called), None):
        return f"{start} as a function. It is a method of a {owner}, which is written after its object and a dot."
    if is_called and hasattr(math, name):
        return f"{start}. It belongs to the module `math`, and the file does not import it from there."
    if is_called:
        close = nearest(name, [*spot.source.bindings, *dir(builtins)][:2000], cutoff=0.7)
        return f"{start}. Did you mean `{close}`?" if close else f"{start}: the file has no such function."
    return start + _in_its_place(name, spot)


def _in_its_place(name: str, spot: Spot) -> str:
    """Ends the sentence about a name that is not defined, with the variable that may be meant."""
    own = [
        each
        for each in dict.fromkeys([*spot.parameters, *names_in([spot.body], ast.Store)])
        if each not in ("self", "_")
    ]
    unused = [each for each in own if each not in names_in([spot.body])]
    containing = [each for each in own if len(name) > 4 and name in each and len(each) > len(name) + 3]
    is_alone = isinstance(getattr(spot.statement, "value", None), ast.Name) and isinstance(spot.statement, ast.Expr)
    if close := nearest(name, keyword.kwlist if is_alone else unused, 0.7) or next(iter(containing), None):
        return f". Did you mean `{close}`?"
    if parameters := [f"`{each}`" for each in unused if each in spot.parameters]:
        return f", and the parameter {listed(parameters, 'or')} is never used. Is it meant?"
    if close := nearest(name, [*own, *spot.source.bindings][:2000], 0.7):
        return f". Did you mean `{close}`?"
    names = f" The function has only {listed(f'`{each}`' for each in own[:8])}." if 0 < len(own) <= 8 else ""
    if other := _function_with(name, spot):
        return f" here: it is a variable of `{other}`, and each function has its own.{names}"
    return f": no line gives it a value.{names}"


def _function_with(name: str, spot: Spot) -> str | None:
    functions = (node for step in spot.source.steps if step.node for node in ast.walk(step.node))
    return next(
        (
            node.name
            for node in functions
            if isinstance(node, FUNCTIONS) and name in (*parameter_names(node), *names_in([node], ast.Store))
        ),
        None,
    )


def _not_yet_set(name: str, raised: Raised, spot: Spot) -> Diagnosis:
    setters = setters_of(name, spot.body)
    first = [each for each in setters if not isinstance(each, ast.AugAssign) and name not in _read_by(each)]
    if not first:
        if name in spot.source.bindings or _belongs_to_an_outer_function(name, spot):
            hint = f"The function assigns to `{name}`, which makes it a new local variable, and not the one outside."
            return spot.blame(hint, "name", "Assigns to a variable from outside the function")
        close = nearest(name, [other for other in raised.values if other != name], cutoff=0.7)
        hint = f"`{name}` is {'updated' if spot.statement in setters else 'read'} here, but no line has given it a first value."
        if isinstance(spot.statement, ast.For):
            hint = f"`{name}` is read in the header of the very loop that sets it, so it has no value yet."
        return spot.blame(hint + f" Did you mean `{close}`?" * bool(close), "name", _NO_VALUE)
    lines = f"line{'s' * (len(first) > 1)} {listed(spot.number(each) for each in first)}"
    if all(each.lineno >= spot.line for each in first):
        return spot.blame(f"`{name}` is read here before it is set, on {lines}.", "name", _NO_VALUE)
    loops = (node for node in in_its_scope(spot.body) if isinstance(node, LOOPS) and node not in spot.around)
    loop = next((each for each in loops if set(first) <= set(ast.walk(each))), None)
    if isinstance(loop, ast.For) and not any(each in raised.values for each in names_in([loop.target], ast.Store)):
        given = values_of(names_in([loop.iter]), raised.values)
        hint = f"`{name}` is set only in the loop on line {spot.number(loop)}, which makes no pass"
        return spot.blame(f"{hint} when {given}." if given else f"{hint}.", "exception", _NO_VALUE)
    hint = f"`{name}` is set only on {lines}, and for this input that does not happen."
    return spot.blame(hint, "exception", _NO_VALUE)


def _read_by(statement: ast.stmt) -> list[str]:
    return names_in(on_its_line(statement))


def _belongs_to_an_outer_function(name: str, spot: Spot) -> bool:
    outer = [node for node in spot.around if isinstance(node, FUNCTIONS)][:-1]
    return any(name in parameter_names(function) or setters_of(name, function) for function in outer)
