"""Processes, guards, limits and the protocol for running untrusted code. It knows no language."""

from typing import NamedTuple

LIBRARY_FOLDERS = ("site-packages", "dist-packages", "lib-dynload", "DLLs")


class Runtime(NamedTuple):
    """What serves one language inside the sandbox."""

    module: str
    environment: tuple[tuple[str, str], ...] = ()
    folders: tuple[str, ...] = ()  # What it must read besides Python's libraries.
