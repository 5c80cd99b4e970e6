"""Which names a piece of code binds, changes and reads."""

import ast
from collections.abc import Iterable
from typing import Any, NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LEAF_FIELDS = {"ctx", "op", "ops", "annotation", "type_comment", "kind", "conversion"}
_CHILD_FIELDS: dict[type, list[str]] = {ast.Constant: [], type(None): [], str: [], int: [], bool: []}


class Import(NamedTuple):
    module: str
    level: int
    member: str  # Empty for "import module".
    bound: str


class Names:
    """The names of one scope."""

    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.changes: set[str] = (
            set()
        )  # By assignment to an item or an attribute, or by a method called for its effect.
        self.reads: set[str] = set()
        self.reads_later: set[str] = set()  # By the functions defined here, when they are called.
        self.declared_global: set[str] = set()
        self.attributes: set[str] = set()
        self.set_attributes: set[str] = set()
        self.strings: set[str] = set()
        self.imports: list[Import] = []
        self.inner: list[Names] = []  # The scopes of the functions defined here.

    def absorb(self, other: "Names") -> None:
        self.attributes |= other.attributes
        self.set_attributes |= other.set_attributes
        self.declared_global |= other.declared_global
        self.strings |= other.strings
        self.imports += other.imports


def root_name(node: ast.AST) -> str:
    """The name that an expression such as a.b[0].c() starts from."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def parameter_names(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[str]:
    args = node.args
    return [arg.arg for arg in (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg) if arg]


def _push_children(node: Any, stack: list[Any]) -> None:
    kind = type(node)
    if kind not in _CHILD_FIELDS:
        _CHILD_FIELDS[kind] = [field for field in node._fields if field not in _LEAF_FIELDS]
    for field in _CHILD_FIELDS[kind]:
        child = getattr(node, field, None)
        stack.extend(child) if type(child) is list else stack.append(child)


def scan(nodes: Iterable[ast.AST]) -> Names:
    """The names of some code. Its annotations are passed over."""
    names = Names()
    stack: list[Any] = list(nodes)
    while stack:
        node = stack.pop()
        kind = type(node)
        if kind is ast.Name:
            (names.reads if type(node.ctx) is ast.Load else names.binds).add(node.id)
        elif kind is ast.Constant:
            if type(node.value) is str:
                names.strings.add(node.value)
        elif kind in FUNCTIONS or kind is ast.Lambda or kind is ast.ClassDef or kind in _COMPREHENSIONS:
            _scan_scope(node, names, stack)
        elif kind is ast.Import or kind is ast.ImportFrom:
            for alias in node.names:
                bound = alias.asname or alias.name.partition(".")[0]
                names.binds.add(bound)
                if kind is ast.Import:
                    names.imports.append(Import(alias.name, 0, "", bound))
                else:
                    names.imports.append(Import(node.module or "", node.level, alias.name, bound))
        elif not (kind is ast.AnnAssign and node.value is None):
            if kind is ast.Attribute or kind is ast.Subscript:
                if type(node.ctx) is not ast.Load:
                    names.changes.add(root_name(node))
                    names.set_attributes |= {node.attr} if kind is ast.Attribute else set()
                if kind is ast.Attribute:
                    names.attributes.add(node.attr)
            elif kind is ast.Expr and type(node.value) is ast.Call and type(node.value.func) is ast.Attribute:
                names.changes.add(root_name(node.value))
            elif kind is ast.AugAssign:
                names.reads.add(root_name(node.target))
                names.changes.add(root_name(node.target))
            elif kind is ast.Global:
                names.declared_global.update(node.names)
            elif kind in (ast.ExceptHandler, ast.MatchAs, ast.MatchStar) and node.name:
                names.binds.add(node.name)
            _push_children(node, stack)
    return names


def _scan_scope(node: Any, names: Names, stack: list[Any]) -> None:
    if isinstance(node, _COMPREHENSIONS):
        inner = scan([*node.generators[1:], *node.generators[0].ifs, node.generators[0].target, *_elements(node)])
        stack.append(node.generators[0].iter)
        local = scan(generator.target for generator in node.generators).binds
        names.binds |= inner.binds - local
        names.reads |= inner.reads - local
        names.reads_later |= inner.reads_later - local
    elif isinstance(node, ast.ClassDef):
        inner = scan(node.body)
        stack += [*node.bases, *node.keywords]
        names.reads |= inner.reads
        names.reads_later |= inner.reads_later
    else:
        inner = scan(node.body if isinstance(node.body, list) else [node.body])
        stack += [*node.args.defaults, *node.args.kw_defaults]
        local = (inner.binds | set(parameter_names(node))) - inner.declared_global
        names.reads_later |= (inner.reads | inner.reads_later) - local
        names.inner.append(inner)
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        names.binds.add(node.name)
        stack += node.decorator_list
    names.absorb(inner)


def _elements(node: Any) -> list[ast.expr]:
    return [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
