"""Small submissions for the exercise `scores`, and the independent oracle: a plain run in Python or IPython."""

import json
import os
import subprocess
import sys

RIGHT = "def scores(X, w, b):\n    return X @ w + b\n"
WRONG = "def scores(X, w, b):\n    return X @ w\n"
HANG = "while True:\n    pass\n"
USES_ONE = "def scores(X, w, b):\n    return (X @ w + b) * ONE\n"
LABELS = "def labels(X, w, b):\n    return [1 if s >= 0 else -1 for s in X @ w + b]\n"

_VERDICT = """
import numpy as _np
try:
    _is_right = list(scores(_np.eye(2), _np.array([1.0, 2.0]), 1.0)) == [2, 3]
except Exception:
    _is_right = False
open({path!r}, "w").write("passed" if _is_right else "failed")
"""
_IPYTHON = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.enable_gui = lambda gui=None: None
for cell in json.load(sys.stdin):
    shell.run_cell(cell, store_history=True).raise_error()
"""


def times(factor):
    """A `scores` that is right only if this expression is 1."""
    return USES_ONE.replace("ONE", factor)


def notebook(*cells, counts=None):
    made = [
        {"cell_type": "code", "source": cell.splitlines(True), "outputs": [{"text": WRONG}], "execution_count": count}
        for cell, count in zip(cells, counts or [None] * len(cells))
    ]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": WRONG}, *made], "metadata": {"author": "s0042"}})


def plain_mark(files, folder):
    """ "passed" or "failed". The first file is the main one, and it must run to its end."""
    for name, text in files.items():
        (folder / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "work" / name).write_text(text, encoding="utf-8")
    main, verdict = folder / "work" / next(iter(files)), _VERDICT.format(path=str(folder / "verdict"))
    options = {"cwd": main.parent, "capture_output": True, "text": True, "timeout": 120}
    options["env"] = os.environ | {"IPYTHONDIR": str(folder / "ipython"), "MPLBACKEND": "Agg"}
    if main.suffix == ".ipynb":
        cells = [
            "".join(cell["source"]) for cell in json.loads(main.read_text())["cells"] if cell["cell_type"] == "code"
        ]
        process = subprocess.run([sys.executable, "-c", _IPYTHON], input=json.dumps([*cells, verdict]), **options)
    else:
        main.write_text(f"{main.read_text(encoding='utf-8')}\n{verdict}", encoding="utf-8")
        process = subprocess.run([sys.executable, main.name], stdin=subprocess.DEVNULL, **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return (folder / "verdict").read_text()
