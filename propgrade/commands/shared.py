"""What several commands need: the assignment that is meant, and the refusal to mark without guards."""

import argparse
import sys
from pathlib import Path

from propgrade.course.catalogue import Course
from propgrade.course.schema import Assignment
from propgrade.errors import UsageError
from propgrade.languages.choice import languages_in
from propgrade.sandbox.sandbox import Sandbox
from propgrade.submission.choice import ranked
from propgrade.submission.upload import Upload

_WITHOUT = {
    "reads": "read the answers and other students' work",
    "writes": "write outside its own folder",
    "seccomp": "use the network and start processes",
}


def add_marking_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bank", type=Path, metavar="FILE", help="mark with the marking bank in this file")
    parser.add_argument("--unguarded", action="store_true", help="mark even where student code cannot be contained")


def require_guards(assignment: Assignment, sandbox: Sandbox, unguarded: bool) -> None:
    """Marking starts only where student code is contained, and the assignment's packages are as it asks."""
    if assignment.unmet:
        raise UsageError(f"Marks would not be right here: {'; '.join(assignment.unmet)}. Install it with pip.")
    missing = sandbox.missing_guards
    if unguarded or not missing:
        return
    import shlex

    command = shlex.join(sys.argv[1:])
    on_linux = (
        "It needs libseccomp, and either a kernel with Landlock (5.13 or later), or root together with file "
        "permissions that close the course, the submissions, the results and /tmp to other users. "
    )
    raise UsageError(
        f"Marking is refused, because student code could {', or '.join(_WITHOUT[guard] for guard in missing)}.\n"
        f"{on_linux if sys.platform == 'linux' else ''}To mark in a Linux container, run in propgrade's folder\n"
        "  docker build -t propgrade .\n"
        "and then here, with all paths relative to this folder,\n"
        f'  docker run --rm -v "${{PWD}}:/work" propgrade {command}\n'
        "If you trust every submission, add --unguarded."
    )


def infer_assignment(course: Course, upload: Upload, only: list[str]) -> Assignment:
    """The assignment of which the submission defines the most exercises."""
    assignments = course.assignments()
    assignments = [a for a in assignments if a.tasks.keys() >= set(only)] or assignments
    if len(assignments) == 1:
        return assignments[0]
    wanted = {name for assignment in assignments for name in assignment.names}
    by_file = {
        file: names for each in languages_in(upload) for file, names in each.defined_names(upload, wanted).items()
    }
    main = ranked(by_file, assignments[0].spec.file)[0]
    defined = set(by_file[main])
    counts = {a.id: len(defined.intersection(a.names)) for a in assignments}
    likeliest = sorted(assignments, key=lambda assignment: -counts[assignment.id])
    # A helper may share its name with an exercise of another assignment, so only a clear lead decides.
    if counts[likeliest[0].id] > 0 and counts[likeliest[0].id] >= 2 * counts[likeliest[1].id]:
        return likeliest[0]
    choices = ", ".join(f"{name} ({count} of its exercises found)" if count else name for name, count in counts.items())
    raise UsageError(f"It is not clear which assignment {main} is for. Add -a with one of: {choices}.")
