"""Lays out the trace of a failing call: the listing of the code, and the steps that point into it."""

from typing import NamedTuple

from propgrade.result import Diagnosis, Place, Trace, TraceStep

DEEPEST_HANG = 14  # A phone has room for about twice as many characters.


class Line(NamedTuple):
    place: Place
    source: str  # Its file or cell, where a new one begins in a listing that has several.
    follows_gap: bool
    is_blamed: bool

    @property
    def hang(self) -> int:
        """The column at which the rest of a wrapped line starts, so that it does not read as dedented."""
        code = self.place.code.expandtabs(4)
        return min(len(code) - len(code.lstrip()) + 2, DEEPEST_HANG)


class Step(NamedTuple):
    ran: TraceStep
    where: str
    code: str


class Layout(NamedTuple):
    lines: list[Line]
    steps: list[Step]


def layout(trace: Trace, diagnosis: Diagnosis | None) -> Layout:
    sources = _sources(trace.code)
    blamed = diagnosis.place if diagnosis else None
    lines = []
    for at, place in enumerate(trace.code):
        is_new = not at or sources[at] != sources[at - 1]
        follows_gap = not is_new and place.line != trace.code[at - 1].line + 1
        is_blamed = blamed is not None and _position(blamed) == _position(place)
        lines.append(Line(place, sources[at] if is_new else "", follows_gap, is_blamed))
    wheres = [
        f"{source}, line {place.line}" if source else f"Line {place.line}" for source, place in zip(sources, trace.code)
    ]
    several_calls = len({step.call for step in trace.steps}) > 1
    first_call = min((step.call for step in trace.steps), default=0)
    steps = [
        Step(
            step,
            wheres[step.at] + (f" (call {step.call - first_call + 1})" if several_calls else ""),
            trace.code[step.at].code.strip(),
        )
        for step in trace.steps
        if 0 <= step.at < len(lines)
    ]
    return Layout(lines, steps)


def _position(place: Place) -> tuple[str, int | None, int]:
    return place.file, place.cell, place.line


def _sources(code: list[Place]) -> list[str]:
    """For each line, as much of its file and cell as is needed to find it."""
    several_files = len({place.file for place in code}) > 1
    parts = ([place.file] * several_files + [f"cell {place.cell}"] * bool(place.cell) for place in code)
    return [", ".join(named) for named in parts]
