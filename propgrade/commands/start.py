"""Write a starter script or notebook with an assignment's signatures and statements. It never overwrites a file."""

import argparse
import os
from pathlib import Path

from propgrade.commands.main import OK
from propgrade.course.catalogue import Course
from propgrade.errors import UsageError
from propgrade.files import ENGINE
from propgrade.languages.python.starter import starter_script
from propgrade.languages.python.starter_notebook import starter_notebook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="a .py or .ipynb file (default: the name that the assignment asks for, such as solution.py)",
    )


def run(options: argparse.Namespace) -> int:
    assignment = Course(options.course).assignment(options.assignment)
    asked = Path(assignment.spec.file)
    options.out = options.out or (asked if asked.suffix else asked.with_suffix(".py"))
    if options.out.suffix.lower() == ".ipynb":
        is_installed = ENGINE.parent.name.endswith("-packages")
        engine = "." if is_installed else _seen_from(options.out, ENGINE.parent)
        text = starter_notebook(assignment, engine, options.course and _seen_from(options.out, options.course))
    else:
        text = starter_script(assignment)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    try:
        with options.out.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UsageError(
            f"{options.out} exists already and was left as it is. Choose another name with --out."
        ) from None
    print(f"Wrote {options.out}. Fill it in, then check it.")
    return OK


def _seen_from(notebook: Path, folder: Path) -> str:
    """A relative path where there is one, so that both can be moved together."""
    home, folder = notebook.resolve().parent, folder.resolve()
    return Path(os.path.relpath(folder, home) if folder.drive == home.drive else folder).as_posix()
