"""Standard output and input, as student code finds them."""

import io
import sys
from collections.abc import Callable
from typing import Any

KEPT_OUTPUT = 1000  # Characters for each call.
FLOOD_WRITES = 20_000
_print, _input = print, input


class Output(io.TextIOBase):
    """Keeps the start of what a call prints, and counts the rest."""

    encoding = "utf-8"

    def __init__(self, on_flood: Callable[[], None]) -> None:
        self.text = ""
        self.room = self.volume = 0
        self._on_flood = on_flood

    @property
    def buffer(self) -> "Output":
        return self

    def write(self, text: Any) -> int:
        if self.room > 0:
            kept = text[: self.room]
            self.text += kept if isinstance(kept, str) else bytes(kept).decode(errors="replace")
            self.room -= len(kept)
        self.volume += 1 + len(text) // 100
        if self.volume > FLOOD_WRITES:
            self._on_flood()
        return len(text)

    def print(self, *values: Any, file: Any = None, **options: Any) -> None:
        # Formatting an array takes far longer than a training step, so what nobody will read is not formatted.
        if self.room > 0 or (file or sys.stdout) is not self:
            _print(*values, file=file, **options)
        else:
            self.write(values[0] if values and type(values[0]) is str else "")

    def fileno(self) -> int:
        return 1  # It leads nowhere.

    def writable(self) -> bool:
        return True

    def reconfigure(self, **options: Any) -> None:
        pass

    def close(self) -> None:
        pass


def read_input(prompt: object = "") -> str:
    if sys.stdin is sys.__stdin__:
        raise EOFError("input() was called, but nobody types during grading.")
    return _input(prompt)  # The code has put its own text in place.
