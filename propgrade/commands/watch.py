"""Repeats a check whenever the student's work changes."""

import os
import posixpath
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import watchfiles

from propgrade.submission.upload import Problem, Upload, is_code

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


def on_each_change(
    path: Path, checked: Reading, read: Callable[[], Reading], check: Callable[[Reading], object]
) -> None:
    """`checked` is what the last check saw. Returns on Ctrl-C."""
    with suppress(KeyboardInterrupt):
        while True:
            checked = _next_change(path.resolve(), checked, read)
            print("\x1b[2J\x1b[H" if sys.stdout.isatty() else "", end="")
            check(checked)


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
