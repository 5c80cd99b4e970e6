"""Checks your work: python grade.py. The statements are in statements.html."""

import sys

from propgrade import _leave_the_script_folder

if __name__ == "__main__":
    _leave_the_script_folder()
    from importlib.util import find_spec

    needed = ("numpy", "msgspec", "jinja2", "yaml", "latex2mathml", "mdit_py_plugins", "psutil")
    if sys.version_info[:2] < (3, 10) or not all(map(find_spec, needed)):
        print("First, with Python 3.10 or later: python -m pip install -r requirements.txt", file=sys.stderr)
        sys.exit(2)
    from propgrade.commands.main import run

    run()
