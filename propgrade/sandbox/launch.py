"""Starts the process that runners come from. This imports little, so that its start can overlap with the judge's."""

import os
import subprocess
import sys

from propgrade.sandbox import LIBRARY_FOLDERS, Runtime

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_PASSED_ON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_started_early: dict[Runtime, "Launched"] = {}


def guards_off() -> list[str]:
    """Any of landlock, seccomp, user and fork, to try here what another platform would do."""
    return os.environ.get("PROPGRADE_GUARDS_OFF", "").split(",")


def can_fork() -> bool:
    return sys.platform == "linux" and "fork" not in guards_off()


def _import_path() -> list[str]:
    """The judge's, with the libraries first, since any other folder may hold a student's random.py or numpy.py."""
    standard = os.path.dirname(os.__file__)
    entries = [entry for entry in sys.path if os.path.isabs(entry)]
    entries.sort(key=lambda entry: entry != standard and not entry.endswith(LIBRARY_FOLDERS))
    return entries


class Launched:
    def __init__(self, runtime: Runtime) -> None:
        self.forks, self.runtime = can_fork(), runtime
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        environment |= ONE_THREAD | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"} | dict(runtime.environment)
        environment["MALLOC_ARENA_MAX"] = "1"  # Each further arena would take 64 MB of the memory limit.
        if sys.platform == "win32":
            environment["PATH"] = os.environ.get("PATH", "")  # For DLLs.
        engine_home = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        boot = f"import gc, sys; gc.disable(); sys.path[:] = [{engine_home!r}]; import propgrade\n"
        boot += f"sys.path[:] = {_import_path()!r}\n"
        boot += f"from propgrade.sandbox.forkserver import main; main({self.forks}, {runtime.module!r})"
        ours = theirs = None
        if self.forks:
            import _socket

            ours, theirs = _socket.socketpair()
        self.control = ours
        channel = theirs.fileno() if theirs else subprocess.PIPE
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", boot],
            stdin=channel,
            stdout=channel,
            stderr=subprocess.PIPE,
            env=environment,
            bufsize=0,
            start_new_session=self.forks,
        )
        if theirs:
            theirs.close()


def start_early(runtime: Runtime) -> None:
    _started_early[runtime] = Launched(runtime)


def launch(runtime: Runtime) -> Launched:
    return _started_early.pop(runtime, None) or Launched(runtime)


def discard_early() -> None:
    while _started_early:
        with _started_early.popitem()[1].process as process:
            process.kill()
