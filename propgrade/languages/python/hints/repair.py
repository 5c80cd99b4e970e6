"""Edits of one expression that could repair a wrong function."""

import ast
import itertools
import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from propgrade.languages.python.hints import faults
from propgrade.languages.python.hints.faults import Fault, Fix
from propgrade.languages.python.hints.spots import names_in
from propgrade.languages.python.mutation import called_name, changed, mutations, renamed, transposed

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
_NUMPY = "__import__('numpy')"  # The student may not have imported it.
NUMBERS = ("int", "float", "int64", "float64")
_OF_FORMULAS = ("ndarray", "float", "float64", "Tensor", "Series", "DataFrame")
_COPY = "__import__('copy').copy({})"
_REWRITES: dict[str, list[tuple[str, Fault]]] = {
    "sign": [(f"{_NUMPY}.where({{}} >= 0, 1, -1)", faults.ZERO_SIGN)],
    "abs": [("-{}", faults.FUNCTION)],
    "any": [("len({}) > 0", faults.FUNCTION)],
    "sqrt": [(f"{_NUMPY}.sqrt(abs({{}}))", faults.LACKS_SIZE)],
    "argmax": [(f"{_NUMPY}.argmax({_NUMPY}.abs({{}}))", faults.LACKS_SIZE)],
    "set": [("list(dict.fromkeys({}))", faults.NO_ORDER)],
    "sorted": [("list({})", faults.SORTS)],
    **dict.fromkeys(
        ("int", "round", "floor"), [(f"int({_NUMPY}.ceil({{}}))", faults.ROUNDING), ("round({})", faults.ROUNDING)]
    ),
}
# What each comparison says when its left side is less than, equal to and greater than its right.
_TRUE_WHEN: dict[type, set[str]] = {
    ast.Lt: {"<"},
    ast.LtE: {"<", "="},
    ast.Gt: {">"},
    ast.GtE: {">", "="},
    ast.Eq: {"="},
    ast.NotEq: {"<", ">"},
}
_OTHER_TESTS: dict[type, list[tuple[type, Fault]]] = {
    ast.Eq: [(ast.In, faults.WHOLE)],
    ast.NotEq: [(ast.NotIn, faults.WHOLE)],
    ast.In: [(ast.NotIn, faults.REVERSED), (ast.Eq, faults.PART_OF)],
    ast.NotIn: [(ast.In, faults.REVERSED)],
    ast.Is: [(ast.Eq, faults.IDENTITY)],
    ast.IsNot: [(ast.NotEq, faults.IDENTITY)],
}


class Scope(NamedTuple):
    """What the repairs of one function may draw on."""

    parameters: Sequence[str]
    variables: Sequence[str]  # With the parameters.
    kinds: Mapping[str, Collection[str]]  # The types that each name had in the failing call.

    @property
    def has_arrays(self) -> bool:
        """Or floats. Code that was not followed may have anything."""
        return not self.kinds or any(kind in kinds for kinds in self.kinds.values() for kind in _OF_FORMULAS)

    def may_be(self, name: str, *kinds: str) -> bool:
        return name not in self.kinds or any(kind in self.kinds[name] for kind in kinds)


def filled(template: str, *values: ast.expr) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(value)})" for value in values)), mode="eval").body


def fixes(scope: Scope, node: Any) -> Iterator[Fix]:
    match node:
        case ast.Compare():
            yield from _of_a_comparison(scope, node)
        case ast.BoolOp(_, values):
            yield from (Fix(other, faults.JOINED) for other in mutations(node))
            for part in values:
                rest = [other for other in values if other is not part]
                yield Fix(changed(node, values=rest) if len(rest) > 1 else rest[0], faults.SURPLUS, part)
        case ast.BinOp():
            yield from _of_an_operation(scope, node)
        case ast.UnaryOp(operator, operand):
            yield Fix(operand, faults.REVERSED if isinstance(operator, (ast.Not, ast.Invert)) else faults.SIGN)
        case ast.Attribute(value, "T"):
            yield Fix(value, faults.TRANSPOSED)
        case ast.Constant(int() | float() as value):
            more: list[float] = (
                [] if isinstance(value, bool) else [-1] if not value else [0.0] if abs(value) < 0.01 else [-value, 2]
            )
            more += [-math.inf, math.inf] if value == 0 and value is not False else []
            yield from (Fix(other, faults.CONSTANT) for other in (*mutations(node), *map(ast.Constant, more)))
        case ast.Constant(str(text)) if re.fullmatch(r"-?\d{1,9}", text):
            yield Fix(ast.Constant(int(text)), faults.TEXT)
        case ast.Call():
            yield from _of_a_call(scope, node)
        case ast.Subscript():
            yield from _of_a_subscript(node)
        case ast.Tuple(items) | ast.List(items) if len(items) <= 4:
            for at in range(len(items) - 1):
                yield Fix(changed(node, elts=[*items[:at], items[at + 1], items[at], *items[at + 2 :]]), faults.SWAPPED)
            for name in scope.variables if isinstance(node, ast.List) and not items else ():
                yield Fix(changed(node, elts=[filled("{} + 0", ast.Name(name, ast.Load()))]), faults.EMPTY_START)
        case ast.Name(name, ast.Load()) if name in scope.variables:
            yield from (Fix(changed(node, id=other), faults.VARIABLE) for other in scope.variables if other != name)
            yield from _of_a_variable(scope, node, name)
        case ast.Assign() | ast.AugAssign() | ast.Return() if node.value:
            yield from _of_a_value(scope, node, node.value)


