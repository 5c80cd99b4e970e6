"""The one folder in which a runner may write. It starts with a copy of the submission."""

import errno
import os
import shutil
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from propgrade.sandbox.reach import temporary_root

FOLDER = "submission"
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT)


class Room(NamedTuple):
    files: int
    bytes: int

    def plus(self, other: "Room") -> "Room":
        return Room(self.files + other.files, self.bytes + other.bytes)


ROOM_FOR_CALLS = Room(1000, 32 << 20)
ROOM_FOR_A_LOAD = Room(10_000, 128 << 20)


class Scratch:
    def __init__(self) -> None:
        self.path = os.path.realpath(tempfile.mkdtemp(prefix="propgrade-", dir=temporary_root()))
        self.root = os.path.join(self.path, FOLDER)

    def lay(self, files: Mapping[str, bytes], folders: Collection[str]) -> Room:
        """Writes a submission, and gives the room that it takes. Raises OSError if the disk is full."""
        owner = os.stat(self.path).st_uid
        is_anothers = hasattr(os, "geteuid") and os.geteuid() != owner
        made = {self.path}

        def make(path: str, data: bytes | None) -> None:
            if path in made:
                return
            make(os.path.dirname(path), None)
            if data is None:
                os.mkdir(path)
            else:
                with open(path, "xb") as file:
                    file.write(data)
            made.add(path)
            if is_anothers:
                os.chown(path, owner, owner)

        for name, data in [("", None), *files.items(), *dict.fromkeys(folders).items()]:
            path = os.path.normpath(os.path.join(self.root, name))
            try:
                if path.startswith(self.path + os.sep):
                    make(path, data)
            except ValueError:  # A name that no disk can hold.
                continue
            except OSError as error:  # A name that this disk cannot hold costs only that file.
                if not name or error.errno not in (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EINVAL):
                    raise
        return Room(len(made), sum(map(len, files.values())))

    def measure(self, most: Room) -> Room | None:
        """The room that is taken, or None if that is more than `most`."""
        folders, files, size = [self.path], 0, 0
        for folder in folders:
            try:
                for entry in os.scandir(folder):
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if files > most.files or size > most.bytes:
                        return None
                    folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
            except FileNotFoundError:
                continue
            except OSError:  # Nested too deep to measure.
                return None
        return Room(files, size)

    def has_room_for(self, size: int) -> bool:
        """Found by writing, since a quota does not show in the disk's free space."""
        try:
            with tempfile.TemporaryFile(dir=self.path) as file:
                file.write(bytes(size))
        except OSError as error:
            return error.errno not in _OUT_OF_ROOM
        return True

    def wipe(self) -> bool:
        """Says whether the folder is now there and empty."""
        with suppress(OSError, RecursionError):
            for entry in os.scandir(self.path):
                shutil.rmtree(entry.path) if entry.is_dir(follow_symlinks=False) else os.unlink(entry.path)
            return True
        return False

    def remove(self) -> None:
        with suppress(RecursionError):
            shutil.rmtree(self.path, ignore_errors=True)
