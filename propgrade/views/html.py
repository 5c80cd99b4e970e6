"""Renders the pages. Each is one file that loads nothing from outside."""

import functools
from collections.abc import Iterator
from typing import Any

import jinja2

from propgrade.course.schema import Assignment
from propgrade.files import ENGINE, read_cached, write_cached
from propgrade.languages.choice import language_named
from propgrade.result import Result
from propgrade.views import svg, trace, words


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ENGINE / "views" / "templates"),
        bytecode_cache=_TemplateCache(),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals.update(words=words, svg=svg, trace=trace, language_named=language_named)
    return environment


class _TemplateCache(jinja2.BytecodeCache):
    """Jinja2's own would run damaged bytecode."""

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        bucket.bytecode_from_string(read_cached(f"templates/{bucket.key}", bytes) or b"")

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        write_cached(f"templates/{bucket.key}", bucket.bytecode_to_string())


def render_page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def page_in_pieces(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate(values)


def report(result: Result, assignment: Assignment, owner: str = "") -> str:
    """`owner` says whose report it is, where there are many."""
    return render_page("report.html", result=result, assignment=assignment, owner=owner, watch=None)
