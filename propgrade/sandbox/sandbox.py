"""Lends one fresh runner at a time."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from propgrade.sandbox import Runtime
from propgrade.sandbox.hosts import ForkingHost, Host, SandboxFault, SpawnedHost
from propgrade.sandbox.launch import can_fork, launch
from propgrade.sandbox.runner import Runner, Stopped

# Marks are given only where student code is kept from the answers, the disk, the network and other processes.
MARKING_GUARDS = ("reads", "writes", "seccomp")


class Sandbox:
    """`private` lists what student code must not read."""

    def __init__(self, private: Sequence[Path], runtime: Runtime) -> None:
        self._private, self._usual_runtime = private, runtime
        self._hosts: dict[tuple[Runtime, bool], Host] = {}
        self._runner: Runner | None = None
        self._guards: list[str] = []
        self.on_tick: Callable[[], None] = lambda: None  # Called while a reply is late.

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def another(self) -> "Sandbox":
        """For code that must run at the same time as a student's, and apart from it."""
        return Sandbox(self._private, self._usual_runtime)

    def close(self) -> None:
        self._runner = None
        while self._hosts:
            self._hosts.popitem()[1].close()

    @property
    def guards(self) -> list[str]:
        """Raises SandboxFault if no runner can be had."""
        return self._guards or self._host(self._usual_runtime, heavy=False).guards

    @property
    def missing_guards(self) -> list[str]:
        """Those that marking needs and that do not hold here."""
        return [guard for guard in MARKING_GUARDS if guard not in self.guards]

    def start(
        self,
        runtime: Runtime,
        files: Mapping[str, bytes],
        folders: Collection[str],
        trusted: list[str],
        others: list[str],
    ) -> Runner:
        """Ends the last runner, and gives one beside a copy of these files, with these libraries imported.

        A fork server imports the `trusted` ones once for all. Raises SandboxFault.
        """
        self.end_runner()
        shared, own = (trusted, others) if can_fork() else ([], trusted + others)
        host = self._ready_host(runtime, shared)
        try:
            self._runner = runner = Runner(host, host.scratch.lay(files, folders), lambda: self.on_tick())
        except OSError as error:
            raise SandboxFault(f"The submission cannot be copied to the temporary folder: {error.strerror}.") from None
        try:
            if own:
                runner.preload(own)
        except Stopped:  # The step that imports it will show which library it was.
            return self.start(runtime, files, folders, shared, [])
        return runner

    def end_runner(self) -> None:
        if self._runner and not self._runner.is_ended:
            self._runner.end()

    def _host(self, runtime: Runtime, heavy: bool) -> Host:
        key = runtime, heavy
        if key in self._hosts and not self._hosts[key].is_usable:
            self._hosts.pop(key).close()
        if key not in self._hosts:
            try:
                launched = launch(runtime)
                self._hosts[key] = (ForkingHost if launched.forks else SpawnedHost)(launched, self._private)
            except OSError as error:
                raise SandboxFault(f"A runner cannot be started: {error.strerror}.") from None
            self._guards = self._hosts[key].guards
        return self._hosts[key]

    def _ready_host(self, runtime: Runtime, libraries: list[str]) -> Host:
        # Forking takes several times longer with large libraries, so code that needs them gets a second server.
        for is_last_try in (False, True):
            host = self._host(runtime, heavy=bool(libraries))
            try:
                host.acquire(libraries)
            except SandboxFault:
                if is_last_try:
                    raise
            if host.is_usable:
                return host
        raise SandboxFault("The runner's folder cannot be emptied.")
