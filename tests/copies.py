"""A small book with this project's machinery, in an environment of its own."""

import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.request import HTTPHandler, OpenerDirector

import psutil

ROOT = Path(__file__).parents[1]
FILES = "pyproject.toml", "LICENSE", "conftest.py", "tests/book/test_parity.py"
FOLDERS = "mlbook", "data", "publish"
PAGE = """\
# Title {#title}

```python
from mlbook import datasets, synthetic
from mlbook.figures.students import draw_mistakes

X, y = datasets.archive("LANG")
print("hours", X[0, 0], "clearing", synthetic.CLEARING)
draw_mistakes(X, y, y, lang="LANG")
```

!!! figure "Points"
    Some prose about `{python} len(X)` rows, $x^2$ and [a wheel]({site}/{wheel}).

<!-- assert len(X) == 1000 -->
"""
LAB = """\
# %% [markdown]
# # A lab {#lab}
#
# Some prose, and [a link](../page.md#title).

# %%
from mlbook import datasets, synthetic
from mlbook.figures.students import draw_mistakes

X, y = datasets.archive("LANG")
print("clearing", synthetic.CLEARING)
draw_mistakes(X, y, y, lang="LANG")

# %% [markdown]
# !!! figure "Points"
#     There are `{python} len(X)` rows.
#
# <!-- assert len(X) == 1000 -->

# %%
a = 1
print(a + 1)
"""


def write_lab(root, text=LAB, lang="ru"):
    path = root / "docs" / lang / "labs/lab.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("LANG", lang), "utf-8")
    return path


def stop(process):
    """End a process that a test started, and all that it started in turn."""
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    process.kill()
    process.wait()


@dataclass
class Project:
    root: Path
    python: Path

    def run(self, *arguments, cwd=None):
        return subprocess.run(
            [self.python, "-X", "utf8", *arguments],
            cwd=cwd or self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def install(self, *what):
        options = (
            "--no-index",
            "--no-deps",
            "--no-build-isolation",
            "--ignore-installed",
        )
        done = self.run("-m", "pip", "install", *options, *what)
        assert done.returncode == 0, done.stdout

    def build(self):
        return self.run("-m", "mkdocs", "build", "--strict")

    @contextmanager
    def serving(self):
        """Run `mkdocs serve`; yield a function that waits until a page has a text."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            host = f"127.0.0.1:{free.getsockname()[1]}"
        opener, log = OpenerDirector(), self.root / "serve.log"
        opener.add_handler(HTTPHandler())  # no proxy, and a 404 is a response to close

        def wait_for(text, path="page"):
            address = f"http://{host}/{path}" + ("" if "." in path else "/")
            deadline = time.monotonic() + 300
            while time.monotonic() < deadline and server.poll() is None:
                with suppress(OSError), opener.open(address, timeout=60) as r:
                    if text in (page := r.read().decode()) and r.status == 200:
                        return page
                time.sleep(0.05)
            raise AssertionError(f"no {text!r}: {log.read_text('utf-8')}")

        command = [self.python, "-X", "utf8", "-m", "mkdocs", "serve", "-a", host]
        with log.open("w") as file:
            server = subprocess.Popen(command, cwd=self.root, stdout=file, stderr=file)
        try:
            yield wait_for
        finally:
            stop(server)

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new), "utf-8")

    def add_lab(self, text=LAB):
        for lang in "en", "ru":
            write_lab(self.root, text, lang)
        self.edit("mkdocs.yml", "page.md]", "page.md, labs/lab.md]")

    def reset(self):
        shutil.rmtree(self.root / "docs", ignore_errors=True)
        for name in FOLDERS:
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(
                ROOT / name, self.root / name, ignore=ignore, dirs_exist_ok=True
            )
        for name in FILES:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.root / name)
        config = (ROOT / "mkdocs.yml").read_text("utf-8")
        config = re.sub(r"(?m)^nav:\n( .*\n)+", "nav: [index.md, page.md]\n", config)
        (self.root / "mkdocs.yml").write_text(config, "utf-8")
        for lang in "en", "ru":
            folder = self.root / "docs" / lang
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "index.md").write_text("# Home {#home}\n", "utf-8")
            (folder / "page.md").write_text(PAGE.replace("LANG", lang), "utf-8")


def new_project(folder):
    """Its Python has our libraries, but not our editable `mlbook`."""
    venv.create(folder / "env", symlinks=sysconfig.get_platform()[:3] != "win")
    paths = sysconfig.get_paths("venv", vars={"base": folder / "env"})
    Path(paths["purelib"], "shared.pth").write_text(sysconfig.get_path("purelib"))
    # nbconvert's templates are installed beside the libraries, not among them.
    shutil.copytree(Path(sys.prefix, "share/jupyter"), folder / "env/share/jupyter")
    project = Project(folder / "book", Path(paths["scripts"], "python"))
    project.reset()
    return project
