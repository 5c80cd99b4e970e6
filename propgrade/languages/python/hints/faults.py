"""The kinds of fault that a repair proves, in words that point at the fault and never give the repair."""

import ast
from typing import NamedTuple

from propgrade.languages.interface import Fault, Rank

SLIP, GUARD, REPLACEMENT, OMISSION, GUESS = Rank


class Fix(NamedTuple):
    replacement: ast.AST
    fault: Fault
    other: ast.AST | None = None  # A statement here is also the one to blame.


# In the words, {it} is the code that is repaired, and {other} the part of it that a Fix names.
_SHARED = "Changes an object that is shared"
_INDENTATION, _TEST = "Has a line at the wrong indentation", "Has a wrong test"
_OFF_BY_ONE, _FORMULA, _LACKS = "Is off by one", "Has a wrong formula", "Leaves something out of a formula"
_CALL, _ORDER = "Calls a function in the wrong way", "Puts the items in another order"

INSIDE_THE_LOOP = Fault(
    SLIP, _INDENTATION, "{other} runs on every pass of the loop, and should not: see its indentation"
)
INSIDE_THE_TEST = Fault(SLIP, _INDENTATION, "{other} runs only in one branch of the `if` above it: see its indentation")
OUTSIDE_THE_BLOCK = Fault(SLIP, _INDENTATION, "{other} stands outside the block above it: see its indentation")
DECIDES_EARLY = Fault(
    SLIP,
    "Leaves a loop too early",
    "{other} stands inside the loop, so it is reached too early or not at all",
)
RESET_EACH_PASS = Fault(SLIP, "Resets a variable inside a loop", "{other} starts afresh on every pass of the loop")
NEVER_RESET = Fault(
    SLIP, "Does not reset a variable", "{other} runs only once, so each pass keeps what the last one left"
)
ORDER = Fault(
    SLIP, "Has lines in the wrong order", "{other} runs at the wrong moment: the order of the lines matters here"
)
OVERWRITES = Fault(SLIP, "Overwrites a running result", "{it} throws away what the variable held before")
ACCUMULATES = Fault(GUESS, "Keeps an old value", "{it} builds on the variable's old value, and should not")
SHARED = Fault(SLIP, _SHARED, "{it} keeps the object itself and not a copy, so later changes show in both")
DROPPED = Fault(SLIP, "Has a line whose value is dropped", "the value of {it} is computed, and then not kept")
EQUAL_SIDES = Fault(
    SLIP, "Mishandles equal values in a comparison", "{it} decides wrongly when its two sides are equal"
)
ONE_EMPTY = Fault(
    SLIP, "Tests for only one kind of empty value", "{it} knows only one kind of empty value: `[]` is not `()`"
)
WHOLE = Fault(SLIP, _TEST, "{it} compares with the whole of {other}, and not with its items")
IDENTITY = Fault(SLIP, _TEST, "{it} asks whether two things are one object, and not whether they are equal")
NO_ORDER = Fault(SLIP, _ORDER, "{it} loses the order of the items, since a set keeps none")
SORTS = Fault(SLIP, _ORDER, "{it} changes the order of the items, which must stay as it was")
FIRST_EQUAL = Fault(SLIP, "Finds an item by its value", "{it} goes by the first equal item, which need not be this one")
PART_OF = Fault(SLIP, _TEST, "{it} is also true when {other} only contains the left side")
NOT_UPDATED = Fault(
    SLIP, "Never updates the best so far", "{other} keeps its first value, although {it} treats it as the best so far"
)
ALWAYS_RUNS = Fault(
    SLIP, "Runs a line in one case too many", "{other} also runs when the `if` above it has acted, and should not"
)
NOT_EMPTY = Fault(SLIP, _TEST, "{it} is no test for being empty: a sequence never equals {other}")
QUOTED = Fault(SLIP, "Writes code inside quotes", "{it} stands in quotes, so it is text, and is not worked out")
TEXT = Fault(SLIP, "Writes a number as text", "{it} is a string, because of its quotes, and not a number")
DIVISION = Fault(
    SLIP, "Confuses `/` and `//`", "{it} uses the wrong kind of division: `/` keeps a fraction, `//` drops it"
)
INTEGERS = Fault(SLIP, "Keeps floats in an array of integers", "{it} can hold only integers, so fractions are cut off")

NO_GUARD = Fault(
    GUARD, "Does not handle an empty input", "an empty {other} must get its answer before the other lines run"
)
NO_LAST_RETURN = Fault(GUARD, "Ends without a `return` for some inputs", "the last case has no `return`")

