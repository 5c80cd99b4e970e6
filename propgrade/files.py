"""Atomic writes, digests and the cache."""

import functools
import hashlib
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

ENGINE = Path(__file__).resolve().parent
T = TypeVar("T")


@contextmanager
def open_atomic(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Readers see the old file or the whole new one, whatever stops the write."""
    if path.exists() and not path.is_file():  # /dev/stdout must be written to, not replaced.
        with path.open("wb") as file:
            yield file
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        os.replace(partial, path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def write_atomic(path: Path, content: str | bytes, mode: int = 0o666) -> None:
    with open_atomic(path, mode) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:32]


@functools.cache
def engine_digest() -> str:
    """Changes with any of the engine's code, however deep its folder."""
    sources = []
    for folder, inner, names in os.walk(ENGINE):
        inner[:] = sorted(set(inner) - {"__pycache__", "builtin", "new_course"})
        sources += [Path(folder, name).read_bytes() for name in sorted(names) if name.endswith((".py", ".R"))]
    return digest(sources)


@functools.cache
def cache_dir() -> Path:
    if chosen := os.environ.get("PROPGRADE_CACHE"):
        return Path(chosen).resolve()
    import platformdirs

    return platformdirs.user_cache_path("propgrade", appauthor=False)


def seal(record: object) -> bytes:
    """MessagePack behind a checksum, so that damage is noticed and cannot change a mark."""
    data = msgspec.msgpack.encode(record)
    return zlib.crc32(data).to_bytes(4, "big") + data


def unseal(data: bytes, kind: type[T]) -> T:
    body = memoryview(data)[4:]
    if zlib.crc32(body).to_bytes(4, "big") != data[:4]:
        raise msgspec.DecodeError("the checksum does not match")
    return msgspec.msgpack.decode(body, type=kind)


def read_cached(name: str, kind: type[T]) -> T | None:
    try:
        return unseal((cache_dir() / name).read_bytes(), kind)
    except (OSError, msgspec.DecodeError):
        return None


def write_cached(name: str, record: object) -> None:
    with suppress(OSError):  # A cache that cannot be written only costs time.
        cache_dir().mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomic(cache_dir() / name, seal(record), mode=0o600)
