"""R, behind the interface that every language has."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from propgrade.course.schema import Assignment, Exercise
from propgrade.course.statement import to_html
from propgrade.files import digest, engine_digest, read_cached, write_cached
from propgrade.languages.r import is_in_r, literals, wording
from propgrade.languages.r.installation import has_r, installation
from propgrade.languages.r.positions import shifted
from propgrade.languages.r.source import Source
from propgrade.languages.r.starter import starter_script
from propgrade.languages.r.work import RWork
from propgrade.result import Outcome
from propgrade.sandbox import Runtime
from propgrade.submission.upload import Unreadable, Upload
from propgrade.values.show import describe, is_too_long

MOST_CANDIDATES = 200
_COUNTED_FROM_0 = "A bare position in this message is counted from 0, and is one less than yours."
_OWN_WORDS = ("exception", "repair", "syntax", "name", "pitfall", "none", "signature", "endless")


class R:
    name = "R"

    @property
    def runtime(self) -> Runtime:
        return installation().runtime

    def read(self, upload: Upload, assignment: Assignment) -> tuple[list[RWork], list[str]]:
        sources, notes = _sources(upload)
        names = [name for name in sources if upload.main in ("", name)]
        return [RWork(self, upload, sources, name, assignment) for name in names], notes

    def defined_names(self, upload: Upload, wanted: Collection[str]) -> dict[str, set[str]]:
        sources = [source for name, source in _sources(upload)[0].items() if upload.main in ("", name)]
        return {source.name: {each.name for each in source.statements} & set(wanted) for source in sources}

    def absent_packages(self, assignment: Assignment) -> list[str]:
        listed = assignment.spec.r.packages
        found = installation() if listed and has_r() else None
        return [name for name in listed if not found or not found.has_package(name)]

    def starter(self, assignment: Assignment) -> str:
        return starter_script(assignment)

    def statement_html(self, assignment: Assignment, name: str) -> str:
        """Kept in the cache, since the renderer is slow to import."""
        text = wording.statement(assignment.tasks[name].spec, assignment)
        key = f"r/{digest(text, engine_digest())}"
        if (page := read_cached(key, str)) is None:
            write_cached(key, page := to_html(text))
        return page

    def show_signature(self, spec: Exercise) -> str:
        return f"{spec.name}({', '.join(wording.parameters_in_r(spec))})"

    def show_values(self, values: Mapping[str, Any]) -> str:
        return "\n".join(
            f"{name} <- NULL # Too long to show: {describe(value)}."
            if is_too_long(value)
            else f"{name} <- {literals.exact(value)}"
            for name, value in values.items()
        )

    def show_call(self, spec: Exercise, arguments: Mapping[str, Any]) -> str:
        given = {name: shifted(value, name in spec.r.positions) for name, value in arguments.items()}
        return f"{self.show_values(given)}\n{spec.r.call.strip() or self.show_signature(spec)}".strip()

    def show_result(self, spec: Exercise, value: Any) -> str:
        def named(item: Any, parts: Collection[str]) -> Any:
            if not isinstance(item, (list, tuple)) or len(item) != len(parts) or not parts:
                return item
            return {part: shifted(each, part in spec.r.positions) for part, each in zip(parts, item)}

        if spec.r.items and isinstance(value, (list, set, frozenset)):
            return literals.short([named(item, spec.r.items) for item in sorted(value, key=literals.short)])
        value = shifted(value, "result" in spec.r.positions)
        return literals.short(value if isinstance(spec.returns, str) else named(value, spec.returns))

    def reworded(self, outcome: Outcome, assignment: Assignment) -> Outcome:
        spec, diagnosis = assignment.tasks[outcome.id].spec, outcome.diagnosis

        def in_r(text: str) -> str:
            return wording.message(text, spec, assignment)

        if diagnosis and diagnosis.cause not in _OWN_WORDS:
            diagnosis = replace(diagnosis, hint=in_r(diagnosis.hint), heading=in_r(diagnosis.heading))
        has_positions = (
            outcome.status == "failed" and not outcome.traceback and set(spec.r.positions) - set(spec.inputs)
        )
        return replace(
            outcome,
            message=in_r(outcome.message) if outcome.status == "failed" else outcome.message,
            rule=in_r(outcome.rule),
            diagnosis=diagnosis,
            notes=outcome.notes + [_COUNTED_FROM_0] * bool(has_positions),
        )


def _sources(upload: Upload) -> tuple[dict[str, Source], list[str]]:
    """And notes on those that cannot be read. Raises Refused and Unreadable."""
    names = [name for name, data in upload.files.items() if is_in_r(name, data)]
    sources, notes = {}, []
    for name in names[:MOST_CANDIDATES]:
        try:
            sources[name] = Source(name, upload.files[name])
        except Unreadable as problem:
            notes.append(str(problem))
    if not sources or upload.main not in ("", *sources):
        raise Unreadable(" ".join(notes))
    return sources, notes


R_LANGUAGE = R()
