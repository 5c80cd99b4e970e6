"""Finds a course's assignments, and keeps their compiled form in the cache."""

import functools
import os
import sys
from contextlib import suppress
from pathlib import Path

from propgrade.course.schema import Assignment
from propgrade.course.sources import builtin_root, sources_digest, visible_entries
from propgrade.errors import UsageError, unknown
from propgrade.files import cache_dir, digest, engine_digest, read_cached, write_cached


@functools.cache
def environment_stamp() -> str:
    """Changes with the engine and whenever a package is installed or removed."""
    stamps = []
    for entry in sorted({entry for entry in sys.path if entry.endswith("-packages")}):
        with suppress(OSError):
            stamps.append((entry, os.stat(entry).st_mtime_ns))
    return digest(engine_digest(), sys.version, stamps)


class Course:
    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or builtin_root()).resolve()
        self.ids = [entry.name for entry in visible_entries(self.root / "exercises") if entry.is_dir()]
        if not self.ids:
            raise UsageError(
                f"{self.root} is not a course: it has no folder exercises/<assignment>/. "
                "Give one with --course, or create one with the command 'new'."
            )

    def assignment(self, name: str) -> Assignment:
        if name not in self.ids:
            raise UsageError(unknown("assignment", name, self.ids))
        key = f"assignments/{digest(str(self.root), name, environment_stamp())}"
        cached = read_cached(key, Assignment)
        if cached and _is_current(cached):
            return cached
        from propgrade.course.read import read_assignment

        assignment = read_assignment(self.root, name)
        write_cached(key, assignment)
        return assignment

    def assignments(self) -> list[Assignment]:
        return [self.assignment(name) for name in self.ids]


def _is_current(assignment: Assignment) -> bool:
    folders = {(task.root, task.folder): task.digest for task in assignment.tasks.values()}
    folders[assignment.root, assignment.id] = assignment.own_digest
    return all(sources_digest(Path(root), folder) == known for (root, folder), known in folders.items())


def closed_folders(*roots: Path) -> list[Path]:
    """What gives the answers of these courses away. Student code is kept from reading it."""
    return [cache_dir(), *(root / name for root in sorted({*roots, builtin_root()}) for name in ("reference", "banks"))]
