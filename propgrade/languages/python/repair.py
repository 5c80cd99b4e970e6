"""Single edits that could repair a wrong function, beyond those with which `verify` breaks a right one."""

import ast
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from propgrade.languages.python.mutation import called_name, changed, mutations, renamed, transposed

_SWAPS = {"log": "log2", "log2": "log", "log10": "log", "eig": "eigh", "dot": "outer", "hstack": "vstack"}
_OPTIONS: dict[str, list[tuple[str, Any]]] = {
    "cov": [("rowvar", False), ("ddof", 0)],
    "std": [("ddof", 1)],
    "var": [("ddof", 1)],
    "linprog": [("bounds", (None, None))],
    "append": [("axis", 1)],
    "choice": [("replace", False)],
    "vander": [("increasing", True)],
    "SVC": [("kernel", "linear")],
    "LogisticRegression": [("C", 1e12)],
    **dict.fromkeys(("sum", "mean", "max", "min", "norm"), [("axis", 0), ("axis", 1), ("keepdims", True)]),
}
_NUMPY = "__import__('numpy')"  # The student may not have imported it.
_REWRITES = {
    "sign": [f"{_NUMPY}.where({{}} >= 0, 1, -1)"],
    "abs": ["-{}"],
    "any": ["len({}) > 0"],
    "sqrt": [f"{_NUMPY}.sqrt(abs({{}}))"],
    "argmax": [f"{_NUMPY}.argmax({_NUMPY}.abs({{}}))"],
    **dict.fromkeys(("int", "round", "floor"), [f"int({_NUMPY}.ceil({{}}))", "round({})"]),
}


def _filled(template: str, value: ast.expr) -> ast.expr:
    return ast.parse(template.format(f"({ast.unparse(value)})"), mode="eval").body


def replacements(node: Any) -> Iterator[ast.AST]:
    """Edits of something that the student wrote."""
    if not isinstance(node, ast.Return):
        yield from mutations(node)
    if isinstance(node, ast.BinOp):
        yield from _regrouped(node)
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):  # In place, it changes stored copies.
        yield ast.Assign([node.target], ast.BinOp(changed(node.target, ctx=ast.Load()), node.op, node.value))
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
        yield ast.Call(_filled(f"{_NUMPY}.outer", node), [node.left, node.right], [])
        if isinstance(inner := node.left, ast.BinOp):
            yield changed(node, left=changed(inner, left=transposed(inner.left)), right=transposed(node.right))
        yield changed(node, right=transposed(node.right))
        yield changed(node, left=transposed(node.left))
        yield changed(node, left=node.right, right=node.left)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        yield node.left
    elif isinstance(node, (ast.Tuple, ast.List)) and len(node.elts) <= 4:
        for at in range(len(node.elts) - 1):
            yield changed(node, elts=[*node.elts[:at], node.elts[at + 1], node.elts[at], *node.elts[at + 2 :]])
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield from map(ast.Constant, [-1] if node.value == 0 else [0.0] if abs(node.value) < 0.01 else [-node.value, 2])
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
        yield node.value
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq) and len(node.ops) == 1:
        yield changed(node, ops=[ast.GtE()])
    elif isinstance(node, ast.Call):
        yield from _call_replacements(node)


def _regrouped(node: ast.BinOp) -> Iterator[ast.AST]:
    """The same operands, bracketed the other way."""
    if isinstance(left := node.left, ast.BinOp):
        yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, node.right))
    if isinstance(right := node.right, ast.BinOp):
        yield ast.BinOp(ast.BinOp(node.left, node.op, right.left), right.op, right.right)


