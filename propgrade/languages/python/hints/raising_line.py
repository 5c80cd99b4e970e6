"""Puts an error into plain words, with the values that stood on its line."""

import ast
import builtins
import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

from propgrade.errors import nearest
from propgrade.languages.python.hints.spots import (
    EMPTY_TEXTS,
    USES_A_NONE,
    Spot,
    gives_none,
    names_in,
    on_its_line,
    setters_of,
    values_of,
)
from propgrade.languages.python.mutation import called_name
from propgrade.result import Diagnosis
from propgrade.sandbox.protocol import Raised

_NOUNS = {"int": "a whole number", "float": "a float", "str": "a string", "bool": "True or False", "NoneType": "None"}
_NOUNS["builtin_function_or_method"] = "one of Python's own functions"
_WRONG_TYPE, _WRONG_SHAPE = "Uses a value as if it had another type", "Combines arrays whose shapes do not fit"
# For a message of Python's: its meaning, in which {0} and {1} are the types that it names, and a heading.
_MEANINGS = {
    r"concatenate (\w+) \(not \"(\w+)\"\)": (
        "`+` joins {0} only with another of its kind, and not with {1}",
        _WRONG_TYPE,
    ),
    r"unsupported operand.*'([\w.]+)' and '([\w.]+)'": ("this operator cannot combine {0} and {1}", _WRONG_TYPE),
    r"not supported between instances of '([\w.]+)' and '([\w.]+)'": ("{0} cannot be compared with {1}", _WRONG_TYPE),
    r"'([\w.]+)' object cannot be interpreted as an integer": ("a whole number is needed, and not {0}", _WRONG_TYPE),
    r"indices must be integers.*not '?([\w.]+)": ("a position must be a whole number, and not {0}", _WRONG_TYPE),
    r"only integers, slices|arrays used as indices": ("an index must be a whole number or a mask", _WRONG_TYPE),
    r"'([\w.]+)' object (?:does not|doesn't) support item": ("the items of {0} cannot be changed", _WRONG_TYPE),
    r"'([\w.]+)' object is not subscriptable": ("{0} has no positions to pick from with `[ ]`", _WRONG_TYPE),
    r"type '([\w.]+)' has no len": ("{0} has no length", _WRONG_TYPE),
    r"type '([\w.]+)' is not iterable": ("`in` looks through a collection, and not through {0}", _WRONG_TYPE),
    r"cannot unpack non-iterable ([\w.]+)": ("{0} cannot be split into several names", _WRONG_TYPE),
    r"'([\w.]+)' object is not iterable": ("a collection is needed, and {0} has no items to go through", _WRONG_TYPE),
    r"'([\w.]+)' object is not callable": ("round brackets call a function, and this is {0}", _WRONG_TYPE),
    r"unhashable type: '([\w.]+)'": ("{0} cannot be a key or a member of a set", _WRONG_TYPE),
    r"(?:too many|not enough) values to unpack": ("the names do not match the number of values", _WRONG_TYPE),
    r"empty (?:sequence|list|set)|argument is empty|zero-size": (
        "there is no item to take",
        "Takes an item of nothing",
    ),
    r"missing \d+ required|takes (?:\w+ ){1,5}arguments? \(?(?:but )?\d": (
        "the call has the wrong number of arguments",
        "Calls a function with the wrong number of arguments",
    ),
    r"multiply sequence by non-int of type '([\w.]+)'": ("a sequence cannot be multiplied by {0}", _WRONG_TYPE),
    r"(?:int|float)\(\) argument must be.*not '([\w.]+)'": (
        "one value is needed, and not the whole of {0}",
        _WRONG_TYPE,
    ),
    r"invalid literal for int|could not convert string": ("this text is not a number", _WRONG_TYPE),
    r"not in (?:list|tuple)|substring not found": (
        "the method looks for an item with this value, and there is none",
        "Looks for an absent item",
    ),
    r"pop index out of range": (
        "`pop` takes a position, and there is no item at this one",
        "Uses a position that does not exist",
    ),
    r"changed size during iteration": ("it grows or shrinks while a loop goes over it", "Changes what it loops over"),
    r"^ZeroDivisionError": ("the divisor is 0", "Divides by 0"),
    r"^OverflowError": ("an exponential or a power grows past the largest float", "Overflows"),
    r"math domain error|expected a (?:nonnegative|positive) input": (
        "a root or a logarithm is taken of a number that is too small",
        "Takes a root or a logarithm of too small a number",
    ),
    r"truth value of an? (?:array|Series|DataFrame)": (
        "many values stand where one True or False is needed",
        "Uses an array as one truth value",
    ),
    r"Cannot cast ufunc .* to dtype..int": (
        "the array that is updated in place holds integers, and the update does not",
        "Updates an array of integers with floats",
    ),
    r"Singular matrix": ("the matrix has no inverse for this input", "Inverts a singular matrix"),
    r"broadcast|mismatch in its core|not aligned|dimensions?\b|reshape": ("the shapes do not fit", _WRONG_SHAPE),
}


