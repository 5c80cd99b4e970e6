"""Write a starter script or notebook with an assignment's signatures and statements. It never overwrites a file."""

import argparse
import os
from pathlib import Path

from propgrade.commands.main import OK
from propgrade.course.catalogue import Course
from propgrade.errors import UsageError
from propgrade.files import ENGINE
from propgrade.languages.python.starter import generated_scripts
from propgrade.languages.python.starter_notebook import starter_notebook
from propgrade.languages.r import is_in_r
from propgrade.languages.r.starter import starter_markdown, starter_script


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="a .py, .ipynb, .R, .Rmd or .qmd file (default: the name that the assignment asks for, such as solution.py)",
    )


def run(options: argparse.Namespace) -> int:
    assignment = Course(options.course).assignment(options.assignment)
    asked = Path(assignment.spec.file)
    usual = ".py" if "python" in assignment.spec.languages else ".R"
    out: Path = options.out or (asked if asked.suffix else asked.with_suffix(usual))
    if ("r" if is_in_r(out.name, b"") else "python") not in assignment.spec.languages:
        raise UsageError(f"This assignment does not accept the language of {out.name}. Give --out a {usual} file.")
    others = assignment.starter_files() or {name: text.encode() for name, text in generated_scripts(assignment).items()}
    main = next((name for name in others if Path(name).stem == assignment.file_stem), next(iter(others)))
    if is_in_r(out.name, b""):
        main = out.name
        others = {main: (starter_script if out.suffix.lower() == ".r" else starter_markdown)(assignment).encode()}
    elif assignment.supplies.starter and options.out and Path(main).suffix != out.suffix.lower():
        raise UsageError(f"This assignment has its own starter, {main}. Give --out a name that ends as that does.")
    if out.suffix.lower() == ".ipynb" and not assignment.supplies.starter:
        is_installed = ENGINE.parent.name.endswith("-packages")
        engine = "." if is_installed else _seen_from(out, ENGINE.parent)
        others = {
            main: starter_notebook(assignment, engine, options.course and _seen_from(out, options.course)).encode()
        }
    out = options.out or Path(main)
    home = out.parent if options.out else Path()
    supplied = {name: data for name, data in assignment.data_files().items() if name in assignment.supplies.files}
    if not _write_new(out, others.pop(main)):
        raise UsageError(f"{out} exists already and was left as it is. Choose another name with --out.")
    added = [name for name, data in (others | supplied).items() if _write_new(home / name, data)]
    print(f"Wrote {', '.join([str(out), *added[:10]])}{' and more' * (len(added) > 10)}. Fill it in, then check it.")
    return OK


def _write_new(path: Path, data: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        return False
    return True


def _seen_from(notebook: Path, folder: Path) -> str:
    """A relative path where there is one, so that both can be moved together."""
    home, folder = notebook.resolve().parent, folder.resolve()
    return Path(os.path.relpath(folder, home) if folder.drive == home.drive else folder).as_posix()
