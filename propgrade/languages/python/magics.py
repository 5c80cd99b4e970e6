"""Writes IPython's magics and shell lines as calls of Python, line for line."""

import re
import textwrap

SHELL = "_ipython_"  # The built-in that stands for get_ipython, which a script must not find.
MAGIC_LINE = re.compile(
    r"(?P<start>[ \t]*(?:[\w.][\w., ]{0,200}=[ \t]*)?)"
    r"(?:(?P<timed>%time[ \t]+(?=[^\s-]))"
    r"|(?:(?P<sign>%%?|!!?)(?!=)|(?=pip3? +install\b))(?P<rest>(?:[^\n]*\\\n)*[^\n]*))"
    r"|(?P<help>[ \t]*)(?:\?+[\w.*]+|[\w.*]{1,200}\?+)[ \t]*(?=\n|\Z)"
)
_CELL_MAGIC = re.compile(r"(?P<blank>\s*)%%(?P<name>\w+) *(?P<line>[^\n]*)\n?(?P<body>.*)", re.DOTALL)
_AROUND_PYTHON = ("time", "capture", "prun")  # These run their cell once, in the notebook's own names.
_WITHOUT_SIGN = re.compile(r"\s*(cd|run|pylab|matplotlib|pip|conda|ls|env|load_ext|mkdir) +[^\s=(][^\n]*\s*")


def as_python(magic: re.Match[str]) -> tuple[str, int]:
    """Python for what MAGIC_LINE matched, and the position at which the text goes on."""
    if magic["help"] is not None:
        return f"{magic['help']}pass", magic.end()
    if magic["timed"]:
        return magic["start"], magic.end()
    rest = magic["rest"].replace("\\\n", " ")
    lost_lines = "\n" * magic["rest"].count("\n")
    if (magic["sign"] or "!").startswith("!"):
        call = f"getoutput({rest!r})" if "=" in magic["start"] else f"system({rest!r})"
    else:
        name, _, line = rest.partition(" ")
        call = f"run_line_magic({name!r}, {line!r})"
    return f"{magic['start']}{SHELL}().{call}{lost_lines}", magic.end()


def cell_magic(text: str) -> re.Match[str] | None:
    """With the groups name, line and body."""
    return _CELL_MAGIC.fullmatch(text)


def _is_only_around(magic: re.Match[str]) -> bool:
    """`%%capture out` also sets a name, which takes IPython. Definitions are worth more, and keep their lines."""
    sets_a_name = magic["name"] == "capture" and re.search(r"(?<![\w-])\w", magic["line"])
    return magic["name"] in _AROUND_PYTHON and (not sets_a_name or bool(re.search(r"\b(def|class) ", magic["body"])))


def cell_as_python(text: str) -> str:
    """A notebook's cell without what IPython strips from it, and with its cell magic as a call."""
    text = textwrap.dedent(text)
    if text.lstrip().startswith(">>> "):
        return re.sub(r"(?m)^(>>>|\.\.\.)( |$)", "", text)
    if bare := _WITHOUT_SIGN.fullmatch(text):
        return f"{text[: bare.start(1)]}%{text[bare.start(1) :]}"
    for _ in _AROUND_PYTHON:  # They can be stacked.
        if (magic := cell_magic(text)) and _is_only_around(magic):
            text = "\n" * (magic["blank"].count("\n") + 1) + textwrap.dedent(magic["body"])
    if magic := cell_magic(text):
        body = magic["body"].removesuffix("\n") + "\n"
        call = f"{SHELL}().run_cell_magic({magic['name']!r}, {magic['line']!r}, {body!r})"
        return "\n" * magic["blank"].count("\n") + call
    first_line = re.match(r"(?:[ \t]*\n)*([ \t]+)[^\s#]", text)  # Its indent is taken from every line that has it.
    return re.sub(f"(?m)^{first_line[1]}", "", text) if first_line else text