def _of_a_variable(scope: Scope, node: ast.Name, name: str) -> Iterator[Fix]:
    if scope.may_be(name, "int", "int64"):
        yield from (Fix(filled(step, node), faults.OFF_BY_ONE) for step in ("{} + 1", "{} - 1"))
    if scope.has_arrays and scope.may_be(name, *_OF_FORMULAS):
        yield Fix(filled("{} ** 2", node), faults.LACKS_POWER)
    steps = ["abs({})"] * scope.may_be(name, *NUMBERS) + ["{}.lower()"] * scope.may_be(name, "str")
    steps += ["{} / 2"] * scope.may_be(name, *_OF_FORMULAS) + ["2 * {} - 1", "{}[..., :-1]"] * scope.may_be(
        name, "ndarray"
    )
    yield from (Fix(filled(step, node), faults.LACKS_STEP) for step in steps if name in scope.parameters)


def _of_a_comparison(scope: Scope, node: ast.Compare) -> Iterator[Fix]:
    for at, operator in enumerate(node.ops):
        for kind, fault in _other_operators(type(operator)):
            yield Fix(changed(node, ops=[*node.ops[:at], kind(), *node.ops[at + 1 :]]), fault, node.comparators[at])
    if len(node.ops) > 1:
        return
    left, right, kind = node.left, node.comparators[0], type(node.ops[0])
    if kind in (ast.Eq, ast.NotEq, ast.Is, ast.IsNot) and isinstance(right, (ast.Tuple, ast.List)) and not right.elts:
        yield Fix(filled("len({}) == 0" if kind in (ast.Eq, ast.Is) else "len({}) > 0", left), faults.ONE_EMPTY)
    if kind in _TRUE_WHEN and isinstance(right, ast.Constant) and type(right.value) is int:
        for other, step in itertools.product((ast.Eq, ast.NotEq), (-1, 1)):
            shifted = changed(node, ops=[other()], comparators=[ast.Constant(right.value + step)])
            yield from [Fix(shifted, faults.WRONG_TEST)] * (other is not kind)
    if kind in (ast.Eq, ast.NotEq) and any("str" in scope.kinds.get(name, ()) for name in names_in([node])):
        lowered = changed(node, left=filled("{}.lower()", left), comparators=[filled("{}.lower()", right)])
        yield Fix(lowered, faults.LACKS_CASE)


def _other_operators(kind: type) -> Iterator[tuple[type, Fault]]:
    if mine := _TRUE_WHEN.get(kind):
        for other, its in sorted(_TRUE_WHEN.items(), key=lambda pair: len(pair[1] ^ mine)):
            if its != mine:
                is_mirrored = len(its ^ mine) == 3 or its ^ mine == {"<", ">"} and kind not in (ast.Eq, ast.NotEq)
                wider = faults.TOO_NARROW if its > mine else faults.TOO_WIDE if its < mine else faults.WRONG_TEST
                yield other, faults.EQUAL_SIDES if its ^ mine == {"="} else faults.REVERSED if is_mirrored else wider
    yield from _OTHER_TESTS.get(kind, ())


def _fault_of_operator(old: ast.operator, new: ast.operator) -> Fault:
    pairs = {
        frozenset((ast.Add, ast.Sub)): faults.SIGN,
        frozenset((ast.Mult, ast.MatMult)): faults.PRODUCT,
        frozenset((ast.Div, ast.FloorDiv)): faults.DIVISION,
        frozenset((ast.BitAnd, ast.BitOr)): faults.JOINED,
    }
    return pairs.get(frozenset((type(old), type(new))), faults.OPERATOR)


def _other_operations(node: ast.BinOp | ast.AugAssign) -> Iterator[Fix]:
    more: dict[type, list[type]] = {
        ast.Div: [ast.FloorDiv],
        ast.Add: [ast.Mult],
        ast.Mult: [ast.Add, ast.Pow],
        ast.Mod: [ast.FloorDiv],
        ast.FloorDiv: [ast.Mod],
        ast.Pow: [ast.Mult],
        ast.BitXor: [ast.Pow],
    }
    usual = (
        other.op for other in mutations(ast.AugAssign(ast.Name(""), node.op, ast.Name(""))) if hasattr(other, "op")
    )
    for operator in (*usual, *(kind() for kind in more.get(type(node.op), ()))):
        yield Fix(changed(node, op=operator), _fault_of_operator(node.op, operator))


