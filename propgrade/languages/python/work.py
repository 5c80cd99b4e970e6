"""One Python file that could be graded, as the judge sees it."""

import functools
import posixpath
from collections.abc import Collection, Iterator

import msgspec

from propgrade.course.schema import CONSTRUCTS, Assignment, Exercise, Task
from propgrade.languages.interface import BrokenRuleOnCode, Hinter, Language, Libraries, Mutation, Shown
from propgrade.languages.python import dumps, libraries
from propgrade.languages.python.answers import Answers
from propgrade.languages.python.course_code import supplied_code, watch_of
from propgrade.languages.python.given import given_by
from propgrade.languages.python.runtime.program import Program, Snapshot
from propgrade.languages.python.runtime.standins import PLOTTING
from propgrade.languages.python.source import Outlined, Source
from propgrade.languages.python.sourcetree import SourceTree
from propgrade.languages.python.steps import MERGE_MARKER
from propgrade.languages.python.uses import Uses
from propgrade.result import Diagnosis, Place
from propgrade.sandbox.protocol import Corner, Frame, Skipped, Target
from propgrade.submission.supplied import home_of
from propgrade.submission.upload import Upload


def _names_set_by(step: Skipped, touched: Uses) -> set[str]:
    """Those that a step binds itself, and the globals of the functions that it may call."""
    return {*step.names, *(used for other in touched.steps for used in other.names.declared_global)}


