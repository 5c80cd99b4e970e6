"""Single edits of numerical code. `verify` breaks right solutions with them, and they can repair wrong ones."""

import ast
import copy
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.MatMult),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Div,),
    ast.MatMult: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
_PAIRS = "sum/mean min/max argmin/argmax minimum/maximum any/all floor/ceil sin/cos zeros/ones zeros_like/ones_like"
_COUNTERPARTS = {a: b for pair in _PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
_DROPPABLE = {"copy", "abs", "sqrt", "inv", "pinv", "exp", "log", "transpose", "sign", "square", "radians", "deg2rad"}


Node = TypeVar("Node", bound=ast.AST)


def changed(node: Node, **fields: Any) -> Node:
    clone = copy.copy(node)
    vars(clone).update(fields)
    return clone


def transposed(node: ast.expr) -> ast.expr:
    return ast.Attribute(node, "T", ast.Load())


def called_name(node: ast.Call) -> str:
    return getattr(node.func, "attr", None) or getattr(node.func, "id", "")


def renamed(call: ast.Call, name: str) -> ast.Call:
    field = "attr" if isinstance(call.func, ast.Attribute) else "id"
    return changed(call, func=changed(call.func, **{field: name}))


def mutations(node: Any) -> Iterator[ast.AST]:
    """What can stand in the place of a node: comparisons, signs, constants, axes, transposes and so on."""
    if isinstance(node, (ast.BinOp, ast.AugAssign, ast.BoolOp)):
        yield from (changed(node, op=other()) for other in _OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.BinOp):
        if isinstance(node.op, (ast.Add, ast.Sub, ast.Mult, ast.Div)):
            yield node.left
        if isinstance(node.op, (ast.Add, ast.Mult)):
            yield node.right
        if isinstance(node.op, (ast.Sub, ast.Div)):
            yield changed(node, left=node.right, right=node.left)
    elif isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for other in _OPERATORS.get(type(operator), ()):
                yield changed(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]])
    elif isinstance(node, ast.UnaryOp) or (isinstance(node, ast.Attribute) and node.attr == "T"):
        yield node.operand if isinstance(node, ast.UnaryOp) else node.value
    elif isinstance(node, ast.Constant):
        yield from map(ast.Constant, _other_constants(node.value))
    elif isinstance(node, ast.Call):
        yield from _call_edits(node)
    elif isinstance(node, ast.Return) and isinstance(node.value, (ast.Name, ast.BinOp, ast.Call, ast.Subscript)):
        yield changed(node, value=ast.UnaryOp(ast.USub(), node.value))
    elif isinstance(node, ast.Break):
        yield ast.Continue()


def _other_constants(value: object) -> Sequence[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int) and value <= 10:
        return [value + 1, value - 1] if value else [1]
    # Tolerances and iteration counts are left alone: a value near them is as right as they are.
    return [value + 1] if isinstance(value, float) and (value == 0 or 0.01 < value <= 10) else []


def _call_edits(node: ast.Call) -> Iterator[ast.AST]:
    name = called_name(node)
    if name in _COUNTERPARTS:
        yield renamed(node, _COUNTERPARTS[name])
    if name in _DROPPABLE and (node.args or isinstance(node.func, ast.Attribute)):
        yield node.args[0] if node.args else node.func.value  # type: ignore[attr-defined]
    if name == "dot" and len(node.args) == 2:
        yield ast.BinOp(node.args[0], ast.Mult(), node.args[1])
    if name in ("range", "arange") and node.args:
        stop = min(len(node.args), 2) - 1
        for sign in (ast.Add(), ast.Sub()):
            bound = ast.BinOp(node.args[stop], sign, ast.Constant(1))
            yield changed(node, args=[*node.args[:stop], bound, *node.args[stop + 1 :]])
        if len(node.args) == 1:
            yield changed(node, args=[ast.Constant(1), *node.args])
    for keyword in node.keywords:
        if keyword.arg in ("axis", "ddof"):
            yield changed(node, keywords=[other for other in node.keywords if other is not keyword])
