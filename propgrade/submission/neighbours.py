"""What lies beside a file that is checked where it is. That folder can be anything, such as all of Downloads."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from propgrade.submission.upload import LARGE_DATA_BYTES, MAX_FILES, Upload, is_code, is_litter, printable

MOST_SURROUNDINGS = 200  # Files and folders, of those that the code does not name.
MOST_SURROUNDING_BYTES = 4 << 20
_MODULE = re.compile(rb"(?:from|import|%run(?: -\w)*) \.?([\w./]+(?:, ?\w+)*)")
_QUOTED = re.compile(rb"""["']([\w./\x80-\xff -]{1,100})\\?(?=["'])""")


def add_neighbours(upload: Upload, home: Path, closed: Sequence[Path]) -> None:
    """Adds what the main file names, and as much of the rest of its folder as is quickly copied."""

    def is_open(path: Path) -> bool:
        return not any(map(path.resolve().is_relative_to, closed)) and path.suffix != ".bank"

    code = [upload.files[upload.main]]
    for text in code:
        for path in _named_in(text, home) if len(text) <= LARGE_DATA_BYTES else ():
            name = printable(Path(os.path.relpath(path, home)).as_posix())
            is_new = name not in upload.files and name not in upload.left_out and upload.seen < MAX_FILES
            with suppress(OSError):  # The code will meet the same error.
                if is_new and is_open(path) and upload.admits(name, path.stat().st_size):
                    upload.files[name] = path.read_bytes()
                    code += [upload.files[name]] * is_code(name)
    room = MOST_SURROUNDING_BYTES
    for path in _nearest_first(home, closed):
        name = printable(path.relative_to(home).as_posix())
        with suppress(OSError):
            if path.is_dir():
                upload.folders.add(name)
            elif name not in upload.files and path.suffix != ".bank" and (size := path.stat().st_size) <= room:
                with path.open("rb") as file:  # No further, since a log may be growing.
                    upload.surroundings[name], room = file.read(size), room - size


def _named_in(text: bytes, home: Path) -> Iterator[Path]:
    """The modules and files that some code names, in its folder or in the one above."""
    listed = (name.strip() for names in _MODULE.findall(text) for name in names.decode().split(","))
    modules = {part for name in listed for part in (name, name.partition(".")[0])}
    quoted = {name.decode(errors="replace") for name in _QUOTED.findall(text)}
    present = {*os.listdir(home), ".", ".."}
    names = {*modules, *(f"{module}.py" for module in modules), *quoted}
    folders = [name for name in sorted(quoted) if name.split("/")[0] in present and os.path.isdir(home / name)]
    names |= {f"{folder}/{name}" for folder in folders[:20] for name in names}
    for name in sorted(name for name in names if name.split("/")[0] in present):
        target = home / name
        if os.path.isdir(target):
            is_package = name in modules and name.isidentifier()
            found = sorted(target.glob("**/*.py")) if is_package else []
        else:
            found = [target] if os.path.isfile(target) else []
        for path in map(Path, map(os.path.normpath, found)):
            reach = home.parent if ".." in name.split("/") else home
            is_within = path.is_relative_to(reach) and path.resolve().is_relative_to(reach)
            if is_within and not is_litter(Path(os.path.relpath(path, home)).as_posix().removeprefix("../")):
                yield path


def _nearest_first(home: Path, closed: Sequence[Path]) -> Iterator[Path]:
    folders, count = [home], 0
    for folder in folders:
        with suppress(OSError):
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                path = Path(entry)
                if is_litter(entry.name) or entry.is_symlink() or path in closed:
                    continue
                if entry.is_dir() and not (path / "pyvenv.cfg").exists():
                    folders.append(path)
                elif not entry.is_file():
                    continue
                yield path
                count += 1
                if count == MOST_SURROUNDINGS:
                    return
