"""The folder or zip that holds a class's submissions."""

import io
import os
import re
import stat
import zipfile
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from propgrade.classroom import gradescope_export, students
from propgrade.classroom.students import Roster, Student
from propgrade.errors import UsageError
from propgrade.submission.archives import add_file
from propgrade.submission.collect import collect
from propgrade.submission.upload import MAX_FILES, Refused, Upload, is_litter, printable

_NOBODYS = re.compile(r"\.DS_Store|\._.*|\.git.*|\.ipynb_checkpoints|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_EXPORT_FOLDER = re.compile(r"assignment_\d+_export")


class Download(ABC):
    """`entries` maps each name at the top level to whether it is a folder."""

    entries: dict[str, bool]
    _notices: Sequence[str] = ()

    @abstractmethod
    def _open(self, entry: str) -> IO[bytes]: ...

    @abstractmethod
    def _add(self, upload: Upload, entry: str, name: str, alone: bool) -> None: ...

    def roster(self, layout: str | None, prefix: str) -> Roster:
        hidden = {entry for entry in self.entries if entry.startswith((".", "~$"))}
        entries = {entry: self.entries[entry] for entry in sorted(self.entries.keys() - hidden)}
        if layout == "gradescope" or (not layout and gradescope_export.METADATA in entries):
            if gradescope_export.METADATA not in entries:
                raise UsageError(f"A Gradescope export has a {gradescope_export.METADATA}, and this has none.")
            with io.TextIOWrapper(self._open(gradescope_export.METADATA), "utf-8-sig") as lines:
                roster = gradescope_export.from_metadata(lines, entries)
        else:
            roster = students.from_entries(entries, layout, prefix)
        roster.notices.extend([*students.unmatched(hidden), *self._notices])
        return roster

    def read(self, student: Student) -> Upload:
        """Raises Refused for what the student did wrong, and any other error for a damaged download."""
        upload, alone = Upload(), len(student.parts) == 1
        for entry, name in student.parts:
            if entry not in self.entries:
                raise FileNotFoundError(f"The download has no {entry}.")
            name = printable(name)
            self._add(upload, entry, f"old/{name}" if name in upload.files else name, alone)
            if alone and not self.entries[entry] and name in upload.files:
                upload.main = name
        return upload


class _Folder(Download):
    def __init__(self, path: Path, closed: list[Path]) -> None:
        self._path, self._closed = path, closed
        self.entries = {
            entry.name: os.path.isdir(entry)
            for entry in os.scandir(path)
            if not _NOBODYS.fullmatch(entry.name) and Path(entry) not in closed
        }

    def _open(self, entry: str) -> IO[bytes]:
        return (self._path / entry).open("rb")

    def _add(self, upload: Upload, entry: str, name: str, alone: bool) -> None:
        path = self._path / entry
        if path.is_symlink():
            real = Path(os.path.realpath(path))
            if self._path not in real.parents or any(map(real.is_relative_to, self._closed)):
                raise Refused(f"{name} is a link that leads out of the submissions.")
        if self.entries[entry]:
            upload.include(collect(path, self._closed))
        elif path.is_file() and upload.admits(name, path.stat().st_size, alone):
            add_file(upload, name, path.read_bytes(), alone)


class _Zip(Download):
    def __init__(self, path: Path) -> None:
        self._archive = zipfile.ZipFile(path)
        members = {m.filename.replace("\\", "/").removeprefix("./").lstrip("/"): m for m in self._archive.infolist()}
        repeated = [name for name, count in Counter(self._archive.namelist()).items() if count > 1]
        self._notices = [f"The zip holds {name} more than once. Only the last was read." for name in repeated]
        members = {name: m for name, m in members.items() if not _NOBODYS.fullmatch(name.partition("/")[0])}
        tops = {"".join(name.partition("/")[:2]) for name in members} - {""}
        top = tops.pop() if len(tops) == 1 else ""
        # One folder around everything is a wrapper, unless a platform named it after a student.
        is_wrapper = top.endswith("/") and students.from_entries({top[:-1]: True}, None, "").layout == "folder"
        self._members: dict[str, dict[str, zipfile.ZipInfo]] = {}
        self.entries = {}
        for name in sorted(members, key=lambda name: name.split("/")):
            entry, slash, inner = name.removeprefix(top * is_wrapper).partition("/")
            if entry and not _NOBODYS.fullmatch(entry):
                self.entries[entry] = bool(slash)
                self._members.setdefault(entry, {})[inner] = members[name]

    def _open(self, entry: str) -> IO[bytes]:
        return self._archive.open(self._members[entry][""])

    def _add(self, upload: Upload, entry: str, name: str, alone: bool) -> None:
        is_folder, members = self.entries[entry], self._members[entry]
        venvs = tuple(inner.removesuffix("pyvenv.cfg") for inner in members if inner.endswith("/pyvenv.cfg"))
        for inner, member in members.items():
            if is_litter(inner) or inner.startswith(venvs):
                continue
            if member.filename.endswith(("/", "\\")):
                upload.folders |= {inner.rstrip("/")} if len(upload.folders) < MAX_FILES else set()
            elif stat.S_ISLNK(member.external_attr >> 16):
                upload.notes.append(f"{inner or name} was left out: it is a link.")
            elif upload.admits(inner or name, member.file_size, alone and not is_folder):
                with self._archive.open(member) as stream:
                    add_file(upload, inner or name, stream.read(member.file_size), alone and not is_folder)


def open_download(path: Path, closed: list[Path]) -> Download:
    """Nothing under `closed` is read. A zip must be opened anew in each process."""
    if path.is_dir():
        folder = _Folder(path.resolve(), closed)
        if len(folder.entries) == 1 and _EXPORT_FOLDER.fullmatch(only := next(iter(folder.entries))):
            return _Folder(path.resolve() / only, closed)
        return folder
    try:
        return _Zip(path)
    except zipfile.BadZipFile:
        raise UsageError(f"{path} is neither a folder nor a whole zip. For one file, use 'check'.") from None
