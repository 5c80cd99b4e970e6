"""A course's own solutions and mistakes, as submissions that go through the ordinary path."""

from collections.abc import Iterable
from pathlib import Path

from propgrade.course.read import read_answers
from propgrade.course.schema import Assignment, Task
from propgrade.course.sources import source_files
from propgrade.languages.python.course_code import as_a_submission
from propgrade.submission.upload import Upload

MAIN = "solution.py"


def _path_in_upload(assignment: Assignment, task: Task, name: str) -> str:
    home = "course" if task.root == assignment.root else "builtin"
    return f"{home}/{name.replace('-', '_').replace(' ', '_')}"


def _upload(assignment: Assignment, tasks: Iterable[Task], main: str) -> Upload:
    files = {
        _path_in_upload(assignment, task, name): as_a_submission(data)
        for task in {(task.root, task.folder): task for task in tasks}.values()
        for name, data in source_files(Path(task.root), task.folder).items()
        if name.endswith(".py") and not name.startswith("exercises/")
    }
    return Upload(files | {MAIN: main.encode()}, main=MAIN)


def _import_line(assignment: Assignment, task: Task, function: str) -> str:
    module = _path_in_upload(assignment, task, f"reference/{task.folder}/{task.topic}").replace("/", ".")
    return f"from {module} import {function} as {task.id}"


def reference_upload(assignment: Assignment) -> Upload:
    """A right submission, which imports every reference and answers every question."""
    lines = []
    for task in assignment.tasks.values():
        if task.spec.is_code:
            lines.append(_import_line(assignment, task, task.id))
        else:
            answers = read_answers(task)
            answer = {name: key.answer for name, key in answers.keys.items()} or " ".join(answers.rubric)
            lines.append(f"{task.id} = {answer!r}")
    return _upload(assignment, assignment.tasks.values(), "\n".join(lines))


def upload_of_function(assignment: Assignment, task: Task, function: str) -> Upload:
    """Any function of a reference file, handed in as the answer to an exercise."""
    return _upload(assignment, [task], _import_line(assignment, task, function))


def upload_of_text(text: str) -> Upload:
    return Upload({MAIN: text.encode()}, main=MAIN)
