"""Chooses the file to grade, where a submission has several."""

import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

_STALE = re.compile(
    r"(?<![a-z])(copy|old|backup|bak|draft|template|starter|tests?|checkpoint|untitled|scratch|notes)(?![a-z])", re.I
)
# Platforms and browsers number later copies: work-2.py, work (2).py.
_COUNTER = re.compile(r"(?:-|_v| ?\()([0-9]{1,9})\)?$")


def has_asked_name(name: str, asked: str) -> bool:
    """`asked` may lack an extension, and then takes any."""
    path = PurePosixPath(name.casefold())
    return asked.casefold() in (path.name, path.stem) and not _STALE.search(str(path.parent))


def may_be_later_version(name: str, asked: str) -> bool:
    """Whether a name extends the one that is asked for, as solution (1).py and solution_final.ipynb do."""
    is_extended = PurePosixPath(name.casefold()).stem.startswith(PurePosixPath(asked.casefold()).stem)
    return is_extended and not _STALE.search(name)


def ranked(attempts: Mapping[str, Collection[str]], asked: str) -> list[str]:
    """The names of the files, the likeliest first. `attempts` gives the exercises that each one attempts."""

    def merit(name: str) -> tuple[object, ...]:
        path = PurePosixPath(name)
        counter = _COUNTER.search(path.stem)
        return (
            has_asked_name(name, asked) and bool(attempts[name]),
            len(attempts[name]),
            not _STALE.search(name),
            "final" in path.stem.lower(),
            PurePosixPath(asked).stem.casefold() in path.stem.casefold(),
            -len(path.parts),
            int(counter[1] if counter else 0),
            path.suffix == ".py",
        )

    return sorted(attempts, key=merit, reverse=True)
