"""The files that make up an assignment, and their digest."""

import os
import re
from pathlib import Path

from propgrade.files import ENGINE, digest

TREES = ("exercises", "graders", "reference")
INCLUDED = "included"  # The folder in which a bundle carries the built-in exercises that it includes.
SOURCE_SUFFIXES = (".py", ".yaml", ".yml")
_RELATIVE_IMPORT = re.compile(rb"from \.\.+(?:(?:graders|reference)\.)?(\w+)")


def builtin_root() -> Path:
    """The course in the wheel, or the one beside the engine in a checkout or a bundle."""
    return ENGINE / "builtin" if (ENGINE / "builtin").is_dir() else ENGINE.parent


def visible_entries(folder: Path) -> list[os.DirEntry[str]]:
    entries = list(os.scandir(folder)) if folder.is_dir() else []
    kept = (entry for entry in entries if not entry.name.startswith((".", "__pycache__", "~", "#")))
    return sorted(kept, key=lambda entry: entry.name)


def source_files(root: Path, assignment: str, trees: tuple[str, ...] = TREES) -> dict[str, bytes]:
    """The assignment's files, the shared modules, and any folder that these import from."""
    contents: dict[str, bytes] = {}

    def read(folder: str, everything: bool) -> None:
        for entry in visible_entries(root / folder):
            name = f"{folder}/{entry.name}"
            if entry.is_dir() and everything:
                read(name, everything)
            elif entry.is_file() and name not in contents and not name.endswith(("~", ".bank")):
                data = Path(entry.path).read_bytes()
                is_source = name.endswith(SOURCE_SUFFIXES)
                contents[name] = data.replace(b"\r\n", b"\n") if is_source else data
                for imported in set(_RELATIVE_IMPORT.findall(data)) if name.endswith(".py") else ():
                    for tree in trees[1:]:
                        read(f"{tree}/{imported.decode()}", everything=True)

    for tree in trees:
        read(tree, everything=False)
        read(f"{tree}/{assignment}", everything=True)
    return contents


def sources_digest(root: Path, assignment: str) -> str:
    return digest(sorted(source_files(root, assignment).items()))
