"""Gathers a submission from the disk: one file, a folder or an archive."""

from collections.abc import Sequence
from pathlib import Path

from propgrade.submission.archives import add_file
from propgrade.submission.neighbours import add_neighbours
from propgrade.submission.upload import Unreadable, Upload, is_litter, printable


def collect(path: Path, closed: Sequence[Path] = (), with_neighbours: bool = False) -> Upload:
    """Reads a submission. Nothing under `closed` is taken along, unless `path` itself lies there."""
    upload, real = Upload(), path.resolve()
    closed = [folder for folder in map(Path.resolve, closed) if not real.is_relative_to(folder)]

    def take(file: Path, name: str, named: bool = False) -> None:
        if upload.admits(name, file.stat().st_size, named):
            add_file(upload, name, file.read_bytes(), named)

    def walk(folder: Path, prefix: str) -> None:
        for entry in sorted(folder.iterdir()):
            name = prefix + printable(entry.name)
            if is_litter(entry.name) or entry in closed:
                continue
            if entry.is_symlink() and not (entry.is_file() and entry.resolve().is_relative_to(real)):
                upload.notes.append(f"{name} was left out: it is a link that leads out of the submission.")
            elif entry.is_file():
                take(entry, name)
            elif entry.is_dir() and not (entry / "pyvenv.cfg").exists() and upload.admits(name, 0):
                upload.folders.add(name)
                walk(entry, name + "/")

    try:
        if path.is_dir():
            walk(real, "")
        elif path.is_file():
            name = printable(path.name)
            take(path, name, named=True)
            upload.main = name if name in upload.files else ""
            if with_neighbours and upload.main:
                add_neighbours(upload, real.parent, closed)
    except OSError as error:
        raise Unreadable(f"{printable(Path(error.filename or path).name)} cannot be read: {error.strerror}.") from None
    return upload
