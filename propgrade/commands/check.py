"""Grade one submission: a script in Python or R, a notebook, a folder or an archive."""

import argparse
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from propgrade.bank.model import Bank
from propgrade.bundle.layout import REPORT, handout_files
from propgrade.commands.main import COMMANDS, GRADER_FAULT, OK, POINTS_LOST, WRONG_USE
from propgrade.commands.shared import add_marking_options, infer_assignment, require_guards
from propgrade.course.catalogue import Course, closed_folders
from propgrade.course.schema import Assignment
from propgrade.errors import UsageError, nearest, unknown
from propgrade.files import write_atomic
from propgrade.grading.candidates import Candidates, read_candidates
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.result import UNSCORED, Result
from propgrade.sandbox.sandbox import Sandbox
from propgrade.store.practice import is_bundle, practice_bank
from propgrade.submission.collect import collect
from propgrade.submission.upload import Problem, Refused, Unreadable, Upload
from propgrade.views import data, terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), help="the submission (default: this folder)")
    parser.add_argument("-a", "--assignment", help="default: inferred from the functions that are defined")
    parser.add_argument(
        "--only", action="append", default=[], metavar="EXERCISE", help="grade only this; can be repeated"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the result as JSON")
    parser.add_argument("--html", type=Path, metavar="FILE", help=f"where the report goes (default: {REPORT})")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the result as JUnit XML")
    parser.add_argument("--watch", action="store_true", help="grade again on each save")
    parser.add_argument(
        "--data", action="append", default=[], metavar="NAME=PATH", help="a file of your own, for a picture"
    )
    parser.add_argument("--reference", action="store_true", help=argparse.SUPPRESS)  # For a bundle's own proof.
    add_marking_options(parser)


def run(options: argparse.Namespace) -> int:
    course, path = Course(options.course), options.path
    if not path.exists():
        command = nearest(str(path), COMMANDS)
        raise UsageError(
            f"There is no file or folder '{path}'." + (f" Did you mean the command '{command}'?" if command else "")
        )
    for output in filter(None, (options.json, options.html, options.junit)):
        if output.resolve() == path.resolve() or output.suffix.lower() in (".py", ".ipynb", ".r", ".rmd", ".qmd"):
            raise UsageError(f"Writing a report to {output} could overwrite your work. Choose another name.")
    if path.resolve() == course.root and (course.root / "reference").is_dir():
        raise UsageError("Name the submission to check, as in: python grade.py check solution.py (see --help).")
    closed = closed_folders(course.root) + handout_files(course.root)
    closed += [file for file in (options.json, options.junit, options.html or Path(REPORT), options.bank) if file]
    upload = _read(options, closed)
    assignment = _assignment(course, upload, options)
    for name in options.only:
        if name not in assignment.tasks:
            raise UsageError(unknown(f"exercise of {assignment.id}", name, assignment.tasks))
    found = _open(upload, assignment)
    bank = _bank(assignment, found, options)
    with open_sandbox(assignment, [options.bank] if options.bank else []) as sandbox:
        if options.bank:
            require_guards(assignment, sandbox, options.unguarded)
        grader = _grader(assignment, bank, sandbox, options)
        # Jinja2 is imported while the runner makes its calls.
        threading.Thread(target=import_module, args=["propgrade.views.html"]).start()
        sys.setswitchinterval(0.0002)
        return _watch(grader, upload, closed, options) if options.watch else _check(grader, found, options)


def _watch(grader: Grader, first: Upload | Problem, closed: list[Path], options: argparse.Namespace) -> int:
    """Every exercise is graded anew each time, since any line of the work can matter to any of them."""
    from propgrade.commands.watch import on_each_change
    from propgrade.store.marking import is_current
    from propgrade.views.live import beacon_path

    status = POINTS_LOST

    def check(upload: Upload | Problem, while_waiting: Callable[[], None]) -> None:
        nonlocal grader, status
        assignment = Course(options.course).assignment(grader.assignment.id)
        found = _open(upload, assignment)
        if not is_bundle(assignment) and not is_current(grader.bank, assignment):
            grader = _grader(assignment, _bank(assignment, found, options), grader.sandbox, options)
        grader.sandbox.on_tick = while_waiting
        status = _check(grader, found, options)

    try:
        on_each_change(options.path, first, lambda: _read(options, closed), check)
    finally:
        with suppress(OSError):
            beacon_path(options.html or Path(REPORT)).unlink()
    return status


def _grader(assignment: Assignment, bank: Bank, sandbox: Sandbox, options: argparse.Namespace) -> Grader:
    grader = Grader(assignment, bank, sandbox, is_marking=bool(options.bank))
    grader.own_files = _own_files(options.data)
    grader.before_waiting = lambda result: _show(result, assignment, options)
    return grader


def _read(options: argparse.Namespace, closed: list[Path]) -> Upload | Problem:
    try:
        # When marking, the files beside a submission may be other students' work.
        upload = collect(options.path, closed, with_neighbours=not options.bank)
    except (Refused, Unreadable) as problem:
        return problem
    upload.is_reference = options.reference
    return upload


def _open(upload: Upload | Problem, assignment: Assignment) -> Candidates | Problem:
    try:
        return read_candidates(upload, assignment) if isinstance(upload, Upload) else upload
    except (Refused, Unreadable) as problem:
        return problem


def _assignment(course: Course, upload: Upload | Problem, options: argparse.Namespace) -> Assignment:
    if options.assignment or len(course.ids) == 1:
        return course.assignment(options.assignment or course.ids[0])
    try:
        if not isinstance(upload, Upload):
            raise upload
        return infer_assignment(course, upload, options.only)
    except (Refused, Unreadable) as problem:
        raise UsageError(str(problem)) from None


def _bank(assignment: Assignment, found: Candidates | Problem, options: argparse.Namespace) -> Bank:
    if options.bank:
        from propgrade.verify.marking import marking_bank

        return marking_bank(assignment, options.bank)
    if options.watch:
        return practice_bank(assignment)
    works = [found.main, *found.others] if isinstance(found, Candidates) else []
    attempted = {name for work in works for name in work.attempted() if not options.only or name in options.only}
    attempted |= {name for name in options.only or assignment.tasks if assignment.tasks[name].has_checkpoint}
    return practice_bank(assignment, [name for name in assignment.tasks if name in attempted])


def _own_files(pairs: list[str]) -> dict[str, Path]:
    files = {name: Path(path) for name, _, path in (pair.partition("=") for pair in pairs)}
    for name, path in files.items():
        if not path.is_file():
            raise UsageError(f"--data {name}: there is no file '{path}'. Write --data NAME=PATH.")
    return files


def _check(grader: Grader, found: Candidates | Problem, options: argparse.Namespace) -> int:
    if isinstance(found, Candidates):
        result = grader.grade_candidates(found, options.only)
    else:
        result = grader.ungraded(str(found), options.only)
    if options.data:
        result.notes += [f"A picture was left out: {problem}" for problem in grader.picture_problems]
    if options.json:
        write_atomic(options.json, data.to_json(result))
    if options.junit:
        write_atomic(options.junit, data.to_junit({result.assignment: result}))
    _show(result, grader.assignment, options)
    if os.environ.get("GITHUB_ACTIONS"):
        from propgrade.views import github

        github.publish(result, options.path)
    return WRONG_USE if isinstance(found, Refused) else exit_status(result, bool(options.only))


def _show(result: Result, assignment: Assignment, options: argparse.Namespace) -> None:
    print(terminal.render(result, terminal.wants_colour()), flush=True)
    report = options.html or Path(REPORT)
    try:
        _write_report(report, result, assignment, options.watch)
    except OSError as error:
        if options.html:
            raise
        print(f"No report was written in this folder ({error.strerror}). Choose a place with --html.", file=sys.stderr)
    else:
        print(terminal.harmless(f"Report: {report.resolve()}"), flush=True)


def _write_report(path: Path, result: Result, assignment: Assignment, is_watching: bool) -> None:
    from propgrade.views import html, live

    if not is_watching:
        write_atomic(path, html.report(result, assignment))
        return
    report = live.live_report(result, assignment, path)
    write_atomic(path, report.page)
    if path.is_file():  # Not beside /dev/null.
        write_atomic(live.beacon_path(path), report.beacon)


def exit_status(result: Result, each_must_pass: bool) -> int:
    if result.has_fault:
        return GRADER_FAULT
    if each_must_pass or not result.max_score:
        return OK if all(outcome.status in ("passed", *UNSCORED) for outcome in result.exercises) else POINTS_LOST
    return OK if result.score >= result.reachable else POINTS_LOST
