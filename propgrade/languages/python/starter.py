"""The file that a student starts from."""

from propgrade.course.schema import Assignment, Exercise
from propgrade.course.statement import full_statement, preface, worth, wrapped
from propgrade.values import forms

_IMPORTS = {"table": "import pandas as pd", "series": "import pandas as pd", "tensor": "import torch"}


def stub(spec: Exercise, docstring: str = "") -> str:
    if spec.kind == "quiz":
        return "\n".join(
            [
                f"{spec.id} = {{  # An option each, or a list where a question asks for several.",
                *(f'    "{name}": "",' for name in spec.questions),
                "}",
            ]
        )
    if spec.kind == "written":
        return f'{spec.id} = """\n"""'
    if spec.kind == "plot":
        return "# Draw it here, in the notebook."
    if spec.kind == "tests":
        return f"def test_{spec.name}():\n    pass"
    if not spec.is_callable:
        return "\n".join(f"{name} = ..." for name in spec.names)
    quoted = wrapped(docstring, "    ").replace('"""', "'''").lstrip()
    text = f'    r"""{quoted}\n    """\n' if docstring else ""
    if spec.kind != "class":
        is_open = not spec.checks and spec.signature is None  # Only its tests show what it takes.
        return f"def {spec.name}({'*arguments' if is_open else ', '.join(spec.parameters)}):\n{text}    raise NotImplementedError"
    methods = [
        f"\n    def {name}({', '.join(['self', *names])}):\n        raise NotImplementedError"
        for name, names in spec.methods.items()
    ]
    return f"class {spec.name}:\n{text}" + ("\n".join(methods) or "    pass")


def imports(assignment: Assignment) -> str:
    """NumPy, and the libraries whose objects the functions take or give."""
    specs = [task.spec for task in assignment.tasks.values()]
    returned = [
        text for spec in specs for text in ([spec.returns] if isinstance(spec.returns, str) else spec.returns.values())
    ]
    texts = [*returned, *(text for spec in specs for text in spec.inputs.values())]
    types = {form.type for text in texts for form in forms.parse(text).nested()}
    provided = (name.rpartition(".") for name in assignment.supplies.names)
    supplied = [f"from {module} import {name}" if module else f"import {name}" for module, _, name in provided]
    return "\n".join(["import numpy as np", *sorted({_IMPORTS[name] for name in types if name in _IMPORTS}), *supplied])


def generated_scripts(assignment: Assignment) -> dict[str, str]:
    """Exercises without a file of their own share one."""
    files: dict[str, list[Exercise]] = {}
    for spec in (task.spec for task in assignment.tasks.values()):
        files.setdefault(spec.own_file or f"{assignment.file_stem}.py", []).append(spec)
    return {name: _script(assignment, specs) for name, specs in files.items()}


def _heading(spec: Exercise) -> str:
    return f"{spec.title} ({worth(spec)})\n\n{full_statement(spec)}"


def starter_script(assignment: Assignment) -> str:
    return _script(assignment, [task.spec for task in assignment.tasks.values() if task.spec.kind != "program"])


def _script(assignment: Assignment, specs: list[Exercise]) -> str:
    is_shared = not all(spec.own_file for spec in specs)
    blocks = [
        wrapped(f"{assignment.title}\n\n{preface(assignment)}".strip(), "# ") + f"\n\n{imports(assignment)}"
    ] * is_shared
    homes = {
        task.spec.name: task.spec.own_file or assignment.file_stem
        for task in assignment.tasks.values()
        if task.spec.is_callable
    }
    for spec in specs:
        text, home = _heading(spec), homes.get(spec.name, "").removesuffix(".py")
        if spec.kind == "program":
            blocks.append(wrapped(text, "# "))
        elif spec.is_callable:
            blocks.append(stub(spec, text))
        else:
            taking = f"from {home} import {spec.name}\n\n\n" if spec.kind == "tests" and home and not is_shared else ""
            blocks.append(f"{wrapped(text, '# ')}\n{taking}{stub(spec)}")
    return "\n\n\n".join(blocks) + "\n"
