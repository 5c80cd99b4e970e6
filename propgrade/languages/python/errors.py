"""What one of Python's errors proves about its cause, and the stack that Python dumps."""

import posixpath
import re
from collections.abc import Collection

from propgrade.course.schema import Assignment
from propgrade.errors import nearest
from propgrade.languages.python.names import parameter_names
from propgrade.languages.python.source import Source
from propgrade.languages.python.steps import MERGE_MARKER
from propgrade.languages.python.uses import Uses
from propgrade.result import Place
from propgrade.sandbox.protocol import Frame, Raised

REPLACEMENTS = {
    "mat": "np.asmatrix, or a plain array with @",
    "float": "float",
    "int": "int",
    "object": "object",
    "str": "str",
    "complex": "complex",
    "float_": "np.float64",
    "NaN": "np.nan",
    "Inf": "np.inf",
    "infty": "np.inf",
    "product": "np.prod",
    "alltrue": "np.all",
    "sometrue": "np.any",
    "asscalar": "the array's item()",
    "asfarray": "np.asarray(..., dtype=float)",
    "row_stack": "np.vstack",
    "round_": "np.round",
    "in1d": "np.isin",
    "trapz": "np.trapezoid",
    "math": "the math module",
    "as_matrix": "to_numpy()",
    "ix": "loc or iloc",
    "xrange": "range",
    "raw_input": "the function's parameters",
    "sklearn.cross_validation": "sklearn.model_selection",
    "sklearn.grid_search": "sklearn.model_selection",
    "sklearn.lda": "sklearn.discriminant_analysis",
}
_MEANINGS = {
    "math domain error|expected a (nonnegative|positive) input": "A root or a logarithm is taken of a number that is too small.",
    "^OverflowError": "An exponential or a power grows past the largest float on this input.",
    "^ZeroDivisionError": "The divisor on this line is 0 for this input.",
    "truth value of an array": "A whole array stands where one True or False is needed.",
    "Cannot cast ufunc .* to dtype..int": "The array that is updated in place holds integers, and the update does not.",
    "nobody types during grading": "Take the values from the function's parameters.",
    "^UnboundLocalError": "For this input, the variable is read before any line has set it.",
}
_SHAPE_TROUBLE = re.compile(
    r"broadcast|shape|dimension|aligned|axis|out of bounds|indices|ambiguous|sequence|size|scalar"
)
_DUMPED_FRAME = re.compile(r'File "([^"\n]+)", line (\d{1,9})')


def frames_in(dump: str) -> list[Frame]:
    """Of every thread, innermost last. An older and longer dump may follow the end of the newest."""
    found = _DUMPED_FRAME.findall(dump.partition(" in answer_requests\n")[0])[:200]
    return [(_unescaped(file).replace("\\", "/"), int(line)) for file, line in reversed(found)]


def _unescaped(file: str) -> str:
    return re.sub(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4})", lambda escape: chr(int(escape[1][1:], 16)), file)


def has_crashed(dump: str) -> bool:
    return "Fatal Python error" in dump or "fatal exception" in dump


def hint_for(
    raised: Raised, place: Place | None, main: Source, uses: Uses, assignment: Assignment, files: Collection[str]
) -> str:
    """A sentence, or "". `files` are those that the code could have opened or imported."""
    if raised.meaning == "syntax":
        return _syntax_hint(place)
    if replacement := _replacement(raised):
        return replacement
    if raised.meaning == "library":
        modules = [posixpath.basename(name).removesuffix(".py") for name in files if name.endswith(".py")]
        if (close := nearest(raised.name, modules, cutoff=0.8)) and close != raised.name:
            return f"There is no {raised.name}.py, but there is {close}.py. The name must match exactly."
        offered = ", ".join(name for name in assignment.versions if name != "python")
        return f"{raised.name} is neither among your files nor among this assignment's packages ({offered})."
    if raised.meaning == "no file":
        return _file_hint(raised.name, files)
    if raised.meaning == "guard":
        return "During grading, code cannot start processes, use the network, or open files outside its own folder."
    for sign, meaning in _MEANINGS.items():
        if place and re.search(sign, f"{raised.kind}: {raised.text}"):
            return meaning
    if raised.meaning == "unwritten" and place:
        return "This line says that the function is not written yet. Is it left over from the starter?"
    if raised.kind == "NameError":
        return _name_hint(raised.name, place, main, uses)
    return _shapes_hint(raised, place) if place else ""


def _syntax_hint(place: Place | None) -> str:
    if place and MERGE_MARKER.match(place.code):
        return f"Line {place.line} is the marker of a merge conflict. Keep one version, and delete the markers."
    return f"Python cannot read line {place.line}." if place else ""


def _replacement(raised: Raised) -> str:
    quoted = re.search(r"attribute '(\w+)'|`np\.(\w+)` was removed", raised.text)
    missing = raised.name or (quoted[1] or quoted[2] if quoted else "")
    is_old = raised.kind != "AttributeError" or re.search(r"numpy'|NumPy|DataFrame", raised.text)
    if missing not in REPLACEMENTS or not is_old or raised.meaning == "no file":
        return ""
    if raised.kind == "NameError" and missing not in ("xrange", "raw_input", "mat"):
        return ""
    prefix = "np." if "umpy" in raised.text.lower() else ""
    return f"{prefix}{missing} has been removed. Use {REPLACEMENTS[missing]} in its place."


def _file_hint(wanted: str, files: Collection[str]) -> str:
    if re.search(r"(^|[/\\])\.\w", wanted):
        return "Files and folders whose names start with a dot are left out of a submission. Rename it."
    by_name = {posixpath.basename(name): name for name in files}
    if close := nearest(re.split(r"[/\\]", wanted)[-1], by_name, cutoff=0.75):
        return f"There is no '{wanted}' during grading, but there is '{by_name[close]}'. The path must match exactly."
    return "That file is not there during grading. Hand it in too, or compute the result from the parameters."


def _name_hint(name: str, place: Place | None, main: Source, uses: Uses) -> str:
    if name in main.bindings:
        return f"{name} is not set at that point. The file runs from the top: is it set later, or did that line fail?"
    functions = [(step.function, step.names.inner[0]) for step in uses.steps if step.function]
    known = {local for function, body in functions for local in (*parameter_names(function), *body.binds)}
    close = nearest(name, known - {name}, cutoff=0.75)
    return f"{name} is not defined anywhere." + (f" Did you mean {close}?" if close else "") if place else ""


def _shapes_hint(raised: Raised, place: Place) -> str:
    if raised.kind not in ("ValueError", "IndexError", "TypeError", "LinAlgError", "AxisError"):
        return ""
    words = dict.fromkeys(re.findall(r"[A-Za-z_]\w*", place.code))
    shapes = ", ".join(f"{word} has shape {raised.shapes[word]}" for word in words if word in raised.shapes)
    is_about_shapes = _SHAPE_TROUBLE.search(raised.text) or raised.kind == "LinAlgError"
    return f"In `{place.code}`, {shapes}." if shapes and is_about_shapes else ""
