"""What an error proves about its cause: first in the code's surroundings, then on the line that raised it."""

import posixpath
import re
from collections.abc import Collection

from propgrade.course.schema import Assignment
from propgrade.errors import nearest
from propgrade.languages.python.hints.raising_line import explain_line
from propgrade.languages.python.hints.removed import replacement_for
from propgrade.languages.python.hints.spots import Spot
from propgrade.languages.python.hints.unbound import explain_name
from propgrade.languages.python.steps import MERGE_MARKER
from propgrade.result import Diagnosis, Place, diagnosis_at
from propgrade.sandbox.protocol import NEVER_ENDS, Raised


def diagnose_error(
    raised: Raised, place: Place | None, spot: Spot | None, assignment: Assignment, files: Collection[str]
) -> Diagnosis | None:
    """`files` are those that the code could have opened or imported."""
    if raised.meaning == "syntax":
        return diagnosis_at(_syntax_hint(place), "syntax", place, "Has a syntax error") if place else None
    if found := _in_the_surroundings(raised, assignment, files):
        return diagnosis_at(found[0], "setting", place, found[1])
    if raised.meaning == "unwritten" and place:
        hint = "This line says that the function is not written yet. Is it left over from the starter?"
        return diagnosis_at(hint, "setting", place, "Keeps the starter's error")
    if not spot or raised.meaning in (*NEVER_ENDS, "exit"):
        return None
    is_unbound = raised.kind in ("NameError", "UnboundLocalError")
    return explain_name(raised, spot) if is_unbound else explain_line(raised, spot)


def _in_the_surroundings(raised: Raised, assignment: Assignment, files: Collection[str]) -> tuple[str, str] | None:
    """A hint and its heading."""
    if replacement := replacement_for(raised):
        return replacement, "Uses something that has been removed"
    if raised.meaning == "library":
        return _library_hint(raised.name, assignment, files), "Imports something that is not there"
    if raised.meaning == "no file":
        return _file_hint(raised.name, files), "Opens a file that is not there"
    if raised.meaning == "guard":
        hint = "During grading, code cannot start processes, use the network, or open files outside its own folder."
        return hint, "Is stopped by a guard"
    if "nobody types during grading" in raised.text:
        return "Take the values from the function's parameters.", "Asks for input"
    return None


def _syntax_hint(place: Place) -> str:
    if MERGE_MARKER.match(place.code):
        return f"Line {place.line} is the marker of a merge conflict. Keep one version, and delete the markers."
    return f"Python cannot read line {place.line}."


def _library_hint(wanted: str, assignment: Assignment, files: Collection[str]) -> str:
    modules = [posixpath.basename(name).removesuffix(".py") for name in files if name.endswith(".py")]
    if (close := nearest(wanted, modules, cutoff=0.8)) and close != wanted:
        return f"There is no {wanted}.py, but there is {close}.py. The name must match exactly."
    offered = ", ".join(name for name in assignment.versions if name != "python")
    return f"{wanted} is neither among your files nor among this assignment's packages ({offered})."


def _file_hint(wanted: str, files: Collection[str]) -> str:
    if re.search(r"(^|[/\\])\.\w", wanted):
        return "Files and folders whose names start with a dot are left out of a submission. Rename it."
    by_name = {posixpath.basename(name): name for name in files}
    if close := nearest(re.split(r"[/\\]", wanted)[-1], by_name, cutoff=0.75):
        return f"There is no '{wanted}' during grading, but there is '{by_name[close]}'. The path must match exactly."
    return "That file is not there during grading. Hand it in too, or compute the result from the parameters."
