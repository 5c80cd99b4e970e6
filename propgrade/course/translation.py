"""Refuses an assignment that accepts R and has an exercise that an answer in R could not earn."""

from propgrade.course.schema import MATCHES_REFERENCE, AssignmentFile, Task
from propgrade.errors import UsageError
from propgrade.values import forms

_NOT_IN_R = (*forms.MOMENTS, "tensor", "object")


def require_forms_in_r(spec: AssignmentFile, tasks: dict[str, Task]) -> None:
    for task in tasks.values() if "r" in spec.languages else ():
        if problem := _problem(task, spec):
            raise UsageError(f"{task.origin}: The assignment accepts R, but '{task.id}' {problem}.")


def _problem(task: Task, assignment: AssignmentFile) -> str:
    spec = task.spec
    parts = {"result": spec.returns} if isinstance(spec.returns, str) else spec.returns
    types = {form.type for text in (*spec.inputs.values(), *parts.values()) for form in forms.parse(text).nested()}
    only_in_python = {
        f"is of the kind '{spec.kind}'": spec.kind not in ("function", "quiz", "written"),
        "has tests that are written in Python": task.has_tests,
        "has a file of its own": spec.own_file,
        "checks what is typed or printed": spec.has_dialogue,
        "asks for Python's types or errors": spec.exact_type or spec.raises,
        "changes an argument in place": spec.arguments == "in_place",
        "requires a construct of Python": spec.require,
        "uses supplied Python code": task.supplies.modules or task.supplies.names,
        **{f"has a value of the type '{name}'": name in types for name in _NOT_IN_R},
    }
    if reason := next((reason for reason, applies in only_in_python.items() if applies), ""):
        return f"{reason}, which has no form in R. Move it to an assignment in Python alone"
    results = [text for text in (spec.r.items or parts).values() if text.strip() != "str"]
    is_open = any(form.type == "any" for text in results for form in forms.parse(text).nested())
    if is_open and MATCHES_REFERENCE in spec.checks:
        return (
            "leaves the form of its result open. R cannot tell one number from a list of one, so give it in 'returns'"
        )
    for ban in (ban for ban in spec.forbid if ban not in assignment.r.forbid):
        return f"forbids {ban}. List what that means in R, if anything, under 'r: forbid' in assignment.yaml"
    for name in (name for name in spec.r.positions if name not in (*spec.parameters, *parts, *spec.r.items)):
        return f"has no input or part '{name}' that could hold positions"
    return ""
