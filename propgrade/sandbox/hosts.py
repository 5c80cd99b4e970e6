"""The judge's end of the process that runners come from: one class where Linux can fork, one for everywhere else."""

import array
import os
import select
import signal
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from propgrade.sandbox import protocol
from propgrade.sandbox.launch import Launched, guards_off
from propgrade.sandbox.protocol import Setup
from propgrade.sandbox.scratch import Scratch
from propgrade.sandbox.usage import Usage, from_proc, from_psutil
from propgrade.sandbox.watchdog import TICK

# A fork server that is used for long is asked for this, so that its runners need not import it.
WARM_AFTER, WARM_UP = 4, ""


class SandboxFault(Exception):
    """The grader's own process or machine failed. No student is to blame."""


class Page(NamedTuple):
    position: int
    flooded: bool
    dump: str


def _nameless_file() -> int:
    if hasattr(os, "memfd_create"):  # conda's builds of Python can lack it.
        return os.memfd_create("progress")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


class Host(ABC):
    """Provides one runner at a time, with the process id `pid`."""

    pid = 0
    page = -1

    def __init__(self, launched: Launched, private: Sequence[Path]) -> None:
        self.process = launched.process
        self.scratch = Scratch()
        self.guards: list[str] = []
        self.is_usable = True
        self._setup = Setup(
            self.scratch.path, [str(path) for path in private], guards_off(), [*launched.runtime.folders]
        )

    def _ask(self, writing: int, reading: int, message: Setup | None) -> Any:
        try:
            if message:
                protocol.write_message(writing, msgspec.msgpack.encode(message))
            return msgspec.msgpack.decode(protocol.read_message(reading))
        except (EOFError, OSError):
            self.is_usable = False
            self.process.kill()
            complaint = self.process.stderr.read().decode(errors="replace") if self.process.stderr else ""
            raise SandboxFault(f"The process that starts runners stopped. {complaint[-500:]}".strip()) from None

    def read_page(self) -> Page:
        data = self._page_bytes(16_384).ljust(protocol.PAGE_BYTES, b"\0")
        position, flooded = array.array("i", data[: protocol.PAGE_BYTES])
        return Page(position, bool(flooded), data[protocol.PAGE_BYTES :].decode(errors="replace"))

    @abstractmethod
    def _page_bytes(self, most: int) -> bytes: ...

    @abstractmethod
    def usage(self) -> Usage: ...

    @abstractmethod
    def acquire(self, libraries: Sequence[str]) -> None:
        """Makes a runner ready, unless `is_usable` turns out false."""

    @abstractmethod
    def exchange(self, request: bytes, longest: int, on_tick: Callable[[], None]) -> bytes:
        """Raises EOFError if the runner ends, and ValueError if it breaks the framing or replies at too great a length."""

    @abstractmethod
    def dump_stack(self) -> None:
        """Brings the traceback on the page up to date."""

    @abstractmethod
    def release(self) -> None:
        """Ends the runner."""

    @abstractmethod
    def exit_status(self) -> int:
        """Of the runner that was last released."""

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            if stream:
                stream.close()
        self.scratch.remove()


