"""What an error of R means in any language."""

import os
import re

from propgrade.languages.r.runtime.serial import Vector
from propgrade.sandbox.protocol import MAX_NAMES, Frame, Glimpse, Meaning, Raised

# A group is the name of what is missing.
_MEANINGS: dict[Meaning, str] = {
    "library": r"there is no package called .([\w.]+).",
    "unbound": r"""^object '(.+)' (?:of mode '\w+' was )?not found|could not find function "(.+)\"""",
    "recursion": "evaluation nested too deeply|C stack usage|node stack overflow|stack overflow",
    "memory": "cannot allocate|memory exhausted|could not allocate",
    "slow": "reached (?:CPU|elapsed) time limit",
    "guard": "Permission denied|Operation not permitted|cannot open (?:the connection to|URL)|cannot popen",
    "disk": "No space left on device|File too large",
    "no file": "cannot open (?:compressed )?file '(.+?)'",
}
_SIGNALLED: tuple[Meaning, ...] = ("exit", "forbidden", "unsendable", "guard")


def fields_of(record: Vector) -> dict[str, Vector]:
    return {name: item for name, item in zip(record.attribute("names"), record.items) if item is not None}


def frames_of(stack: Vector | None, root: str) -> list[Frame]:
    """From lines that are named by the path of their file."""
    pairs = zip(stack.attribute("names"), stack.items.tolist()) if stack else ()
    return [(os.path.relpath(path, root).replace(os.sep, "/")[:1000], int(line)) for path, line in pairs][-20:]


def described(error: Vector, root: str) -> Raised:
    fields = fields_of(error)
    text, signalled = (fields[name].items[0] or "" if name in fields else "" for name in ("text", "signalled"))
    raised = Raised("Error", text[:1000], frames=frames_of(fields.get("stack"), root))
    if values := fields.get("values"):
        pairs = list(zip(values.attribute("names"), values.items))[:MAX_NAMES]
        raised.values = {name[:100]: Glimpse(words[:100], "") for name, words in pairs}
    for meaning in _SIGNALLED:
        if meaning == signalled:
            raised.meaning, raised.name = meaning, raised.text
            return raised
    for meaning, pattern in _MEANINGS.items():
        if found := re.search(pattern, raised.text):
            raised.meaning, raised.name = meaning, next(filter(None, found.groups()), "")
            return raised
    raised.meaning = "signature" if text.startswith("unused argument") and not raised.frames else ""
    return raised
