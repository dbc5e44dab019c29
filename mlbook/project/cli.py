"""The command `mlbook run`: options in, `project.run`, words out."""

import argparse
import atexit
import codecs
import gc
import io
import json
import locale
import os
import re
import sys
import textwrap
import time
from collections.abc import Callable, Sequence
from typing import Any

from mlbook.language import LANGUAGES
from mlbook.project import run
from mlbook.project.options import CHOICES
from mlbook.project.wording import speaker

PATIENCE = 2  # seconds of silence before a line of progress


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            if stream.isatty() and codecs.lookup(stream.encoding).name != "ascii":
                stream.reconfigure(errors="replace")
            else:
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    if arguments is None:
        # The process is the command's own. Nearly all its objects are the libraries',
        # and searching them for garbage takes a seventh of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    words = list(sys.argv[1:] if arguments is None else arguments)
    asked = re.findall(r"(?:^|\0)--lang[=\0](\w+)", "\0".join(words))
    lang = asked[-1] if asked and asked[-1] in LANGUAGES else _system_language()
    say = speaker(lang)
    bare = len(words) <= 2 * len(asked) and "run" not in words
    if bare or {"-h", "--help"} & set(words):
        print(_parser(lang).format_help(), end="")
        return 0
    try:
        options = _options(words, lang)
    except ValueError as error:
        print(f"mlbook: {error}", say("See mlbook run --help."), file=sys.stderr)
        return 2
    as_json = options.pop("json")
    try:
        result = run(**options, progress=_progress())
        piped = not sys.stdout.isatty()  # PowerShell garbles all but ASCII in a pipe
        print(json.dumps(result.to_dict(), ensure_ascii=piped) if as_json else result)
        sys.stdout.flush()
    except ValueError as error:
        print(f"mlbook: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print(say("mlbook: out of memory. Try a smaller table."), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(say("mlbook: interrupted."), file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _options(words: list[str], lang: str) -> dict[str, Any]:
    """The arguments of `project.run`. argparse's own complaints are only English."""
    say = speaker(lang)
    try:
        parsed, rest = _parser(lang).parse_known_args(words)
    except argparse.ArgumentError as error:
        if (name := str(error.argument_name)) not in _valued(lang):
            raise ValueError(say("{} takes no value.", name)) from None
        form, _ = _valued(lang)[name]
        raise ValueError(say("{} needs a value: {}.", name, form)) from None
    # The words that are no options: "run", and then perhaps a table.
    if rest[:1] != ["run"]:
        raise ValueError(say("the only command is mlbook run."))
    if unknown := [word for word in rest if word.startswith("-")]:
        raise ValueError(say("there is no option {}.", unknown[0]))
    if rest[2:]:
        problem = "not understood: {}. Put a name with spaces in quotation marks."
        raise ValueError(say(problem, rest[2]))
    options = {**vars(parsed), "table": rest[1] if rest[1:] else None, "lang": lang}
    return {name: value for name, value in options.items() if value is not None}


def _name(word: str) -> str:
    """Typed under an ASCII locale, a Russian name arrives as undecoded bytes."""
    return word.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _system_language() -> str:
    settings = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    code = name[:2].lower()  # "ru_RU.UTF-8", or on Windows "Russian_Russia.1251"
    return code if code in LANGUAGES else "en"


def _progress() -> Callable[[str, float], None]:
    last = time.monotonic()

    def show(step: str, done: float) -> None:
        nonlocal last
        if time.monotonic() - last >= PATIENCE:
            print(f"{step}… {done:.0%}" if done else f"{step}…", file=sys.stderr)
            last = time.monotonic()

    return show


def _valued(lang: str) -> dict[str, tuple[str, str]]:
    """For each option that takes a value, the value's form and its meaning."""
    say = speaker(lang)
    file, column, sheet = say("FILE"), say("COLUMN"), say("SHEET")
    models, tasks, marks = map("|".join, CHOICES.values())
    return {
        "--label": (column, say("the column to predict")),
        "--new": (file, say("the rows to answer; by default, those with no label")),
        "--out": (file, say("save them with their answers: .xlsx, .csv or .tsv")),
        "--report": (file, say("save a report with figures: .html")),
        "--ignore": (column, say("columns that must not be features")),
        "--keep": (column, say("columns to use though they look like numbering")),
        "--group": (
            column,
            say("hold out together the rows that share its value; none turns this off"),
        ),
        "--time": (
            column,
            say("test on the rows that are latest by it; none turns this off"),
        ),
        "--model": (models, say("try only this model")),
        "--task": (tasks, say("predict classes or numbers")),
        "--sheet": (sheet, say("the sheet's name or number")),
        "--new-sheet": (sheet, say("the same, for the new rows")),
        "--decimal": (marks, say("the decimal mark, for cells like 1,234")),
        "--encoding": ("cp866|…", say("the encoding of text files, if misread")),
        "--seed": ("0|1|2|…", say("the seed of every shuffle; 0 by default")),
        "--lang": ("|".join(LANGUAGES), say("the language; by default, the system's")),
    }


def _parser(lang: str) -> argparse.ArgumentParser:
    say = speaker(lang)
    about = [
        say("Usage: mlbook run [TABLE] [options]"),
        say("Learn one column of a table from the others, and label new rows."),
        say(
            "TABLE is a file: .xlsx, .xls, .ods, .csv, .tsv or .txt. "
            "Without one, the book's archive is used."
        ),
    ]
    parser = argparse.ArgumentParser(
        usage=argparse.SUPPRESS,
        description="\n\n".join(textwrap.fill(part, 76) for part in about),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
        allow_abbrev=False,
        exit_on_error=False,
    )
    add = parser.add_argument_group(say("Options")).add_argument
    several = {"nargs": "+", "action": "extend"}
    special: dict[str, dict[str, Any]] = {
        "--ignore": several,
        "--keep": several,
        "--seed": {"type": int},
        "--lang": {"choices": LANGUAGES},
    }
    for name, (form, meaning) in _valued(lang).items():
        kind = str if form == say("FILE") else _name
        add(name, metavar=form, help=meaning, **{"type": kind, **special.get(name, {})})
    add("--json", action="store_true", help=say("print the result as JSON"))
    add("-h", "--help", action="help", help=say("show this help"))
    return parser
