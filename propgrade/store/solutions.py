"""A course's own solutions and mistakes, as submissions that go through the ordinary path."""

import functools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from propgrade.bank.model import Bank, ExerciseBank, Implementations
from propgrade.course import dependencies
from propgrade.course.read import read_answers
from propgrade.course.schema import Assignment, Task
from propgrade.course.sources import source_files
from propgrade.languages.python.course_code import Declared, as_a_submission, declared_in, with_line_at_checkpoint
from propgrade.submission.upload import Upload

MAIN = "solution.py"
_NEEDS_ITS_PLACE = re.compile(rb"^\s*from +\.|__file__", re.MULTILINE)


def _path_in_upload(assignment: Assignment, task: Task, name: str) -> str:
    home = "course" if task.root == assignment.root else "builtin"
    folder, _, file = name.rpartition("/")
    is_data = "." in file and not file.endswith(".py")  # The code opens it by its name.
    return "/".join(filter(None, [home, re.sub("[- ]", "_", folder), file if is_data else re.sub("[- ]", "_", file)]))


def _upload(assignment: Assignment, tasks: Iterable[Task], banks: Mapping[str, ExerciseBank], main: bytes) -> Upload:
    files = {}
    for task in tasks:
        root, used = Path(task.root), banks[task.id].used_files if task.id in banks else {}
        own = _own_code(root, task.folder, task.digest) | dependencies.contents(root, used)
        for name, data in own.items():
            if name.removeprefix(f"exercises/{task.folder}/") not in task.file_names:  # A load lays these out itself.
                files[_path_in_upload(assignment, task, name)] = as_a_submission(data) if name.endswith(".py") else data
    return Upload(files | {MAIN: main}, main=MAIN, is_reference=True)


@functools.lru_cache(16)
def _own_code(root: Path, folder: str, known_digest: str) -> dict[str, bytes]:
    files = source_files(root, folder, ("graders", "reference"))
    return {name: data for name, data in files.items() if name.endswith(".py")}


def _module_of(assignment: Assignment, task: Task) -> str:
    return _path_in_upload(assignment, task, f"reference/{task.folder}/{task.topic}").replace("/", ".")


def _import_line(assignment: Assignment, task: Task, function: str) -> str:
    return f"from {_module_of(assignment, task)} import {function} as {task.spec.name}"


def _needs_whole_file(task: Task, bank: ExerciseBank | None) -> bool:
    return task.has_checkpoint or task.spec.kind == "tests" or bool(bank and bank.needs.live)


def _whole_file(assignment: Assignment, task: Task, borrowed: Iterable[Task] = ()) -> bytes:
    """A reference file as the text of a main file, with the answers of other topics that its tests need."""
    text, module = as_a_submission(task.path("reference").read_bytes()), _module_of(assignment, task)
    package, file = module.rpartition(".")[0], module.replace(".", "/")
    place = f"import os, course; __package__, __file__ = '{package}', os.path.abspath('{file}.py')"
    first = [place] * bool(_NEEDS_ITS_PLACE.search(text))
    first += [f"from {_module_of(assignment, other)} import {', '.join(other.spec.names)}" for other in borrowed]
    return f"{'; '.join(first)}\n".encode() + text if first else text


def reference_upload(assignment: Assignment, bank: Bank) -> Upload:
    """A right submission, which holds every reference and answers every question."""
    tasks = assignment.tasks.values()
    whole = [task for task in tasks if _needs_whole_file(task, bank.exercises.get(task.id))]
    lines = list({task.topic: _whole_file(assignment, task) for task in whole}.values())
    for task in (task for task in tasks if task not in whole):
        if task.spec.is_code:
            lines.append(_import_line(assignment, task, task.spec.name).encode())
        else:
            answers = read_answers(task)
            answer = {name: key.answer for name, key in answers.keys.items()} or " ".join(answers.rubric)
            lines.append(f"{task.id} = {answer!r}".encode())
    return _upload(assignment, tasks, bank.exercises, b"\n".join(lines))


def upload_of_function(assignment: Assignment, task: Task, bank: ExerciseBank, function: str) -> Upload:
    """The reference, by the exercise's own name, or any other function of its file, handed in as the answer."""
    spec, line = task.spec, _import_line(assignment, task, function)
    if not _needs_whole_file(task, bank):
        return _upload(assignment, [task], {task.id: bank}, line.encode())
    others = (other for other in assignment.tasks.values() if other.spec.is_code and other.topic != task.topic)
    borrowed = [other for other in others if not set(other.spec.names).isdisjoint(bank.needs.names)]
    main = _whole_file(assignment, task, borrowed)
    if function != spec.name:
        main = with_line_at_checkpoint(
            main, task.id, f"{spec.name} = {function}()" if spec.kind == "variable" else line
        )
    return _upload(assignment, [task, *borrowed], {task.id: bank}, main)


def upload_of_text(text: str, name: str = MAIN) -> Upload:
    return Upload({name: text.encode()}, main=name, is_reference=True)


def declared_for(task: Task) -> list[Declared]:
    return list(declared_in(task.path("reference").read_bytes(), {task.id, task.spec.name}))


def implementations_of(assignment: Assignment, task: Task) -> Implementations:
    """They all go by one name, so that a student's tests can tell them apart only by what they do."""
    name, declared = task.spec.name, declared_for(task)
    renaming = f"{name}.__name__ = {name}.__qualname__ = '{name}'"
    mains = {
        role: {own: f"{_import_line(assignment, task, own)}\n{renaming}" for own in functions}
        for role, functions in (
            ("right", [name, *(each.function for each in declared if each.role == "solution")]),
            ("wrong", [each.function for each in declared if each.role == "mistake"]),
        )
    }
    files = _upload(assignment, [task], {}, b"").files
    return Implementations(files, mains["right"], mains["wrong"])
