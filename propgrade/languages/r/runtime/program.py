"""What the judge sends to an R runner."""

from msgspec import Struct

from propgrade.languages.python.runtime.program import Cell


class Crossing(Struct):
    """What an exercise says about its values. R has no scalars and no tuples, so this decides what a vector means."""

    parameters: list[str]
    returns: str | dict[str, str]
    positions: list[str]
    items: dict[str, str]
    kind: str


class Program(Struct):
    main: str
    cells: list[Cell]
    crossings: dict[str, Crossing]
    bans: list[str]
    seed: int


class Replacement(Struct):
    file: str
    name: str
    code: str  # A function, on the lines that it has in its file.
