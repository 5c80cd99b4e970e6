"""Puts a course's statements and the engine's messages, which speak of Python's values, into R's words."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from propgrade.course.schema import Assignment, Exercise
from propgrade.course.statement import full_statement, rules_in_words, rules_on_code

FORMS = (
    "Numbers arrive as numeric vectors and matrices. Where a statement asks for several values, return a list of "
    "them, in that order or with those names. The shape (n, d) means n rows and d columns. A one-column matrix will "
    "do for a vector and a 1 by 1 matrix for a number, and names and dimnames are "
    "ignored. Positions count from 1. Do not round a result unless you are asked to."
)
_WORDS = {"None": "NULL", "True": "TRUE", "False": "FALSE"}
_PHRASES = [
    (r"an?( Boolean| integer|)\sarray\sof\sshape\s`?\(([^(),]+),\)`?", r"a\1 vector of length \2"),
    (r"an?( Boolean| integer|)\sarray\sof\sshape(?=\s`?\([^(),]+, [^(),]+\))", r"a\1 matrix of shape"),
    (r"\bshape(\s)(`?)\(([^(),]+),\)", r"length\1\2\3"),
    (r"\b[Aa]rray(?=\sof\sshape\s`?\([^,]+, )|(?<=\) )array\b", "matrix"),
    (r"\barrays(?=\sof\s(?:length|that\sshape))", "vectors"),
    (r"\ban matrix\b", "a matrix"),
    (r"\blen\(", "length("),
    (r"\ban? integer (matrix|vector)\b", r"a \1"),
    (r"\bshapes(\s)`\((\w+),\)`(\sand\s)`\((\w+),\)`", r"lengths\1`\2`\3`\4`"),
    (r"(?<=\bvectors of that )shape", "length"),
    (r"\ba Boolean vector\b", "a logical vector"),
    (r"\b(None|True|False)\b(?! of\b)", lambda found: _WORDS[found[0]]),
]
_MESSAGES = [
    (r"\ba (?:dict|tuple)\b", "a list"),
    (r"\bDataFrame\b", "data frame"),
    (r"\bnan\b", "NA"),
    (r"holds NaN or infinity\. Is there ", "holds NA, NaN or Inf. Is there a subscript past the end, "),
    (r"expected (\d+) parts: \((.*?)\)", r"expected a list of \1 parts: \2"),
    (r"\binf\b", "Inf"),
    (r"\b(as )\{\"(\w+)\": \"...\"\}", r'\1list(\2 = "...")'),
    (r"\ba list of (\d+ items?); expected a list such", r"a list of \1 without names; expected a list such"),
]
_POSITIONS = re.compile(
    r"\b(?:(?:[Ee]ntry |[Pp]art |rows |[A-Za-z_]+)\[[\d, ]+\]|(?:[Rr]ow|[Cc]olumn|[Ff]old|[Ee]ntry) \d+\b)"
)
_NUMBERS = re.compile(r"(?<![Ee]ntry )(?<![Pp]art )(?<![\w\]])\[[-\d\[nai][-+\d.,e \[\]naif]*(?:\d+ more\]*)?(?<=\])")


def bans_in_r(spec: Exercise, assignment: Assignment) -> list[str]:
    return [name for ban in spec.forbid for name in assignment.spec.r.forbid.get(ban, [])]


def parameters_in_r(spec: Exercise) -> list[str]:
    return spec.parameters if spec.r.signature is None else spec.r.signature


def in_r(spec: Exercise, assignment: Assignment) -> Exercise:
    """The exercise as an R student reads it."""
    return replace(
        spec,
        statement=_prose(spec.statement, spec),
        questions={name: replace(each, text=_prose(each.text, spec)) for name, each in spec.questions.items()},
        forbid=bans_in_r(spec, assignment),
        signature=parameters_in_r(spec),
    )


def statement(spec: Exercise, assignment: Assignment) -> str:
    return full_statement(in_r(spec, assignment))


def preface(assignment: Assignment) -> str:
    own = assignment.spec.r
    allowed = f"You can use {', '.join(['base R', *own.packages])}."
    introduction = _phrases(_replaced(assignment.spec.introduction.strip(), own.wording))
    return "\n\n".join(filter(None, [introduction, FORMS, " ".join([*rules_in_words(assignment.spec), allowed])]))


def message(text: str, spec: Exercise, assignment: Assignment) -> str:
    """For what the engine or a course's check says about a value."""
    if spec.forbid and text == rules_on_code(spec):
        return rules_on_code(in_r(spec, assignment))
    text = _POSITIONS.sub(lambda found: re.sub(r"\d+", lambda number: str(int(number[0]) + 1), found[0]), text)
    text = _NUMBERS.sub(lambda found: _code(found[0], spec), text)
    text = _phrases(_replaced(text, assignment.spec.r.wording | spec.r.wording))
    for pattern, words in _MESSAGES:
        text = re.sub(pattern, words, text)
    return text


def _replaced(text: str, wording: Mapping[str, str]) -> str:
    for phrase, words in wording.items():
        over_any_lines = r"\s+".join(map(re.escape, phrase.split()))
        text = re.sub(over_any_lines, words.replace("\\", r"\\"), text)
    return text


def _phrases(text: str) -> str:
    for pattern, words in _PHRASES:
        text = re.sub(pattern, words, text)  # type: ignore[call-overload]
    return text


def _prose(text: str, spec: Exercise) -> str:
    """What the course words anew stands as it is written."""
    phrases = {f"\0{at}\0": phrase for at, phrase in enumerate(spec.r.wording)}
    text = _phrases(_replaced(text, {phrase: mark for mark, phrase in phrases.items()}))
    text = re.sub(
        r"((?:shapes?|entry)\s|)`([^`]+)`", lambda found: found[0] if found[1] else f"`{_code(found[2], spec)}`", text
    )
    return _replaced(text, {mark: spec.r.wording[phrase] for mark, phrase in phrases.items()})


def _code(code: str, spec: Exercise) -> str:
    """The lists, tuples and subscripts of an example."""
    parts = [] if isinstance(spec.returns, str) else list(spec.returns)
    if parts and code == f"({', '.join(parts)})":
        return f"list({', '.join(f'{part} = {part}' for part in parts)})"
    if re.fullmatch(r"\((?:[-\d., /\[\]()]+|\".*)\)", code) and "," in code and (parts or "[" in code):
        code = f"list{re.sub(r'(?<=[( ])[(]', 'c(', code)}"
    closers: list[str] = []

    def bracket(found: re.Match[str]) -> str:
        if found[0] == "]":
            return closers.pop() if closers else "]"
        is_subscript = bool(re.search(r"[\w\])]$", found.string[: found.start()]))
        closers.append("]" if is_subscript else ")")
        return "[" if is_subscript else "rbind(" if found.string[found.end() :].startswith("[") else "c("

    code = re.sub(r"(?<=\w\[)\d+(?=\])", lambda number: str(int(number[0]) + 1), code)
    return re.sub(r"[\[\]]", bracket, code)
