"""Outside a fence, a line `::: mlbook.knn` lists what that module offers.

Names in braces, as in `::: mlbook.knn {predict vote}`, choose and order the entries.
"""

import ast
import re
from collections.abc import Iterator

from mlbook.language import say
from publish.chapter import Chapter
from publish.embed import ROOT
from publish.wrapping import unbroken

Definition = ast.FunctionDef | ast.ClassDef


def expand(markdown: str, chapter: Chapter) -> str:
    """A rendered page with each such line replaced by signatures and docstrings."""

    def listing(line: re.Match[str]) -> str:
        module, *names = re.findall(r"[\w.]+", line[1])
        try:
            return "\n\n".join(_entries(module, names, chapter.lang))
        except (LookupError, SyntaxError) as error:
            place = f"{chapter.text}\n".find(f"{line[0]}\n")
            raise chapter.error(place, f"cannot list {module}: {error}") from None

    return re.sub(r"^::: (\w.*)$", listing, markdown, flags=re.M)


def paragraphs(node: Definition | ast.Module) -> list[str]:
    """A docstring's paragraphs, each on one line: each is translated by itself."""
    text = ast.get_docstring(node) or ""
    return [" ".join(part.split()) for part in text.split("\n\n") if part]


def _entries(module: str, names: list[str], lang: str) -> Iterator[str]:
    tree = _parsed(module)
    public = {node.name: node for node in _public(tree)}
    yield f"### {module} {{#{module}}}"
    yield from (unbroken(say(text, lang)) for text in paragraphs(tree))
    for name in names or public:
        if name not in public:
            raise LookupError(f"it offers no {name}, only {', '.join(public)}")
        if not (texts := paragraphs(public[name])):
            raise LookupError(f"{name} has no docstring")
        yield f'<code id="{module}.{name}">{_signature(public[name])}</code>'
        yield ":   " + "\n\n    ".join(unbroken(say(text, lang)) for text in texts)


def _parsed(module: str) -> ast.Module:
    path = ROOT.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not file.is_file():
        raise LookupError("there is no such module")
    return ast.parse(file.read_text("utf-8"), file.name)


def _public(tree: ast.Module) -> Iterator[Definition]:
    """The module's own public definitions, then those that `__all__` passes on."""
    passed_on = []
    for node in tree.body:
        if isinstance(node, Definition) and not node.name.startswith("_"):
            yield node
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            passed_on = ast.literal_eval(node.value)
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            names = {alias.name for alias in node.names} & set(passed_on)
            source = _public(_parsed(str(node.module))) if names else ()
            yield from (found for found in source if found.name in names)


def _signature(node: Definition) -> str:
    """How to call it, or a record's fields, without the types."""
    if isinstance(node, ast.ClassDef):
        fields = (field for field in node.body if isinstance(field, ast.AnnAssign))
        arguments = ", ".join(ast.unparse(field.target) for field in fields)
    else:
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        arguments = ast.unparse(node.args)
    plain = {ord(sign): f"&#{ord(sign)};" for sign in "*_'<"}
    return f"<b>{node.name}</b>({arguments.translate(plain)})"
