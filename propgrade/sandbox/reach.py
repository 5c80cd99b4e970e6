"""Which folders the other user, whom root's runners become, can reach."""

import os
import stat
from pathlib import Path


def is_behind_closed_door(path: str) -> bool:
    """Whether another user cannot reach a path, because of a folder above it."""
    return any(not parent.stat().st_mode & stat.S_IXOTH for parent in Path(os.path.realpath(path)).parents)


def temporary_root() -> str:
    """The temporary folder, unless that user could not reach it."""
    import tempfile

    usual = tempfile.gettempdir()
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return "/tmp" if is_root and is_behind_closed_door(os.path.join(usual, "inside")) else usual
