"""What every bundle holds, and the proof that it grades."""

import os
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import msgspec
from msgspec.structs import replace
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from propgrade.bank.model import Bank
from propgrade.course.schema import Assignment
from propgrade.course.sources import INCLUDED
from propgrade.course.tested import hidden_list_path
from propgrade.errors import UsageError
from propgrade.files import ENGINE, seal
from propgrade.languages.python.course_code import imported_packages, supplied_code
from propgrade.languages.python.given import given_by
from propgrade.store.practice import sealed_bank_path
from propgrade.store.solutions import reference_upload
from propgrade.verify.public import public_files

Files = dict[str, bytes]  # By their path in the bundle.
_UNPROVEN = "Nothing was written, because the reference solutions do not get full marks from the bundle."


def shipped(name: str) -> bytes:
    """With Unix line endings, whatever a checkout on Windows has made of them."""
    return (ENGINE / "bundle" / "files" / name).read_bytes().replace(b"\r\n", b"\n")


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def require_references(assignment: Assignment) -> None:
    if not Path(assignment.root, "reference").is_dir() and Path(assignment.root, "cases").is_dir():
        raise UsageError("This copy has no reference solutions. Run the command in the course's own folder.")


def bundle_files(assignment: Assignment, bank: Bank) -> Files:
    course = {
        name if root == assignment.root else f"{INCLUDED}/{name}": data
        for (root, name), data in public_files(assignment, bank).items()
    }
    hidden = [name for name, task in assignment.tasks.items() if task.has_hidden_tests]
    exercises = {name: replace(own, rubric=[], used_files={}) for name, own in sorted(bank.exercises.items())}
    return {
        **course,
        **_engine(),
        "grade.py": shipped("launcher.py"),
        "requirements.txt": _requirements(assignment, bank, course).encode(),
        sealed_bank_path(Path(), assignment.id).as_posix(): seal(replace(bank, exercises=exercises)),
        **({hidden_list_path(Path(), assignment.id).as_posix(): msgspec.json.encode(hidden)} if hidden else {}),
    }


def _engine() -> Files:
    paths = (path.relative_to(ENGINE) for path in sorted(ENGINE.rglob("*")) if path.is_file())
    return {
        f"propgrade/{path.as_posix()}": (ENGINE / path).read_bytes()
        for path in paths
        if path.parts[0] != "builtin" and not any(p.startswith((".", "__pycache__")) for p in path.parts)
    }


def _requirements(assignment: Assignment, bank: Bank, course: Files) -> str:
    """The engine's, the assignment's, and whatever else its graders import and its values need."""
    lines = [*shipped("requirements.txt").decode().splitlines(), *(assignment.spec.packages or [])]
    sources = [data for name, data in course.items() if name.endswith(".py") and "graders/" in name]
    sources += [test.source.encode() for own in bank.exercises.values() for test in own.tests]
    if assignment.spec.packages is None:  # Students may then use whatever the references do.
        sources += {task.path("reference").read_bytes() for task in assignment.tasks.values() if task.spec.is_code}
        sources += [source.text.encode() for source in given_by(assignment).starter] + [
            supplied_code(assignment).encode()
        ]
    is_tested = any(task.spec.kind == "tests" for task in assignment.tasks.values())
    sources += [b"import pytest"] * is_tested
    of_values = {name.partition(".")[0] for own in bank.exercises.values() for name in own.needs.libraries}
    if others := (imported_packages(sources) | of_values) - {
        "hypothesis",
        "numpy",
        "propgrade",
        *sys.stdlib_module_names,
        *assignment.supplies.modules,
    }:
        providers = metadata.packages_distributions()
        needed = {canonicalize_name(name) for module in others for name in providers.get(module, [])}
        lines += sorted(needed - {canonicalize_name(Requirement(line).name) for line in lines})
    return "\n".join(lines) + "\n"


def prove(assignment: Assignment, bank: Bank, files: Files) -> None:
    """Grades the references with the bundle's own engine, and raises UsageError unless all of them pass."""
    with tempfile.TemporaryDirectory() as temporary:
        folder, upload = Path(temporary), reference_upload(assignment, bank)
        write_files(folder / "bundle", files)
        write_files(folder / "work", upload.files)
        _run_in_bundle(folder, "-m", "propgrade.bundle.selftest")
        printed = _run_in_bundle(
            folder, "grade.py", "check", f"../work/{upload.main}", "--reference", "--json", "../out.json"
        )
        outcomes = msgspec.json.decode((folder / "out.json").read_bytes())["exercises"]
    due = {
        name: "unchecked"
        if name in bank.withheld or bank.exercises[name].is_partial
        else "manual"
        if task.spec.is_manual
        else "passed"
        for name, task in assignment.tasks.items()
    }
    if {outcome["id"]: outcome["status"] for outcome in outcomes} != due:
        raise UsageError(f"{printed}\n{_UNPROVEN}")


def _run_in_bundle(folder: Path, *arguments: str) -> str:
    own = {"PROPGRADE_CACHE": str(folder / "cache"), "GITHUB_ACTIONS": "", "PYTHONSAFEPATH": ""}
    process = subprocess.run(
        [sys.executable, *arguments], cwd=folder / "bundle", env=os.environ | own, capture_output=True, errors="replace"
    )
    if process.returncode:
        raise UsageError(f"{process.stdout}{process.stderr}\n{_UNPROVEN}")
    return process.stdout
