"""Turns the bytes of an R script, an R Markdown or Quarto document, or a notebook into cells of code."""

import json
import re
from contextlib import suppress

from msgspec.structs import replace

from propgrade.languages.python.cells import read_document
from propgrade.languages.python.runtime.program import Cell
from propgrade.languages.r import literals

MOST_HEADER_CHARACTERS = 5000
MOST_REUSED_CHARACTERS = 1_000_000
_FENCE = re.compile(r"([\s>]*)(`{3,})\s*(.*?)\s*")
_R_CHUNK = re.compile(r"\{\s*[rR]([\s,].*)?\}")
_INLINE = re.compile(r"`r ([^`]*<-[^`]*)`")
_REFERENCE = re.compile(r"^[ \t]*<<(.+)>>[ \t]*$", re.MULTILINE)
_CAPTION = re.compile(r"""(["'])[^"']*=[^"']*\1""")
_EVAL = re.compile(r"""(?:[\s,(]eval\s*=|^\s*#\|\s*eval\s*[:=])\s*["']?(\w+)""", re.MULTILINE)
_SETS_OPTIONS = re.compile(r"^[^#\n]*opts_chunk\$set(\([^)]*)", re.MULTILINE)
_NO = ("F", "FALSE", "false", "False", "no")


def cells_of(name: str, data: bytes) -> list[Cell]:
    """Raises Unreadable and Refused."""
    document = read_document(name, data)
    # A letter in another encoding stays a letter, so that a name which holds one still works.
    cells = [replace(cell, text=cell.text.replace("\ufffd", "X")) for cell in document.cells]
    is_markdown = re.search(r"\.[rq]md(\.txt)?$", name, re.IGNORECASE) and not document.is_notebook
    return _as_knitted(cells[0].text) if is_markdown else cells


def _as_knitted(text: str) -> list[Cell]:
    """The code that knitr would run, at the lines that it has in the file."""
    parameters, is_run = _header(text)
    lines, cells, labelled = text.split("\n"), [Cell(parameters)] * bool(parameters), {}
    fences = [(at, found) for at, line in enumerate(lines) if "```" in line and (found := _FENCE.fullmatch(line))]
    for (start, fence), (end, _) in zip([(-1, None), *fences], [*fences, (len(lines), None)]):
        if not fence or not (chunk := _R_CHUNK.fullmatch(fence[3])):
            inline = () if fence and fence[3] else ((at, _INLINE.findall(lines[at])) for at in range(start + 1, end))
            cells += [Cell("; ".join(found), None, at) for at, found in inline if found]
            continue
        code = "\n".join(line.removeprefix(fence[1]) for line in lines[start + 1 : end])
        labelled[(chunk[1] or "").strip(" ,").partition(",")[0].strip()] = code
        options = "\n".join([_CAPTION.sub("", chunk[1] or ""), *re.findall(r"^[ \t]*#\|.*", code, re.MULTILINE)])
        if _evaluates(options, is_run):
            cells.append(Cell(code, None, start + 1))
            is_run = _evaluates(" ".join(_SETS_OPTIONS.findall(code)), is_run)
    return _with_references(cells, labelled)


def _with_references(cells: list[Cell], labelled: dict[str, str]) -> list[Cell]:
    """A line `<<label>>` runs that chunk, and stays one line."""
    room = MOST_REUSED_CHARACTERS

    def reused(found: re.Match[str]) -> str:
        nonlocal room
        room -= len(labelled.get(found[1], ""))
        is_known = found[1] in labelled and room > 0
        return f"eval(str2expression({json.dumps(labelled[found[1]])}))" if is_known else found[0]

    return [replace(cell, text=_REFERENCE.sub(reused, cell.text)) for cell in cells]


def _header(text: str) -> tuple[str, bool]:
    """The code that sets the document's `params`, and whether its chunks run unless they say otherwise."""
    found = re.match(r"\s*---\n(.*?)\n---", text[:MOST_HEADER_CHARACTERS], re.DOTALL)
    if not found or not re.search(r"^(params|execute):", found[1], re.MULTILINE) or re.search(r"&\w", found[1]):
        return "", True  # Anchors could make it huge.
    import yaml

    with suppress(yaml.YAMLError, AttributeError, ValueError, RecursionError):
        header = yaml.safe_load(found[1])
        given = (header.get("params") or {}).items()
        values = {name: each.get("value") if isinstance(each, dict) else each for name, each in given}
        is_run = (header.get("execute") or {}).get("eval") is not False
        return f"params <- {literals.exact(values)}" * bool(values), is_run
    return "", True


def _evaluates(options: str, by_default: bool) -> bool:
    given = _EVAL.findall(options)
    return given[-1] not in _NO if given else by_default
