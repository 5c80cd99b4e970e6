"""The loop of a Python runner: load the submission once, make the calls, and reply with plain data."""

import builtins
import gc
import os
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import nullcontext, suppress
from importlib import import_module
from types import CodeType
from typing import Any

import msgspec

from propgrade.languages.python.runtime import snapshot
from propgrade.languages.python.runtime.console import silent_stream
from propgrade.languages.python.runtime.drive import bind_driver, changed_arguments, watched_call
from propgrade.languages.python.runtime.endless import LoopWatch
from propgrade.languages.python.runtime.errors import clean
from propgrade.languages.python.runtime.following import Follower
from propgrade.languages.python.runtime.harmless import allow_harmless_calls
from propgrade.languages.python.runtime.kindness import Scope
from propgrade.languages.python.runtime.loader import Loader
from propgrade.languages.python.runtime.objects import Objects
from propgrade.languages.python.runtime.output import KEPT_OUTPUT, Output, read_input
from propgrade.languages.python.runtime.own_tests import offer_placeholders
from propgrade.languages.python.runtime.program import Program
from propgrade.languages.python.runtime.scripts import script_caller
from propgrade.languages.python.runtime.seeding import seed_all
from propgrade.languages.python.runtime.standins import Inert
from propgrade.languages.python.runtime.targets import Abandoned, Editor, load_driver
from propgrade.sandbox import protocol
from propgrade.sandbox.memory import limit_address_space
from propgrade.sandbox.progress import open_page
from propgrade.sandbox.protocol import Calls, Definition, Load, Loaded, Preload, Raised, Reply, Said, Say, Target
from propgrade.timing import cpu_limit
from propgrade.values import wire
from propgrade.values.limits import USUAL_BYTES

RECURSION_LIMIT = 4000
CHECK_ARGUMENTS_EVERY = 16  # A change of the arguments earns only a note, so a sample will do.
# What a library imports only when it is first used, which must not count as a call's time. "" is the warm-up.
_IMPORTED_ON_FIRST_USE = {
    "": ("numpy.ma", "numpy.random", "numpy.polynomial"),
    "torch": ("torch.fx.experimental.symbolic_shapes",),
    "torch.optim": ("torch._dynamo",),
}
_decode_request = msgspec.msgpack.Decoder(Preload | Load | Calls | Say).decode
_decode_program = msgspec.msgpack.Decoder(Program).decode
_decode_calls = msgspec.msgpack.Decoder(list[tuple[int, bytes]]).decode  # As Call, but quicker.


def prepare(is_guarded: bool) -> None:
    os.environ.update(JOBLIB_MULTIPROCESSING="0", MPLBACKEND="Agg", USER="student", USERNAME="student")
    vars(builtins).update(input=read_input, exit=sys.exit, quit=sys.exit)
    vars(builtins).update(dict.fromkeys(("breakpoint", "display", "help"), Inert()))
    warnings.showwarning = lambda *args, **options: None
    sys.setrecursionlimit(RECURSION_LIMIT)
    if is_guarded:
        allow_harmless_calls(os.getcwd())


def preload(library: str) -> None:
    """Imports a dotted name whose last part may be a member and not a module. Without a name, it warms up."""
    for name in filter(None, [library, *_IMPORTED_ON_FIRST_USE.get(library, ())]):
        parent, _, member = name.rpartition(".")
        with suppress(Exception, SystemExit):  # The student's own import will raise it again, with a line.
            if name not in sys.modules and not (parent and hasattr(import_module(parent), member)):
                import_module(name)


def answer_requests(reading: int, writing: int, page: int) -> None:
    unanswered: list[Preload | Load | Calls | Say] = []

    def call_back(message: bytes) -> bytes:
        if not unanswered:
            protocol.write_message(writing, msgspec.msgpack.encode(Said(message)))
            request = _decode_request(protocol.read_message(reading))
            if isinstance(request, Say) and not request.conversation:
                return request.message
            unanswered.append(request)
        raise Abandoned

    session = Session(page, call_back)
    while True:
        request = unanswered.pop() if unanswered else _decode_request(protocol.read_message(reading))
        answer: object = True
        if isinstance(request, Preload):
            for library in request.libraries:
                preload(library)
        elif isinstance(request, Say):
            with suppress(Abandoned):
                answer = session.say(request)
        else:
            answer = session.load(request) if isinstance(request, Load) else session.call(request)
        if not unanswered:
            protocol.write_message(writing, msgspec.msgpack.encode(answer))


