"""The seams that docs/architecture.md describes."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


IMPORTS = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): set(imports_of(file))
    for file in ROOT.glob("propgrade/**/*.py")
    if "new_course" not in file.parts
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


def test_the_digest_covers_nested_folders(tmp_path):
    shutil.copytree(ROOT / "propgrade", tmp_path / "propgrade", ignore=shutil.ignore_patterns("__pycache__"))
    command = [sys.executable, "-c", "from propgrade.files import engine_digest; print(engine_digest())"]
    before = subprocess.check_output(command, cwd=tmp_path)
    (tmp_path / "propgrade/a/b").mkdir(parents=True)
    (tmp_path / "propgrade/a/b/c.py").write_text("x = 1")
    assert subprocess.check_output(command, cwd=tmp_path) != before
