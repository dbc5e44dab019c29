"""The built pages, each parsed once for all the tests that only read it."""

from functools import cache

from bs4 import BeautifulSoup


@cache
def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")