def _call_replacements(node: ast.Call) -> Iterator[ast.AST]:
    name = called_name(node)
    subject = node.args[0] if node.args else getattr(node.func, "value", None)
    if name in _SWAPS:
        yield renamed(node, _SWAPS[name])
    if subject and name in ("clip", "maximum", "minimum", "max", "min", "round", "int", "sum", "mean", "norm"):
        yield subject
    if name == "astype" and isinstance(node.func, ast.Attribute):
        yield from (node.func.value, _filled("2 * {} - 1", node))
    if name in ("lstsq", "where", "nonzero"):
        yield from (_filled("{}[0]", node), *node.args[:1])
    if subject:
        yield from (_filled(template, subject) for template in _REWRITES.get(name, ()))
    if name == "append" and len(node.args) == 1:  # A stored array may be changed in place later.
        yield changed(node, args=[_filled("__import__('copy').copy({})", node.args[0])])
    if name in ("default_rng", "RandomState", "seed"):
        yield changed(node, args=[])
    if name in ("range", "arange") and len(node.args) == 2:
        yield changed(node, args=[_filled(template, bound) for template, bound in zip(("{} - 1",) * 2, node.args)])
    if name in ("range", "arange") and len(node.args) == 1:
        yield changed(node, args=[ast.Constant(1), _filled("{} + 1", node.args[0])])
    for key, value in _OPTIONS.get(name, ()):
        if key not in {keyword.arg for keyword in node.keywords}:
            yield changed(node, keywords=[*node.keywords, ast.keyword(key, ast.Constant(value))])
    for keyword in node.keywords:
        yield changed(node, keywords=[other for other in node.keywords if other is not keyword])
    if len(node.args) == 2:
        yield changed(node, args=node.args[::-1])


def other_variables(variables: Sequence[str], node: Any) -> Iterator[ast.AST]:
    """One variable written for another, and statements that should not be there."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in variables:
        yield from (changed(node, id=other) for other in variables if other != node.id)
    elif isinstance(node, ast.List) and not node.elts:
        yield from (changed(node, elts=[_filled("{} + 0", ast.Name(name, ast.Load()))]) for name in variables)
    elif isinstance(node, (ast.If, ast.AugAssign, ast.Expr)):
        yield ast.Pass()


def omissions(parameters: Sequence[str], node: Any) -> Iterator[ast.AST]:
    """A sign, a power, a factor or a term that a whole value, or a part of it, lacks."""
    if isinstance(node, (ast.Assign, ast.AugAssign, ast.Return)) and node.value:
        parts = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        for at, part in enumerate(parts):
            # A returned variable is repaired on the line that computes it.
            if not (isinstance(node, ast.Return) and isinstance(part, ast.Name)):
                for repaired in _completions(part, parameters):
                    whole = ast.Tuple([*parts[:at], repaired, *parts[at + 1 :]], ast.Load())
                    yield changed(node, value=repaired if part is node.value else whole)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in parameters:
        yield from (_filled(template, node) for template in ("{} + 1", "2 * {} - 1", "{} / 2", "{}[..., :-1]"))
    elif isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow):
        for side, exponent in itertools.product(("left", "right"), (2, 0.5)):
            if isinstance(operand := getattr(node, side), (ast.Name, ast.Call, ast.Subscript)):
                yield changed(node, **{side: ast.BinOp(operand, ast.Pow(), ast.Constant(exponent))})


def _completions(value: ast.expr, parameters: Sequence[str]) -> Iterator[ast.expr]:
    yield ast.UnaryOp(ast.USub(), value)
    yield transposed(value)
    terms = [
        (ast.Pow(), "2"),
        (ast.Pow(), "0.5"),
        (ast.Div(), "2"),
        (ast.Mult(), "2"),
        (ast.Add(), "1"),
        (ast.Sub(), "1"),
    ]
    terms += [(operator, name) for name in parameters for operator in (ast.Mult(), ast.Add())]
    terms += [(operator, f"len({name})") for name in parameters[:1] for operator in (ast.Mult(), ast.Div())]
    terms += [(ast.Div(), f"{_NUMPY}.linalg.norm({name})") for name in parameters]
    for operator, term in terms:
        yield ast.BinOp(value, operator, ast.parse(term, mode="eval").body)