class Session:
    def __init__(self, page: int, call_back: Callable[[bytes], bytes]) -> None:
        self._call_back = call_back
        self._page = open_page(page)
        self._editor = Editor()
        self._is_loaded = False
        gc.enable()  # The fork server runs without it.
        sys.stdout = sys.stderr = self._output = Output(self._note_flood)
        builtins.print = self._output.print

    def _note_flood(self) -> None:
        self._page[1] = 1

    def _show_step(self, step: int) -> None:
        if not self._is_loaded:
            self._page[0] = step

    def load(self, request: Load) -> Loaded:
        program = _decode_program(request.program)
        if program.is_random:
            seed_all(0)
        limit_address_space(request.address_space, request.most_address_space)
        self._loader = loader = Loader(request, program, self._show_step)
        if program.snapshot:
            self._scopes = snapshot.restore(program.snapshot, loader)
        else:
            offer_placeholders(program.tested)
            loader.run_main()
            self._scopes = dict.fromkeys(request.answers, vars(loader.main))
        self._is_loaded = True
        found = {exercise: self._definition(exercise, request.answers[exercise]) for exercise in self._scopes}
        definitions = {exercise: definition for exercise, definition in found.items() if definition}
        definitions |= {exercise: Definition(False, True) for exercise in program.scripts}
        return Loaded(definitions, loader.take_remarks(), loader.bans.wrapped)

    def _definition(self, exercise: str, names: list[str]) -> Definition | None:
        kept = self._loader.checkpoints.kept.get(exercise)
        scope = kept.names if kept else self._scopes[exercise] | self._loader.reused
        values = [scope[name] for name in names if name in scope]
        if names and not values:
            return None
        value = values[0] if values else None
        found = Definition(bool(values) and all(map(self._loader.stubs.is_blank, values)), callable(value))
        found.checkpoint = kept.step if kept else protocol.NOWHERE
        with suppress(Exception):
            code = getattr(value, "__wrapped__", value).__code__  # type: ignore[union-attr]
            if isinstance(code, CodeType):
                found.frame = clean(self._loader.tree.name_of(code.co_filename)), code.co_firstlineno
        return found

    def _aim(self, target: Target, edit: bytes) -> Callable[..., Any] | Raised:
        loader = self._loader
        scope: Scope = self._scopes.get(target.exercise, {})
        loader.bans.active, loader.bans.offence = target.bans, None
        self._output.volume = self._page[1] = 0
        self._editor.undo()
        loader.checkpoints.enter(target.exercise)
        if target.takes_inputs and target.name in loader.reused and target.exercise not in loader.checkpoints.kept:
            scope[target.name] = loader.reused[target.name]
        try:
            if edit:
                self._editor.apply(edit, {loader.program.main: scope} | loader.scopes)
            if target.script:
                return script_caller(loader, target.script)
            if target.name not in scope:
                raise NameError(f"name '{target.name}' is not defined", name=target.name)
            driver = load_driver(target.driver) if target.driver else None
            return bind_driver(scope[target.name], driver, target.methods)
        except BaseException as error:
            return loader.describe(error)

    def _take_target(self, request: Calls | Say) -> None:
        if request.target:
            limit_address_space(request.address_space)
            self._target, self._function = request.target, self._aim(request.target, request.edit)
            self._loops = LoopWatch(self._loader.tree.file_of)

    def say(self, request: Say) -> Said:
        self._page[0] = protocol.NOWHERE
        self._take_target(request)
        if request.conversation:
            if self._target.is_random:
                seed_all(self._loader.program.seed or 0)
            sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, self._output, silent_stream()
            scope, self._loader.bans.offence = self._scopes.get(self._target.exercise, {}), None
            self._objects = Objects(
                self._call_back, request.conversation, self._loader, scope, self._editor, self._output
            )
        with cpu_limit(request.patience):
            message = self._objects.answer(request.message)
        remarks = self._loader.take_remarks()
        return Said(message, remarks if remarks.skipped or remarks.cut or remarks.lacking else None)

    def call(self, request: Calls) -> Reply:
        calls = _decode_calls(request.calls)
        self._page[0] = protocol.NOWHERE
        with cpu_limit(request.patience * len(calls)):
            self._take_target(request)
            function = self._function
            if isinstance(function, Raised):
                reply = Reply([function] * len(calls))
            else:
                with nullcontext() if request.patience else self._loops.watching():
                    reply = self._make_calls(function, calls, request.follow)
        reply.remarks = self._loader.take_remarks()
        return reply

    def _make_calls(self, function: Callable[..., Any], calls: list[tuple[int, bytes]], follow: bool) -> Reply:
        """The bans know this method by its name."""
        reply, page, output, bans = Reply([]), self._page, self._output, self._loader.bans
        target, limit = self._target, self._target.most_bytes
        is_random, room = target.is_random, protocol.room_for_values(limit)
        scope = self._scopes.get(target.exercise, {})
        sampled = min(3, len(calls) - 1)
        loops, has_raised = self._loops, False
        function = Follower(self._loader.tree.file_of, reply).following(function) if follow else function
        output.text, output.room = "", KEPT_OUTPUT
        began = last = time.process_time()
        for index, (seed, encoded) in enumerate(calls):
            page[0] = index
            value: bytes | Raised
            try:
                arguments = wire.decode(encoded, scope)
                if is_random:
                    seed_all(seed)
                loops.begin_call()
                if target.watch:
                    value = watched_call(function, arguments, encoded, target.watch, limit)
                else:
                    value = wire.encode(function(*arguments), limit)
                room -= len(value)
                if room < 0:
                    raise wire.Unsendable(protocol.too_much(limit))
                if index % CHECK_ARGUMENTS_EVERY == sampled and not reply.changed_arguments and not target.watch:
                    reply.changed_arguments = _changed(arguments, encoded)
            except BaseException as error:
                value, has_raised = self._loader.describe(error, with_values=not has_raised), True
            if bans.offence:  # Even if the code caught it.
                value = self._loader.describe(bans.offence)
            elif loops.proof and not (type(value) is Raised and value.meaning == "endless"):
                value = self._loader.describe(loops.proof)
            reply.values.append(value)
            if output.text:
                reply.printed[index] = clean(output.text)
                output.text, output.room = "", KEPT_OUTPUT if len(reply.printed) < protocol.CALLS_WITH_OUTPUT else 0
            now = time.process_time()
            reply.slowest, last = max(reply.slowest, 0 if loops.proof else now - last), now
            if type(value) is Raised and value.meaning in protocol.ENDS_THE_CALLS:
                break
        reply.seconds, reply.flooded = last - began, bool(page[1])
        return reply


def _changed(arguments: tuple[Any, ...], encoded: bytes) -> list[int]:
    with suppress(wire.Unsendable):
        if len(encoded) < USUAL_BYTES and wire.encode(arguments) != encoded:
            return list(changed_arguments(arguments, encoded))
    return []
