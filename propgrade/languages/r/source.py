"""One file of R, as an outline of its top-level statements."""

import functools
from collections.abc import Iterator

from propgrade.languages.r.document import cells_of
from propgrade.languages.r.tokens import CLOSERS, Token, partners, tokens_of
from propgrade.result import Place

ASSIGNMENTS = ("<-", "=", "<<-")
FUNCTIONS = ("function", "\\")
_HEADED = (*FUNCTIONS, "if", "for", "while")
_CONSTANT_NAMES = {"c", "list", "matrix", "rbind", "cbind", "pi", "TRUE", "FALSE", "nrow", "ncol", "byrow", "sqrt"}


class Statement:
    def __init__(self, source: "Source", tokens: list[Token]) -> None:
        self.source, self.tokens, self.line, self.last_line = source, tokens, tokens[0].line, tokens[-1].line
        is_assignment = len(tokens) > 2 and tokens[0].kind in ("name", "text") and tokens[1].text in ASSIGNMENTS
        self.name = tokens[0].text.strip("'\"") if is_assignment else ""
        self.is_function = is_assignment and tokens[2].text in FUNCTIONS
        self.words = {token.text for token in tokens[2 * is_assignment :] if token.kind == "name"}

    @functools.cached_property
    def partners(self) -> dict[int, int]:
        return partners(self.tokens)

    @property
    def parameters(self) -> list[str]:
        names, at = [], 4
        while self.is_function and at < self.partners.get(3, 0):
            names += [self.tokens[at].text] * (self.tokens[at - 1].text == "," or at == 4)
            at = max(at, self.partners.get(at, at)) + 1
        return names

    @property
    def body(self) -> list[Token]:
        return self.tokens[self.partners.get(3, 2) + 1 :] if self.is_function else self.tokens[2:]

    @property
    def is_blank(self) -> bool:
        """Whether it is as a starter has it."""
        if self.is_function:
            return [token.text for token in self.body if token.kind in ("name", "number")] in ([], ["stop"], ["NULL"])
        texts = [token.text for token in self.body if token.kind == "text"]
        return bool(texts) and not any(text[1:-1].strip() for text in texts)

    @property
    def is_constant(self) -> bool:
        return self.is_function or (bool(self.name) and self.words <= _CONSTANT_NAMES)


class Source:
    """Raises Unreadable and Refused."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.cells = name, cells_of(name, data)
        self.lines: list[str] = []
        for cell in self.cells:
            self.lines += [""] * (cell.offset - len(self.lines)) + cell.text.split("\n")
        self.text = "\n".join(self.lines)

    @functools.cached_property
    def statements(self) -> list[Statement]:
        return [Statement(self, tokens) for tokens in self._split(tokens_of(self.text))]

    def _split(self, tokens: list[Token]) -> Iterator[list[Token]]:
        pairs, at, start = partners(tokens), 0, 0
        while at < len(tokens):
            opener = at
            at = max(at, pairs.get(at, at)) if tokens[at].text in CLOSERS else at
            last, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
            is_header = last.text == ")" and opener > start and tokens[opener - 1].text in _HEADED
            goes_on = is_header or last.kind == "operator" or last.text in ("else", "repeat")
            at += 1
            if not following or last.text == ";" or (following.line > last.line and not goes_on):
                yield tokens[start:at]
                start = at

    def place(self, line: int) -> Place | None:
        if not 0 < line <= len(self.lines):
            return None
        cell = next((cell for cell in reversed(self.cells) if cell.number and cell.offset < line), None)
        code = self.lines[line - 1].strip()[:300]
        return Place(self.name, line - cell.offset, cell.number, code) if cell else Place(self.name, line, None, code)

    def statement_at(self, line: int) -> Statement | None:
        return next((each for each in self.statements if each.line <= line <= each.last_line), None)
