"""R scripts, R Markdown, Quarto and notebooks with an R kernel. `runtime/` runs inside the sandbox."""

import re
from contextlib import suppress

import msgspec

_NAME = re.compile(r"\.(r|rmd|qmd)(\.txt)?$", re.IGNORECASE)


class _Kernel(msgspec.Struct):
    name: str = ""
    language: str = ""


class _Metadata(msgspec.Struct):
    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)
    language_info: _Kernel = msgspec.field(default_factory=_Kernel)


class _Notebook(msgspec.Struct):
    metadata: _Metadata


def is_in_r(name: str, data: bytes) -> bool:
    """A notebook is known by its kernel, and any other file by its name."""
    if "pynb" in name.lower():
        with suppress(msgspec.DecodeError, ValueError, RecursionError):
            found = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_Notebook).metadata
            kernel = found.kernelspec
            return (kernel.language or kernel.name or found.language_info.name).lower() in ("r", "ir")
    return bool(_NAME.search(name))
