"""Runs a submission from top to bottom. A step that fails, prompts, exits or overstays is skipped and reported."""

import ast
import builtins
import inspect
import linecache
import os
import pkgutil
import re
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from propgrade.languages.python import magics
from propgrade.languages.python.decoding import decode_source
from propgrade.languages.python.names import FUNCTIONS, scan
from propgrade.languages.python.runtime import compiling
from propgrade.languages.python.runtime.bans import Bans, Forbidden
from propgrade.languages.python.runtime.checkpoints import Checkpoints
from propgrade.languages.python.runtime.clock import Clock, CutShort
from propgrade.languages.python.runtime.errors import clean, describe_error
from propgrade.languages.python.runtime.imports import Imports
from propgrade.languages.python.runtime.kindness import Keeper, Scope, Stubs, is_code
from propgrade.languages.python.runtime.program import Cell, Program
from propgrade.languages.python.runtime.seeding import seed_all
from propgrade.languages.python.runtime.shell import Shell
from propgrade.languages.python.runtime.standins import Inert
from propgrade.languages.python.runtime.tree import Tree
from propgrade.languages.python.steps import (
    Problem,
    Step,
    as_id,
    calls_directly,
    checked_by,
    is_comment,
    is_stub,
    split,
)
from propgrade.sandbox.protocol import MAX_SKIPPED, Corner, Load, Raised, Remarks, Skipped, Why
from propgrade.values.kinds import instance

_EXPORTED_MAGIC = re.compile(
    r"^\s*(?:\w+ = )?get_ipython\(\)\.(?:run_\w+_magic|magic|system|getoutput)\(", re.MULTILINE
)
_ON_ERROR = "_escape_a_ban_"
MOST_ESCAPES = 1000  # A loop may never end without its banned line.
_FAILS_ON_AN_ANNOTATION = (NameError, AttributeError, TypeError)


class _File:
    """A file whose steps are being run."""

    def __init__(self, path: str, name: str, scope: Scope, keeper: Keeper) -> None:
        self.path, self.name, self.scope, self.keeper = path, name, scope, keeper
        self.flags = self.count = 0