class PythonWork:
    """The file is parsed only if a question needs it, so a right script is read once, by its runner.

    Its methods are those of `Work`. What only a failure needs is imported when one is met.
    """

    def __init__(
        self, language: Language, upload: Upload, tree: SourceTree, main: Source, assignment: Assignment
    ) -> None:
        self.name, self.upload = main.name, upload
        self.snapshot: Snapshot | None = None
        self.aliases: dict[str, int] = {}  # For a kernel: the line that comes before each cell, by its file name.
        self._language, self._tree, self._main, self._assignment = language, tree, main, assignment
        self._answers = answers = Answers(upload, tree, main, assignment)
        self._uses, self._all_names = answers.uses, set(assignment.names)
        self._uses_of_step = functools.cache(lambda source, step: Uses(tree, [(source, n) for n in step.names.reads]))
        self._is_self_contained = functools.cache(lambda name: self._uses(name).is_self_contained(self._all_names))

    @property
    def language(self) -> Language:
        return self._language

    @property
    def notes(self) -> list[str]:
        notes = []
        if self._main.document.ran_out_of_order:
            notes.append("The notebook's cells were last run out of order. They are graded from top to bottom.")
        for source in self._answers.sources:
            if "<<<<<<< " in source.text and (marker := MERGE_MARKER.search(source.text)):
                place = source.place(source.text.count("\n", 0, marker.start()) + 1)
                notes.append(f"A merge conflict is marked in {place}. Keep one version, and delete the markers.")
        return notes

    @functools.cached_property
    def _imported(self) -> list[str]:
        own = {posixpath.splitext(part)[0] for name in self._tree.files for part in name.split("/")}
        own |= self._assignment.supplies.modules
        found = libraries.imported_in(f"{self._answers.text}\n{supplied_code(self._assignment)}")
        return [name for name in dict.fromkeys(found) if name.partition(".")[0] not in own]

    @functools.cached_property
    def _is_random(self) -> bool:
        return bool(self.snapshot or self._assignment.supplies.modules) or libraries.may_be_random(
            self._answers.text, self._imported
        )

    def _definition(self, name: str) -> tuple[Source, Outlined] | None:
        """The step that gives an answer its value, followed through imports of the student's modules."""
        steps = self._uses(name).steps
        return next(((source, step) for step, source in steps.items() if not step.is_import and not step.is_stub), None)

    def _other_exercises(self, name: str) -> set[str]:
        return self._all_names - set(self._answers.names(name))

    def attempted(self) -> list[str]:
        return list(filter(self._answers.is_attempted, self._assignment.tasks))

    def is_as_given(self, name: str) -> bool:
        return self._answers.is_as_given(name)

    def is_meant_for(self, task: Task) -> bool:
        from propgrade.languages.python.scripts import is_named_after

        file = task.spec.file or given_by(self._assignment).file_with(task.spec.name)
        return bool(file) and is_named_after(self.name, posixpath.basename(file).partition(".")[0])

    def may_define(self, name: str) -> bool:
        return self._answers.may_define(name)

    def program(self, task: Task, supplied: list[str]) -> bytes:
        document, supplies = self._main.document, self._assignment.supplies
        is_only_a_script = self._answers.scripts and self._answers.scripts.keys() == set(self.attempted())
        has_checks = document.is_notebook and supplies.starter
        cells = given_by(self._assignment).with_lost_checks(document) if has_checks else document.cells
        program = Program(
            main=self.name,
            cells=[] if self.snapshot or is_only_a_script else cells,
            is_notebook=document.is_notebook,
            importable=self._assignment.modules,
            is_random=self._is_random,
            snapshot=self.snapshot,
            package=home_of(self.name, supplies.starter)[1],
            seed=self._assignment.spec.seed,
            scripts=self._answers.scripts,
            supplied_files=supplied,
            supplied_classes=supplies.classes,
            provided=supplies.names,
        )
        if task.spec.kind == "tests":
            from propgrade.languages.python.scripts import modules_under_test

            program.tested = dict.fromkeys(modules_under_test(self._main, task.spec.name), task.spec.name)
        return msgspec.msgpack.encode(program)

    def shown_answer(self, task: Task) -> Shown | None:
        if not self._main.document.is_notebook or self.snapshot or self.name not in self.upload.files:
            return None
        from propgrade.languages.python.answer_cells import answer_in
        from propgrade.languages.python.starter_notebook import starter_notebooks

        found = (
            answer_in(self.upload.files[self.name], starter, task.id) for starter in starter_notebooks(self._assignment)
        )
        return next(filter(None, found), None)

    def libraries(self, corners: Collection[Corner], bans: Collection[str]) -> Libraries:
        left_out = {*bans, *(PLOTTING if "quick" in corners else ())}
        return libraries.worth_preloading(self._imported, self._assignment.modules, left_out)

    def target(self, task: Task) -> Target:
        spec, driver = task.spec, b""
        if spec.driver:
            from propgrade.languages.python.drivers import driver_of

            driver = driver_of(task)
        is_random = self._is_random or bool(driver)
        return Target(
            exercise=spec.id,
            name=spec.name,
            script=self._answers.scripts.get(spec.id, ""),
            takes_inputs=bool(spec.parameters or spec.methods),
            methods=spec.method_calls,
            bans=task.bans,
            driver=driver,
            is_random=is_random,
            watch=watch_of(spec),
            most_bytes=task.most_returned_bytes,
        )

    def _locate(self, frame: Frame) -> tuple[Source, int] | None:
        file, line = frame
        if file in self.aliases:
            return self._main, self.aliases[file] + line
        source = self._tree.readable(file)
        return (source, line) if source and line > 0 else None

    def place(self, frame: Frame) -> Place | None:
        found = self._locate(frame)
        return found[0].place(found[1]) if found else None

    def frames_in(self, dump: str) -> list[Frame]:
        return dumps.frames_in(dump)

    def has_crashed(self, dump: str) -> bool:
        return dumps.has_crashed(dump)

    def _step_at(self, frame: Frame) -> tuple[Source, Outlined] | None:
        source = self._tree.readable(frame[0])
        step = source.step_at(frame[1]) if source else None
        return (source, step) if source and step else None

    def text_at(self, frame: Frame) -> str:
        found = self._step_at(frame)
        return "\n".join(found[0].lines[found[1].line - 1 : found[1].last_line]) if found else ""

    def place_of(self, name: str) -> Place | None:
        found = self._definition(name)
        return found[0].place(found[1].line) if found else None

    def is_self_contained(self, name: str) -> bool:
        if name in self._answers.scripts:  # It needs nothing of a load.
            return True
        return not self._assignment.tasks[name].spec.is_data and self._is_self_contained(name)

    def may_need(self, name: str, step: Skipped) -> bool:
        is_data = self._assignment.tasks[name].spec.is_data
        uses, found = self._answers.history(name) if is_data else self._uses(name), self._step_at(step.frame)
        if not found or found[1] in uses.steps:
            return bool(found) or not set(self._answers.names(name)).isdisjoint(step.names)
        if is_data:
            return False
        if found[1].breaks_off and (above := found[0].step_at(found[1].line - 1)) and above.is_definition:
            return above in uses.steps
        if self.is_self_contained(name):
            return False
        touched = self._uses_of_step(*found)
        data = uses.open_data(self._all_names)
        set_inside = _names_set_by(step, touched) - set(self._answers.names(name))
        return not data.isdisjoint(touched.names) or not set_inside.isdisjoint(used for _, used in uses.names)

    def may_alter(self, name: str, step: Skipped) -> bool:
        uses, found = self._uses(name), self._step_at(step.frame)
        data = uses.open_data(self._all_names)
        if found and self._assignment.tasks[name].spec.is_data:
            return found[1] in self._answers.history(name).steps
        if not found or not data:
            return False
        # A demo that only calls the answers leaves their data as their own calls would.
        reads = found[1].names.reads - self._all_names
        touched = Uses(self._tree, [(found[0], read) for read in reads], passing_over=self._all_names)
        set_inside = _names_set_by(step, touched)
        return not data.isdisjoint(touched.names) or not set_inside.isdisjoint(used for _, used in data)

    def called_exercises(self, name: str) -> list[str]:
        return self._answers.built_on(name)

    def broken_rule(self, task: Task) -> BrokenRuleOnCode | None:
        if not task.banned_methods and not task.spec.require and set(task.spec.forbid).isdisjoint(CONSTRUCTS):
            return None
        from propgrade.languages.python.rules import broken_rule

        return broken_rule(task, self._answers, self._assignment, self.place_of(task.id))

    def may_be_random(self, name: str) -> bool:
        if not self._is_random:
            return False
        uses = self._uses(name)
        imported = [imported.module for step in uses.steps for imported in step.names.imports]
        return libraries.may_be_random(" ".join([*uses.words, *imported]), imported)

    def is_placeholder(self, spec: Exercise) -> bool:
        from propgrade.languages.python import reading

        found = self._definition(spec.id)
        return bool(found and reading.is_placeholder(spec, found[1]))

    def remarks_on(self, name: str, has_failed: bool) -> list[str]:
        task = self._assignment.tasks[name]
        if task.has_checkpoint or (not has_failed and self._main.text.count(f"def {task.spec.name}(") < 2):
            return []
        from propgrade.languages.python import reading

        found = self._definition(name) if has_failed else None
        return [
            *(reading.reassignment_notes(*found) if found else []),
            *reading.redefinition_note(self._main, task.spec.name),
        ]

    def diagnose_absence(self, spec: Exercise) -> Diagnosis | None:
        from propgrade.languages.python import reading

        if not spec.names or spec.kind in ("tests", "plot"):
            return None
        essay = reading.diagnose_lost_essay(self._main, spec.id, self.upload.files) if spec.kind == "written" else None
        return essay or reading.diagnose_absence(self._main, spec, self._all_names)

    def diagnose_code(self, spec: Exercise) -> Diagnosis | None:
        from propgrade.languages.python import reading

        return reading.diagnose_parameters(spec, self._definition(spec.id), self._uses(spec.id))

    def hinter(self, name: str) -> Hinter:
        from propgrade.languages.python.hints.hinter import PythonHinter

        return PythonHinter(self._assignment, name, self._main, self._uses(name), self._tree.files, self._locate)

    def mutations(self, name: str) -> Iterator[Mutation]:
        from propgrade.languages.python import edits

        spec = self._assignment.tasks[name].spec
        return edits.mutations(
            self._uses(name),
            self._other_exercises(name),
            spec.names if spec.is_data else (),
            given_by(self._assignment),
        )
