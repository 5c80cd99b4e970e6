"""Edits of one call that could repair a wrong function."""

import ast
from collections.abc import Iterator
from typing import Any

from propgrade.languages.interface import Fault
from propgrade.languages.python.hints import faults
from propgrade.languages.python.hints.faults import Fix
from propgrade.languages.python.hints.scope import COPY, NUMPY, Scope, filled
from propgrade.languages.python.mutation import called_name, changed, mutations, renamed

_SWAPS = {"log": "log2", "log2": "log", "log10": "log", "eig": "eigh", "hstack": "vstack", "append": "extend"}
_SWAPS |= {"extend": "append", "lower": "upper", "upper": "lower", "inv": "pinv", "median": "mean"}
_OPTIONS: dict[str, list[tuple[str, Any]]] = {
    "cov": [("rowvar", False), ("ddof", 0)],
    "std": [("ddof", 1), ("axis", 0)],
    "var": [("ddof", 1), ("axis", 0)],
    "linprog": [("bounds", (None, None))],
    "append": [("axis", 1)],
    "choice": [("replace", False)],
    "vander": [("increasing", True)],
    "sort": [("reverse", True)],
    "sorted": [("reverse", True)],
    **dict.fromkeys(("sum", "mean", "max", "min", "norm"), [("axis", 0), ("axis", 1), ("keepdims", True)]),
}
_REWRITES: dict[str, list[tuple[str, Fault]]] = {
    "sign": [(f"{NUMPY}.where({{}} >= 0, 1, -1)", faults.ZERO_SIGN)],
    "abs": [("-{}", faults.FUNCTION)],
    "any": [("len({}) > 0", faults.FUNCTION)],
    "sqrt": [(f"{NUMPY}.sqrt(abs({{}}))", faults.LACKS_SIZE)],
    "argmax": [(f"{NUMPY}.argmax({NUMPY}.abs({{}}))", faults.LACKS_SIZE)],
    "set": [("dict.fromkeys({})", faults.NO_ORDER)],
    "sorted": [("list({})", faults.SORTS)],
    **dict.fromkeys(
        ("int", "round", "floor"), [(f"int({NUMPY}.ceil({{}}))", faults.ROUNDING), ("round({})", faults.ROUNDING)]
    ),
}


def fixes_of_a_call(scope: Scope, node: ast.Call) -> Iterator[Fix]:
    name = called_name(node)
    subject = node.args[0] if node.args else getattr(node.func, "value", None)
    if name in ("range", "arange") and node.args:
        yield from _of_a_range(node)
        return
    if name == "len":
        yield from (Fix(filled(step, node), faults.OFF_BY_ONE) for step in ("{} - 1", "{} + 1"))
    for other in mutations(node):
        is_dropped, is_product = other is subject, isinstance(other, ast.BinOp)
        if is_dropped or is_product or called_name(other) != name:  # type: ignore[arg-type]
            yield Fix(
                other, faults.NEEDLESS if is_dropped else faults.PRODUCT if is_product else faults.FUNCTION, subject
            )
    yield from [Fix(renamed(node, _SWAPS[name]), faults.FUNCTION)] if name in _SWAPS else []
    yield from [Fix(renamed(node, "outer"), faults.PRODUCT)] if name == "dot" else []
    if subject and name in ("clip", "maximum", "minimum", "max", "min", "round", "int", "sum", "mean", "norm", "str"):
        yield Fix(subject, faults.NEEDLESS, subject)
    if name == "astype" and isinstance(node.func, ast.Attribute):
        yield Fix(node.func.value, faults.NEEDLESS, node.func.value)
        yield Fix(filled("2 * {} - 1", node), faults.LACKS_STEP)
    if name in ("zeros_like", "array", "asarray", "copy", "full") and scope.has_arrays:
        yield Fix(filled("{}.astype(float)", node), faults.INTEGERS)
    if name in ("array", "vstack", "stack", "column_stack"):
        yield Fix(filled("{}.T", node), faults.TRANSPOSED)
    if name in ("lstsq", "where", "nonzero"):
        yield from (Fix(other, faults.PART) for other in (filled("{}[0]", node), *node.args[:1]))
    if subject:
        yield from (Fix(filled(template, subject), fault, subject) for template, fault in _REWRITES.get(name, ()))
    if isinstance(node.func, ast.Attribute) and len(node.args) == 1:
        yield from _of_a_method(node, node.func.value, node.args[0])
    yield from _of_the_arguments(scope, node)


def _of_a_method(node: ast.Call, owner: ast.expr, argument: ast.expr) -> Iterator[Fix]:
    name = called_name(node)
    if name == "append":
        yield Fix(changed(node, args=[filled(COPY, argument)]), faults.SHARED)
    if name == "remove":
        yield Fix(filled("{0}.pop(-1 - {0}[::-1].index({1}))", owner, argument), faults.FIRST_EQUAL)


def _of_the_arguments(scope: Scope, node: ast.Call) -> Iterator[Fix]:
    name, given = called_name(node), {keyword.arg for keyword in node.keywords}
    if name in ("default_rng", "RandomState", "seed") and node.args:
        yield Fix(changed(node, args=[]), faults.SURPLUS, node.args[0])
    options = [*_OPTIONS.get(name, ()), *[("axis", 0), ("axis", 1)] * ("axis" in given)]
    for key, value in options if scope.has_arrays or name.startswith("sort") else ():
        others = [keyword for keyword in node.keywords if keyword.arg != key]
        fault = faults.AXIS if key in ("axis", "keepdims", "rowvar") else faults.OPTION
        yield Fix(changed(node, keywords=[*others, ast.keyword(key, ast.Constant(value))]), fault, ast.Name(key))
    for keyword in node.keywords:
        others = [other for other in node.keywords if other is not keyword]
        yield Fix(changed(node, keywords=others), faults.AXIS if keyword.arg == "axis" else faults.OPTION, keyword)
    for at in range(len(node.args) - 1) if len(node.args) <= 4 else ():
        swapped = [*node.args[:at], node.args[at + 1], node.args[at], *node.args[at + 2 :]]
        yield Fix(changed(node, args=swapped), faults.SWAPPED)


def _of_a_range(node: ast.Call) -> Iterator[Fix]:
    start, stop, *step = [ast.Constant(0), *node.args] if len(node.args) == 1 else node.args
    is_falling = bool(step) and isinstance(step[0], ast.UnaryOp)
    further, nearer = ("{} - 1", "{} + 1") if is_falling else ("{} + 1", "{} - 1")
    for first, last, fault in (
        ("{}", further, faults.STOPS_EARLY),
        ("{}", nearer, faults.STOPS_LATE),
        (nearer, "{}", faults.STARTS),
        (further, "{}", faults.STARTS),
        (further, further, faults.SHIFTED),
        (nearer, nearer, faults.SHIFTED),
    ):
        yield Fix(changed(node, args=[filled(first, start), filled(last, stop), *step]), fault)
