"""Python, behind the interface that every language has."""

import posixpath
import shlex
from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from propgrade.course.schema import Assignment, Exercise
from propgrade.languages.python import RUNTIME
from propgrade.languages.python.course_code import import_lines
from propgrade.languages.python.source import Source
from propgrade.languages.python.sourcetree import SourceTree
from propgrade.languages.python.work import PythonWork
from propgrade.languages.r import is_in_r
from propgrade.result import Outcome
from propgrade.submission.supplied import as_the_starter
from propgrade.submission.upload import Unreadable, Upload, is_code
from propgrade.values.dialogue import as_lines, as_words
from propgrade.values.show import describe, is_too_long, literal, show

MOST_CANDIDATES = 200


class Python:
    name = "Python"
    runtime = RUNTIME

    def read(self, upload: Upload, assignment: Assignment) -> tuple[list[PythonWork], list[str]]:
        upload = as_the_starter(upload, assignment)
        tree = SourceTree(upload.surroundings | upload.files)
        has_whole_files = any(not task.spec.names or task.spec.kind == "program" for task in assignment.tasks.values())
        sources, notes = _candidates(upload, tree, () if has_whole_files else assignment.names)
        works = [PythonWork(self, upload, tree, source, assignment) for source in sources]
        with_written = replace(upload, surroundings=upload.surroundings | tree.written)
        return works + [
            PythonWork(self, with_written, tree, each, assignment) for each in _written(upload, tree)
        ], notes

    def defined_names(self, upload: Upload, wanted: Collection[str]) -> dict[str, set[str]]:
        tree = SourceTree(upload.files)
        found = {}
        for source in [*_candidates(upload, tree, wanted)[0], *_written(upload, tree)]:
            starred = filter(None, (tree.imported(source, star.module, star.level) for star in source.stars))
            found[source.name] = {name for each in (source, *starred) for name in wanted if name in each.bindings}
            found[source.name] |= {name for name in wanted if posixpath.basename(source.name) == f"{name}.py"}
        return found

    def absent_packages(self, assignment: Assignment) -> list[str]:
        return assignment.absent_modules

    def statement_html(self, assignment: Assignment, name: str) -> str:
        return assignment.tasks[name].statement_html

    def show_result(self, spec: Exercise, value: Any) -> str:
        return show(value)

    def reworded(self, outcome: Outcome, assignment: Assignment) -> Outcome:
        return outcome

    def starter(self, assignment: Assignment) -> str:
        from propgrade.languages.python.starter import starter_script

        return starter_script(assignment)

    def show_signature(self, spec: Exercise) -> str:
        methods = [f"{method}({', '.join(['self', *names])})" for method, names in spec.methods.items()]
        return " and ".join(methods) or f"{spec.name}({', '.join(spec.parameters)})"

    def show_values(self, values: Mapping[str, Any]) -> str:
        short = {name: value for name, value in values.items() if not is_too_long(value)}
        texts = {
            name: literal(value) if name in short else f"...  # Too long to show: {describe(value)}."
            for name, value in values.items()
        }
        return "\n".join([*import_lines(short), *(f"{name} = {text}" for name, text in texts.items())])

    def show_call(self, spec: Exercise, arguments: Mapping[str, Any]) -> str:
        typed = "".join(f"{line}\n" for name in spec.stdin for line in as_lines(arguments[name]))
        words = [
            spec.own_file or f"{spec.name}.py",
            *(word for name in spec.argv for word in as_words(arguments[name])),
        ]
        if spec.kind == "program":
            return f"python {shlex.join(words)}" + f"  # and type: {show(typed.splitlines())}" * bool(spec.stdin)
        if not spec.is_callable:
            return spec.name
        lines = self.show_values({name: arguments[name] for name in spec.passed_inputs}).splitlines()
        lines += ["import io, sys"] * bool(spec.stdin or spec.argv)
        lines += [f"sys.stdin = io.StringIO({typed!r})"] * bool(spec.stdin) + [f"sys.argv = {words!r}"] * bool(
            spec.argv
        )
        if spec.call or not spec.methods:
            return "\n".join([*lines, spec.call.strip() or f"{spec.name}({', '.join(spec.parameters)})"])
        lines.append(f"model = {spec.name}({', '.join(spec.methods.get('__init__', []))})")
        calls = [
            f"model.{method}({', '.join(names)})" for method, names in spec.methods.items() if method != "__init__"
        ]
        return "\n".join(lines + calls)


def _written(upload: Upload, tree: SourceTree) -> list[Source]:
    """The modules that exist only once a notebook has written them."""
    return list(filter(None, (tree.readable(name) for name in list(tree.written) if name not in upload.files)))


def _candidates(upload: Upload, tree: SourceTree, wanted: Collection[str]) -> tuple[list[Source], list[str]]:
    """The files that could be graded, and notes on those that cannot be read. Raises Refused and Unreadable."""
    if upload.main:
        return [tree.source(upload.main)], []
    as_text = [name for name in upload.files if posixpath.splitext(name)[1].lower() in ("", ".txt", ".json")]
    names = [name for name in upload.files if is_code(name) and not is_in_r(name, upload.files[name])] or as_text
    marks = [name.encode(encoding) for name in wanted for encoding in ("utf-8", "utf-16-le")]
    # A vendored library or a module of data is no candidate, and must not use up the limits.
    naming = [name for name in names if any(mark in upload.files[name] for mark in marks)] if len(names) > 1 else []
    sources, notes = [], []
    for name in (naming or names)[:MOST_CANDIDATES]:
        try:
            sources.append(tree.source(name))
        except Unreadable as problem:
            notes.append(str(problem))
    if not sources:
        raise Unreadable(" ".join(["The submission holds no Python file or notebook that can be read.", *notes]))
    return sources, notes


PYTHON = Python()
