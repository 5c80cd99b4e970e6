"""One R file that could be graded, as the judge sees it."""

import functools
import posixpath
import re
from collections.abc import Collection, Iterator

import msgspec

from propgrade.course.schema import Assignment, Exercise, Task
from propgrade.errors import nearest
from propgrade.languages.interface import BrokenRuleOnCode, Hinter, Language, Libraries, Mutation
from propgrade.languages.python.course_code import watch_of
from propgrade.languages.r.runtime.program import Crossing, Program
from propgrade.languages.r.source import Source, Statement
from propgrade.languages.r.wording import bans_in_r, parameters_in_r
from propgrade.result import Diagnosis, Place, diagnosis_at
from propgrade.sandbox.hosts import SandboxFault
from propgrade.sandbox.protocol import Corner, Frame, Skipped, Target
from propgrade.submission.upload import Upload

KEYWORDS = ("for", "while", "repeat", "if")
_BASE_PACKAGES = {"base", "stats", "utils", "graphics", "grDevices", "methods", "datasets", "tools", "grid", "splines"}
_PACKAGE = re.compile(r"""^[^#\n]*?(?:\b(?:library|require)\(\s*["']?([\w.]+)|(?<![\w.])([\w.]+)::)""", re.MULTILINE)
_RANDOM = re.compile(r"sample.*|mvrnorm|jitter|r(norm|unif|binom|exp|pois|gamma|beta|t|chisq|cauchy|logis|multinom)")


