"""Small edits to an R function, each with the words for the fault that it would prove."""

from collections.abc import Iterator
from typing import NamedTuple

from propgrade.languages.interface import Fault, Rank
from propgrade.languages.r.source import Statement
from propgrade.languages.r.tokens import Token

Splice = tuple[int, int, str]  # A span of the file's text, and what takes its place.


class Repair(NamedTuple):
    fault: Fault
    line: int
    splices: tuple[Splice, ...]


DROPPED = Fault(
    Rank.SLIP,
    "Lets R drop a dimension",
    "when a subscript picks one row or one column, R drops that dimension and gives a vector (see `drop = FALSE`)",
)
COUNTS_DOWN = Fault(
    Rank.SLIP,
    "Counts down with `:`",
    "`:` counts down when its end is below its start, so `1:0` has two items and not none (see `seq_len`)",
)
RECYCLED = Fault(
    Rank.SLIP,
    "Lets R recycle a vector down the columns",
    "R recycles a vector down the columns of a matrix, in silence, and not along each row (see `sweep`)",
)
DIAGONAL = Fault(
    Rank.SLIP,
    "Calls `diag` on one number",
    "`diag` of one number n is the n by n identity matrix, and not a matrix that holds n (see its `nrow`)",
)
# A product can also hide a dropped dimension or a recycled vector, so those are tried first.
ELEMENTWISE = Fault(Rank.GUARD, "Has `*` for `%*%`", "`*` multiplies entry by entry, and the matrix product is `%*%`")
MATRIX_PRODUCT = Fault(Rank.SLIP, "Has `%*%` for `*`", "`%*%` is the matrix product, and `*` works entry by entry")
PRECEDENCE = Fault(Rank.SLIP, "Misreads `1:n - 1`", "`:` is done before `+` and `-`, so `1:n - 1` is `(1:n) - 1`")
BY_COLUMN = Fault(Rank.SLIP, "Fills a matrix in the wrong direction", "`matrix` fills column by column unless told")
NOT_A_NUMBER = Fault(
    Rank.SLIP,
    "Keeps a matrix where a number or a vector is meant",
    "a matrix product is a matrix even if it has one entry or one column (see `drop`)",
)
SAMPLE = Fault(Rank.SLIP, "Calls `sample` on one number", "`sample` of one number n draws from `1:n`")
CODES = Fault(Rank.SLIP, "Takes a factor's codes for its labels", "`as.numeric` of a factor gives the codes 1, 2, ...")
BOUNDARY = Fault(Rank.SLIP, "Mistakes the case of equality", "the comparison is wrong where both sides are equal")
COMPARISON = Fault(Rank.REPLACEMENT, "Has a wrong comparison", "the comparison is the wrong one")
SIGN = Fault(Rank.REPLACEMENT, "Has a wrong sign", "a sign is wrong")
OPERATOR = Fault(Rank.REPLACEMENT, "Has a wrong operator", "an operator is the wrong one")
DIRECTION = Fault(Rank.SLIP, "Mixes up rows and columns", "rows and columns are mixed up")
FUNCTION = Fault(Rank.REPLACEMENT, "Calls a wrong function", "a function is not the one that is needed")
NEEDLESS = Fault(Rank.REPLACEMENT, "Has a call too many", "a function is applied that does not belong there")
NUMBER = Fault(Rank.OMISSION, "Has a wrong number", "a number is wrong")


def _both_ways(fault: Fault, pairs: str) -> list[tuple[str, str, Fault]]:
    halves = [pair.split() for pair in pairs.split(", ")]
    return [(old, new, fault) for first, second in halves for old, new in ((first, second), (second, first))]


_SWAPS = [
    ("*", "%*%", ELEMENTWISE),
    ("%*%", "*", MATRIX_PRODUCT),
    (":", "%up_to%", COUNTS_DOWN),
    ("diag", ".diagonal_of", DIAGONAL),
    ("sample", ".sample_of", SAMPLE),
    ("as.numeric", ".labels_of", CODES),
    ("as.integer", ".labels_of", CODES),
    *_both_ways(BOUNDARY, "< <=, > >="),
    *_both_ways(COMPARISON, "< >, <= >=, < >=, <= >, == !="),
    *_both_ways(SIGN, "+ -"),
    *_both_ways(OPERATOR, "* /, & |, && ||"),
    *_both_ways(DIRECTION, "nrow ncol, rowSums colSums, rowMeans colMeans, rbind cbind, crossprod tcrossprod"),
    *_both_ways(FUNCTION, "sum mean, min max, any all, sin cos, which.min which.max, max pmax, min pmin"),
    *_both_ways(FUNCTION, "colSums colMeans, rowSums rowMeans, floor ceiling, log log2, length nrow"),
]
_REMOVABLE = ("t", "abs", "sqrt", "round", "solve", "rev", "sort", "as.integer")


