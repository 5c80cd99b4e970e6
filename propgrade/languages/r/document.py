"""Turns the bytes of an R script, an R Markdown or Quarto document, or a notebook into cells of code."""

import re

from propgrade.languages.python.cells import read_document
from propgrade.languages.python.runtime.program import Cell

_FENCE = re.compile(r"([\s>]*)(`{3,})\s*(.*?)\s*")
_R_CHUNK = re.compile(r"\{\s*[rR]([\s,].*)?\}")
_EVAL = re.compile(r"""(?:[\s,(]eval\s*=|^\s*#\|\s*eval\s*[:=])\s*["']?(\w+)""", re.MULTILINE)
_EVAL_IN_THE_HEADER = re.compile(r"\A\s*---\n(?:(?!---).*\n)*?execute:\n(?:\s+.*\n)*?\s+eval:\s*false")
_NO = ("F", "FALSE", "false", "False", "no")
_SETS_OPTIONS = re.compile(r"^[^#\n]*opts_chunk\$set(\([^)]*)", re.MULTILINE)


def cells_of(name: str, data: bytes) -> list[Cell]:
    """Raises Unreadable and Refused."""
    document = read_document(name, data)
    is_markdown = re.search(r"\.[rq]md(\.txt)?$", name, re.IGNORECASE) and not document.is_notebook
    return _chunks(document.cells[0].text) if is_markdown else document.cells


def _chunks(text: str) -> list[Cell]:
    """Those that knitr would run, at the lines that they have in the file."""
    lines, cells, is_run = text.split("\n"), [], not _EVAL_IN_THE_HEADER.match(text)
    fences = [(at, found) for at, line in enumerate(lines) if "```" in line and (found := _FENCE.fullmatch(line))]
    for (start, fence), (end, _) in zip(fences, [*fences[1:], (len(lines), None)]):
        if not (chunk := _R_CHUNK.fullmatch(fence[3])):
            continue
        code = "\n".join(line.removeprefix(fence[1]) for line in lines[start + 1 : end])
        options = "\n".join([chunk[1] or "", *re.findall(r"^\s*#\|.*", code, re.MULTILINE)])
        if _evaluates(options, is_run):
            cells.append(Cell(code, None, start + 1))
            is_run = _evaluates(" ".join(_SETS_OPTIONS.findall(code)), is_run)
    return cells


def _evaluates(options: str, by_default: bool) -> bool:
    given = _EVAL.findall(options)
    return given[-1] not in _NO if given else by_default
