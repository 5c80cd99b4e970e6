"""Edits of whole statements that could repair a wrong function: their indentation, their order, and missing ones."""

import ast
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from propgrade.languages.interface import Fault
from propgrade.languages.python.hints import faults
from propgrade.languages.python.hints.faults import Fix
from propgrade.languages.python.hints.scope import EMPTY, NUMBERS, Scope, filled
from propgrade.languages.python.hints.spots import LOOPS, in_its_scope, names_in
from propgrade.languages.python.mutation import called_name, changed
from propgrade.languages.python.names import FUNCTIONS, root_name
from propgrade.languages.python.steps import is_comment

_PLAIN_ANSWERS = ("0", "None", "False", "True", "[]", "''", "-1", "1")
_SETS = (ast.Assign, ast.AugAssign)


def rearrangements(scope: Scope, node: Any) -> Iterator[Fix]:
    if isinstance(node, ast.stmt):
        yield from _of_a_statement(scope, node)
        for part in ("body", "orelse"):
            for block, fault, other in _of_a_block(getattr(node, part, [])):
                yield Fix(changed(node, **{part: block}), fault, other)
    if isinstance(node, (*LOOPS, ast.If)):
        yield from _out_of_the_block(node)
    if isinstance(node, FUNCTIONS):
        yield from _missing_cases(scope, node)


def _all(*statements: ast.stmt) -> ast.stmt:
    return ast.If(ast.Constant(True), list(statements), [])


def _of_a_statement(scope: Scope, node: ast.stmt) -> Iterator[Fix]:
    match node:
        case ast.Assign([ast.Name() as target], value) if not isinstance(value, (ast.Constant, ast.List)):
            if target.id not in names_in([value]):
                yield from (
                    Fix(ast.AugAssign(target, kind(), value), faults.OVERWRITES) for kind in (ast.Add, ast.Mult)
                )
        case ast.AugAssign(ast.Name() as target, operator, value):
            yield Fix(
                ast.Assign([target], ast.BinOp(changed(target, ctx=ast.Load()), operator, value)), faults.IN_PLACE
            )
            yield Fix(ast.Assign([target], value), faults.ACCUMULATES)
        case ast.Expr(ast.Call(ast.Attribute(_, "sort"))):
            yield Fix(ast.Pass(), faults.SORTS)
        case ast.Expr(ast.Call() as call) if called_name(call) != "print":
            for name in dict.fromkeys(filter(None, map(root_name, [*call.args[:1], call.func]))):
                yield Fix(ast.Assign([ast.Name(name, ast.Store())], call), faults.DROPPED)
        case ast.Return(value) if not value or not names_in([value]):
            for answer in _answers(scope):
                yield Fix(ast.Return(filled(answer)), faults.ANSWER)
        case ast.Break():
            yield from (Fix(other, faults.LEAVES) for other in (ast.Continue(), ast.Pass()))
        case ast.Continue():
            yield from (Fix(other, faults.LEAVES) for other in (ast.Break(), ast.Pass()))
        case ast.If(test) | ast.While(test) if not isinstance(test, (ast.Compare, ast.UnaryOp, ast.Constant)):
            yield Fix(changed(node, test=filled("not {}", test)), faults.NEGATED)
    if isinstance(node, (ast.If, ast.Expr, *_SETS)) and not is_comment(node):
        yield Fix(_all(*node.orelse, ast.Pass()) if isinstance(node, ast.If) else ast.Pass(), faults.HARMFUL)
    if isinstance(node, ast.If):
        yield from _missing_update(scope, node)
    if isinstance(node, ast.If) and isinstance(node.body[-1], (ast.Assign, ast.Expr)):
        yield Fix(changed(node, body=[*node.body, ast.Break()]), faults.LACKS_BREAK, node.body[-1])


def _missing_update(scope: Scope, node: ast.If) -> Iterator[Fix]:
    match node.test:
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            for best, value in ((left, right), (right, left)):
                if isinstance(best, ast.Name) and best.id in scope.set_once:
                    update = ast.Assign([ast.Name(best.id, ast.Store())], value)
                    yield Fix(changed(node, body=[update, *node.body]), faults.NOT_UPDATED, best)


