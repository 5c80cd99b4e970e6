"""The text of a file of Python."""

import io
import json
import tokenize


def decode_source(data: bytes) -> str:
    """As Python reads a file, and UTF-16 too. A byte that does not fit can then cost only its own step."""
    encoding: str = json.detect_encoding(data)
    try:
        if encoding == "utf-8":
            lines = (line.decode(errors="replace").encode() for line in io.BytesIO(data[:1000]))
            encoding, _ = tokenize.detect_encoding(lambda: next(lines, b""))
        return with_plain_lines(data.decode(encoding, errors="replace"))
    except (SyntaxError, LookupError, UnicodeError):  # The coding line names no encoding of text.
        return with_plain_lines(data.decode(errors="replace"))


def with_plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
