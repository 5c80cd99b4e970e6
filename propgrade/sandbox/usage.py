"""What a process has used, as the operating system tells it. Student code cannot change these figures."""

import mmap
import os
from contextlib import suppress
from typing import NamedTuple


class Usage(NamedTuple):
    cpu: float
    resident: int
    address_space: int  # 0 where it cannot be limited.
    wants_a_core: bool | None  # Whether a thread runs or queues for a core. None where the system does not tell.


def _fields(path: str) -> list[bytes]:
    """Those of /proc/…/stat from the state on. The name before them can hold anything."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 4096).rpartition(b")")[2].split()
    finally:
        os.close(descriptor)


def from_proc(pid: int) -> Usage:
    """Raises OSError if the process is gone."""
    fields = _fields(f"/proc/{pid}/stat")
    states = {fields[0]}
    for thread in os.listdir(f"/proc/{pid}/task") if fields[17] != b"1" else ():
        with suppress(OSError, IndexError):  # It has just ended.
            states.add(_fields(f"/proc/{pid}/task/{thread}/stat")[0])
    cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return Usage(cpu, int(fields[21]) * mmap.PAGESIZE, int(fields[20]), not states.isdisjoint((b"R", b"D")))


def from_psutil(pid: int) -> Usage:
    """Raises OSError if the process is gone."""
    import psutil

    try:
        process = psutil.Process(pid)
        with process.oneshot():
            return Usage(sum(process.cpu_times()[:2]), process.memory_info().rss, 0, None)
    except psutil.Error:
        raise ProcessLookupError(pid) from None
