"""The files of a submission, within stated limits."""

import re
from pathlib import PurePosixPath

from msgspec import Struct

from propgrade.files import digest

MAX_FILE_BYTES = 100 << 20
MAX_TOTAL_BYTES = 250 << 20
LARGE_DATA_BYTES = 8 << 20
MAX_LARGE_DATA_BYTES = 100 << 20  # For all large data files together. Further ones are left out, and not refused.
MAX_FILES = 5000
MAX_FOLDER_DEPTH = 20
LITTER = {"__pycache__", "__macosx", "node_modules", "site-packages", "venv", "propgrade", "thumbs.db", "desktop.ini"}
_CODE_NAME = re.compile(r"\.(py|pyw|i?pynb|r|[rq]md)(\.txt|\.json)?$", re.IGNORECASE)
_ARCHIVE_NAME = re.compile(r"\.(zip|tgz|tar(\.gz|\.bz2|\.xz)?)$", re.IGNORECASE)


class Refused(Exception):
    """A submission is past a limit, or reaches outside itself."""


class Unreadable(Exception):
    """A submission holds nothing that can be graded."""


Problem = Refused | Unreadable


def is_code(name: str) -> bool:
    return bool(_CODE_NAME.search(name))


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE_NAME.search(name))


def is_litter(name: str) -> bool:
    parts = [part.lower() for part in PurePosixPath(name).parts]
    return any(part in LITTER or part.startswith((".", "~$", "#")) or part.endswith("~") for part in parts)


def printable(name: str) -> str:
    return name.encode(errors="replace").decode()


class Upload(Struct):
    """Files by their relative path, with archives opened."""

    files: dict[str, bytes] = {}
    notes: list[str] = []
    main: str = ""  # Set when the user named one file.
    folders: set[str] = set()  # An empty one matters to code that saves into it.
    surroundings: dict[str, bytes] = {}  # Beside a file that is checked where it lies, and not named in it.
    left_out: list[str] = []
    is_reference: bool = False  # The course's own code, which is Python whatever the assignment accepts.
    seen: int = 0
    size: int = 0
    large_data: int = 0
    unpacked: int = 0  # Of tar archives, whose litter must be unpacked too.

    @property
    def digest(self) -> str:
        # A platform renames an upload, which must not make it another submission.
        return digest(list(self.files.values()) if len(self.files) == 1 else sorted(self.files.items()))

    def admits(self, name: str, size: int, named: bool = False) -> bool:
        """Counts a file against the limits before it is read, and says whether it is worth reading."""
        self.seen += 1
        if self.seen > MAX_FILES:
            raise Refused(f"The submission has more than {MAX_FILES:,} files. Hand in only your own work.")
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise Refused(f"The submission's folders are nested more than {MAX_FOLDER_DEPTH} deep.")
        if size > LARGE_DATA_BYTES and not (named or is_code(name) or is_archive(name)):
            return self._admits_large_data(name, size)
        if size > MAX_FILE_BYTES:
            raise Refused(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB for one file.")
        self.size += size
        if self.size > MAX_TOTAL_BYTES:
            raise Refused(f"The submission is larger than the limit of {MAX_TOTAL_BYTES >> 20} MB, unpacked.")
        return True

    def _admits_large_data(self, name: str, size: int) -> bool:
        if self.large_data + size <= MAX_LARGE_DATA_BYTES:
            self.large_data += size
            return True
        self.notes.append(f"{name} was left out: large data files may take {MAX_LARGE_DATA_BYTES >> 20} MB in all.")
        self.left_out.append(name)
        return False

    def include(self, other: "Upload") -> None:
        self.files |= other.files
        self.folders |= other.folders
        self.notes += other.notes
        self.left_out += other.left_out
