"""Compiles the steps of one file, each as it would be compiled within the whole."""

import __future__

import ast
import copy
import warnings
from types import CodeType

from propgrade.languages.python.names import scan

_IMPORTS = (ast.Import, ast.ImportFrom)
_BLOCKS, _SIMPLE = (ast.If, ast.With, ast.For, ast.While, ast.Try), (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign)
_FUTURE_FLAGS = sum({getattr(__future__, name).compiler_flag for name in __future__.all_feature_names})
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


def compile_step(node: ast.stmt | ast.expr, filename: str, flags: int = 0) -> CodeType:
    """An expression gives its value to `eval`. Raises SyntaxError for what only the compiler refuses."""
    tree, mode = (ast.Expression(node), "eval") if isinstance(node, ast.expr) else (ast.Module([node], []), "exec")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code: CodeType = compile(tree, filename, mode, flags, dont_inherit=True)
            return code
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("the code is too large, or nested too deeply") from None


def future_flags(node: ast.stmt, code: CodeType) -> int:
    """What a step changes in how the later ones are compiled."""
    return code.co_flags & _FUTURE_FLAGS if isinstance(node, ast.ImportFrom) and node.module == "__future__" else 0


def with_escapes(node: ast.stmt, handler: str) -> ast.stmt:
    """A block in which each call's own statement passes any error to `handler`, a built-in that may raise it again."""

    def escaped(line: ast.stmt) -> ast.stmt:
        if not isinstance(line, _SIMPLE):
            return with_escapes(line, handler)
        names = sorted(scan([line]).binds)
        escape = ast.parse(f"try: pass\nexcept BaseException: {handler}({line.lineno}, {names!r})").body[0]
        for inner in ast.walk(escape):
            ast.copy_location(inner, line)
        vars(escape)["body"] = [line]
        return escape

    if not isinstance(node, _BLOCKS):
        return node
    block = copy.copy(node)
    for part in ("body", "orelse", "finalbody"):
        vars(block).update({part: list(map(escaped, getattr(node, part)))} if hasattr(node, part) else {})
    return block


def without_unused_imports(node: ast.stmt) -> ast.stmt:
    """A function without the imports in its body that it never uses, or else the same node."""
    if not isinstance(node, ast.FunctionDef) or not any(isinstance(line, _IMPORTS) for line in node.body):
        return node
    body = scan(node.body)
    unused = body.binds - body.reads - body.reads_later - body.declared_global
    kept = [line for line in node.body if not (isinstance(line, _IMPORTS) and scan([line]).binds <= unused)]
    if len(kept) in (0, len(node.body)):
        return node
    trimmed = copy.copy(node)
    trimmed.body = kept
    return trimmed
