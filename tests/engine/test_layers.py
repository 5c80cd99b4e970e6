"""The seams that docs/architecture.md describes."""

import ast
import graphlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def imports_of(file):
    tree = ast.parse(file.read_bytes())
    tree.body = [node for node in tree.body if getattr(getattr(node, "test", None), "id", "") != "TYPE_CHECKING"]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


IMPORTS = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): set(imports_of(file))
    for file in ROOT.glob("propgrade/**/*.py")
    if "new_course" not in file.parts and file.parent.name != "files"  # These are copied out, and not imported.
}


def importers(prefix):
    return {module for module, names in IMPORTS.items() if any(f"{name}.".startswith(f"{prefix}.") for name in names)}


def test_imports_point_one_way():
    rows = re.findall(r"^\| (`\w+/`.*?) \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.M)
    rank = {folder: number for number, row in enumerate(rows) for folder in re.findall(r"\w+", row)}
    upward = [
        f"{module} imports {folder}"
        for folder in rank
        for module in importers(f"propgrade.{folder}")
        if module.count(".") > 1 and rank[module.split(".")[1]] < rank[folder]
    ]
    assert rank and upward == []


def test_no_two_modules_import_each_other():
    """Not even inside a function. An import for annotations alone does not count."""
    graphlib.TopologicalSorter({module: names & IMPORTS.keys() for module, names in IMPORTS.items()}).prepare()


def test_only_the_python_language_reads_syntax():
    readers = importers("ast") | importers("tokenize") | importers("marshal")
    assert readers and all(module.startswith("propgrade.languages.python.") for module in readers)


def test_the_sandbox_the_judge_and_the_diagnosers_know_no_language():
    knowing = {module.split(".")[1] for module in importers("propgrade.languages.python")}
    assert "grading" in knowing and knowing.isdisjoint({"sandbox", "judge", "diagnose", "submission", "course"})


def test_the_digest_covers_nested_folders(tmp_path):
    shutil.copytree(ROOT / "propgrade", tmp_path / "propgrade", ignore=shutil.ignore_patterns("__pycache__"))
    command = [sys.executable, "-c", "from propgrade.files import engine_digest; print(engine_digest())"]
    before = subprocess.check_output(command, cwd=tmp_path)
    (tmp_path / "propgrade/a/b").mkdir(parents=True)
    (tmp_path / "propgrade/a/b/c.py").write_text("x = 1")
    assert subprocess.check_output(command, cwd=tmp_path) != before
