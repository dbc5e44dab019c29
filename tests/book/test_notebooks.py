"""Each download, run in a real kernel that has only what its first cell installs."""

import json
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from publish import addresses
from tests.copies import new_project
from tests.parsing import parsed
from tests.serving import SITE_URL

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [
    addresses.notebook(name)
    for name in addresses.sources(DOCS)
    if name.count("/") > 1 and "/reference/" not in name
]
RICH = {
    "image/svg+xml": "picture",
    "image/png": "picture",  # how a reader's kernel shows a plain plot
    "text/latex": "formula",
    "text/html": "table",
}


# One kernel serves every notebook, and forgets all but the libraries between them.
AFRESH = """
import gc, os, sys
gc.freeze()  # or each collection would walk through every library
os.chdir({!r})
[sys.modules.pop(name) for name in list(sys.modules) if name.startswith("mlbook")]
%reset -f
"""


def execute(client, cells):
    client.nb = new_notebook(cells=deepcopy(cells))
    return [client.execute_cell(cell, i) for i, cell in enumerate(client.nb.cells)]


def outputs(cell):
    """What a cell printed or wrote out, and how many tables and pictures it shows."""
    text, kinds = "", []
    for output in cell.get("outputs", []):
        data = output.get("data", {"text/plain": output.get("text")})
        rich = [name for kind, name in RICH.items() if kind in data]
        kinds += rich[:1]
        if not rich and output.get("name") != "stderr":
            text += data["text/plain"]
    return text.replace("\r\n", "\n").strip(), kinds


@pytest.fixture(scope="module")
def reader(site, address, tmp_path_factory):
    """A kernel that has run a notebook's first cell, and that cell's command."""
    folder = tmp_path_factory.mktemp("reader")
    python = new_project(folder).python
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "Reader", "language": "python"}
    (folder / "kernels/reader").mkdir(parents=True)
    (folder / "kernels/reader/kernel.json").write_text(json.dumps(spec))
    first = nbformat.read(site / PAGES[0], 4).cells[0]
    command = first.source.splitlines()[-1]
    first.source = first.source.replace(SITE_URL, address)
    client = NotebookClient(new_notebook(), kernel_name="reader")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder))
        patch.setenv("IPYTHONDIR", str(folder / "ipython"))
        patch.setenv("PIP_NO_INDEX", "1")
        patch.delenv("MPLBACKEND", raising=False)
        with client.setup_kernel(cwd=folder):
            where = new_code_cell("import mlbook; print(mlbook.__file__)")
            _, found = execute(client, [first, where])
            assert Path(outputs(found)[0]).resolve().is_relative_to(folder / "env")
            yield client, command


@pytest.mark.parametrize("name", PAGES)
def test_a_kernel_gives_the_outputs_that_were_saved(site, reader, name, tmp_path):
    client, command = reader
    saved = nbformat.read(site / name, 4)
    nbformat.validate(saved)
    first, *cells = saved.cells
    assert first.source.splitlines()[-1] == command
    execute(client, [new_code_cell(AFRESH.format(str(tmp_path)))])
    for cell, again in zip(cells, execute(client, cells), strict=True):
        if "..." not in cell.source or cell.get("outputs"):  # a starter has not run
            assert outputs(again) == outputs(cell), cell.source


@pytest.mark.parametrize("name", PAGES)
def test_a_page_links_to_a_notebook_of_its_code_figures_and_prose(site, name):
    page = parsed((site / name).with_suffix("") / "index.html").article
    assert page.select_one(".download a[download]")["href"] == f"../{Path(name).name}"
    cells = nbformat.read(site / name, 4).cells
    sources = iter(cell.source.strip() for cell in cells if cell.cell_type == "code")
    for block in page.select(".language-python"):
        code = block.get_text().strip()
        assert any(source.endswith(code) for source in sources)  # in order
    saved = (o.get("text", "").strip() for c in cells for o in c.get("outputs", []))
    assert all(box.text.strip() in saved for box in page.select("pre.output"))
    kinds = [kind for cell in cells for kind in outputs(cell)[1]]
    assert kinds.count("picture") == len(page.select("figure"))
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert prose.count("\n## ") == len(page.select("h2"))
    assert prose.count("\n### ") >= len(page.select(".exercise"))
    marks = "{python}", "<!--", "!!!", "???", "{#", "{site}", ".md", "\0", "\n    "
    assert [mark for mark in marks if mark in prose] == []
