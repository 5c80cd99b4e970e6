"""The file that an R student starts from."""

import json

from propgrade.course.schema import Assignment, Exercise
from propgrade.course.statement import full_statement, worth, wrapped
from propgrade.languages.r.wording import in_r, preface


def stub(spec: Exercise) -> str:
    if spec.kind == "quiz":
        answers = ",\n".join(f'  {name} = ""' for name in spec.questions)
        return f"{spec.id} <- list( # An option each, or a vector where a question asks for several.\n{answers}\n)"
    if spec.kind == "written":
        return f'{spec.id} <- r"(\n)"'
    return f'{spec.name} <- function({", ".join(spec.parameters)}) {{\n  stop("Not written yet.")\n}}'


def _specs(assignment: Assignment) -> list[Exercise]:
    return [in_r(task.spec, assignment) for task in assignment.tasks.values()]


def starter_script(assignment: Assignment) -> str:
    blocks = [wrapped(f"{assignment.title}\n\n{preface(assignment)}", "# ")]
    for spec in _specs(assignment):
        text = wrapped(f"{spec.title} ({worth(spec)})\n\n{full_statement(spec)}", "# ")
        blocks.append(f"{text}\n{stub(spec)}")
    return "\n\n\n".join(blocks) + "\n"


def starter_markdown(assignment: Assignment) -> str:
    blocks = [f"---\ntitle: {json.dumps(assignment.title, ensure_ascii=False)}\n---", preface(assignment)]
    for spec in _specs(assignment):
        blocks += [f"## {spec.title} ({worth(spec)})", full_statement(spec), f"```{{r}}\n{stub(spec)}\n```"]
    return "\n\n".join(blocks) + "\n"
