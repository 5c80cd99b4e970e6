"""Reads an assignment's YAML and checks it against the course's Python files, without importing them."""

from collections.abc import Collection
from pathlib import Path

import msgspec

from propgrade.course import packages
from propgrade.course.bans import banned_methods
from propgrade.course.defined import Defined, defined_in, require_single_definitions
from propgrade.course.schema import (
    MATCHES_REFERENCE,
    Answers,
    Assignment,
    AssignmentFile,
    Exercise,
    Pick,
    Supplies,
    Task,
    listed,
)
from propgrade.course.sources import INCLUDED, builtin_root, sources_digest
from propgrade.course.statement import full_statement, to_html
from propgrade.course.supplies import BadSupply, read_supplies
from propgrade.course.tested import note_tests
from propgrade.course.translation import require_forms_in_r
from propgrade.course.validate import validate
from propgrade.course.yamlfile import YamlFile
from propgrade.errors import UsageError, nearest, unknown
from propgrade.files import digest


def _yaml_files(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return {p.stem: p for p in paths if p.suffix.lower() in (".yaml", ".yml") and not p.name.startswith(".")}


def read_assignment(root: Path, name: str) -> Assignment:
    own_digest = sources_digest(root, name)
    topics = _yaml_files(root / "exercises" / name)
    header = YamlFile(topics.pop("assignment"), AssignmentFile, {}) if "assignment" in topics else None
    spec: AssignmentFile = header.value if header else AssignmentFile()

    def error(message: str, *keys: str | int) -> UsageError:
        return header.error(message, *keys) if header else UsageError(f"{root / 'exercises' / name}: {message}")

    for index, topic in enumerate(spec.topics):
        if topic not in topics:
            raise error(unknown("topic", topic, topics), "topics", index)
    try:
        installed = packages.survey(spec.packages or [])
    except ValueError as problem:
        raise error(str(problem), "packages") from None
    try:
        supplies = read_supplies(root / "exercises" / name, spec)
    except BadSupply as problem:
        raise error(str(problem), problem.key) from None
    if spec.file == AssignmentFile().file and listed(spec.starter)[:1] == list(supplies.starter[:1]) != []:
        spec.file = Path(supplies.starter[0]).name
    found = []
    for index, pick in enumerate(spec.include):
        try:
            found.append(_picked(pick, root))
        except ValueError as problem:
            raise error(str(problem), "include", index) from None
    for topic in dict.fromkeys([*spec.topics, *topics]):
        found += _read_topic(root, name, topics[topic], own_digest, supplies, {*installed.modules, *supplies.modules})
    tasks: dict[str, Task] = {}
    for task in found:
        if task.id in tasks:
            raise UsageError(f"{task.origin}: The id '{task.id}' is already used at {tasks[task.id].origin}.")
        tasks[task.id] = task
    if not tasks:
        raise error("The assignment has no exercises.")
    require_forms_in_r(spec, tasks)
    grouped = [member for group in spec.best_of for member in group.exercises]
    for member in grouped:
        if member not in tasks:
            raise error(unknown("exercise", member, tasks), "best_of")
        if grouped.count(member) > 1:
            raise error(f"'{member}' is listed twice.", "best_of")
    try:
        to_html(spec.introduction)
    except ValueError as problem:
        raise error(str(problem), "introduction") from None
    return Assignment(
        id=name,
        root=str(root),
        spec=spec,
        tasks=tasks,
        own_digest=own_digest,
        digest=digest(own_digest, sorted({task.digest for task in found})),
        versions=installed.versions,
        modules=None if spec.packages is None else installed.modules,
        absent_modules=installed.absent_modules,
        unmet=installed.unmet,
        supplies=supplies,
    )


def _picked(pick: Pick, course: Path) -> Task:
    root = course / INCLUDED if (course / INCLUDED / "exercises").is_dir() else builtin_root()
    folder, _, name = pick.exercise.partition("/")
    folders = [path.name for path in (root / "exercises").iterdir() if path.is_dir()]
    if folder not in folders:
        raise ValueError(unknown("built-in assignment", folder, folders) + " Write assignment/exercise.")
    known = sources_digest(root, folder)
    topics = [path for topic, path in _yaml_files(root / "exercises" / folder).items() if topic != "assignment"]
    tasks = {task.id: task for path in topics for task in _read_topic(root, folder, path, known, Supplies(), ())}
    if name not in tasks:
        raise ValueError(unknown("exercise", name, tasks))
    spec = tasks[name].spec
    if pick.points is not None:
        for family in spec.families.values():
            family.points = round(family.points * pick.points / spec.points, 2) if spec.points else 0
        spec.points, spec.optional = pick.points, False
    if pick.optional is not None:
        spec.optional = pick.optional
    return msgspec.structs.replace(tasks[name], statement_html=to_html(full_statement(spec)), siblings=tasks)


def _read_topic(
    root: Path, folder: str, path: Path, known_digest: str, supplies: Supplies, offered: Collection[str]
) -> list[Task]:
    """`offered` are the modules that students have, even if this machine lacks them."""
    file = YamlFile(path, list[Exercise], [])
    if "." in path.stem + folder:
        raise file.error("The names of a topic and of its assignment may not hold a dot.")
    topic_ids = tuple(spec.id for spec in file.value)
    tasks = [
        Task(
            spec=spec,
            root=str(root),
            folder=folder,
            topic=path.stem,
            origin=file.origin(index),
            digest=known_digest,
            supplies=supplies,
            topic_ids=topic_ids,
        )
        for index, spec in enumerate(file.value)
    ]
    note_tests(tasks)
    graders, references = (root / tree / folder / f"{path.stem}.py" for tree in ("graders", "reference"))
    of_graders, of_references = defined_in(graders), defined_in(references)
    require_single_definitions(graders, of_graders)
    if not any(task.has_checkpoint for task in tasks):  # A reference with checkpoints is read from top to bottom.
        require_single_definitions(references, of_references)
    is_source = (root / "reference").is_dir()  # A bundle has a sealed bank in its place.
    for index, task in enumerate(tasks):
        spec = task.spec
        spec.title, spec.checks = spec.title or spec.id, spec.checks or _usual_checks(task)
        spec.prints = spec.prints or spec.kind == "program"
        validate(task, file, index, set(of_graders.code))
        try:
            task.banned_methods = banned_methods(spec.forbid, offered if is_source else None)
        except ValueError as problem:
            raise file.error(str(problem), index, "forbid") from None
        if is_source:
            _validate_reference(task, of_references)
        try:
            task.statement_html = to_html(full_statement(spec))
        except ValueError as problem:
            raise file.error(str(problem), index, "statement") from None
    return tasks


def _usual_checks(task: Task) -> list[str]:
    """A function that has tests and no inputs is marked by its tests alone."""
    spec = task.spec
    is_compared = spec.kind == "variable" or (spec.is_callable and (spec.inputs or not task.has_tests))
    return [MATCHES_REFERENCE] if is_compared else []


def _validate_reference(task: Task, defined: Defined) -> None:
    spec, names = task.spec, [*defined.code, *defined.variables]
    is_compiled = spec.is_callable and spec.checks
    for name in spec.names if spec.is_code and spec.kind != "question" else ():
        if name not in (defined.code if is_compiled and name == spec.name else names):
            close = nearest(name, set(names) - {name})
            how = ", with def or class." if is_compiled else "."
            hint = f" Its nearest name is '{close}'." if close else ""
            raise UsageError(f"{task.origin}: {task.path('reference')} must define the reference '{name}'{how}{hint}")
    read_answers(task)


_answer_files: dict[tuple[Path, str], YamlFile] = {}


def read_answers(task: Task) -> Answers:
    """The quiz key, the rubric and the recorded mutants of an exercise."""
    wanted = task.path("reference", ".yaml")
    path = _yaml_files(wanted.parent).get(task.topic)
    if path and (path, task.digest) not in _answer_files:
        _answer_files[path, task.digest] = YamlFile(path, dict[str, Answers], {})
    file = _answer_files[path, task.digest] if path else None
    answers: Answers = file.value.get(task.id, Answers()) if file else Answers()
    if task.spec.is_manual and not answers.rubric:
        raise UsageError(f"{task.origin}: {wanted} must give a 'rubric' under '{task.id}'.")
    for name, question in task.spec.questions.items():
        if not file or name not in answers.keys:
            raise UsageError(f"{task.origin}: {wanted} must give the key of '{name}' under '{task.id}: keys'.")
        key = answers.keys[name]
        for option in [*key.right, *key.reasons]:
            if option not in question.options:
                raise file.error(unknown("option", option, question.options), task.id, "keys", name)
        if unexplained := [o for o in question.options if o not in key.right and o not in key.reasons]:
            raise file.error(f"The wrong option '{unexplained[0]}' needs a reason.", task.id, "keys", name)
    return answers
