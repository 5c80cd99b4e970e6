"""The folder that students get."""

import json
import shutil
from pathlib import Path

from msgspec.structs import replace

from propgrade.bank.model import ExerciseBank
from propgrade.bundle.build import Files, bundle_files, prove, write_files
from propgrade.bundle.layout import REPORT, STATEMENTS, STATEMENTS_IN_R
from propgrade.course.schema import Assignment, Task
from propgrade.course.withheld import withheld_exercises
from propgrade.errors import UsageError
from propgrade.files import digest
from propgrade.languages.python.starter import generated_scripts
from propgrade.languages.python.starter_notebook import colab_steps, starter_notebook
from propgrade.languages.r.starter import starter_markdown, starter_script
from propgrade.store.practice import practice_bank
from propgrade.views.live import beacon_path
from propgrade.views.statements import statements_page, statements_page_in_r

MANIFEST = ".handout.json"  # The digest of each file, which tells an untouched handout from someone's work.
_BY_PRODUCTS = (MANIFEST, REPORT, beacon_path(Path(REPORT)).name)


def build_handout(assignment: Assignment, out: Path) -> tuple[list[str], dict[str, int]]:
    """Gives the exercises that the handout cannot check, and the number of cases that it lacks of others."""
    _require_replaceable(out)
    withheld = withheld_exercises(assignment)
    bank = practice_bank(assignment, [name for name in assignment.tasks if name not in withheld])
    held_back = {
        name: held for name, own in bank.exercises.items() if own.inputs and (held := own.count_of(secret=True))
    }
    shown = {
        name: _public_part(assignment.tasks[name], own, held_back.get(name, 0)) for name, own in bank.exercises.items()
    }
    bank = replace(bank, exercises=shown, withheld=withheld)
    pages = {STATEMENTS: statements_page(assignment, withheld)}
    if "r" in assignment.spec.languages:
        pages[f"{assignment.file_stem}.R"] = starter_script(assignment)
        pages[f"{assignment.file_stem}.Rmd"] = starter_markdown(assignment)
        pages[STATEMENTS_IN_R] = statements_page_in_r(assignment, withheld)
    if "python" in assignment.spec.languages and not assignment.supplies.starter:
        pages |= generated_scripts(assignment)
        pages[f"{assignment.file_stem}.ipynb"] = starter_notebook(assignment, help_text=colab_steps(out.resolve().name))
    # Beside the starter, data is where the student's code finds it during grading too.
    own = assignment.data_files() | assignment.starter_files()
    files = bundle_files(assignment, bank) | {name: text.encode() for name, text in pages.items()}
    if taken := sorted(name for name in own if files.get(name, own[name]) != own[name]):
        raise UsageError(f"A handout needs the name {taken[0]} for itself. Rename that file of the assignment.")
    files |= own
    prove(assignment, bank, files)
    _put_in_place(files, out)
    return withheld, held_back


def _public_part(task: Task, bank: ExerciseBank, held_back: int) -> ExerciseBank:
    groups, tests = [group for group in bank.groups if not group.secret], [t for t in bank.tests if not t.is_hidden]
    is_partial = task.has_hidden_tests or (bool(bank.groups) and not groups)
    mistakes = bank.mistakes if groups else {}  # Their hints could tell the answer.
    names = tuple(sorted({name for test in (*tests, *bank.live) for name in test.names}))
    needs = replace(bank.needs, names=names)
    return replace(
        bank, groups=groups, tests=tests, held_back=held_back, is_partial=is_partial, mistakes=mistakes, needs=needs
    )


def _require_replaceable(out: Path) -> None:
    if out.is_file():
        raise UsageError(f"{out} is a file. Give a new folder with --out.")
    known = json.loads((out / MANIFEST).read_bytes()) if (out / MANIFEST).exists() else {}
    for path in out.rglob("*"):
        name = path.relative_to(out).as_posix()
        is_by_product = known and (name in _BY_PRODUCTS or path.parent.name == "__pycache__")
        if path.is_symlink() or (
            path.is_file() and not is_by_product and (name not in known or known[name] != digest(path.read_bytes()))
        ):
            raise UsageError(
                f"{out} was left as it is, because {name} is not from a handout, or has been edited. "
                "Give a new folder with --out."
            )


def _put_in_place(files: Files, out: Path) -> None:
    _require_replaceable(out)  # Again, since building takes a while.
    for entry in list(out.iterdir()) if out.exists() else []:
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    manifest = json.dumps({name: digest(data) for name, data in files.items()}, indent=0)
    write_files(out, {MANIFEST: manifest.encode()} | files)