class _Case(NamedTuple):
    raised: Raised
    spot: Spot
    suspects: list[ast.AST]  # The expression that raised and its parts, or else all that are on the line.

    @property
    def names(self) -> list[str]:
        return names_in(self.suspects) if self.suspects[0] is not self.spot.statement else self._of_the_line

    @property
    def _of_the_line(self) -> list[str]:
        target = (
            getattr(self.spot.statement, "target", None) if isinstance(self.spot.statement, ast.AugAssign) else None
        )
        return list(dict.fromkeys([*names_in([target] if target else [], ast.Store), *names_in(self.suspects[1:])]))

    def kind_of(self, name: str) -> str:
        return self.raised.values[name].kind if name in self.raised.values else ""

    def told(self, meaning: str, heading: str) -> Diagnosis:
        values = values_of(self.names, self.raised.values)
        where = f"In {self.spot.quote(self.suspects[0])}"
        return self.spot.blame(
            f"{where}, {values}: {meaning}." if values else f"{where}, {meaning}.", "exception", heading
        )


def explain_line(raised: Raised, spot: Spot) -> Diagnosis | None:
    nodes = list(on_its_line(spot.statement))
    exact = (node for node in nodes if isinstance(node, ast.expr) and node.lineno == spot.line)
    culprit = next((node for node in exact if (node.col_offset, node.end_col_offset) == raised.columns), None)
    if isinstance(getattr(culprit, "ctx", None), ast.Store) and raised.kind == "ValueError":
        culprit = None  # What is stored matters as much as where.
    case = _Case(raised, spot, list(ast.walk(culprit)) if culprit else [spot.statement, *nodes])
    return next(filter(None, (explain(case) for explain in _EXPLANATIONS)), None)


def _noun(kind: str) -> str:
    name = "array" if kind.endswith("ndarray") else kind.rpartition(".")[2]
    return _NOUNS.get(kind) or f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def _none(case: _Case) -> Diagnosis | None:
    if "NoneType" not in case.raised.text:
        return None
    spot = case.spot
    if name := next((name for name in case.names if case.kind_of(name) == "NoneType"), None):
        return spot.blame_for_none(name)
    whole = case.suspects[0] if case.raised.kind == "TypeError" else None
    call = next((node for node in case.suspects if gives_none(node) and node is not whole), None)
    return spot.blame(f"{spot.why_none(call)}, which this line then uses.", "slip", USES_A_NONE) if call else None


def _method_not_called(case: _Case) -> Diagnosis | None:
    if not re.search(r"'(builtin_function_or_method|method|function)'", case.raised.text):
        return None
    heading, spot = "Names a function without calling it", case.spot
    for name in (name for name in case.names if case.kind_of(name) == "function"):
        for setter in setters_of(name, spot.body):
            if isinstance(setter, ast.Assign) and isinstance(setter.value, (ast.Attribute, ast.Name)):
                hint = f"`{name}` holds a function, and not its result: {spot.quote(setter.value)} is not called."
                return spot.blame(f"{hint} A call needs round brackets.", "slip", heading, setter)
    subscript = next((node for node in case.suspects if isinstance(node, ast.Subscript)), None)
    if subscript and "subscriptable" in case.raised.text:
        hint = f"{spot.quote(subscript.value)} is a function, so it takes round brackets, and not square ones."
        return spot.blame(hint, "slip", heading)
    owner = getattr(case.suspects[0], "value", None)
    if "has no attribute" in case.raised.text and not isinstance(owner, ast.Attribute):
        return None
    return case.told("a function stands where its result is needed. A call needs round brackets", heading)


def _built_in_name(case: _Case) -> Diagnosis | None:
    called = {getattr(node.func, "id", "") for node in case.suspects if isinstance(node, ast.Call)}
    heading, spot = "Uses the wrong variable", case.spot
    for name in (name for name in case.names if hasattr(builtins, name)):
        if name in called and "not callable" in case.raised.text and case.kind_of(name) not in ("", "function", "type"):
            hint = f"Your variable `{name}` hides Python's function of that name, which then cannot be called."
            return spot.blame(hint, "slip", heading, next(iter(setters_of(name, spot.body)), None))
        is_meant = re.search(
            rf"'type'|^descriptor .* '{name}'|type '{name}' is not subs|unbound method", case.raised.text
        )
        if is_meant and name not in called and name not in case.raised.values:
            close = nearest(name, case.raised.values, cutoff=0.4)
            hint = f"`{name}` is Python's own type, and not one of your variables."
            return spot.blame(hint + f" Did you mean `{close}`?" * bool(close), "slip", heading)
    return None


