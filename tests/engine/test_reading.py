"""The judge's reading of code is bounded: its cost grows in step with the size."""

import ast
import io
import tarfile

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from propgrade.languages.python import magics, sourcetree, steps
from propgrade.submission.archives import add_file
from propgrade.submission.upload import Refused, Upload
from tests.engine.programs import LABELS, RIGHT, USES_ONE, WRONG


@pytest.fixture
def parsed(monkeypatch):
    """The length of every text that this process parses as a student's."""
    lengths, parse = [], steps._parse
    monkeypatch.setattr(steps, "_parse", lambda text: lengths.append(len(text)) or parse(text))
    return lengths


@pytest.mark.parametrize(
    "line", ["a=(1,\n", "'''\n(\n", "@a\n", "if a:\n    !ls\n" + "    %a\n" * 9, "[\n]]\n(", '"\\\n']
)
def test_the_text_that_is_parsed_grows_in_step_with_the_file(parsed, line):
    text = line * (100_000 // len(line))
    list(steps.split(text))
    assert sum(parsed) < 8 * len(text) + 200_000


@pytest.mark.parametrize("above", ["a=(1,\n" * 300, "L = []\n" + "L.append(1)\n" * 5000, "1;x=1\n" * 11_000], ids=len)
def test_long_or_broken_code_above_an_answer_costs_nothing(outcome, above):
    assert outcome(above + RIGHT).status == "passed"
    assert outcome(above + WRONG).status == "failed"


def test_the_judge_leaves_huge_literals_to_the_runner(grade, parsed):
    literal = f"DATA = [{'1,' * 100_000}]\n"
    files = {f"d{n}.py": f"{literal}# scores" for n in range(10)}
    result = grade(files | {"w.py": literal + "ONE = DATA[0]\n" + USES_ONE + LABELS.replace(">=", ">")})
    assert [outcome.status for outcome in result.exercises[:2]] == ["passed", "failed"]
    assert result.exercises[1].diagnosis.line == 6 and sum(parsed) <= sourcetree.MOST_PARSED_CHARACTERS


def test_too_much_code_is_refused_unparsed(grade, parsed):
    result = grade({f"d{n}.py": "[]," * 600_000 + "scores" for n in range(5)})
    assert "more than the limit" in result.notes[0] and not parsed


def test_a_tar_bomb_is_refused(monkeypatch):
    monkeypatch.setattr("propgrade.submission.archives.MAX_TOTAL_BYTES", 1 << 20)
    buffer, member = io.BytesIO(), tarfile.TarInfo(".hidden")
    member.size = 2 << 20
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(bytes(member.size)))
    with pytest.raises(Refused, match="unpacked"):
        add_file(Upload(), "hw.tar.gz", buffer.getvalue())


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\nx = 1",
        "a = !ls -l\nb = %env HOME",
        "for i in (1, 2):\n    !echo 'it\"s\n    %cd ..",
        "x = (3\n% 2\n!= 1)\n%ls",
        "s = '''\n%run a\n!ls\n'''\n!ls",
        "%%writefile -a h.py\nx = 1\n",
        "\n\n  x = 1\n  y = 2",
        ">>> def f():\n...     return 1",
    ],
)
def test_magics_become_the_calls_that_ipython_makes(cell):
    ours = "\n".join(ast.unparse(step.node) for step in steps.split(magics.cell_as_python(cell)))
    theirs = ast.unparse(ast.parse(TransformerManager().transform_cell(cell)))
    assert ours.replace(magics.SHELL, "get_ipython").split() == theirs.split()
