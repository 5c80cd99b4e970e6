"""Adds a file to an upload, and opens it if it is a zip or a tar archive with code in it."""

import io
import os
import re
import stat
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from propgrade.submission.upload import MAX_TOTAL_BYTES, Refused, Upload, is_archive, is_code, is_litter, printable

MAX_ARCHIVE_DEPTH = 3
MAX_TAR_ENTRIES = 50_000  # With litter, since a tar archive has no index.
_ZIP = b"PK\3\4"
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}


class _Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]
    is_folder: bool
    is_link: bool


def add_file(upload: Upload, name: str, data: bytes, named: bool = False, depth: int = 0) -> None:
    """Adds a file that the upload has admitted. `named` says that it is the whole submission."""
    is_disguised = (is_code(name) or "." not in name) and data.startswith((_ZIP, *_COMPRESSIONS))
    if not is_archive(name) and not is_disguised:
        upload.files[name] = data
        return
    if depth >= MAX_ARCHIVE_DEPTH:
        raise Refused(f"The submission has zips nested more than {MAX_ARCHIVE_DEPTH} deep.")
    try:
        is_zip = data.startswith(_ZIP) or (name.lower().endswith(".zip") and not data.startswith((*_COMPRESSIONS,)))
        members = _zip_members(name, data) if is_zip else _tar_members(upload, name, data)
        if named or any(is_code(member.name) or is_archive(member.name) for member in members):
            for member in members:
                _add_member(upload, name, member, depth)
        else:
            upload.files[name] = data  # Data, which the code may open by itself.
    except (Refused, MemoryError):
        raise
    except Exception:  # The errors of the archives' libraries share no base class.
        upload.notes.append(f"{name} cannot be opened: the archive is damaged, or has a password.")


def _add_member(upload: Upload, archive: str, member: _Member, depth: int) -> None:
    inner = PurePosixPath(printable(member.name).replace("\\", "/"))
    if inner.is_absolute() or ".." in inner.parts or re.match(r"[A-Za-z]:/", str(inner)):
        raise Refused(f"{archive} holds the path {printable(member.name)}, which leads out of the archive.")
    name = f"{archive}/{inner}"
    if is_litter(str(inner)) or not inner.parts or not upload.admits(name, member.size):
        return
    if member.is_folder:
        upload.folders.add(name)
    elif not member.is_link:
        add_file(upload, name, member.read(), depth=depth + 1)
    elif os.path.normpath(inner.parent / member.read().decode(errors="replace"))[:1] in "./\\":
        raise Refused(f"{archive} holds the link {inner}, which leads out of the archive.")
    else:
        upload.notes.append(f"{name} was left out: it is a link.")
        upload.left_out.append(name)


def _zip_members(name: str, data: bytes) -> list[_Member]:
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(data))

    def read(member: zipfile.ZipInfo) -> bytes:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # For these methods, zipfile does not bound what one read unpacks.
            raise Refused(f"{name} uses an unusual compression method. Make an ordinary zip.")
        with archive.open(member) as stream:
            return stream.read(member.file_size)

    return [
        _Member(
            member.filename,
            member.file_size,
            partial(read, member),
            is_folder=member.filename.endswith(("/", "\\")),
            is_link=stat.S_ISLNK(member.external_attr >> 16),
        )
        for member in archive.infolist()
    ]


def _tar_members(upload: Upload, name: str, data: bytes) -> list[_Member]:
    import importlib
    import itertools
    import tarfile

    for start, library in _COMPRESSIONS.items():
        if data.startswith(start):
            # Unpacked first and within the limit, because tarfile reads whatever length a header claims.
            room = MAX_TOTAL_BYTES - upload.unpacked
            data = importlib.import_module(library).open(io.BytesIO(data)).read(room + 1)
            upload.unpacked += len(data)
            if len(data) > room:
                raise Refused(f"{name} is larger than the limit of {MAX_TOTAL_BYTES >> 20} MB, unpacked.")
            break
    archive: Any = tarfile.open(fileobj=io.BytesIO(data), mode="r:")  # noqa: SIM115

    def read(member: tarfile.TarInfo) -> bytes:
        return bytes(archive.extractfile(member).read()) if member.isfile() else os.fsencode(member.linkname)

    members = list(itertools.islice(archive, MAX_TAR_ENTRIES + 1))
    if len(members) > MAX_TAR_ENTRIES:
        raise Refused(f"{name} has more than {MAX_TAR_ENTRIES:,} entries. Hand in only your own work.")
    return [
        _Member(member.name, member.size, partial(read, member), member.isdir(), is_link=not member.isfile())
        for member in members
        if member.isfile() or member.isdir() or member.issym() or member.islnk()
    ]
