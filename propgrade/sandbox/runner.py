"""The judge's handle on one untrusted process. It trusts none of the replies."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

import msgspec

from propgrade.sandbox import protocol
from propgrade.sandbox.hosts import Host, SandboxFault
from propgrade.sandbox.protocol import Calls, Load, Loaded, Preload, Reply, Said, Say
from propgrade.sandbox.scratch import ROOM_FOR_A_LOAD, ROOM_FOR_CALLS, Room
from propgrade.sandbox.usage import Usage
from propgrade.sandbox.watchdog import TICK, Allowance, Reason, Watchdog

PRELOAD_SECONDS = 120.0
ROOM_FOR_A_SMALL_FILE = 64 << 10
T = TypeVar("T")


class Stopped(Exception):
    """The runner ended, or had to be ended, before it replied."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason
        self.position = protocol.NOWHERE  # The call or the step, by the runner's own word.
        self.dump = ""  # Its stack, as its language prints it.
        self.flooded = False
        self.status = 0
        self.earlier = Reply([])  # To the calls before this one, if they were made singly.

    @property
    def is_timeout(self) -> bool:
        return self.reason in ("call", "total", "blocked", "stuck")


def decode(data: bytes, kind: type[T]) -> T:
    """Raises ValueError for anything else."""
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError, OverflowError, TypeError) as error:
        raise ValueError(str(error)) from None


class Runner:
    """One process, which loads one submission once and then makes calls. Each request can raise Stopped."""

    def __init__(self, host: Host, laid: Room, on_tick: Callable[[], None]) -> None:
        self._host, self._on_tick = host, on_tick
        self._room = laid.plus(ROOM_FOR_A_LOAD)
        self.is_spent = self.is_ended = False

    def preload(self, libraries: list[str]) -> None:
        self._ask(Preload(libraries), bool, Watchdog(Allowance(computing_or_waiting=PRELOAD_SECONDS)))

    def load(self, request: Load, watchdog: Watchdog) -> Loaded:
        request.root = self._host.scratch.root
        request.address_space = self._address_space(watchdog)
        # What the load keeps does not count against the calls, so they may need as much again.
        request.most_address_space = request.address_space and request.address_space + int(watchdog.allowance.memory)
        loaded = self._ask(request, Loaded, watchdog)
        self._room = (self._host.scratch.measure(self._room) or self._room).plus(ROOM_FOR_CALLS)
        return loaded

    def call(self, request: Calls, count: int, most_bytes: int, watchdog: Watchdog) -> Reply:
        """Gives one value for each of `count` calls, or fewer if an error ends them."""
        if request.target:
            request.address_space = self._address_space(watchdog)
        reply = self._ask(request, Reply, watchdog, protocol.room_for_values(most_bytes) + protocol.BESIDES_VALUES)
        last = reply.last_error
        is_oversized = any(type(value) is bytes and len(value) > most_bytes for value in reply.values)
        if is_oversized or len(reply.values) > count or (len(reply.values) < count and not last):
            raise self._stop(Stopped("garbled"))
        self.is_spent = bool(last and last.meaning == "memory")  # OpenBLAS can end the process on a later call.
        return reply

    def say(self, request: Say, most_bytes: int, watchdog: Watchdog) -> Said:
        if request.target:
            request.address_space = self._address_space(watchdog)
        return self._ask(request, Said, watchdog, most_bytes + protocol.BESIDES_VALUES)

    def remove_files(self, names: Iterable[str]) -> None:
        """Where only file permissions guard the disk, another runner could read them."""
        for name in names:
            with suppress(FileNotFoundError):
                os.remove(os.path.join(self._host.scratch.root, name))

    def check_room(self) -> None:
        if not self.is_spent and not self._host.scratch.measure(self._room):
            raise self._stop(Stopped("disk"))

    def require_disk(self, reported_full: bool) -> None:
        """Raises SandboxFault if a failure may have come from a full disk."""
        if not self._host.scratch.has_room_for(ROOM_FOR_CALLS.bytes if reported_full else ROOM_FOR_A_SMALL_FILE):
            raise SandboxFault(f"The temporary folder {os.path.dirname(self._host.scratch.path)} is full.")

    def end(self) -> None:
        self.is_spent = self.is_ended = True
        self._host.release()

    def _usage(self) -> Usage:
        try:
            return self._host.usage()
        except OSError:
            raise Stopped("exit") from None

    def _address_space(self, watchdog: Watchdog) -> int:
        try:
            in_use = 0 if self.is_spent else self._host.usage().address_space
        except OSError:  # The request will find it gone.
            return 0
        return in_use and in_use + int(watchdog.allowance.memory)

    def _ask(
        self,
        request: Preload | Load | Calls | Say,
        kind: type[T],
        watchdog: Watchdog,
        longest: int = protocol.MAX_REPLY_BYTES,
    ) -> T:
        def tick() -> None:
            self._on_tick()
            if reason := watchdog.tick(self._usage(), self._host.read_page().position):
                raise Stopped(reason)
            if not self._host.scratch.measure(self._room):
                raise Stopped("disk")

        if self.is_spent:
            raise Stopped("memory")
        try:
            watchdog.begin(self._usage())
            began = time.monotonic()
            answer = self._host.exchange(msgspec.msgpack.encode(request), longest, tick)
            if kind in (Reply, Said) and time.monotonic() - began > TICK / 5:  # Many short requests add up too.
                tick()
            return decode(answer, kind)
        except Stopped as stop:
            raise self._stop(stop) from None
        except (EOFError, ValueError) as error:
            raise self._stop(Stopped("exit" if isinstance(error, EOFError) else "garbled")) from None

    def _stop(self, stop: Stopped) -> Stopped:
        if stop.is_timeout:
            self._host.dump_stack()
        stop.position, stop.flooded, dump = self._host.read_page()
        stop.dump = dump.replace(self._host.scratch.root + os.sep, "")
        self.end()
        if stop.reason == "exit":
            stop.status = self._host.exit_status()
        return stop