def repairs_of(statement: Statement) -> Iterator[Repair]:
    tokens, pairs = statement.tokens, statement.partners
    first = len(tokens) - len(statement.body)
    drops = []
    for at, token in enumerate(tokens[first:], first):
        is_call = token.kind == "name" and at + 1 in pairs and tokens[at + 1].text == "("
        for old, new, fault in _SWAPS:
            if token.text == old and (is_call or token.kind == "operator"):
                yield Repair(fault, token.line, ((token.start, token.end, new),))
        if is_call and token.text in _REMOVABLE:
            yield Repair(DIRECTION if token.text == "t" else NEEDLESS, token.line, ((token.start, token.end, ""),))
        if is_call and token.text == "matrix":
            yield Repair(BY_COLUMN, token.line, (_before(tokens[pairs[at + 1]], ", byrow = TRUE"),))
        if token.text == "[" and _picks_from_a_matrix(statement, at):
            drops.append(Repair(DROPPED, token.line, (_before(tokens[pairs[at]], ", drop = FALSE"),)))
        if token.kind == "number" and token.text.isdigit() and len(token.text) < 10:
            for near in {int(token.text) + 1, abs(int(token.text) - 1)}:
                yield Repair(NUMBER, token.line, ((token.start, token.end, str(near)),))
        if token.kind == "operator":
            yield from _around_an_operator(statement, at)
    yield from drops
    if len(drops) > 1:  # The same slip is often made for each class.
        for group in (drops, *zip(drops, drops[1:])):
            yield Repair(DROPPED, group[0].line, tuple(splice for each in group for splice in each.splices))


def _before(token: Token, text: str) -> Splice:
    return token.start, token.start, text


def _picks_from_a_matrix(statement: Statement, opener: int) -> bool:
    tokens, closer = statement.tokens, statement.partners.get(opener, opener)
    at, texts = opener + 1, []
    while at < closer:
        texts.append(tokens[at].text)
        at = max(at, statement.partners.get(at, at)) + 1
    is_assigned = [token.text for token in tokens[closer + 1 : closer + 2]] in (["<-"], ["="])
    return "," in texts and "drop" not in texts and not is_assigned


def _end_of_operand(statement: Statement, at: int) -> int | None:
    """Of a name, a number or a bracket that starts here, with the calls and subscripts that follow it."""
    tokens, pairs = statement.tokens, statement.partners
    if at >= len(tokens) or (tokens[at].kind not in ("name", "number") and tokens[at].text != "("):
        return None
    at = max(at, pairs.get(at, at))
    while at + 2 < len(tokens) and tokens[at + 1].text in ("(", "[", "$") and tokens[at + 1].line == tokens[at].line:
        at = at + 2 if tokens[at + 1].text == "$" else max(at + 1, pairs.get(at + 1, at))
    return at


def _around_an_operator(statement: Statement, at: int) -> Iterator[Repair]:
    tokens, token, end = statement.tokens, statement.tokens[at], _end_of_operand(statement, at + 1)
    if end is None:
        return

    def wrapping(function: str, last: int) -> tuple[Splice, ...]:
        return _before(tokens[at + 1], f"{function}("), (tokens[last].end, tokens[last].end, ")")

    following = tokens[end + 1].text if end + 1 < len(tokens) else ""
    further = _end_of_operand(statement, end + 2)
    if token.text in ("+", "-", "*", "/") and tokens[at + 1].kind != "number":
        yield Repair(RECYCLED, token.line, wrapping(".by_row", end))
    if token.text == ":" and following in ("+", "-") and further:
        yield Repair(PRECEDENCE, token.line, wrapping("", further))
    if token.text in ("<-", "=") and following == "%*%" and further:
        yield Repair(NOT_A_NUMBER, token.line, wrapping("drop", further))
    if token.text in ("<-", "=") and tokens[at + 1].text != "function":
        yield Repair(SIGN._replace(rank=Rank.GUESS), token.line, (_before(tokens[at + 1], "-"),))