def _absent_item(case: _Case) -> Diagnosis | None:
    subscripts = [node for node in case.suspects if isinstance(node, ast.Subscript)]
    owner = case.raised.values.get(getattr(subscripts[0].value, "id", "")) if subscripts else None
    is_known = len(subscripts) == 1 or case.suspects[:1] == subscripts[:1] or (owner and owner.text in EMPTY_TEXTS)
    is_key, text = case.raised.kind == "KeyError", case.raised.text
    if not is_known or not (is_key or re.search(r"(?<!pop )index out of range|of bounds", text)):
        return None
    if not (values := values_of(names_in(subscripts[:1]), case.raised.values, with_entries=is_key)):
        return None
    hint = f"{values}, so there is no {case.spot.quote(subscripts[0])}."
    hint += " Assigning to a position does not make a list longer." * ("assignment index" in text)
    return case.spot.blame(hint, "exception", f"Uses a {'key' if is_key else 'position'} that does not exist")


def _item_added_to_a_list(case: _Case) -> Diagnosis | None:
    heading, text = "Adds a bare item to a list with `+`", case.raised.text
    match case.spot.statement, re.search(r"^'(\w+)' object is not iterable", text):
        case ast.AugAssign(ast.Name(name), ast.Add()), found if found and case.kind_of(name) == "list":
            meaning = f"`+=` adds the items of another list to a list, and cannot add {_noun(found[1])} by itself"
            return case.told(meaning, heading)
    if found := re.search(r'concatenate (list|tuple) \(not "(?!list|tuple)(\w+)"', text):
        meaning = f"`+` joins a {found[1]} only with another {found[1]}, and cannot add {_noun(found[2])} by itself"
        return case.told(meaning, heading)
    return None


def _item_for_a_position(case: _Case) -> Diagnosis | None:
    if not re.search(r"indices must be integers|index out of range", case.raised.text):
        return None
    loops = [loop for loop in case.spot.around if isinstance(loop, ast.For) and isinstance(loop.iter, ast.Name)]
    for loop, node in itertools.product(loops, case.suspects):
        is_pop = isinstance(node, ast.Call) and called_name(node) == "pop" and node.args
        index = vars(node)["args"][0] if is_pop else getattr(node, "slice", None)
        if (
            isinstance(index, ast.Name)
            and index.id == getattr(loop.target, "id", "")
            and names_in([node])[0] == vars(loop.iter)["id"]
        ):
            meaning = f"the loop gives `{index.id}` the items of {case.spot.quote(loop.iter)}, and not their positions"
            return case.told(meaning, "Confuses an item with its position")
    return None


def _keys_for_pairs(case: _Case) -> Diagnosis | None:
    loop = case.spot.statement
    if "unpack" not in case.raised.text or not isinstance(loop, ast.For) or not isinstance(loop.iter, ast.Name):
        return None
    hint = f"`{loop.iter.id}` is a dict, and a loop over a dict gives its keys alone. Its method `items` gives pairs."
    return (
        case.spot.blame(hint, "slip", "Takes a dict's keys for pairs") if case.kind_of(loop.iter.id) == "dict" else None
    )


def _absent_attribute(case: _Case) -> Diagnosis | None:
    if not (found := re.search(r"^'([\w.]+)' object has no attribute '(\w+)'", case.raised.text)):
        return None
    kind, wanted = found.groups()
    own = getattr(builtins, kind, None)
    close = own and nearest(wanted, [name for name in dir(own) if name[0] != "_"], cutoff=0.8)
    meaning = f"{_noun(kind)} has no `{wanted}`"
    if close:
        meaning += f", but it has `{close}`"
    elif kind in ("tuple", "str") and hasattr(list, wanted):
        meaning += ". That is a method of lists, which can be changed"
    return case.told(meaning, "Uses a method that the value does not have")


def _known_message(case: _Case) -> Diagnosis | None:
    for sign, (meaning, heading) in _MEANINGS.items():
        if found := re.search(sign, f"{case.raised.kind}: {case.raised.text}"):
            return case.told(meaning.format(*map(_noun, found.groups())), heading)
    return None


def _values_alone(case: _Case) -> Diagnosis | None:
    values = values_of(case.names, case.raised.values)
    hint, kind = f"In {case.spot.quote(case.suspects[0])}, {values}.", case.raised.kind
    heading = f"Raises {kind}" if hasattr(builtins, kind) else "Raises an error"
    return case.spot.blame(hint, "exception", heading) if values else None


_EXPLANATIONS: tuple[Callable[[_Case], Diagnosis | None], ...] = (
    _none,
    _method_not_called,
    _built_in_name,
    _item_for_a_position,
    _absent_item,
    _item_added_to_a_list,
    _keys_for_pairs,
    _absent_attribute,
    _known_message,
    _values_alone,
)