class Loader:
    """A runner has one, for its one submission."""

    def __init__(self, request: Load, program: Program, show_step: Callable[[int], None]) -> None:
        self.request, self.program = request, program
        self.tree = Tree(request.root, program.snapshot.folder if program.snapshot else "", program.supplied_files)
        self.answers = [name for names in request.answers.values() for name in names]
        self.bans = Bans(request.watched_bans, self.tree.is_student)
        self.bans.active = request.bans
        self.stubs = Stubs()
        self.main = ModuleType("__main__")
        self.checkpoints = Checkpoints(vars(self.main), request.checkpoints)
        self._is_over = False
        self._since_a_check: list[ast.stmt] = []
        self.scopes: dict[str, Scope] = {}  # Of each file that was run, by its name.
        self.reused: Scope = {}  # The main file's functions whose names a demo took, if they were not given back.
        self._clock = Clock(request.pace, show_step)
        self._running: list[tuple[_File, Step, int]] = []
        self._texts: dict[int, str] = {}
        self._skipped: list[Skipped] = []
        self._cut: set[Corner] = set()
        self._escapes = 0
        self._shell = Shell(self)
        setattr(builtins, _ON_ERROR, self._escape_a_ban)
        self._path = os.path.join(request.root, *program.main.split("/"))
        home = os.path.dirname(self._path)
        os.makedirs(home, exist_ok=True)
        top = os.path.normpath(os.path.join(home, *[os.pardir for part in program.package.split("/") if part]))
        os.chdir(top)
        self._boot_module, sys.modules["__main__"] = sys.modules["__main__"], self.main
        sys.argv = [os.path.basename(self._path)]
        self.imports = Imports(self, home)
        if program.package:  # The main file is a module of it, also to the others that import it.
            sys.path.insert(0, top)
            self.main.__package__ = program.package.replace("/", ".")
            sys.modules[f"{self.main.__package__}.{os.path.splitext(os.path.basename(self._path))[0]}"] = self.main
        instance.supply(program.supplied_classes)
        for dotted in program.provided:
            with suppress(ImportError):  # A library that is absent here. The code that needs the name will fail.
                vars(builtins).setdefault(dotted.rpartition(".")[2], pkgutil.resolve_name(dotted))

    def may_cut(self, corner: Corner) -> bool:
        return corner in self.request.corners

    def cuts(self, corner: Corner) -> bool:
        """Whether this load may cut a corner. If so, the judge is told that it did."""
        self._cut |= {corner} & self.request.corners
        return self.may_cut(corner)

    def forgives(self) -> bool:
        return self.cuts("forgiving")

    def take_remarks(self) -> Remarks:
        lacking = sorted(self.imports.absent_libraries) if Inert.values_taken else []
        remarks = Remarks(self._skipped[:MAX_SKIPPED], frozenset(self._cut), sorted(self.bans.touched), lacking)
        self._skipped, Inert.values_taken = [], 0
        return remarks

    def text_of(self, scope: Scope) -> str:
        return self._texts.get(id(scope), "")

    def describe(self, error: BaseException, with_values: bool = True) -> Raised:
        return describe_error(error, self.tree.file_of, with_values)

    def run_main(self) -> None:
        program, scope, shell = self.program, vars(self.main), self._shell
        text = "\n".join(cell.text for cell in program.cells)
        setattr(builtins, magics.SHELL, lambda: shell)
        if program.is_notebook or _EXPORTED_MAGIC.search(text):
            builtins.get_ipython = lambda: shell  # type: ignore[attr-defined]
        scope["__builtins__"] = builtins
        if program.is_notebook:
            scope["Out"] = {}
        else:
            scope["__file__"] = self._path
        linecache.cache[self._path] = (len(text), None, text.splitlines(True), self._path)  # For inspect.getsource.
        self._run_file(self._path, scope, text, program.cells, is_main=True)
        self._clock.end_the_load()

    def run_module(self, module: ModuleType, data: bytes) -> None:
        """Runs a module of the student's, when their code imports it."""
        text = decode_source(data)
        self._run_file(str(module.__file__), vars(module), text, [Cell(text)], is_main=False)

    def _run_file(self, path: str, scope: Scope, text: str, cells: list[Cell], is_main: bool) -> None:
        file = _File(path, clean(self.tree.name_of(path)), scope, Keeper(scope, self.answers, self.stubs))
        self.scopes[file.name], self._texts[id(scope)] = scope, text
        self.bans.watch_builtins(scope)
        was_loading, self.bans.is_loading = self.bans.is_loading, True
        try:
            for count, cell in enumerate(cells, start=1):
                is_cell = cell.number is not None
                if self._is_over or (self._pass_checkpoint(cell.checks, count) and self._is_over):
                    break
                if is_main and self.program.seed is not None:
                    seed_all(self.program.seed)
                file.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * is_cell
                steps = split(magics.cell_as_python(cell.text) if is_cell else cell.text, cell.offset)
                value = self._run_steps(file, steps, is_main, wants_value=is_cell)
                if value is not None and not cell.text.rstrip().endswith(";"):
                    _remember_output(scope, count, value)
                if is_cell:
                    self._shell.between_cells()
        finally:
            self.bans.is_loading = was_loading
        file.keeper.uncover_answers()
        lost = file.keeper.reused()
        if (reused := lost | file.keeper.taken_by_callable_results()) and self.forgives():
            scope |= {name: code for name, code in reused.items() if code is not vars(builtins).get(name)}
            for name in [name for name, code in reused.items() if code is vars(builtins).get(name)]:
                del scope[name]
            self.bans.watch_builtins(scope)
        elif is_main:
            self.reused = lost

    def _run_steps(self, file: _File, steps: Iterable[Step], is_main: bool, wants_value: bool) -> Any:
        """Gives the value of the last step, if that is an expression."""
        value, last_when = None, "always"
        is_script = is_main and not self.may_cut("quick")
        for step in steps:
            file.count += 1
            number = zlib.crc32(f"{file.name}:{file.count}".encode()) >> 1
            self._clock.reach(number)
            if is_main and self._pass_checkpoint(checked_by(step.node), number):
                if self._is_over:
                    break
                continue
            self._since_a_check += [step.node] if is_main and step.node and self.checkpoints.kept else []
            self._running.append((file, step, number))
            try:
                if step.when == "as a script" and not is_script:
                    if is_main and self.cuts("quick") and last_when != step.when:
                        self.skip_running_step("main")
                elif step.when != "when imported" or not is_script:
                    value = self._run_step(file, step, number, is_main, wants_value)
            finally:
                last_when = step.when
                self._running.pop()
        return value

    def _pass_checkpoint(self, labels: list[str], number: int) -> bool:
        """Whether it is one. An exercise that is not answered by then counts as it stands at the end."""
        known, scope = self.request.checkpoints, vars(self.main)
        exercises = [name for label in labels if (name := label if label in known else as_id(label)) in known]
        if not exercises:
            return False
        self._is_over = number == self.request.until
        for exercise in exercises:
            names = self.request.answers[exercise]
            is_answered = not names or not all(self.stubs.is_blank(scope.get(name)) for name in names)
            if is_answered and (exercise not in self.checkpoints.kept or _answers_anew(self._since_a_check, names)):
                self.checkpoints.reach(exercise, number, self._is_over)
        self._since_a_check = []
        return True

    def _run_step(self, file: _File, step: Step, number: int, is_main: bool, wants_value: bool) -> Any:
        if left_out := self.request.pace.left_out.get(number):
            self._cut |= {"hurried"} if left_out == "slow" else set()
            return self.skip_running_step(left_out)
        if is_comment(step.node) and file.count > 1:  # Compiled alone, it would become the module's docstring.
            return None
        if not (code := self._compiled(file, step, is_main, wants_value)):
            return None
        before = file.keeper.look_at(code.co_names)
        value, failure, values_taken = None, None, Inert.values_taken
        try:
            with self._clock.timing(number):
                value = self._execute(file, step, code)
        except BaseException as error:
            # A plain import fails as a whole, and the importer may be waiting for that.
            if not is_main and not self.forgives():
                raise
            failure = error
        offence, self.bans.offence = self.bans.offence, None
        if isinstance(failure, CutShort) or number in self._clock.cut:
            self._cut.add("hurried")
            self.skip_running_step("slow")
        elif error_of_step := offence or failure:
            raised = self.describe(error_of_step)
            is_stand_ins = Inert.values_taken > values_taken or Inert.__name__ in raised.text
            self.skip_running_step("plot" if is_stand_ins else "failed", raised)
        if isinstance(step.node, (*FUNCTIONS, ast.ClassDef)) and not failure and is_stub(step.node):
            self.stubs.add(file.scope.get(step.node.name))
        after = file.keeper.look_at(code.co_names)
        if failure:
            rebound = {name: old for name, old in before.items() if after.get(name, old) is not old}
            if rebound and self.forgives():  # Half a demo must not leave a constant at one of its trial values.
                file.scope |= rebound
            return value
        for name in (name for name in self.answers if is_code(before.get(name))):
            if after.get(name) is not before[name] and is_code(after.get(name)) and calls_directly(step.node, name):
                file.keeper.note_demo(name, before[name])
        return value

    def _compiled(self, file: _File, step: Step, is_main: bool, wants_value: bool) -> CodeType | None:
        node, problem = step.node, step.problem
        if node:
            trimmed = compiling.without_unused_imports(node) if self.may_cut("forgiving") else node
            step.node = node = trimmed if trimmed is not node and self.forgives() else node
            try:
                node = compiling.with_escapes(node, _ON_ERROR) if self.request.bans else node
                code = compiling.compile_step(
                    node.value if wants_value and isinstance(node, ast.Expr) else node, file.path, file.flags
                )
            except SyntaxError as error:  # Such as a stray `break`.
                problem = Problem(error.lineno or step.line, error.msg)
            else:
                file.flags |= compiling.future_flags(node, code)
                return code
        assert problem
        if not is_main and not self.forgives():
            raise SyntaxError(problem.message, (file.path, problem.line, 1, ""))
        # An older definition must not be graded in place of the one that cannot be read.
        for name in {node.name} if isinstance(node, (*FUNCTIONS, ast.ClassDef)) else step.defined_in_text:
            file.keeper.forget(name)
        frames = [(file.name, problem.line)]
        self.skip_running_step("failed", Raised("SyntaxError", clean(problem.message), "syntax", frames=frames))
        return None

    def _execute(self, file: _File, step: Step, code: CodeType) -> Any:
        try:
            return execute_step(code, file.scope)
        except _FAILS_ON_AN_ANNOTATION:
            if not isinstance(step.node, (*FUNCTIONS, ast.ClassDef)) or not _has_annotations(step.node):
                raise
            # An annotation from a missing package, as in `X: torch.Tensor`, must not cost the function.
            flags = file.flags | compiling.LAZY_ANNOTATIONS
            return execute_step(compiling.compile_step(step.node, file.path, flags), file.scope)

    def _escape_a_ban(self, line: int, names: list[str]) -> None:
        """A banned call within a block costs only its own line. Any other error goes on its way."""
        error = sys.exc_info()[1]
        self._escapes += isinstance(error, Forbidden)
        if not isinstance(error, Forbidden) or not self._running or self._escapes > MOST_ESCAPES:
            raise
        file, _, number = self._running[-1]
        self.bans.offence = None
        self.report(Skipped(number, (file.name, line), "failed", self.describe(error), names[:200]))

    def skip_running_step(self, reason: Why, error: Raised | None = None) -> None:
        """Reports the innermost step that is running, if there is one."""
        if self._running and len(self._skipped) < MAX_SKIPPED:
            file, step, number = self._running[-1]
            names = [] if reason in ("shell", "main") else _bound_by(step)
            self.report(Skipped(number, (file.name, step.line), reason, error, names))

    def report(self, skipped: Skipped) -> None:
        if not self._skipped or self._skipped[-1] != skipped:
            self._skipped.append(skipped)


