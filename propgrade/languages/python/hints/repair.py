"""Edits of one expression that could repair a wrong function."""

import ast
import copy
import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

from propgrade.languages.interface import Fault
from propgrade.languages.python.hints import faults
from propgrade.languages.python.hints.faults import Fix
from propgrade.languages.python.hints.repair_calls import fixes_of_a_call
from propgrade.languages.python.hints.scope import COPY, NUMBERS, NUMPY, OF_FORMULAS, Scope, filled
from propgrade.languages.python.hints.spots import names_in
from propgrade.languages.python.mutation import called_name, changed, mutations, transposed

_STEPS_FOR_AN_INPUT = {
    "abs({})": NUMBERS,
    "{}.lower()": ("str",),
    "{} / 2": OF_FORMULAS,
    "2 * {} - 1": ("ndarray",),
    "{}[..., :-1]": ("ndarray",),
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
        case ast.Constant(str(text)) if (code := re.fullmatch(r"(\w+)(\[-?[0-9]\])?", text)) and code[
            1
        ] in scope.variables:
            yield Fix(filled(text), faults.QUOTED)
        case ast.Call():
            yield from fixes_of_a_call(scope, node)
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
    steps = [(step, faults.OFF_BY_ONE) for step in ("{} + 1", "{} - 1") if scope.may_be(name, "int", "int64")]
    if scope.has_arrays and scope.may_be(name, *OF_FORMULAS):
        steps += [("{} ** 2", faults.LACKS_POWER), ("{} ** 0.5", faults.LACKS_POWER)]
    if scope.may_be(name, "int") and name not in scope.parameters:
        steps += [
            (f"{each}[{{}}]", faults.POSITION)
            for each in scope.parameters
            if scope.may_be(each, "list", "tuple", "str")
        ]
    for step, kinds in _STEPS_FOR_AN_INPUT.items() if name in scope.parameters else ():
        steps += [(step, faults.LACKS_STEP)] * scope.may_be(name, *kinds)
    for step, fault in steps:
        # The line that computes a variable is the likelier place, if there is just one.
        yield Fix(filled(step, node), fault._replace(rank=faults.GUESS) if name in scope.set_once else fault)


def _of_a_comparison(scope: Scope, node: ast.Compare) -> Iterator[Fix]:
    for at, operator in enumerate(node.ops):
        for kind, fault in _other_operators(type(operator)):
            yield Fix(changed(node, ops=[*node.ops[:at], kind(), *node.ops[at + 1 :]]), fault, node.comparators[at])
    if len(node.ops) > 1:
        return
    left, right, kind = node.left, node.comparators[0], type(node.ops[0])
    if kind in (ast.Eq, ast.NotEq, ast.Is, ast.IsNot) and isinstance(right, (ast.Tuple, ast.List)) and not right.elts:
        yield Fix(filled("len({}) == 0" if kind in (ast.Eq, ast.Is) else "len({}) > 0", left), faults.ONE_EMPTY)
    if kind is ast.Eq and isinstance(left, ast.Name) and getattr(right, "value", True) in (0, None, ""):
        yield from [Fix(filled("len({}) == 0", left), faults.NOT_EMPTY, right)] * scope.may_be(left.id, "list", "tuple")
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
    kinds = frozenset((type(old), type(new)))
    is_far = ast.BitXor not in kinds and (ast.Pow in kinds or (isinstance(old, ast.Mult) and isinstance(new, ast.Add)))
    return pairs.get(kinds, faults.FAR_OPERATOR if is_far else faults.OPERATOR)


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
    if isinstance(node.op, ast.Add) and isinstance(right, ast.List) and scope.has_arrays:
        yield Fix(filled(f"{NUMPY}.append({{}}, {{}})", left, right), faults.BROADCAST)
    is_one = isinstance(node.op, (ast.Add, ast.Sub)) and getattr(right, "value", None) == 1
    if getattr(right, "value", None) != 0.5:  # Without a root, a bound is only wider, which can hide any fault.
        yield Fix(left, faults.SHIFTED if is_one else faults.SURPLUS, right)
    if isinstance(node.op, (ast.Div, ast.FloorDiv)) and not scope.has_arrays:
        yield Fix(filled("-(-{} // {})", left, right), faults.ROUNDING)
    if isinstance(node.op, (ast.Add, ast.Mult)):
        yield Fix(right, faults.SURPLUS, left)
    yield from _other_operations(node)  # After those, since `x * 1` would mend `x + 1` too.
    if not isinstance(node.op, ast.Mult):  # Sequences do not commute under +.
        is_transposed = "T" in (getattr(left, "attr", ""), getattr(right, "attr", ""))
        yield Fix(changed(node, left=right, right=left), faults.TRANSPOSED if is_transposed else faults.SWAPPED)
    if isinstance(left, ast.BinOp):
        yield Fix(ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, right)), faults.BRACKETS)
    if isinstance(right, ast.BinOp):
        yield Fix(ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right), faults.BRACKETS)
    if isinstance(node.op, ast.MatMult):
        yield Fix(filled(f"{NUMPY}.outer({{}}, {{}})", left, right), faults.PRODUCT)
        if isinstance(left, ast.BinOp):
            both = changed(node, left=changed(left, left=transposed(left.left)), right=transposed(right))
            yield Fix(both, faults.TRANSPOSED)
        yield Fix(changed(node, right=transposed(right)), faults.TRANSPOSED)
        yield Fix(changed(node, left=transposed(left)), faults.TRANSPOSED)
    elif scope.has_arrays and not isinstance(node.op, ast.Pow):
        for side, operand in (("left", left), ("right", right)):
            if isinstance(operand, (ast.Call, ast.Subscript)):
                for power in ("{} ** 2", "{} ** 0.5"):
                    yield Fix(changed(node, **{side: filled(power, operand)}), faults.LACKS_POWER, operand)
            if any("ndarray" in scope.kinds.get(name, ()) for name in names_in([operand])):
                yield Fix(changed(node, **{side: filled("{}[:, None]", operand)}), faults.SPREAD, operand)