class ForkingHost(Host):
    def __init__(self, launched: Launched, private: Sequence[Path]) -> None:
        super().__init__(launched, private)
        assert launched.control
        self._control = launched.control
        self._channel: Any = None
        self._status = self._forks = 0
        self._loaded: set[str] = set()
        self.guards = self._ask(self._control.fileno(), self._control.fileno(), self._setup)
        self._order_runner([])

    def _order_runner(self, libraries: list[str]) -> None:
        """The server forks the next runner while the judge looks at the last one's replies."""
        import _socket

        self._end_runner()
        self._channel, theirs = _socket.socketpair()
        self._channel.setblocking(False)
        self.page = _nameless_file()
        os.ftruncate(self.page, protocol.PAGE_BYTES)
        attached = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, array.array("i", [theirs.fileno(), self.page]))
        with suppress(OSError):  # The missing answer will tell.
            self._control.sendmsg([protocol.frame(msgspec.msgpack.encode(libraries))], [attached])
        theirs.close()
        self._loaded.update(libraries)

    def _await_runner(self) -> None:
        if not self.pid:
            self.pid, self._status = self._ask(-1, self._control.fileno(), None)

    def _end_runner(self) -> None:
        # The server reaps a runner only on the next order, so its id cannot have passed to another process.
        for kill in (os.killpg, os.kill) if self.pid else ():
            with suppress(OSError):
                kill(self.pid, signal.SIGKILL)
        self.pid = 0
        if self._channel:
            self._channel.close()
            os.close(self.page)
            self._channel = None

    def acquire(self, libraries: Sequence[str]) -> None:
        self._await_runner()
        self._forks += 1
        if self._forks == WARM_AFTER:
            libraries = [*libraries, WARM_UP]
        if new := [library for library in libraries if library not in self._loaded][:200]:
            self._order_runner(new)
            self._await_runner()
        self.is_usable &= self.scratch.wipe()

    def usage(self) -> Usage:
        return from_proc(self.pid)

    def _page_bytes(self, most: int) -> bytes:
        return os.pread(self.page, most, 0)  # The runner shares this descriptor's position.

    def exchange(self, request: bytes, longest: int, on_tick: Callable[[], None]) -> bytes:
        unsent, received = memoryview(protocol.frame(request)), bytearray()
        poller = select.poll()
        due = time.monotonic() + TICK
        while True:
            try:
                with suppress(BlockingIOError):
                    unsent = unsent[self._channel.send(unsent) :] if unsent else unsent
                poller.register(self._channel, select.POLLIN | (select.POLLOUT if unsent else 0))
                if any(event & ~select.POLLOUT for _, event in poller.poll(TICK * 1000)):
                    if not (chunk := self._channel.recv(1 << 17)):
                        raise EOFError
                    received += chunk
            except ConnectionError:
                raise EOFError from None
            if len(received) >= 4:
                size = int.from_bytes(received[:4], "big")
                if size > longest or len(received) > size + 4:
                    raise ValueError("the reply is too long")
                if len(received) == size + 4:
                    return bytes(memoryview(received)[4:])
            if time.monotonic() >= due:
                on_tick()
                due = time.monotonic() + TICK

    def dump_stack(self) -> None:
        with suppress(OSError):
            os.kill(self.pid, signal.SIGUSR1)
        last = ""
        for _ in range(100):
            time.sleep(0.003)
            if (dump := self.read_page().dump) and dump == last:
                return
            last = dump

    def release(self) -> None:
        if self.pid:
            self._order_runner([])

    def exit_status(self) -> int:
        self._await_runner()
        return self._status

    def close(self) -> None:
        self._end_runner()
        self._control.close()
        super().close()


class SpawnedHost(Host):
    """The process is itself the runner, so each runner needs a new host."""

    def __init__(self, launched: Launched, private: Sequence[Path]) -> None:
        from concurrent.futures import ThreadPoolExecutor

        super().__init__(launched, private)
        assert self.process.stdin and self.process.stdout
        self._writing, self._reading = self.process.stdin.fileno(), self.process.stdout.fileno()
        self.page, self._setup.page = tempfile.mkstemp(prefix="propgrade-")
        os.write(self.page, bytes(protocol.PAGE_BYTES))
        self._thread = ThreadPoolExecutor(1)  # Windows cannot poll a pipe.
        self.pid = self._ask(self._writing, self._reading, self._setup)
        self.guards = ["limits"]

    def acquire(self, libraries: Sequence[str]) -> None:
        self.is_usable &= self.process.poll() is None

    def usage(self) -> Usage:
        return from_psutil(self.pid)

    def _page_bytes(self, most: int) -> bytes:
        os.lseek(self.page, 0, os.SEEK_SET)
        return os.read(self.page, most)

    def exchange(self, request: bytes, longest: int, on_tick: Callable[[], None]) -> bytes:
        from concurrent.futures import wait

        def round_trip() -> bytes:
            try:
                protocol.write_message(self._writing, request)
                return protocol.read_message(self._reading, longest)
            except OSError:
                raise EOFError from None

        reply = self._thread.submit(round_trip)
        while not wait([reply], TICK).done:
            on_tick()
        return reply.result()

    def dump_stack(self) -> None:
        """The runner dumps it several times a second by itself."""

    def release(self) -> None:
        if self.is_usable:
            import psutil

            self.is_usable = False
            with suppress(psutil.Error):  # On Windows, a virtual environment's python.exe is only a launcher.
                for child in psutil.Process(self.process.pid).children(recursive=True):
                    child.kill()
            self.process.kill()

    def exit_status(self) -> int:
        return self.process.wait()

    def close(self) -> None:
        self.release()
        super().close()
        self._thread.shutdown(wait=False)
        os.close(self.page)
        with suppress(OSError):
            os.unlink(self._setup.page)
