"""The files of a submission as sources, read only when something asks for them."""

import functools
import posixpath
from collections.abc import Mapping

from propgrade.languages.python import magics
from propgrade.languages.python.cells import Document, read_document
from propgrade.languages.python.names import Import
from propgrade.languages.python.source import Source
from propgrade.submission.upload import Refused, Unreadable, is_code

MAX_READ_CHARACTERS = 6_000_000
# The judge keeps the trees of this much code. It knows the rest by names alone, which costs hints but no mark.
MOST_PARSED_CHARACTERS = 300_000
LONGEST_PARSED_STEP = 60_000


class SourceTree:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)
        self.written: dict[str, bytes] = {}  # By a notebook's %%writefile cells.
        self._sources: dict[str, Source] = {}
        self._read = self._parsed = 0

    def add(self, name: str, document: Document) -> Source:
        """Raises Refused."""
        source = self._sources[name] = Source(name, document, self._may_parse)
        self._read += len(source.text)
        if self._read > MAX_READ_CHARACTERS:
            raise Refused(f"The submission holds more than the limit of {MAX_READ_CHARACTERS:,} characters of code.")
        for cell in document.cells if "%%" in source.text else ():
            if (magic := magics.cell_magic(cell.text)) and magic["name"] in ("writefile", "file"):
                written = posixpath.join(posixpath.dirname(name), magic["line"].strip(" \"'"))
                self.written[posixpath.normpath(written)] = magic["body"].encode()
        self.files |= self.written
        return source

    def source(self, name: str) -> Source:
        """Raises Refused and Unreadable."""
        return self._sources.get(name) or self.add(name, read_document(name, self.files[name]))

    def readable(self, name: str) -> Source | None:
        """A file of code that is not past a limit. A runner may load one that is, so this refuses nothing."""
        try:
            return self.source(name) if name in self._sources or (name in self.files and is_code(name)) else None
        except (Refused, Unreadable):
            return None

    def _may_parse(self, text: str) -> bool:
        is_affordable = len(text) <= LONGEST_PARSED_STEP and self._parsed + len(text) <= MOST_PARSED_CHARACTERS
        self._parsed += len(text) * is_affordable
        return is_affordable

    @functools.cached_property
    def by_module_name(self) -> dict[str, list[str]]:
        """The files of code, by the last part of the name that would import them."""
        found: dict[str, list[str]] = {}
        for name in filter(is_code, self.files):
            found.setdefault(posixpath.basename(_as_module(name)), []).append(name)
        return found

    def imported(self, importer: Source, module: str, level: int = 0) -> Source | None:
        """The submitted file that an import means: the one beside the importer, or else the shallowest."""
        path = module.replace(".", "/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(importer.name), *[".."] * (level - 1), path))
        names = self.by_module_name.get(posixpath.basename(beside), [])
        found = [
            n for n in names if _as_module(n) == beside or (not level and f"/{_as_module(n)}".endswith(f"/{path}"))
        ]
        found = [name for name in found if name != importer.name]
        best = min(found, key=lambda n: (_as_module(n) != beside, not n.endswith(".py"), n.count("/"), n), default="")
        return self.readable(best)

    def submodule(self, importer: Source, imported: Import) -> Source | None:
        """The file that an import binds as a whole module."""
        module = ".".join(filter(None, [imported.module, imported.member]))
        return self.imported(importer, module, imported.level)


def _as_module(name: str) -> str:
    return posixpath.splitext(name)[0].removesuffix("/__init__")
