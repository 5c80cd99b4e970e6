"""Reads the stack that Python dumps when it is stopped or crashes."""

import re

from propgrade.sandbox.protocol import Frame

_DUMPED_FRAME = re.compile(r'File "([^"\n]+)", line (\d{1,9})')


def frames_in(dump: str) -> list[Frame]:
    """Of every thread, innermost last. An older and longer dump may follow the end of the newest."""
    found = _DUMPED_FRAME.findall(dump.partition(" in answer_requests\n")[0])[:200]
    return [(_unescaped(file).replace("\\", "/"), int(line)) for file, line in reversed(found)]


def _unescaped(file: str) -> str:
    return re.sub(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4})", lambda escape: chr(int(escape[1][1:], 16)), file)


def has_crashed(dump: str) -> bool:
    return "Fatal Python error" in dump or "fatal exception" in dump
