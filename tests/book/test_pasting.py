"""Every visible block can be pasted at the `>>>` prompt of Python 3.12."""

import ast
from codeop import compile_command
from pathlib import Path

import pytest

from publish import addresses, lab

DOCS = Path(__file__).parents[2] / "docs"


def pastes(code):
    """Whether the prompt, fed line by line, makes the same program of the code."""
    statements, pending = [], []
    for line in [*code.splitlines(), ""]:
        pending.append(line)
        try:
            if compile_command("\n".join(pending)):
                statements += ast.parse("\n".join(pending)).body
                pending = []
        except SyntaxError:
            return False
    return list(map(ast.dump, statements)) == list(map(ast.dump, ast.parse(code).body))


@pytest.mark.parametrize(
    "code, sound",
    [
        ("for a in b:\n    print(a)\n\nprint(1)", True),
        ('def f():\n    """One.\n\n    Two."""\n    return [1,\n\n2]', True),
        ("for a in b:\n    print(a)\nprint(1)", False),
        ("def f():\n    a = 1\n\n    return a", False),
        ("if a:\n    b = 1\n\nelse:\n    b = 2", False),
    ],
)
def test_the_prompt_wants_a_blank_line_after_a_body_and_none_inside(code, sound):
    assert pastes(code) == sound


@pytest.mark.parametrize("name", addresses.sources(DOCS))
def test_each_block_pastes(name):
    blocks = [cell for cell in lab.read(DOCS / name).cells() if cell.kind == "python"]
    assert [cell.lines[0] for cell in blocks if not pastes(cell.code)] == []
