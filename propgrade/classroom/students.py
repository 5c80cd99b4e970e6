"""Who handed in what. Entries are matched to students by name alone; no submission is read here."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from propgrade.files import digest
from propgrade.submission.upload import is_code, printable
from propgrade.views.words import clean

PATTERNS = {
    "canvas": r"(?P<name>.*?)_(?P<late>LATE_)?(?P<id>[1-9]\d*)_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)",
    "moodle": r"(?P<stem>(?P<name>.+?)_(?P<id>\d+))_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    "blackboard": r"(?P<id>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
    "brightspace": r"(?P<id>\d+-\d+) - (?P<name>.+?) - (?P<time>\w{3} \d\d?, \d{4} \d{3,4} [AP]M)(?: - (?P<file>.+))?",
}
LAYOUTS = ("folder", *PATTERNS, "gradescope")
_CANVAS_ANONYMOUS = r"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]{5})_(?P<upload>\d+)_(?P<file>.+)"
_EXTENSION = re.compile(r"(?<=.)(\.(tar|py|ipynb)(?=\.(gz|bz2|xz|txt|json)$))?\.[^.]*$", re.IGNORECASE)
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Student(Struct):
    id: str
    parts: list[tuple[str, str]] = []  # Entries of the source, each with the name that it was uploaded under.
    name: str = ""
    email: str = ""
    late: bool = False
    submitted: str = ""
    feedback: str = ""  # Where the platform expects the report in a zip of feedback.
    file: str = ""  # The stem of the result's and the report's file.

    @property
    def title(self) -> str:
        """How a page names the student."""
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


class Roster(NamedTuple):
    layout: str
    students: list[Student]
    notices: list[str]


class _Entry(NamedTuple):
    entry: str
    id: str = ""
    name: str = ""
    file: str = ""
    stem: str = ""
    late: str = ""
    time: str = ""
    upload: str = "0"


def from_entries(entries: dict[str, bool], layout: str | None, prefix: str) -> Roster:
    """`entries` says of each whether it is a folder. A platform's names must fit more than half of them."""
    parsed = {name: _parse(name, entries) for name in PATTERNS if layout in (None, name)}
    own = entries.keys() - {"index.html"}  # Brightspace's table of contents.
    layout = layout or next((name for name, found in parsed.items() if 2 * _evidence(found) > len(own)), "folder")
    if layout == "folder":
        return _one_each(entries, prefix)
    found = parsed[layout]
    title = prefix or _shared_title(entry.id for entry in found) if layout == "blackboard" else ""
    by_student = defaultdict(list)
    for entry in found:
        by_student[entry.id.removeprefix(title)].append(entry)
    students = [_latest_attempt(layout, key, attempts) for key, attempts in by_student.items()]
    return finish(layout, students, unmatched(own - {entry.entry for entry in found}))


def _evidence(found: list[_Entry]) -> int:
    """Canvas never gives a user's files one name, so s_2026_1_hw.py and s_2026_2_hw.py are two students."""
    return len({entry.entry if entry.upload == "0" else (entry.id, entry.file) for entry in found})


def unmatched(entries: Iterable[str]) -> list[str]:
    return [f"{entry} was not graded: it cannot be matched to a student." for entry in sorted(entries)]


def _one_each(entries: dict[str, bool], prefix: str) -> Roster:
    stems = {entry: entry if is_folder else _EXTENSION.sub("", entry) for entry, is_folder in entries.items()}
    counts = Counter(stems.values())
    shared = [entry for entry, stem in stems.items() if counts[stem] > 1]
    students = [
        Student((stem if counts[stem] == 1 else entry).removeprefix(prefix) or entry, [(entry, entry)])
        for entry, stem in stems.items()
    ]
    advice = "is graded as a student of its own, but another entry has the same name. Keep one of them."
    return finish("folder", students, [f"{entry} {advice}" for entry in shared])


