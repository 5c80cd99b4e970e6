"""The process that runners come from. On Linux it forks a fresh one on request; elsewhere it is the runner."""

import faulthandler
import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import msgspec

from propgrade.sandbox import LIBRARY_FOLDERS, protocol
from propgrade.sandbox.protocol import Setup


class RuntimeModule(Protocol):
    """The module that serves one language. It must import all of the engine that it needs, which is then closed."""

    def prepare(self, is_guarded: bool) -> None:
        """Does once what every runner needs."""

    def preload(self, library: str) -> None: ...

    def answer_requests(self, reading: int, writing: int, page: int) -> None:
        """Goes on until the process is ended."""


def main(forks: bool, runtime_name: str) -> None:
    from importlib import import_module

    runtime: RuntimeModule = import_module(runtime_name)
    reading, writing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    with suppress(EOFError, ConnectionError):  # The judge has gone.
        (_fork_runners if forks else _be_the_runner)(runtime, reading, writing, nowhere)
    os._exit(0)


def _read_setup(reading: int) -> Setup:
    setup = msgspec.msgpack.decode(protocol.read_message(reading), type=Setup)
    os.chdir(setup.scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), setup.scratch))
    # The judge's path may also lead to a course. Only folders of libraries stay.
    packages = [module for name, module in sys.modules.items() if "." not in name and name != "propgrade"]
    homes = {os.path.dirname(folder) for package in packages for folder in vars(package).get("__path__", ())}
    sys.path[:] = [path for path in sys.path if path in homes or path.endswith(LIBRARY_FOLDERS)]
    sys.dont_write_bytecode = True
    return setup


def _fork_runners(runtime: RuntimeModule, reading: int, writing: int, nowhere: int) -> None:
    import _socket
    import array
    import signal

    from propgrade.sandbox.guards import Guards, prepare

    prepare()
    control = _socket.socket(fileno=reading)
    guards = Guards(_read_setup(reading))
    runtime.prepare(is_guarded=guards.active != ["limits"])
    protocol.write_message(writing, msgspec.msgpack.encode(guards.active))
    os.dup2(nowhere, 2)
    runner = status = 0
    while True:
        # The judge has ended the last runner, and sends the next one's socket and progress page.
        message, attached, _, _ = control.recvmsg(1 << 16, _socket.CMSG_SPACE(8))
        if not message:
            return
        channel, page = array.array("i", attached[0][2])
        if runner:
            status = os.waitstatus_to_exitcode(os.waitpid(runner, 0)[1])
        for library in msgspec.msgpack.decode(message[4:]):
            runtime.preload(library)
        gc.freeze()  # A collection in the runner would touch, and so copy, every page.
        runner = os.fork()
        if not runner:
            try:
                os.close(reading)
                os.close(writing)
                guards.enter_runner()
                faulthandler.register(signal.SIGUSR1, page)
                runtime.answer_requests(channel, channel, page)
            finally:
                os._exit(70)
        os.close(channel)
        os.close(page)
        protocol.write_message(writing, msgspec.msgpack.encode((runner, status)))


def _be_the_runner(runtime: RuntimeModule, reading: int, writing: int, nowhere: int) -> None:
    import threading

    page = os.open(_read_setup(reading).page, os.O_RDWR | getattr(os, "O_BINARY", 0))
    runtime.prepare(is_guarded=False)
    protocol.write_message(writing, msgspec.msgpack.encode(os.getpid()))
    os.dup2(nowhere, 2)

    def sample_stack(sleep: Callable[[float], None] = time.sleep) -> None:
        while True:  # There is no signal with which the judge could ask for it.
            sleep(0.25)
            os.lseek(page, protocol.PAGE_BYTES, os.SEEK_SET)
            faulthandler.dump_traceback(page)

    threading.Thread(target=sample_stack, daemon=True).start()
    runtime.answer_requests(reading, writing, page)