IN_PLACE = Fault(REPLACEMENT, _SHARED, "{it} changes the object in place, and so changes it wherever else it is kept")
TOO_WIDE = Fault(REPLACEMENT, _TEST, "the test {it} is true in cases where it should be false")
TOO_NARROW = Fault(REPLACEMENT, _TEST, "the test {it} is false in cases where it should be true")
REVERSED = Fault(REPLACEMENT, "Has a test the wrong way round", "the test {it} is the wrong way round")
WRONG_TEST = Fault(REPLACEMENT, _TEST, "the comparison {it} lets the wrong cases through")
JOINED = Fault(REPLACEMENT, _TEST, "{it} joins its tests wrongly: must all of them hold, or one?")
SIGN = Fault(REPLACEMENT, "Has a wrong sign", "a sign is wrong in {it}")
OPERATOR = Fault(REPLACEMENT, _FORMULA, "{it} combines its operands with the wrong operation")
FAR_OPERATOR = OPERATOR._replace(rank=GUESS)
PRODUCT = Fault(REPLACEMENT, _FORMULA, "{it} is the wrong kind of product: entry by entry, inner or outer")
SURPLUS = Fault(REPLACEMENT, _FORMULA, "in {it}, the part {other} does not belong")
NEEDLESS = Fault(REPLACEMENT, _FORMULA, "{it} does something to {other} that should not be done")
SWAPPED = Fault(REPLACEMENT, "Has two things in the wrong order", "two parts of {it} are in the wrong order")
BRACKETS = Fault(REPLACEMENT, _FORMULA, "{it} is grouped wrongly: see which operation is done first")
TRANSPOSED = Fault(REPLACEMENT, "Confuses rows and columns", "{it} confuses rows and columns")
AXIS = Fault(REPLACEMENT, "Works along the wrong axis", "{it} works along the wrong axis, or loses one")
CONSTANT = Fault(REPLACEMENT, "Has a wrong constant", "the value {it} is not the right one in {line}")
STOPS_EARLY = Fault(REPLACEMENT, _OFF_BY_ONE, "{it} stops too early, and misses the last value")
STOPS_LATE = Fault(REPLACEMENT, _OFF_BY_ONE, "{it} goes one value too far")
SHIFTED = Fault(REPLACEMENT, _OFF_BY_ONE, "{it} is off by one")
NEGATED = Fault(REPLACEMENT, "Has a test the wrong way round", "{it} is the wrong way round")
STARTS = Fault(REPLACEMENT, _OFF_BY_ONE, "{it} starts at the wrong value")
FUNCTION = Fault(REPLACEMENT, "Calls the wrong function", "{it} is not the function that is needed here")
ZERO_SIGN = Fault(REPLACEMENT, "Takes the sign of 0", "{it} gives 0 for a value of exactly 0")
ROUNDING = Fault(REPLACEMENT, "Rounds the wrong way", "{it} rounds the wrong way")
OPTION = Fault(REPLACEMENT, _CALL, "{it} does not do what is asked with its present option {other}")
PART = Fault(REPLACEMENT, _CALL, "{it} gives several things, and the code takes them for one")
LEAVES = Fault(REPLACEMENT, "Leaves a loop at the wrong time", "{it} is not what should happen to the loop here")

OFF_BY_ONE = Fault(OMISSION, _OFF_BY_ONE, "{it} is off by one in {line}")
LACKS_ONE = Fault(OMISSION, _OFF_BY_ONE, "{other} is off by one")
SPREAD = Fault(OMISSION, "Broadcasts along the wrong axis", "in {it}, {other} is spread along the wrong axis")
LACKS_SIGN = Fault(OMISSION, "Has a wrong sign", "{other} has the wrong sign")
LACKS_POWER = Fault(OMISSION, _LACKS, "{other} has the wrong power: a square or a root is missing")
LACKS_FACTOR = Fault(OMISSION, _LACKS, "{other} lacks a factor or a divisor")
LACKS_TERM = Fault(OMISSION, _LACKS, "{other} lacks a term")
LACKS_SIZE = Fault(OMISSION, _LACKS, "{other} can be negative, and its size alone should count")
LACKS_STEP = Fault(OMISSION, "Uses an input as it is", "{it} is used as it is in {line}, and needs a step first")
LACKS_CASE = Fault(OMISSION, "Tells capitals from small letters", "{it} tells capitals from small letters")
LACKS_BREAK = Fault(
    GUESS, "Leaves a loop too late", "the loop goes on after {other}, and a later pass spoils the result"
)

ANSWER = Fault(OMISSION, "Returns the wrong value in one case", "{it} is not the answer in the case that reaches it")
BROADCAST = Fault(OMISSION, _FORMULA, "{it} adds entry by entry, since one side is an array, and joins nothing")
VARIABLE = Fault(GUESS, "Uses the wrong variable", "{it} is not the variable that is needed in {line}")
INDEX = Fault(GUESS, "Takes the wrong item", "{it} takes the wrong item")
EVERY_USE = Fault(GUESS, "Uses the wrong variable", "{other} is not the variable that is needed in {it}")
POSITION = Fault(GUESS, "Confuses an item with its position", "{it} confuses an item with its position")
EMPTY_START = Fault(GUESS, "Leaves out the first item", "{line} starts empty, and the first item is never put in")
HARMFUL = Fault(GUESS, "Has a line that does harm", "{it} does more harm than good")
