"""Runs a file of R from top to bottom. A statement that fails costs only itself."""

import itertools
import os
import re
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from propgrade.languages.python.runtime.program import Cell
from propgrade.languages.r.runtime.errors import described, fields_of
from propgrade.languages.r.runtime.interpreter import Aborted, Interpreter
from propgrade.languages.r.runtime.program import Program
from propgrade.sandbox.protocol import MAX_SKIPPED, Load, Raised, Remarks, Skipped, Why

LEAST_SECONDS = 0.05
MOST_PACKAGES = 50
MOST_SYNTAX_ERRORS = 50  # In one cell. The rest of it then counts as one more.
_DEFINITION = re.compile(r"`?([\w.]+)`?\s*(?:<<?-|=)(?!=)\s*(function\b)?")
_REQUIRE = re.compile(r"""^[^#\n]*?\brequire\(\s*["']?([\w.]{1,100})(?![\w.]|[^)]*character.only)""", re.MULTILINE)
_DANGLING = re.compile(r"([+*/%]|[^<]-|\|>)$")
_SYNTAX_ERROR = re.compile(r":(\d+):\d+: (.*)")


class _Step(NamedTuple):
    line: int
    name: str  # What it assigns to. "*" may be anything.
    is_quick: bool = True  # It defines a function or loads a package, and is never hurried.
    number: int = 0  # Among the parsed statements.
    error: Raised | None = None


class Loader:
    def __init__(self, r: Interpreter, request: Load, program: Program, show_step: Callable[[int], None]) -> None:
        self._r, self._request, self._program, self._show_step = r, request, program, show_step
        self._path = os.path.join(request.root, program.main)
        self._skipped: list[Skipped] = []

    def run(self) -> Remarks:
        pace, spent = self._request.pace, 0.0
        steps = [step for cell in self._program.cells for part in _parts_of(cell) for step in self._steps_of(part)]
        for at, step in enumerate(steps):
            if step.error or at in pace.left_out:
                self._skip(at, step, "failed" if step.error else pace.left_out[at], step.error)
                continue
            is_hurried = pace.moment and at >= pace.hurry_from and not step.is_quick
            self._show_step(~at if at and step.is_quick else at)
            began = time.monotonic()
            error = self._run(step, max(LEAST_SECONDS, pace.moment - spent) if is_hurried else 0)
            spent += time.monotonic() - began if is_hurried else 0
            if error:
                is_slow = error.meaning == "slow"
                self._skip(at, step, "slow" if is_slow else "failed", None if is_slow else error)
        self._note_absent_packages(len(steps))
        is_cut = any(skipped.reason == "slow" for skipped in self._skipped)
        return Remarks(self._skipped[:MAX_SKIPPED], frozenset({"hurried"} if is_cut else ()))

    def _note_absent_packages(self, at: int) -> None:
        """`require` does not fail, so a name that is lost with its package would look like the student's slip."""
        for cell in self._program.cells:
            for found in itertools.islice(_REQUIRE.finditer(cell.text), MOST_PACKAGES):
                if not self._r.call("has_package", found[1]).items[0]:
                    error = Raised("Error", f"there is no package called '{found[1]}'", "library", found[1])
                    line = cell.offset + cell.text.count("\n", 0, found.start()) + 1
                    self._skip(at, _Step(line, "*"), "failed", error)

    def _run(self, step: _Step, seconds: float) -> Raised | None:
        try:
            error = fields_of(self._r.call("run_step", step.number, step.name, seconds)).get("error")
        except Aborted:
            return Raised("Error", "the statement was aborted")
        return described(error, self._request.root) if error else None

    def _skip(self, at: int, step: _Step, reason: Why, error: Raised | None) -> None:
        names = [step.name[:200]] * bool(step.name)
        self._skipped.append(Skipped(at, (self._program.main, step.line), reason, error, names))

    def _parse(self, lines: list[str], start: int, end: int, offset: int) -> list[_Step] | str:
        """The statements, or R's complaint."""
        found = self._r.call("read_steps", "\n" * (offset + start) + "\n".join(lines[start:end]), self._path)
        if type(found.items) is tuple:
            return str(found.items[0])
        columns = [list(column.items) for column in found.items]
        return [_Step(int(line), name, bool(is_quick), int(number)) for line, name, is_quick, number in zip(*columns)]

    def _steps_of(self, cell: Cell) -> Iterator[_Step]:
        """After a syntax error, all that R can parse above it stands, and reading goes on below it."""
        lines, start = cell.text.split("\n"), 0
        for errors in itertools.count():
            if not isinstance(complaint := self._parse(lines, start, len(lines), cell.offset), str):
                yield from complaint
                return
            found = _SYNTAX_ERROR.search(complaint.removeprefix(self._path))
            line = min(int(found[1]) - cell.offset, len(lines)) if found else len(lines)
            stray = line - 1 if lines[max(line - 1, 0)].strip() in ("}", ")") else start
            for broken in (
                at for at in range(max(line - 1, start), start - 1, -1) if at in (start, stray) or _starts(lines[at])
            ):
                if not isinstance(steps := self._parse(lines, start, broken, cell.offset), str):
                    yield from steps
                    break
            broken = next((at for at in range(broken, len(lines)) if lines[at].partition("#")[0].strip()), broken)
            start = _end_of(lines, broken) if errors < MOST_SYNTAX_ERRORS else len(lines)
            frame = self._program.main, cell.offset + (line if found and broken < line <= start else broken + 1)
            error = Raised("Error", (found[2] if found else complaint)[:500], "syntax", frames=[frame])
            name = _DEFINITION.match(lines[broken].lstrip())
            yield _Step(cell.offset + broken + 1, name[1] if name else "", error=error)


def _parts_of(cell: Cell) -> Iterator[Cell]:
    """R would join a definition to a line above it that ends in an operator, which never has a meaning."""
    lines, start, last = cell.text.split("\n"), 0, ""
    for at, line in enumerate(lines):
        if _DANGLING.search(last) and (found := _DEFINITION.match(line)) and found[2]:
            yield Cell("\n".join(lines[start:at]), cell.number, cell.offset + start)
            start = at
        last = line.partition("#")[0].rstrip() or last
    yield Cell("\n".join(lines[start:]), cell.number, cell.offset + start)


def _starts(line: str) -> bool:
    """Whether a line looks like the start of a top-level statement."""
    is_function = (found := _DEFINITION.match(line.lstrip())) and found[2]
    return bool(is_function or (line[:1].strip() and line[0] not in "})#{"))


def _end_of(lines: list[str], first: int) -> int:
    """Of a broken statement: its closing brace, or the next definition that is not indented more."""
    indent = len(lines[first]) - len(lines[first].lstrip())
    code = "".join(line.partition("#")[0] for line in lines[first : first + 2])
    is_block = code.count("{") > code.count("}")
    for at in range(first + 1, len(lines)):
        line = lines[at][indent:] if not lines[at][:indent].strip() else lines[at].lstrip()
        is_function = (found := _DEFINITION.match(line)) and found[2]
        if is_function or line.startswith("library(") or (not is_block and _starts(line)):
            return at
        if is_block and line.rstrip() == "}":
            return at + 1
    return len(lines)