def _of_a_block(block: Sequence[ast.stmt]) -> Iterator[tuple[list[ast.stmt], Fault, ast.stmt]]:
    """Each moves one line across its neighbour, or into it."""
    for at, (first, second) in enumerate(itertools.pairwise(block)):
        before, after = block[:at], block[at + 2 :]
        if isinstance(first, (*LOOPS, ast.If)) and isinstance(second, (*_SETS, ast.Expr, ast.If)):
            part = "orelse" if first.orelse else "body"
            inside = changed(first, **{part: [*getattr(first, part), second]})
            yield [*before, inside, *after], faults.OUTSIDE_THE_BLOCK, second
        if isinstance(first, ast.If) and not first.orelse and isinstance(second, _SETS):
            yield [*before, changed(first, orelse=[second]), *after], faults.ALWAYS_RUNS, second
        is_movable = isinstance(first, (*_SETS, ast.Expr)) and isinstance(second, (*_SETS, ast.Expr, ast.If))
        if is_movable and not is_comment(first) and not is_comment(second):
            yield [*before, second, first, *after], faults.ORDER, first
    for start, loop in itertools.combinations(block, 2):
        if isinstance(start, ast.Assign) and isinstance(loop, LOOPS):
            used = {*names_in(loop.body), *names_in(loop.body, ast.Store)}
            names, between = set(names_in(start.targets, ast.Store)), block[block.index(start) + 1 : block.index(loop)]
            if used & names and names.isdisjoint(names_in(between, ast.Store)):
                reset = changed(loop, body=[start, *loop.body])
                yield [reset if line is loop else line for line in block], faults.NEVER_RESET, start


def _out_of_the_block(node: ast.For | ast.While | ast.If) -> Iterator[Fix]:
    is_loop = not isinstance(node, ast.If)
    part = "orelse" if node.orelse and not is_loop else "body"
    block = getattr(node, part)
    for at in range(max(1, len(block) - 2), len(block)):
        in_a_loop = faults.DECIDES_EARLY if isinstance(block[at], ast.Return) else faults.INSIDE_THE_LOOP
        fault = in_a_loop if is_loop else faults.INSIDE_THE_TEST
        yield Fix(_all(changed(node, **{part: block[:at]}), *block[at:]), fault, block[at])
    if not is_loop:
        return
    for line in (line for line in block if isinstance(line, ast.Assign) and len(block) > 1):
        rest = changed(node, body=[other for other in block if other is not line])
        yield Fix(_all(line, rest), faults.RESET_EACH_PASS, line)
    if isinstance(test := block[-1], ast.If) and test.orelse:
        for part in ("orelse", "body"):
            if isinstance(answer := getattr(test, part)[-1], ast.Return):
                going_on = changed(test, **{part: [*getattr(test, part)[:-1], ast.Pass()]})
                yield Fix(_all(changed(node, body=[*block[:-1], going_on]), answer), faults.DECIDES_EARLY, answer)


def _missing_cases(scope: Scope, node: ast.FunctionDef | ast.AsyncFunctionDef) -> Iterator[Fix]:
    containers = [name for name in scope.parameters if scope.may_be(name, EMPTY)]
    for name, answer in itertools.product(containers, ("{}", *_PLAIN_ANSWERS)):
        parameter = ast.Name(name, ast.Load())
        guard = ast.If(filled("len({}) == 0", parameter), [ast.Return(filled(answer, parameter))], [])
        yield Fix(changed(node, body=[guard, *node.body]), faults.NO_GUARD, parameter)
    if isinstance(node.body[-1], ast.Return) or not any(isinstance(inner, ast.Return) for inner in in_its_scope(node)):
        return
    for answer in _answers(scope):
        yield Fix(changed(node, body=[*node.body, ast.Return(filled(answer))]), faults.NO_LAST_RETURN)


def _answers(scope: Scope) -> list[str]:
    lengths = [f"len({name})" for name in scope.parameters if not scope.may_be(name, *NUMBERS)]
    return [*_PLAIN_ANSWERS, *lengths, *scope.variables]
