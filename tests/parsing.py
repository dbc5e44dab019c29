"""The built pages, each parsed once for all the tests that only read it."""

import gc
from functools import cache

from bs4 import BeautifulSoup


@cache
def parsed(file):
    page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
    gc.freeze()  # it is kept, so no collection need walk through it
    return page
