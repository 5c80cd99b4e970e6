"""The loop of an R runner: load the submission once, make the calls, and reply with plain data."""

import functools
import gc
import os
import time
from collections.abc import Callable
from typing import Any

import msgspec

from propgrade.languages.python.runtime.targets import load_driver
from propgrade.languages.r.runtime.arguments import texts
from propgrade.languages.r.runtime.calling import SEEDS, Failed, Function
from propgrade.languages.r.runtime.errors import fields_of, frames_of
from propgrade.languages.r.runtime.interpreter import Aborted, Interpreter
from propgrade.languages.r.runtime.loader import Loader
from propgrade.languages.r.runtime.program import Program, Replacement
from propgrade.sandbox import protocol
from propgrade.sandbox.memory import limit_address_space
from propgrade.sandbox.progress import open_page
from propgrade.sandbox.protocol import Calls, Definition, Load, Loaded, Preload, Raised, Reply, Target
from propgrade.values import wire
from propgrade.values.kinds.effects import Effects

COMPILE_AFTER = 0.1  # Seconds.
KEPT_OUTPUT, FLOOD = 1500, 1 << 20
_decode_request = msgspec.msgpack.Decoder(Preload | Load | Calls).decode
_decode_calls = msgspec.msgpack.Decoder(list[tuple[int, bytes]]).decode
_r = Interpreter()


def prepare(is_guarded: bool) -> None:
    if not os.access(os.path.join(os.environ["R_HOME"], "library", "stats", "R", "stats.rdb"), os.R_OK):
        raise SystemExit(f"Student code runs as another user, who cannot read R in {os.environ['R_HOME']}.")
    _r.keep_temporary_files_in(os.getcwd())
    _r.call("prepare", is_guarded)


def preload(library: str) -> None:
    """Without a name, it warms up."""
    _r.call("preload", library)


def answer_requests(reading: int, writing: int, page: int) -> None:
    session = Session(page)
    while True:
        request = _decode_request(protocol.read_message(reading))
        answer: object = True
        if isinstance(request, Preload):
            for library in request.libraries:
                preload(library)
        else:
            answer = session.load(request) if isinstance(request, Load) else session.call(request)
        protocol.write_message(writing, msgspec.msgpack.encode(answer))


class Session:
    def __init__(self, page: int) -> None:
        self._page = open_page(page)
        self._printed, self._volume = b"", 0
        gc.enable()  # The fork server runs without it.
        _r.on_output = self._keep_output

    def _keep_output(self, text: bytes) -> None:
        self._printed += text[: KEPT_OUTPUT - len(self._printed)]
        self._volume += len(text)
        self._page[1] = self._volume > FLOOD

    def _show_step(self, step: int) -> None:
        self._page[0] = step

    def load(self, request: Load) -> Loaded:
        self._program = program = msgspec.msgpack.decode(request.program, type=Program)
        self._root = request.root
        limit_address_space(request.address_space, request.most_address_space)
        os.chdir(os.path.dirname(os.path.join(request.root, program.main)))
        names = {exercise: names[0] for exercise, names in request.answers.items()}
        _r.call("begin", request.root, texts(*names.values()), texts(*program.bans), program.seed % SEEDS)
        remarks = Loader(_r, request, program, self._show_step).run()
        self._page[0] = protocol.NOWHERE
        definitions = {}
        for exercise, found in zip(names, _r.call("definitions").items):
            if found:
                fields = fields_of(found)
                is_blank, is_callable = (bool(fields[name].items[0]) for name in ("is_blank", "is_callable"))
                frame = next(iter(frames_of(fields.get("stack"), request.root)), None)
                definitions[exercise] = Definition(is_blank, is_callable, frame)
        return Loaded(definitions, remarks)

    def _aim(self, target: Target, edit: bytes) -> None:
        edits = msgspec.msgpack.decode(edit, type=list[Replacement]) if edit else []
        changes = [[each.name, each.code, os.path.join(self._root, each.file)] for each in edits]
        _r.call("aim", target.name, texts(*target.bans), changes)
        self._target, self._volume, self._page[1] = target, 0, 0
        self._function = Function(_r, self._program.crossings[target.exercise], bool(target.driver), self._root)
        self._driven: Callable[..., Any] = self._function
        if target.driver:
            self._driven = functools.partial(load_driver(target.driver), self._function)

    def call(self, request: Calls) -> Reply:
        self._page[0] = protocol.NOWHERE
        if request.target:
            limit_address_space(request.address_space)
            self._aim(request.target, request.edit)
        reply, calls, function = Reply([]), _decode_calls(request.calls), self._function
        room = protocol.room_for_values(self._target.most_bytes)
        began = last = time.process_time()
        for index, (seed, encoded) in enumerate(calls):
            self._page[0], self._printed = index, b""
            function.seed, function.is_followed = seed, request.follow and not index
            function.seconds = request.patience and max(request.patience * len(calls) - (last - began), 0.01)
            # A call that is made alone is the one that a time limit is decided on.
            function.is_compiled |= last - began > COMPILE_AFTER or (len(calls) == 1 and not request.patience)
            value = self._value_of(encoded)
            if isinstance(value, bytes) and (room := room - len(value)) < 0:
                value = Raised("Unsendable", protocol.too_much(self._target.most_bytes), "unsendable")
            reply.values.append(value)
            if self._printed and len(reply.printed) < protocol.CALLS_WITH_OUTPUT:
                reply.printed[index] = self._printed.decode(errors="replace")
            now = time.process_time()
            reply.slowest, last = max(reply.slowest, now - last), now
            if reply.last_error:
                break
        reply.steps = function.steps if request.follow else []
        reply.seconds, reply.flooded = last - began, bool(self._page[1])
        return reply

    def _value_of(self, encoded: bytes) -> bytes | Raised:
        try:
            value = self._driven(*wire.decode(encoded))
            # R passes by value, so no argument is ever changed.
            return wire.encode(Effects(wire.plain(value)) if self._target.watch else value, self._target.most_bytes)
        except Failed as failure:
            return failure.raised
        except wire.Unsendable as error:
            return Raised("Unsendable", str(error), "unsendable")
        except MemoryError:
            return Raised("Error", "cannot allocate memory", "memory")
        except Aborted:
            return Raised("Error", "the call was aborted")
        except Exception as error:  # A driver met a value that it cannot use.
            return Raised("Error", f"its result cannot be used as the statement describes ({error})"[:1000])
