"""What an author meets in `pytest`, `mkdocs build` and `mkdocs serve`."""

import re
import shutil

import openpyxl

from tests.copies import LAB, PAGE, write_lab

END = "<!-- assert len(X) == 1000 -->\n"  # line 15 of the small book's page
NESTED = """\
!!! exercise "A"
    ??? solution "B"
        ```python
        1 / 0
        ```
"""
BOTH = "en", "ru"
# A page, what it ends with, and how that is reported.
FAULTS = [
    ("block", "```python\na = 1\nb = c\n```\n", "19: NameError"),
    ("nested", NESTED, "20: ZeroDivisionError"),
    ("embed", "```python\n::: mlbook.knn.gone\n```\n", "18: cannot embed"),
    ("claim", "<!-- assert len(X) < 5 -->\n", "17: this claim is false"),
]


def append(project, text):
    for lang in BOTH:
        project.edit(f"docs/{lang}/page.md", END, f"{END}\n{text}")


def set_first_hours(project, hours):
    file = project.root / "data/archive_en.xlsx"
    book = openpyxl.load_workbook(file)
    book.active["B2"] = hours
    book.save(file)


def built(project):
    """The build's log, and the site's files by their paths."""
    done = project.build()
    assert done.returncode == 0, done.stdout
    site = project.root / "site"
    files = (f for f in site.rglob("*.*") if f.is_file() and "sitemap" not in f.name)
    return done.stdout, {f.relative_to(site).as_posix(): f.read_bytes() for f in files}


def test_a_sound_book_passes_pytest(project):
    done = project.run("-m", "pytest")
    assert done.returncode == 0, done.stdout
    assert "9 passed" in done.stdout  # a language has four; the ninth is parity


def test_each_fault_fails_the_tests_and_the_build_at_its_line(project):
    messages = [f"docs/en/{name}.md:{message}" for name, _, message in FAULTS]
    for name, text, _ in FAULTS:
        for lang in BOTH:
            page = f"{PAGE.replace('LANG', lang)}\n{text}"
            (project.root / f"docs/{lang}/{name}.md").write_text(page, "utf-8")
    project.add_lab(LAB.replace("a + 1", "a / 0"))
    messages.append("docs/en/labs/lab.py:22: ZeroDivisionError")
    (project.root / "docs/ru/index.md").unlink()
    messages.append("docs/en/index.md:1: no translation: docs/ru/index.md")
    project.edit("docs/ru/page.md", "X[0, 0]", "X[1, 0]")
    messages.append("docs/ru/page.md:3: this code differs")

    build, tests = project.build(), project.run("-m", "pytest")
    assert build.returncode == tests.returncode == 1
    for report in build.stdout.partition("ERROR")[2], tests.stdout:
        assert [message for message in messages if message not in report] == [], report
    failed = re.findall(r"^FAILED docs/en/(\S+?)::.*line:(\d+)", tests.stdout, re.M)
    lines = {"block.md": "18", "nested.md": "20", "embed.md": "18", "claim.md": "17"}
    assert sorted(failed) == sorted({**lines, "labs/lab.py": "21"}.items())


def test_builds_repeat_and_run_only_what_an_edit_or_a_damaged_cache_calls_for(project):
    project.add_lab()
    shutil.rmtree(project.root / ".cache", ignore_errors=True)
    _, first = built(project)
    assert b"hours 37.0 clearing 4" in first["page/index.html"]
    assert sorted(name for name in first if "labs/" in name) == [
        "labs/lab.ipynb",
        "labs/lab/index.html",
        "ru/labs/lab.ipynb",
        "ru/labs/lab/index.html",
    ]

    stored = sorted((project.root / ".cache").rglob("*.gz"))
    assert len(stored) >= 3
    for i, file in enumerate(stored):
        good = file.read_bytes()
        flipped = good[:30] + bytes([good[30] ^ 1]) + good[31:]
        file.write_bytes([flipped, good[:25], b"junk"][i % 3])
    log, again = built(project)
    assert log.count("Running") == 6  # every page
    assert again == first

    project.edit("docs/en/page.md", "Some prose", "Longer\n    prose")
    project.edit("docs/en/labs/lab.py", "Some prose", "Longer\n# prose")
    log, site = built(project)
    assert "Running" not in log
    assert b"Longer prose about 1,000 rows" in site["page/index.html"]
    assert b"Longer\nprose" in site["labs/lab/index.html"].replace(b"\r", b"")
    [wheel] = (name for name in site if name.endswith(".whl"))
    assert f'<a href="../{wheel}">a wheel</a>'.encode() in site["page/index.html"]

    project.edit("mlbook/synthetic.py", "CLEARING = 4", "CLEARING = 44")
    _, site = built(project)
    assert b"hours 37.0 clearing 44" in site["page/index.html"]
    assert b"clearing 44" in site["ru/labs/lab/index.html"]
    set_first_hours(project, 38)
    assert b"hours 38.0 clearing 44" in built(project)[1]["page/index.html"]


def test_the_server_follows_edits_and_survives_a_broken_block(project):
    project.add_lab()
    with project.serving() as wait_for:
        wait_for("hours 37.0 clearing 4")
        project.edit("mlbook/synthetic.py", "CLEARING = 4", "CLEARING = 44")
        wait_for("hours 37.0 clearing 44")
        set_first_hours(project, 38)
        wait_for("hours 38.0 clearing 44")
        append(project, "```python\nprint(1 / 0)\n```\n")
        wait_for("docs/en/page.md:18: ZeroDivisionError")
        for lang in BOTH:
            project.edit(f"docs/{lang}/page.md", "1 / 0", "6 * 70707")
        wait_for("424242")
        assert "ZeroDivisionError" not in wait_for("424242", "ru/page")
        for lang in BOTH:
            write_lab(project.root, LAB.replace("a + 1", "a / 0"), lang)
        wait_for("docs/en/labs/lab.py:22: ZeroDivisionError", "labs/lab")
        for lang in BOTH:
            write_lab(project.root, LAB.replace("a + 1", "7 * 70707"), lang)
        wait_for("494949", "labs/lab")
        assert "ZeroDivisionError" not in wait_for("494949", "ru/labs/lab")


def test_the_server_keeps_unchanged_pages_whole_and_still_checks_their_links(project):
    for lang in BOTH:
        project.edit(f"docs/{lang}/page.md", "Some prose", "[Home](index.md#home)")
    with project.serving() as wait_for:
        before = wait_for("hours 37.0")
        for lang in BOTH:
            project.edit(f"docs/{lang}/index.md", "Home {#home}", "Home {#moved}")
        wait_for('id="moved"', "ru")
        idle = re.compile(r"livereload\(\d+, \d+\)|\s")
        assert idle.sub("", wait_for("hours 37.0")) == idle.sub("", before)
        wait_for('"ru":{', "pagefind/pagefind-entry.json")
    assert "an anchor '#home'" in (project.root / "serve.log").read_text("utf-8")
