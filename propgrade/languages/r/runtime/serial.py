"""R's own serialisation of vectors and lists (version 2, in the machine's byte order), which keeps every bit."""

import struct
from typing import Any, NamedTuple

import numpy as np

NA_INTEGER = -(2**31)
_SYMBOL, _PAIR, _CHARACTERS, _LOGICAL, _INTEGER, _REAL, _COMPLEX, _STRINGS, _LIST = 1, 2, 9, 10, 13, 14, 15, 16, 19
_NULL, _SEEN_BEFORE = 254, 255
_IS_OBJECT, _HAS_ATTRIBUTES, _HAS_TAG, _IS_UTF8 = 1 << 8, 1 << 9, 1 << 10, 1 << 15
_HEADER = b"B\n" + struct.pack("=iii", 2, 0x040100, 0x020300)
_DTYPES = {_LOGICAL: "i4", _INTEGER: "i4", _REAL: "f8", _COMPLEX: "c16"}
_TYPES = {"b": _LOGICAL, "i": _INTEGER, "f": _REAL, "c": _COMPLEX}
_one, _two = struct.Struct("=i"), struct.Struct("=ii")


class Vector(NamedTuple):
    """An array holds numbers or logicals, a tuple holds strings, and a list is a list. R's NULL is None."""

    items: Any
    attributes: dict[str, "Vector"] = {}

    def attribute(self, name: str) -> list[Any]:
        return list(self.attributes[name].items) if name in self.attributes else []


def dumps(value: Vector | None) -> bytes:
    pieces = [_HEADER]
    _write(value, pieces)
    return b"".join(pieces)


def _characters(text: str | None) -> bytes:
    data = (text or "").replace("\0", "").encode(errors="replace")
    return _two.pack(_CHARACTERS, -1) if text is None else _two.pack(_CHARACTERS | _IS_UTF8, len(data)) + data


def _write(value: Vector | None, pieces: list[bytes]) -> None:
    if value is None:
        pieces.append(_one.pack(_NULL))
        return
    items, attributes = value
    kind = _LIST if type(items) is list else _STRINGS if type(items) is tuple else _TYPES[items.dtype.kind]
    pieces.append(
        _two.pack(kind | _HAS_ATTRIBUTES * bool(attributes) | _IS_OBJECT * ("class" in attributes), len(items))
    )
    if kind == _LIST:
        for item in items:
            _write(item, pieces)
    else:
        pieces += map(_characters, items) if kind == _STRINGS else [items.astype(_DTYPES[kind], copy=False).tobytes()]
    for name, attribute in attributes.items():
        pieces += [_two.pack(_PAIR | _HAS_TAG, _SYMBOL), _characters(name)]
        _write(attribute, pieces)
    pieces += [_one.pack(_NULL)] * bool(attributes)


def loads(data: bytes) -> Any:
    """Integers and logicals that hold an NA become floats, with NaN in its place."""
    return _Reader(data).value()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, len(_HEADER)
        self._symbols: list[str] = []

    def _integer(self) -> int:
        self._at += 4
        return int(_one.unpack_from(self._data, self._at - 4)[0])

    def _characters(self) -> str | None:
        self._at += 4
        size = self._integer()
        self._at += max(size, 0)
        return None if size < 0 else self._data[self._at - size : self._at].decode(errors="replace")

    def _symbol(self) -> str:
        flags = self._integer()
        if flags & 0xFF == _SEEN_BEFORE:
            return self._symbols[(flags >> 8) - 1]
        self._symbols.append(self._characters() or "")
        return self._symbols[-1]

    def _numbers(self, kind: int, length: int) -> Any:
        numbers = np.frombuffer(self._data, _DTYPES[kind], length, self._at)
        self._at += numbers.nbytes
        if kind in (_REAL, _COMPLEX):
            return numbers
        if length and numbers.min() == NA_INTEGER:
            return np.where(numbers == NA_INTEGER, np.nan, numbers)
        return numbers.astype(bool if kind == _LOGICAL else np.int64)

    def value(self) -> Any:
        flags = self._integer()
        if (kind := flags & 0xFF) == _NULL:
            return None
        length = self._integer()
        items: Any
        if kind == _LIST:
            items = [self.value() for _ in range(length)]
        else:
            items = (
                tuple(self._characters() for _ in range(length)) if kind == _STRINGS else self._numbers(kind, length)
            )
        attributes = {}
        while flags & _HAS_ATTRIBUTES and self._integer() & 0xFF != _NULL:
            name = self._symbol()
            attributes[name] = self.value()
        return Vector(items, attributes)
