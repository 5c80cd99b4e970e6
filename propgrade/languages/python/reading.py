"""What can be told about an answer from its code alone."""

import ast
import posixpath
import re
from collections.abc import Collection

from propgrade.course.schema import MATCHES_REFERENCE, Exercise
from propgrade.errors import nearest
from propgrade.languages.python.names import parameter_names
from propgrade.languages.python.source import Outlined, Source
from propgrade.languages.python.steps import is_comment
from propgrade.languages.python.uses import Uses
from propgrade.result import MISPLACED, Diagnosis, Place, diagnosis_at

_NOISE = re.compile(r"(np|numpy)\.random\.(rand|randn|random|random_sample|uniform|normal|randint|choice)")
_SPEAKS_OF_CHANCE = re.compile(r"random|sampl|shuffl|draw|noise|bootstrap|simulat|initiali|toss|roll|seed", re.I)


def diagnose_absence(main: Source, spec: Exercise, others: set[str]) -> Diagnosis | None:
    """Where an answer that was not loaded may be. `others` are the assignment's ids, which are no misspelling."""
    return _out_of_the_code(main, spec) or (None if spec.name in main.bindings else _misnamed(main, spec, others))


def _out_of_the_code(main: Source, spec: Exercise) -> Diagnosis | None:
    start = rf"(?:def|class)\s+{spec.name}\b" if spec.is_callable else rf"{spec.name}\s*=\s*[\"'{{]"
    for cell in main.document.prose:
        found = re.search(rf"^[ \t]*{start}.*", cell.text, re.MULTILINE)
        if found and not re.search(r"NotImplemented|YOUR CODE", cell.text):
            place = Place(main.name, cell.text.count("\n", 0, found.start()) + 1, cell.number, found[0].strip()[:200])
            hint = f"{spec.name} stands in a Markdown or raw cell, which is not run. Make it a code cell."
            return diagnosis_at(hint, MISPLACED, place)
    if spec.name not in main.bindings and (found := re.search(rf"^#[# ]*{start}", main.text, re.MULTILINE)):
        place = main.place(main.text.count("\n", 0, found.start()) + 1)
        return diagnosis_at(f"{spec.name} is commented out.", "name", place)
    return None


def diagnose_lost_essay(main: Source, name: str, files: Collection[str]) -> Diagnosis | None:
    """A blank written answer whose text may stand in a file of its own, or in the Markdown cell below it."""
    advice = f"Only the string {name} is read."
    if file := next((file for file in files if name in posixpath.basename(file).lower() and file != main.name), ""):
        return Diagnosis(f"Is {file} your answer? {advice}", MISPLACED)
    below = {(main.place(step.line).cell or -1) + 1 for step in main.bindings.get(name, [])}
    for cell in main.document.prose:
        if cell.number in below and cell.text.strip() and not cell.text.lstrip().startswith("#"):
            return diagnosis_at(
                f"Is this Markdown cell your answer? {advice}", MISPLACED, Place(main.name, 1, cell.number)
            )
    return None


def _misnamed(main: Source, spec: Exercise, others: set[str]) -> Diagnosis | None:
    for holder in (step.node for step in main.steps if isinstance(step.node, (ast.ClassDef, ast.FunctionDef))):
        if inner := next((n for n in holder.body if isinstance(n, ast.FunctionDef) and n.name == spec.name), None):
            hint = f"{spec.name} is defined inside {holder.name}. It must stand at the top level, unindented."
            return diagnosis_at(hint, "name", main.place(inner.lineno))
    steps = {name: steps[-1] for name, steps in main.bindings.items() if name not in others and not steps[-1].is_import}
    if close := nearest(spec.name, list(steps)[:2000], cutoff=0.7):
        hint = f"The closest name is {close}. Is it meant to be {spec.name}? The name must match exactly."
        return diagnosis_at(hint, "name", main.place(steps[close].line))
    return None


def redefinition_note(source: Source, name: str) -> list[str]:
    definitions = [step for step in source.bindings.get(name, []) if step.is_definition]
    graded = source.final_binding(name)
    if graded and graded.is_import and any(not step.is_stub for step in definitions):
        return [f"The import in {source.place(graded.line)} replaces your own {name}, and is what was graded."]
    if len(definitions) < 2 or not graded or graded.is_stub:
        return []
    if graded is definitions[-1]:
        return [f"{name} is defined {len(definitions)} times. The last one was graded ({source.place(graded.line)})."]
    if definitions[-1].is_stub:
        stub = source.place(definitions[-1].line)
        return [f"The empty {name} in {stub} was passed over for the one above it. Delete the empty one."]
    return []


def reassignment_notes(source: Source, function: Outlined) -> list[str]:
    """For a function that failed: constants that it reads, and its own name, if they are set again below it."""
    wrapped = [
        f"{name} is set again in {source.place(last.line)}. If that gives a function, it is the one that was graded."
        for name in function.names.binds
        if (last := source.bindings[name][-1]).line > function.line
        if not (last.is_definition or last.is_stub or last.is_demo_of(name))
    ]
    return wrapped + [
        f"{name} is set again after the function, in {source.place(bindings[-1].line)}. It is graded with that value."
        for name in sorted(function.names.reads_later)
        if len(bindings := source.bindings.get(name, [])) > 1 and bindings[-1].line > function.line
        if not any(step.is_definition or step.is_import for step in bindings)
    ]


def is_placeholder(spec: Exercise, step: Outlined) -> bool:
    """Whether a function returns bare noise of some shape, for an exercise that has nothing to do with chance."""
    if not step.function or MATCHES_REFERENCE not in spec.checks or _SPEAKS_OF_CHANCE.search(spec.statement):
        return False
    match [line for line in step.function.body if not is_comment(line)]:
        case [ast.Return(ast.Call(func) as call)] if _NOISE.fullmatch(ast.unparse(func)):
            text = ast.unparse(call)
            parameters = parameter_names(step.function)
            uses = sum(isinstance(node, ast.Name) and node.id in parameters for node in ast.walk(call))
            return uses == text.count(".shape") + text.count("len(")
    return False


def diagnose_parameters(spec: Exercise, definition: tuple[Source, Outlined] | None, uses: Uses) -> Diagnosis | None:
    """For a function that failed: parameters in another order, or a global read in place of one."""
    if definition and definition[1].function:
        given = parameter_names(definition[1].function)[: len(spec.parameters)]
        if given != spec.parameters and sorted(given) == sorted(spec.parameters):
            hint = f"The parameters are in another order. Expected {spec.name}({', '.join(spec.parameters)})."
            return diagnosis_at(hint, "signature", definition[0].place(definition[1].line), "Swaps its parameters")
    for step, source in uses.steps.items():
        if not step.function:
            continue
        body = step.names.inner[0]
        ignored = [p for p in parameter_names(step.function) if p not in body.reads | body.reads_later]
        data = [name for name in sorted(step.names.reads_later) if _is_data(source, name)]
        pairs = [(name, close) for name in data if (close := nearest(name, ignored, cutoff=0.3))]
        pairs += [(name, ignored[0]) for name in data if ignored and not name.isupper()]
        for name, parameter in pairs:
            line = min(n.lineno for n in ast.walk(step.function) if isinstance(n, ast.Name) and n.id == name)
            hint = f"{step.function.name} reads the global variable {name}, and never uses its parameter {parameter}."
            return diagnosis_at(hint, "global", source.place(line), "Reads a global variable in place of a parameter")
    return None


def _is_data(source: Source, name: str) -> bool:
    steps = source.bindings.get(name, [])
    return bool(steps) and not any(step.is_definition or step.is_import for step in steps)