def _parse(layout: str, entries: Iterable[str]) -> list[_Entry]:
    patterns = [re.compile(p, re.DOTALL) for p in [_CANVAS_ANONYMOUS] * (layout == "canvas") + [PATTERNS[layout]]]
    found, names = [], defaultdict(set)
    for entry in entries:
        if match := next(filter(None, (pattern.fullmatch(entry) for pattern in patterns)), None):
            parsed = _Entry(entry, **{key: value for key, value in match.groupdict().items() if value})
            with suppress(ValueError):
                found.append(parsed._replace(time=parsed.time and _iso_time(parsed.time)))
                names[parsed.id].add(parsed.name)
    # One id under two names was misread, and would merge two people.
    return [entry for entry in found if len(names[entry.id]) == 1]


def _iso_time(text: str) -> str:
    if text[0].isdigit():
        return str(datetime.strptime(text, "%Y-%m-%d-%H-%M-%S"))
    # Unpadded, "120 AM" would be read as 12:00.
    return str(datetime.strptime(re.sub(r" (\d{3}) ", r" 0\1 ", text), "%b %d, %Y %I%M %p"))


def _shared_title(heads: Iterable[str]) -> str:
    """Blackboard joins a title and a username with an underscore, and both can hold more of them."""
    common = os.path.commonprefix(list(heads))
    return common[: common.rfind("_") + 1]


def _latest_attempt(layout: str, key: str, entries: list[_Entry]) -> Student:
    entries.sort(key=lambda entry: (entry.time, int(entry.upload)), reverse=True)
    last = entries[0]
    student = Student(key, name=last.name, late=bool(last.late), submitted=last.time)
    entries = [entry for entry in entries if entry.time == last.time]
    if layout in ("canvas", "blackboard"):  # What has no file name is a receipt or a typed text.
        entries = [entry for entry in entries if entry.file]
    student.parts = [(entry.entry, entry.file or entry.entry) for entry in entries]
    if layout == "canvas" and last.file:
        student.parts = _without_counters(student.parts)
        student.feedback = _EXTENSION.sub("", last.entry) + ".html"
    elif layout == "moodle":
        student.feedback = f"{last.stem}_assignsubmission_file/feedback.html"
    return student


def _without_counters(parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Canvas turns a second helper.py into helper-1.py, which could not be imported."""
    numbered: dict[str, set[str]] = defaultdict(set)  # The parts come latest first.
    kept = []
    for entry, name in parts:
        stem, _, extension = name.partition(".")
        # A numbered upload replaces an earlier one of its name. In another format, it only wins a tie.
        if extension not in numbered[stem]:
            kept.append((entry, f"old/{name}" if numbered[stem] and is_code(name) else name))
        if counted := re.fullmatch(r"(.+)-\d+", stem):
            numbered[counted[1]] |= {extension} if is_code(name) or name.lower().endswith(".zip") else set()
    parts = kept
    plain = [re.sub(r"^([^.]+)-\d+(?=\.)", r"\1", name) for _, name in parts]
    restored = []
    for (entry, name), original in zip(parts, plain):
        if original != name and plain.count(original) == 1 and not name.lower().endswith(".zip"):
            restored.append((entry, original))
            if is_code(name):  # A data file is kept under both names, since data-1.csv may be its own.
                continue
        restored.append((entry, name))
    return restored


def finish(layout: str, students: list[Student], notices: list[str]) -> Roster:
    """Makes the ids printable and distinct, and names the files."""
    for student in students:
        student.id = " ".join(clean(student.id).split()) or "_"
    ids = Counter(student.id for student in students)
    for student in students:
        student.id += f"-{digest(ascii(student.parts))[:8]}" * (ids[student.id] > 1)
        student.file = re.sub(r'[<>:"/\\|?*]|^\.', "_", student.id).encode()[:200].decode(errors="ignore")
        student.file = "_" * bool(_DEVICE.match(student.file)) + student.file
        student.name, student.feedback = clean(student.name), printable(student.feedback)
    files = Counter(_as_a_disk_sees(student.file) for student in students)
    for student in students:
        if student.file != student.id or files[_as_a_disk_sees(student.file)] > 1:
            student.file += f"-{digest(student.id)[:8]}"
    return Roster(layout, sorted(students, key=lambda student: student.id), notices)


def _as_a_disk_sees(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
