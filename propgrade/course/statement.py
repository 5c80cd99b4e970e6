"""What students are told of an assignment and its exercises, with the rules that the engine adds."""

import functools
import html
import re
import textwrap
from collections.abc import Callable
from typing import Any

from propgrade.course.schema import Assignment, AssignmentFile, Exercise

WIDTH = 100
FORMS = (
    "Where a statement asks for an array and says no more, a list or a tuple will do. "
    "The rounding errors of arithmetic are allowed for, but do not round a result unless you are asked to."
)
CONSTRUCT_WORDS = {
    "recursion": "recursion",
    "loop": "a loop (`for`, `while` or a comprehension)",
    "for": "a `for` statement",
    "while": "a `while` statement",
    "comprehension": "a comprehension",
    "generator": "`yield`",
    "lambda": "`lambda`",
    "if": "`if`",
    "try": "`try`",
    "global": "`global`",
}


def number(points: float | None) -> str:
    return "-" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")


def worth(spec: Exercise) -> str:
    text = "optional" if spec.optional else f"{number(spec.points)} point{'s' * (spec.points != 1)}"
    return f"{text}, advanced" if spec.advanced else text


def rules_in_words(rules: AssignmentFile) -> list[str]:
    words = [f"The best {group.count} of {', '.join(group.exercises)} count." for group in rules.best_of]
    return words + ([f"The total is capped at {rules.cap:g} points."] if rules.cap else [])


def preface(assignment: Assignment) -> str:
    packages = ", ".join(name for name in assignment.versions if name != "python")
    allowed = f"You can import the standard library and {packages}." if assignment.spec.packages is not None else ""
    parts = [assignment.spec.introduction.strip(), FORMS, " ".join([*rules_in_words(assignment.spec), allowed]).strip()]
    return "\n\n".join(filter(None, parts))


def full_statement(spec: Exercise) -> str:
    paragraphs = [spec.statement.strip()]
    for name, question in spec.questions.items():
        options = "\n".join(f"- `{key}`: {text.strip()}" for key, text in question.options.items())
        paragraphs.append(f"`{name}`. {question.text.strip()}\n\n{options}")
    for family in spec.families.values():
        worth = "" if spec.optional else f", for {family.points:g} out of {spec.points:g}"
        paragraphs.append(f"A separate check{worth}: {family.title.rstrip('.')}.")
    if demands := [words for words, applies in _demands(spec).items() if applies]:
        paragraphs.append(" ".join(demands))
    if spec.data:
        paragraphs.append(f"Your code finds {_listed(spec.data)} in its working folder.")
    if spec.forbid or spec.require:
        paragraphs.append(rules_on_code(spec))
    return "\n\n".join(filter(None, paragraphs))


def rules_on_code(spec: Exercise) -> str:
    banned = [CONSTRUCT_WORDS.get(ban) or f"`{ban.removeprefix('import ')}`" for ban in spec.forbid]
    required = f"You must use {' and '.join(CONSTRUCT_WORDS[name] for name in spec.require)}." * bool(spec.require)
    forbidden = f"You may not use {' or '.join(banned)} in this exercise." * bool(banned)
    return f"{required} {forbidden}".strip()


def wrapped(text: str, prefix: str) -> str:
    """For a starter. Prose is filled anew; lists, tables, formulas and code keep their lines."""
    if "```" not in text:
        text = re.sub(r"(?<=[^\n|])(?<!\$\$)\n(?![\s|#]|[-*] |\d+\. |\$\$)", " ", text)
    lines = (
        textwrap.wrap(line, WIDTH - len(prefix), break_long_words=False, break_on_hyphens=False)
        for line in text.splitlines()
    )
    return "\n".join((prefix + part).rstrip() for parts in lines for part in parts or [""])


def _demands(spec: Exercise) -> dict[str, bool]:
    keys = spec.row_order if isinstance(spec.row_order, list) else []
    return {
        "Return exactly the type that is asked for.": spec.exact_type,
        "Leave the arguments unchanged.": spec.arguments == "unchanged",
        "Make the change in place, in the argument itself.": spec.arguments == "in_place",
        "The order of the rows matters.": spec.row_order is True,
        f"Sort the rows by {_listed(keys)}; rows that tie may come in any order.": bool(keys),
        "The rows may come in any order.": spec.row_order is False,
        "The order of the columns matters.": spec.column_order,
        "The index does not matter.": not spec.index,
        "What you print must be exact, with its prompts and spaces.": spec.prints == "exact",
    }


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


@functools.cache
def _renderer() -> Callable[[str], str]:
    from latex2mathml.converter import convert
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def mathml(latex: str, options: dict[str, Any]) -> str:
        try:
            return convert(latex, display="block" if options["display_mode"] else "inline")
        except Exception as error:  # The converter's errors share no base class.
            raise ValueError(f"The formula ${html.unescape(latex)}$ cannot be rendered.") from error

    # Raw HTML and images are off, so that a report loads nothing from outside.
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return markdown.use(dollarmath_plugin, renderer=mathml, double_inline=True, allow_digits=False).render


def to_html(markdown: str) -> str:
    return _renderer()(markdown) if markdown else ""
