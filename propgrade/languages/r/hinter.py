"""What R's errors, warnings and code tell about an answer that failed."""

import itertools
import re
from collections.abc import Callable, Collection, Sequence

import msgspec

from propgrade.errors import nearest
from propgrade.languages.interface import Edit, Listing, Sign
from propgrade.languages.r.repairs import Repair, repairs_of
from propgrade.languages.r.runtime.program import Replacement
from propgrade.languages.r.source import Statement
from propgrade.result import Diagnosis, Place, diagnosis_at
from propgrade.sandbox.protocol import Frame, Meaning, Raised, Step

MOST_TOKENS = 5000
# What a message of R proves, and a heading for it.
_ERRORS = {
    "incorrect number of dimensions|at least two dimensions|must have a positive length|number of subscripts on": (
        "A vector is used where a matrix is needed.",
        "Uses a vector as a matrix",
    ),
    "non-conformable arguments": (
        "In a matrix product, the left side needs as many columns as the right side has rows.",
        "Multiplies matrices whose shapes do not fit",
    ),
    "non-conformable arrays": (
        "Arithmetic on two matrices works entry by entry, so both need the same shape.",
        "Combines matrices of different shapes",
    ),
    "the condition has length > 1": (
        "`if` and `while` take one TRUE or FALSE, but this condition is a whole vector.",
        "Has a vector as a condition",
    ),
    "missing value where TRUE/FALSE needed": ("The condition is NA.", "Has NA as a condition"),
    "argument (is )?of length (zero|0)": ("A value here is NULL or empty.", "Uses a value that is NULL or empty"),
    "subscript out of bounds": ("A subscript lies outside the matrix or the list.", "Has a subscript out of bounds"),
    "object of type 'closure'": (
        "A name here stands for a function, and not for data. Is it set before this line?",
        "Uses a function as data",
    ),
    "multi-argument returns": ("`return` takes one value. Put several in a `list`.", "Returns several values"),
}


class RHinter:
    """Its methods are those of `Hinter`. The only steps that an R runner gives are a warning and where a call ended."""

    def __init__(self, uses: Sequence[Statement], place: Callable[[Frame], Place | None]) -> None:
        self._functions, self._place = [each for each in uses if each.is_function], place
        self._own = uses[0] if uses and uses[0].is_function else None

    def diagnose_error(self, raised: Raised, place: Place | None) -> Diagnosis | None:
        if raised.meaning == "unbound":
            known = {*raised.values, *(each.name for each in self._functions)}
            close = nearest(raised.name, known - {raised.name})
            hint = f"`{raised.name}` has no value here." + (f" Is `{close}` meant?" if close else "")
            hint += " If a package has it, load that with `library`." * (not close and "find function" in raised.text)
            return diagnosis_at(hint, "name", place, f"Uses `{raised.name}`, which has no value")
        named = set(re.findall(r"[\w.]+", place.code)) if place else set()
        shapes = [f"`{name}` is {value.text}" for name, value in raised.values.items() if name in named]
        for pattern, (words, heading) in _ERRORS.items():
            if re.search(pattern, raised.text):
                facts = f" Here {', '.join(shapes[:5])}." if shapes else ""
                return diagnosis_at(f"{words}{facts}", "exception", place, heading)
        return None

    def why_it_is_none(self, steps: Sequence[Step]) -> Diagnosis | None:
        hint = "A function gives its last value. A loop, `cat`, and an `if` that takes no branch all give NULL."
        return Diagnosis(hint, "none", heading="Returns NULL")

    def why_it_never_ends(self, steps: Sequence[Step], meaning: Meaning) -> Diagnosis | None:
        """Only a function's one open loop can be named, since the line that a call is stopped on varies."""
        running = {step.frame for step in steps if step.event == "end"}
        loops = [
            each.source.place(token.line)
            for each in self._functions
            if any(file == each.source.name and each.line <= line <= each.last_line for file, line in running)
            for token in each.tokens
            if token.text in ("while", "repeat")
        ]
        if meaning != "slow" or len(loops) != 1 or not loops[0]:
            return None
        hint = f"The loop on line {loops[0].line} was still running. What ends it for this input?"
        return diagnosis_at(hint, "endless", loops[0], "Has a loop that does not end")

    def find_pitfall(self, steps: Sequence[Step]) -> Diagnosis | None:
        for step in steps:
            if step.value and "not a multiple" in step.value.text and (place := self._place(step.frame)):
                hint = (
                    f"On line {place.line}, two lengths do not match, and R recycles or cuts one with only a warning."
                )
                return diagnosis_at(hint, "pitfall", place, "Combines vectors of different lengths")
        return None

    def origin(self, sign: Sign, steps: Sequence[Step]) -> Diagnosis | None:
        for step in steps if sign == "not finite" else ():
            if step.value and re.search("Na?[AN]s", step.value.text) and (place := self._place(step.frame)):
                hint = f"On line {place.line}, R warns: {step.value.text}."
                return diagnosis_at(hint, "pitfall", place, "Produces NA or NaN")
        return None

    def unused_parameters(self) -> list[str]:
        used = {token.text for token in self._own.body} if self._own else set()
        return [name for name in self._own.parameters if name not in {*used, "..."}] if self._own else []

    def listing(self, frames: Collection[Frame]) -> Listing:
        return Listing([], {})

    def repairs(self, passing_over: Collection[str], steps: Sequence[Step]) -> list[Edit]:
        editable = (
            each for each in self._functions if each.name not in passing_over and len(each.tokens) < MOST_TOKENS
        )
        return list(filter(None, (_edit(each, repair) for each in editable for repair in repairs_of(each))))

    def compiled(self, chosen: Sequence[Edit]) -> bytes:
        replacements = []
        for statement in dict.fromkeys(edit.change[0] for edit in chosen):
            splices = sorted(splice for edit in chosen if edit.change[0] is statement for splice in edit.change[1])
            if any(first[1] > second[0] for first, second in itertools.pairwise(splices)):
                return b""
            text, at, code = statement.source.text, statement.tokens[2].start, "\n" * (statement.tokens[2].line - 1)
            for start, end, new in splices:
                code, at = code + text[at:start] + new, end
            code += text[at : statement.tokens[-1].end]
            replacements.append(Replacement(statement.source.name, statement.name, code))
        return msgspec.msgpack.encode(replacements)

    def only_line(self) -> Place | None:
        lines = {token.line for token in self._own.body if token.text not in "{}"} if self._own else set()
        return self._own.source.place(*lines) if self._own and len(lines) == len(self._functions) == 1 else None


def _edit(statement: Statement, repair: Repair) -> Edit | None:
    place, fault = statement.source.place(repair.line), repair.fault
    change = statement, repair.splices
    return Edit(fault.rank, place, place, False, fault.heading, lambda: fault.words, change) if place else None
