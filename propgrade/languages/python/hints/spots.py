"""A line of the student's code amid its syntax, and the words for what stands there."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from propgrade.languages.python.names import FUNCTIONS, parameter_names
from propgrade.languages.python.source import Source
from propgrade.result import Diagnosis, Place, diagnosis_at
from propgrade.sandbox.protocol import Glimpse
from propgrade.values.show import clip

LOOPS = (ast.For, ast.While)
MOST_VALUES = 4
USES_A_NONE = "Uses the None that an in-place method gives"
EMPTY_TEXTS = ("[]", "()", "''", "{}", "set()")
# The methods of Python's containers that change their object and give None.
IN_PLACE = frozenset("append extend insert remove sort reverse clear add discard update shuffle".split())
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Spot(NamedTuple):
    source: Source
    line: int
    statement: ast.stmt
    around: tuple[ast.stmt, ...]  # The statements that hold it, the outermost first.

    @property
    def function(self) -> Function | None:
        return next((node for node in (self.statement, *reversed(self.around)) if isinstance(node, FUNCTIONS)), None)

    @property
    def body(self) -> ast.stmt:
        """Its function, or else its top-level statement."""
        return self.function or (*self.around, self.statement)[0]

    @property
    def parameters(self) -> list[str]:
        return parameter_names(self.function) if self.function else []

    @property
    def place(self) -> Place:
        return self.source.place(self.line)

    def number(self, node: ast.stmt | ast.expr) -> int:
        """A node's line as the student counts it."""
        return self.source.place(node.lineno).line

    def quote(self, node: ast.AST) -> str:
        return quoted(self.source, node)

    def why_none(self, call: ast.AST) -> str:
        """For a call that `gives_none`."""
        match call:
            case ast.Call(ast.Attribute(owner, method)):
                changed = "its argument" if method == "shuffle" else self.quote(owner)
                return f"{self.quote(call)} changes {changed} in place, and its own value is None"
        return "`print` only shows a value, and its own value is None"

    def blame_for_none(self, name: str) -> Diagnosis | None:
        """The line that sets a name to what a call that `gives_none` gave."""
        for setter in setters_of(name, self.body):
            if isinstance(setter, ast.Assign) and gives_none(setter.value):
                hint = f"`{name}` is None, because of line {self.number(setter)}: {self.why_none(setter.value)}."
                return self.blame(hint, "slip", USES_A_NONE, setter)
        return None

    def blame(self, hint: str, cause: str, heading: str, node: ast.stmt | ast.expr | None = None) -> Diagnosis:
        return diagnosis_at(hint, cause, self.source.place(node.lineno if node else self.line), heading)


def spot_at(source: Source, line: int, column: int = 0) -> Spot | None:
    """The `column` tells apart statements that share a line."""
    step = source.step_at(line)
    chain = [step.node] if step and step.node else []
    while chain and (inner := next((each for each in _blocks_of(chain[-1]) if _holds(each, line, column)), None)):
        if inner.lineno == chain[-1].lineno == line and not isinstance(chain[-1], FUNCTIONS):
            break
        chain.append(inner)
    return Spot(source, line, chain[-1], tuple(chain[:-1])) if chain else None


def _holds(statement: ast.stmt, line: int, column: int) -> bool:
    return statement.lineno <= line and (line, column) < (statement.end_lineno or 0, statement.end_col_offset or 0)


def _blocks_of(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif isinstance(child, (ast.ExceptHandler, ast.match_case)):
            yield from _blocks_of(child)


def on_its_line(statement: ast.stmt) -> Iterator[ast.AST]:
    """The nodes of a statement, without those of the statements on lines below its header."""
    for child in ast.iter_child_nodes(statement):
        if not isinstance(child, (ast.stmt, ast.ExceptHandler)) or child.lineno == statement.lineno:
            yield from ast.walk(child)


def in_its_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes below this one in their order, without those of inner functions and classes."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef, ast.Lambda)):
            yield from in_its_scope(child)


def names_in(nodes: Iterable[ast.AST], context: type = ast.Load) -> list[str]:
    found = (inner for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.Name))
    names = sorted((name for name in found if isinstance(name.ctx, context)), key=lambda n: (n.lineno, n.col_offset))
    return list(dict.fromkeys(name.id for name in names))


def setters_of(name: str, body: ast.stmt) -> list[ast.stmt]:
    """The statements that give a name a value."""
    statements = (node for node in in_its_scope(body) if isinstance(node, ast.stmt))
    return [
        each
        for each in statements
        if any(isinstance(n, ast.Name) and n.id == name and isinstance(n.ctx, ast.Store) for n in on_its_line(each))
    ]


def gives_none(node: ast.AST | None) -> bool:
    """Whether it is a call that is made for its effect, as far as its name tells."""
    match node:
        case ast.Call(ast.Attribute(owner, method)):
            return method in IN_PLACE and (method == "shuffle" or getattr(owner, "id", "") not in ("np", "numpy"))
        case ast.Call(ast.Name("print")):
            return True
    return False


def quoted(source: Source, node: Any) -> str:
    """As it was written, if it stands on one line. Of a block, that is its header."""
    is_block = isinstance(node, ast.stmt) and hasattr(node, "body")
    if getattr(node, "end_col_offset", None) is None or node.lineno != node.end_lineno or is_block:
        return code(ast.unparse(node).partition("\n")[0].removesuffix(":"))
    return code(source.lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset].decode(errors="replace"))


def code(text: str) -> str:
    return f"`{clip(text, 70).replace('`', chr(39))}`"


def listed(items: Iterable[object], joint: str = "and") -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} {joint} {last}" if first else last


def values_of(names: Iterable[str], values: Mapping[str, Glimpse], with_entries: bool = False) -> str:
    """Such as "`seq` is `[]` and `i` is `0`", or "" if no value is known."""
    known = [(name, values[name]) for name in names if name in values and name != "self"]
    known = [(name, value) for name, value in known if value.kind not in ("function", "type")]
    told = [
        f"`{name}` has shape {value.shape}" if value.shape and not with_entries else f"`{name}` is {code(value.text)}"
        for name, value in known[:MOST_VALUES]
    ]
    return listed(told) if told else ""
