"""R's tokens. They serve hints and the choice of a file; only R's own parser decides what runs."""

import re
from typing import NamedTuple

CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    |(?P<text>[rR](?P<quote>["'])(?P<dashes>-{0,9})[(\[{].*?(?:[)\]}](?P=dashes)(?P=quote)|\Z)
      |"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)
    |(?P<number>0[xX][0-9a-fA-F]+L?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[Li]?)
    |(?P<name>`[^`\n]*`|[\w.]+)
    |(?P<operator><<-|->>|<-|->|:::?|[<>=!]=|&&|\|[|>]|%[^%\n]{0,40}%|[-+*/^<>=!&|~?:$@])
    |(?P<other>\S)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int
    line: int


def tokens_of(text: str) -> list[Token]:
    """Without the comments. A quoted name loses its quotes."""
    tokens, line, last = [], 1, 0
    for found in _TOKEN.finditer(text):
        line, last, kind = line + text.count("\n", last, found.start()), found.start(), found.lastgroup or ""
        if kind != "comment":
            tokens.append(Token(kind, found[0].strip("`") if kind == "name" else found[0], *found.span(), line))
    return tokens


def partners(tokens: list[Token]) -> dict[int, int]:
    """For each bracket that is closed, the position of its other half."""
    pairs, opened = {}, []
    for at, token in enumerate(tokens):
        if token.text in CLOSERS:
            opened.append(at)
        elif opened and token.text == CLOSERS[tokens[opened[-1]].text]:
            pairs[opened[-1]], pairs[at] = at, opened[-1]
            opened.pop()
    return pairs
