"""What the repairs of a function draw on: its names, and templates of code."""

import ast
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

NUMPY = "__import__('numpy')"  # The student may not have imported it.
EMPTY = "(empty)"  # Stands among the kinds of a name that held an empty container.
NUMBERS = ("int", "float", "int64", "float64")
OF_FORMULAS = ("ndarray", "float", "float64", "Tensor", "Series", "DataFrame")
COPY = "__import__('copy').copy({})"


class Scope(NamedTuple):
    """What the repairs of one function may draw on."""

    parameters: Sequence[str]
    variables: Sequence[str]  # With the parameters.
    set_once: Collection[str]  # The variables that one line alone sets.
    kinds: Mapping[str, Collection[str]]  # The types that each name had in the failing call.

    @property
    def has_arrays(self) -> bool:
        """Or floats. Code that was not followed may have anything."""
        return not self.kinds or any(kind in kinds for kinds in self.kinds.values() for kind in OF_FORMULAS)

    def may_be(self, name: str, *kinds: str) -> bool:
        return name not in self.kinds or any(kind in self.kinds[name] for kind in kinds)


def filled(template: str, *values: ast.expr) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(value)})" for value in values)), mode="eval").body