class RWork:
    """Its methods are those of `Work`."""

    def __init__(
        self, language: Language, upload: Upload, sources: dict[str, Source], name: str, assignment: Assignment
    ) -> None:
        self.name, self.upload = name, upload
        self._language, self._sources, self._main, self._assignment = language, sources, sources[name], assignment
        self._uses = functools.cache(self._find_uses)

    @property
    def language(self) -> Language:
        return self._language

    @property
    def notes(self) -> list[str]:
        unlisted = sorted(self._packages - _BASE_PACKAGES - set(self._assignment.spec.r.packages))
        return [f"Marking may lack what the assignment does not list: {', '.join(unlisted[:10])}."] * bool(unlisted)

    @functools.cached_property
    def _read(self) -> list[Source]:
        """The files that the main one names, and then itself."""
        others = (each for each in self._sources.values() if each is not self._main)
        return [*(each for each in others if posixpath.basename(each.name) in self._main.text), self._main]

    @functools.cached_property
    def _packages(self) -> set[str]:
        return {first or second for source in self._read for first, second in _PACKAGE.findall(source.text)}

    @functools.cached_property
    def _bindings(self) -> dict[str, Statement]:
        """The statement that a name most likely stands for: the last that is filled in, and a function first."""
        named = [each for source in self._read for each in source.statements if each.name]
        return {each.name: each for each in sorted(named, key=lambda each: (not each.is_blank, each.is_function))}

    def _spec(self, name: str) -> Exercise:
        return self._assignment.tasks[name].spec

    def _definition(self, name: str) -> Statement | None:
        return self._bindings.get(self._spec(name).name)

    def _find_uses(self, name: str) -> list[Statement]:
        """An answer's statement, and all that it seems to rest on."""
        found = list(filter(None, [self._definition(name)]))
        for statement in found:
            free = sorted(statement.words - set(statement.parameters) & self._bindings.keys())
            found += [self._bindings[word] for word in free if self._bindings[word] not in found]
        return found

    def _words(self, name: str) -> set[str]:
        return {word for statement in self._uses(name) for word in statement.words}

    def attempted(self) -> list[str]:
        return [name for name in self._assignment.tasks if (found := self._definition(name)) and not found.is_blank]

    def is_as_given(self, name: str) -> bool:
        return False  # The runner knows a stub.

    def is_meant_for(self, task: Task) -> bool:
        return False

    def may_define(self, name: str) -> bool:
        if found := self._definition(name):
            return not found.is_blank
        return any(self._spec(name).name in source.text for source in self._read)

    def program(self, task: Task, supplied: list[str]) -> bytes:
        assignment = self._assignment
        crossings = {
            name: Crossing(spec.parameters, spec.returns, spec.r.positions, spec.r.items, spec.kind)
            for name, spec in ((name, each.spec) for name, each in assignment.tasks.items())
        }
        bans = sorted({ban for bans in assignment.spec.r.forbid.values() for ban in bans} - set(KEYWORDS))
        return msgspec.msgpack.encode(Program(self.name, self._main.cells, crossings, bans, assignment.spec.seed or 0))

    def shown_answer(self, task: Task) -> None:
        return None

    def libraries(self, corners: Collection[Corner], bans: Collection[str]) -> Libraries:
        listed = self._packages & set(self._assignment.spec.r.packages)
        return Libraries(sorted(listed), sorted(self._packages - listed - _BASE_PACKAGES)[:50])

    def target(self, task: Task) -> Target:
        spec, driver = task.spec, b""
        if task.needs.live:
            raise SandboxFault(f"{spec.id} is checked through Python objects, so an answer in R cannot be marked.")
        if spec.driver:
            from propgrade.languages.python.drivers import driver_of

            driver = driver_of(task)
        return Target(
            exercise=spec.id,
            name=spec.name,
            script="",
            takes_inputs=bool(spec.parameters),
            methods=[],
            bans=bans_in_r(spec, self._assignment),
            driver=driver,
            is_random=True,
            watch=watch_of(spec),
            most_bytes=task.most_returned_bytes,
        )

    def place(self, frame: Frame) -> Place | None:
        return self._sources[frame[0]].place(frame[1]) if frame[0] in self._sources else None

    def frames_in(self, dump: str) -> list[Frame]:
        return []  # R's stack cannot be read from outside. The hint finds the line.

    def has_crashed(self, dump: str) -> bool:
        return "Fatal Python error" in dump

    def _statement_at(self, frame: Frame) -> Statement | None:
        return self._sources[frame[0]].statement_at(frame[1]) if frame[0] in self._sources else None

    def text_at(self, frame: Frame) -> str:
        found = self._statement_at(frame)
        return "\n".join(found.source.lines[found.line - 1 : found.last_line]) if found else ""

    def place_of(self, name: str) -> Place | None:
        found = self._definition(name)
        return found.source.place(found.line) if found else None

    def is_self_contained(self, name: str) -> bool:
        uses, words = self._uses(name), self._words(name)
        data = {each.name for each in uses if not each.is_function}
        others = (each for source in self._read for each in source.statements if each not in uses)
        # A loop or a subscript can set a name that no statement of the outline binds.
        is_set_elsewhere = any(
            each.name in data
            or (not each.name and not (words - self._bindings.keys() | data).isdisjoint(_set_by(each)))
            for each in others
        )
        return bool(uses) and all(each.is_constant for each in uses) and not is_set_elsewhere

    def may_need(self, name: str, step: Skipped) -> bool:
        own = {word for each in self._uses(name) for word in (*each.parameters, *_set_by(each))}
        return self._spec(name).name in step.names or not (self._words(name) - own).isdisjoint(step.names)

    def may_alter(self, name: str, step: Skipped) -> bool:
        found = self._statement_at(step.frame)
        return bool(found and not self.is_self_contained(name) and self._words(name) & _set_by(found))

    def called_exercises(self, name: str) -> list[str]:
        used = {each.name for each in self._uses(name)[1:]}
        return [other for other, task in self._assignment.tasks.items() if task.spec.name in used]

    def broken_rule(self, task: Task) -> BrokenRuleOnCode | None:
        banned = set(bans_in_r(task.spec, self._assignment)) & set(KEYWORDS)
        for statement in self._uses(task.id) if banned else ():
            for token in (token for token in statement.tokens if token.text in banned and statement.is_function):
                problem = f"uses `{token.text}`, which is forbidden in this exercise"
                return BrokenRuleOnCode(problem, statement.source.place(token.line))
        return None

    def may_be_random(self, name: str) -> bool:
        return any(map(_RANDOM.fullmatch, self._words(name)))

    def is_placeholder(self, spec: Exercise) -> bool:
        return False

    def remarks_on(self, name: str, has_failed: bool) -> list[str]:
        if not has_failed:
            return []
        own = self._spec(name).name
        same = [each for each in self._main.statements if each.name == own and each.is_function and not each.is_blank]
        last = self._main.place(same[-1].line) if len(same) > 1 else None
        return [f"{own} is defined {len(same)} times. The last one counts ({last})."] if last else []

    def diagnose_absence(self, spec: Exercise) -> Diagnosis | None:
        others = {name for name in self._bindings if name not in self._assignment.names}
        others = {name for name in others if self._bindings[name].is_function == spec.is_callable}
        if spec.name in self._bindings or not (close := nearest(spec.name, others, cutoff=0.82)):
            return None
        place = self._bindings[close].source.place(self._bindings[close].line)
        return diagnosis_at(f"The file defines `{close}`. Is it meant to be `{spec.name}`?", "name", place, "Misnamed")

    def diagnose_code(self, spec: Exercise) -> Diagnosis | None:
        found, asked = self._definition(spec.id), parameters_in_r(spec)
        if not found or found.parameters == asked or sorted(found.parameters) != sorted(asked):
            return None
        hint = f"The parameters are in another order than in `{self._language.show_signature(spec)}`."
        return diagnosis_at(hint, "signature", self.place_of(spec.id), "Has its parameters in another order")

    def hinter(self, name: str) -> Hinter:
        from propgrade.languages.r.hinter import RHinter

        return RHinter(self._uses(name), self.place)

    def mutations(self, name: str) -> Iterator[Mutation]:
        return iter(())  # References are in Python.


def _set_by(statement: Statement) -> set[str]:
    """The names that a statement assigns to, whole or in part, or loops with."""
    tokens, names = statement.tokens, set()
    for at, token in enumerate(tokens):
        if token.text in ("<-", "<<-", "=", "in") and at:
            at -= 1
            while tokens[at].text == "]" and 0 < statement.partners.get(at, 0) < at:
                at = statement.partners[at] - 1
            names.add(tokens[at].text)
    return names
