"""List the assignments and their exercises."""

import argparse
from pathlib import Path

import msgspec

from propgrade.commands.main import OK
from propgrade.course.catalogue import Course
from propgrade.course.statement import rules_in_words
from propgrade.files import write_atomic
from propgrade.judge import score
from propgrade.views import words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the list as JSON")


def run(options: argparse.Namespace) -> int:
    listed = []
    for assignment in Course(options.course).assignments():
        specs = [task.spec for task in assignment.tasks.values()]
        most = score.max_total(assignment)
        print(f"{assignment.id}: {assignment.title} ({words.number(most)} points)", *rules_in_words(assignment.spec))
        width = max(len(spec.id) for spec in specs)
        print(*(f"  {spec.id:<{width}}  {spec.title} ({words.worth(spec)})" for spec in specs), "", sep="\n")
        exercises = [
            {"id": spec.id, "title": spec.title, "kind": spec.kind, "max_score": score.max_points(spec)}
            | {"optional": spec.optional, "advanced": spec.advanced, "parameters": spec.parameters}
            for spec in specs
        ]
        listed.append({"id": assignment.id, "title": assignment.title, "max_score": most, "exercises": exercises})
    if options.json:
        write_atomic(options.json, msgspec.json.format(msgspec.json.encode({"assignments": listed})))
    return OK
