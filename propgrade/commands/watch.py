"""Repeats a check whenever the student's work changes."""

import os
import posixpath
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import watchfiles

from propgrade.submission.upload import Problem, Upload, is_code

LOOK_EVERY = 1.0  # Seconds, during a check.
Reading = Upload | Problem


def _state(reading: Reading) -> object:
    """All code, and the other files that the code could mean. So a log that grows beside it starts no check."""
    if not isinstance(reading, Upload):
        return str(reading)
    files = reading.surroundings | reading.files
    code = b"\n".join(data for name, data in files.items() if is_code(name) or name == reading.main)

    def matters(name: str) -> bool:
        stem, extension = posixpath.splitext(posixpath.basename(name))
        clues = filter(None, (stem, extension, posixpath.basename(posixpath.dirname(name))))
        return is_code(name) or name == reading.main or any(clue.encode() in code for clue in clues)

    return {name: data for name, data in files.items() if matters(name)}, reading.folders


def _folders(path: Path, reading: Reading) -> set[Path]:
    """Editors save by replacing a file, so folders are watched."""
    home = path if path.is_dir() else path.parent
    inner = {*map(posixpath.dirname, reading.files), *reading.folders} if isinstance(reading, Upload) else set()
    return {folder for folder in (home, *(home / name for name in inner)) if os.path.isdir(folder)}


class Outdated(BaseException):
    """The work changed during its check. Not an Exception, which the judge would record as a fault."""


def _raiser_when_outdated(checked: Reading, read: Callable[[], Reading]) -> Callable[[], None]:
    """Gives a function that may be called often, and that ends a long check once there is newer work."""
    before, due = _state(checked), time.monotonic() + LOOK_EVERY

    def look() -> None:
        nonlocal due
        if time.monotonic() > due:
            if _state(read()) != before:
                raise Outdated
            due = time.monotonic() + LOOK_EVERY

    return look


def on_each_change(
    path: Path, first: Reading, read: Callable[[], Reading], check: Callable[[Reading, Callable[[], None]], None]
) -> None:
    """Checks the `first` reading and each later one, until Ctrl-C. `check` gets a function to call while it waits."""
    reading = first
    with suppress(KeyboardInterrupt):
        while True:
            try:
                check(reading, _raiser_when_outdated(reading, read))
            except Outdated:  # The work may have been changed back since.
                reading = read()
            else:
                reading = _next_change(path.resolve(), reading, read)
            print("\x1b[2J\x1b[H" if sys.stdout.isatty() else "", end="")


def _next_change(path: Path, checked: Reading, read: Callable[[], Reading]) -> Reading:
    before = _state(checked)
    events = watchfiles.watch(
        *_folders(path, checked), watch_filter=None, step=5, recursive=False, ignore_permission_denied=True,
        rust_timeout=100, yield_on_timeout=True,
    )  # fmt: skip
    with closing(events):
        for turn, changes in enumerate(events):
            # The first turn finds what was saved during the last check.
            if (changes or not turn) and path.exists() and _state(reading := read()) != before:
                return reading
            if not turn:
                print("Watching for changes. Press Ctrl-C to stop.", flush=True)
    raise KeyboardInterrupt