def execute_step(code: CodeType, scope: Scope) -> Any:
    """The clock knows this function by its name."""
    value = eval(code, scope)
    if code.co_flags & inspect.CO_COROUTINE:  # A notebook may await at the top level.
        import asyncio

        return asyncio.new_event_loop().run_until_complete(value)
    return value


def _answers_anew(nodes: list[ast.stmt], names: list[str]) -> bool:
    """Whether a second check follows a new try. If not, it would only see what later questions did to the names."""
    found = scan(node for node in nodes if not isinstance(node, ast.Expr) or "inplace" in ast.unparse(node))
    return bool(found.inner) or not (found.binds | found.changes).isdisjoint(names or found.binds)


def _has_annotations(node: ast.stmt) -> bool:
    return any(getattr(inner, "annotation", None) or getattr(inner, "returns", None) for inner in ast.walk(node))


def _bound_by(step: Step) -> list[str]:
    try:
        names = scan([step.node]).binds if step.node else step.bound_in_text
    except RecursionError:
        return []
    return sorted(map(clean, names))[:200]


def _remember_output(scope: Scope, count: int, value: object) -> None:
    """As IPython does, unless the student has taken those names."""
    outputs = scope.get("Out")
    if type(outputs) is not dict:
        return
    earlier = list(outputs.values())[-2:]
    if "_" not in scope or (earlier and scope["_"] is earlier[-1]):
        scope.update(zip(("_", "__", "___"), [value, *reversed(earlier)]))
    outputs[count] = scope[f"_{count}"] = value