def _of_a_subscript(node: ast.Subscript) -> Iterator[Fix]:
    index = node.slice
    if isinstance(index, ast.Slice):
        yield Fix(node.value, faults.NEEDLESS, node.value)
        for side, step in itertools.product(("lower", "upper"), ("{} + 1", "{} - 1")):
            if (bound := getattr(index, side)) and not isinstance(bound, ast.Constant):
                yield Fix(changed(node, slice=changed(index, **{side: filled(step, bound)})), faults.OFF_BY_ONE)
    elif not isinstance(index, ast.Tuple):
        yield from [Fix(index, faults.POSITION)] * isinstance(index, ast.Name)
        yield from (Fix(changed(node, slice=ast.Constant(end)), faults.INDEX) for end in (0, -1))


def _of_a_value(scope: Scope, node: ast.Assign | ast.AugAssign | ast.Return, value: ast.expr) -> Iterator[Fix]:
    """A sign, a power, a factor or a term that a whole value, or a part of it, lacks."""
    if isinstance(node, ast.AugAssign):
        yield from _other_operations(node)
    if isinstance(node, ast.Assign) and isinstance(value, ast.Name):
        yield Fix(changed(node, value=filled(COPY, value)), faults.SHARED)
    reads = [each.id for each in ast.walk(value) if isinstance(each, ast.Name) and each.id in scope.variables]
    for name, other in itertools.product(sorted({name for name in reads if reads.count(name) > 1}), scope.variables):
        if other not in reads:
            swapped = copy.deepcopy(value)
            for each in (each for each in ast.walk(swapped) if isinstance(each, ast.Name) and each.id == name):
                each.id = other
            yield Fix(changed(node, value=swapped), faults.EVERY_USE, ast.Name(name))
    parts = value.elts if isinstance(value, ast.Tuple) else [value]
    for at, part in enumerate(parts):
        if _is_computed(part, is_returned=isinstance(node, ast.Return)):
            for template, fault in _completions(scope):
                whole = ast.Tuple([*parts[:at], filled(template, part), *parts[at + 1 :]], ast.Load())
                yield Fix(changed(node, value=whole.elts[0] if part is value else whole), fault, part)


def _is_computed(value: ast.expr, is_returned: bool) -> bool:
    """A line that only converts or returns a variable is no place to mend it."""
    match value:
        case ast.Call(_, [ast.Name()]) if called_name(value) in ("float", "int", "array", "asarray", "list", "copy"):
            return False
        case ast.Call(_, [ast.List([_, _, *_] as parts)]) if called_name(value) == "array":
            return not all(isinstance(part, (ast.Name, ast.BinOp)) for part in parts)
        case ast.Name():
            return not is_returned
    return not isinstance(value, (ast.Constant, ast.List, ast.Dict, ast.Compare, ast.BoolOp))


def _completions(scope: Scope) -> list[tuple[str, Fault]]:
    found = [
        ("{} + 1", faults.LACKS_ONE),
        ("{} - 1", faults.LACKS_ONE),
        ("-{}", faults.LACKS_SIGN),
        ("abs({})", faults.LACKS_SIZE),
    ]
    operands = [name for name in scope.parameters if scope.may_be(name, *NUMBERS, *OF_FORMULAS)]
    factors = [f"* {name}" for name in operands]
    if scope.has_arrays:
        factors += [f"{operator} len({name})" for name in scope.parameters[:1] for operator in "*/"]
        found += [("{}.T", faults.TRANSPOSED), ("{} ** 2", faults.LACKS_POWER), ("{} ** 0.5", faults.LACKS_POWER)]
        factors += ["/ 2", "* 2", *(f"/ {NUMPY}.linalg.norm({name})" for name in operands)]
    found += [(f"{{}} + {name}", faults.LACKS_TERM) for name in operands]
    return found + [(f"{{}} {factor}", faults.LACKS_FACTOR) for factor in factors]
