"""Compiles a course's driver for a runner, which cannot read the course."""

import functools
import marshal
from pathlib import Path

import msgspec

from propgrade.course.schema import Task
from propgrade.languages.python.runtime.compiling import LAZY_ANNOTATIONS, compile_step
from propgrade.languages.python.runtime.program import Driver
from propgrade.languages.python.source import Source
from propgrade.languages.python.sourcetree import SourceTree

_PACKAGE = "_driver"


def driver_of(task: Task) -> bytes:
    name = f"graders/{task.folder}/{task.topic}.py"
    return _compiled(task.root, name, task.spec.driver, task.digest) if task.spec.driver else b""


@functools.lru_cache(64)
def _compiled(root: str, file: str, function: str, course_digest: str) -> bytes:
    """The driver's file and the graders that it imports. Other assignments' graders stay out."""
    paths = Path(root, "graders").rglob("*.py")
    tree = SourceTree({path.relative_to(root).as_posix(): path.read_bytes() for path in paths})
    sources = [tree.source(file)]
    for source in sources:
        for imported in (imported for step in source.steps for imported in step.names.imports if imported.level):
            found = (tree.imported(source, imported.module, imported.level), tree.submodule(source, imported))
            sources += [other for other in dict.fromkeys(found) if other and other not in sources]
    modules = {_module_of(source.name): _steps_of(source) for source in sources}
    return msgspec.msgpack.encode(Driver(modules, _module_of(file), function))


def _module_of(file: str) -> str:
    return ".".join([_PACKAGE, *file.removesuffix(".py").split("/")])


def _steps_of(source: Source) -> list[bytes]:
    uses_engine = (any(i.module.startswith("propgrade") for i in step.names.imports) for step in source.steps)
    nodes = [step.node for step, skip in zip(source.steps, uses_engine) if step.node and not (skip and step.is_import)]
    return [marshal.dumps(compile_step(node, "<driver>", LAZY_ANNOTATIONS)) for node in nodes]