def _of_an_operation(scope: Scope, node: ast.BinOp) -> Iterator[Fix]:
    left, right = node.left, node.right
    if isinstance(right, ast.Constant) and isinstance(right.value, float) and abs(right.value) < 1e-4:
        yield Fix(left, faults.SURPLUS, right)  # Any other change to a tolerance only moves the ties.
        return
    yield from _other_operations(node)
    if isinstance(node.op, ast.Add) and isinstance(right, ast.List) and scope.has_arrays:
        yield Fix(filled(f"{_NUMPY}.append({{}}, {{}})", left, right), faults.BROADCAST)
    is_one = isinstance(node.op, (ast.Add, ast.Sub)) and getattr(right, "value", None) == 1
    yield Fix(left, faults.SHIFTED if is_one else faults.SURPLUS, right)
    if isinstance(node.op, (ast.Add, ast.Mult)):
        yield Fix(right, faults.SURPLUS, left)
    # Sequences do not commute under +. A product that holds a transpose is mended there.
    starts_transposed = getattr(left, "attr", "") == "T" and isinstance(right, ast.Name)
    if not isinstance(node.op, ast.Mult) and not starts_transposed:
        yield Fix(changed(node, left=right, right=left), faults.SWAPPED)
    if isinstance(left, ast.BinOp):
        yield Fix(ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, right)), faults.BRACKETS)
    if isinstance(right, ast.BinOp):
        yield Fix(ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right), faults.BRACKETS)
    if isinstance(node.op, ast.MatMult):
        yield Fix(filled(f"{_NUMPY}.outer({{}}, {{}})", left, right), faults.PRODUCT)
        if isinstance(left, ast.BinOp):
            both = changed(node, left=changed(left, left=transposed(left.left)), right=transposed(right))
            yield Fix(both, faults.TRANSPOSED)
        yield Fix(changed(node, right=transposed(right)), faults.TRANSPOSED)
        yield Fix(changed(node, left=transposed(left)), faults.TRANSPOSED)
    if scope.has_arrays and not isinstance(node.op, ast.Pow):
        for side, exponent in itertools.product(("left", "right"), (2, 0.5)):
            if isinstance(operand := getattr(node, side), (ast.Call, ast.Subscript)) or (
                exponent < 1 and isinstance(operand, ast.Name)
            ):
                powered = ast.BinOp(operand, ast.Pow(), ast.Constant(exponent))
                yield Fix(changed(node, **{side: powered}), faults.LACKS_POWER, operand)


def _of_a_subscript(node: ast.Subscript) -> Iterator[Fix]:
    index = node.slice
    if isinstance(index, ast.Slice):
        yield Fix(node.value, faults.NEEDLESS, node.value)
        for side, step in itertools.product(("lower", "upper"), ("{} + 1", "{} - 1")):
            if (bound := getattr(index, side)) and not isinstance(bound, ast.Constant):
                yield Fix(changed(node, slice=changed(index, **{side: filled(step, bound)})), faults.OFF_BY_ONE)
    elif isinstance(index, ast.Name):
        yield Fix(index, faults.POSITION)


def _of_a_call(scope: Scope, node: ast.Call) -> Iterator[Fix]:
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
        yield Fix(changed(node, args=[filled(_COPY, argument)]), faults.SHARED)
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


def _of_a_value(scope: Scope, node: ast.Assign | ast.AugAssign | ast.Return, value: ast.expr) -> Iterator[Fix]:
    """A sign, a power, a factor or a term that a whole value, or a part of it, lacks."""
    if isinstance(node, ast.AugAssign):
        yield from _other_operations(node)
    if isinstance(node, ast.Assign) and isinstance(value, ast.Name):
        yield Fix(changed(node, value=filled(_COPY, value)), faults.SHARED)
    parts = value.elts if isinstance(value, ast.Tuple) else [value]
    for at, part in enumerate(parts):
        # A returned variable is repaired on the line that computes it.
        is_variable = isinstance(node, ast.Return) and isinstance(part, ast.Name)
        if not isinstance(part, (ast.Constant, ast.List, ast.Dict, ast.Compare, ast.BoolOp)) and not is_variable:
            for template, fault in _completions(scope):
                whole = ast.Tuple([*parts[:at], filled(template, part), *parts[at + 1 :]], ast.Load())
                yield Fix(changed(node, value=whole.elts[0] if part is value else whole), fault, part)


def _completions(scope: Scope) -> list[tuple[str, Fault]]:
    found = [
        ("{} + 1", faults.LACKS_ONE),
        ("{} - 1", faults.LACKS_ONE),
        ("-{}", faults.LACKS_SIGN),
        ("abs({})", faults.LACKS_SIZE),
    ]
    operands = [name for name in scope.parameters if scope.may_be(name, *NUMBERS, *_OF_FORMULAS)]
    factors = [f"* {name}" for name in operands]
    if scope.has_arrays:
        factors += [f"{operator} len({name})" for name in scope.parameters[:1] for operator in "*/"]
        found += [("{}.T", faults.TRANSPOSED), ("{} ** 2", faults.LACKS_POWER), ("{} ** 0.5", faults.LACKS_POWER)]
        factors += ["/ 2", "* 2", *(f"/ {_NUMPY}.linalg.norm({name})" for name in operands)]
    found += [(f"{{}} + {name}", faults.LACKS_TERM) for name in operands]
    return found + [(f"{{}} {factor}", faults.LACKS_FACTOR) for factor in factors]
