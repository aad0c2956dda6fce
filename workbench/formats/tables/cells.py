"""Rows of CSV that R and Excel read alike."""

import re
from collections.abc import Iterable

import numpy as np
import orjson
from numpy.typing import NDArray

# "@" alone or before letters is SAMPA's schwa, so it is left as it is unless it could call something.
_FORMULA = re.compile(r"\s*(?:[=+\-].|@.*[(|!])", re.DOTALL)
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def is_formula(text: str) -> bool:
    """Whether a spreadsheet would run the text."""
    return _FORMULA.match(text) is not None


def text_cell(text: str) -> str:
    """One cell, quoted if need be. An apostrophe keeps a spreadsheet from running it as a formula."""
    if is_formula(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def number_cells(values: NDArray[np.float32]) -> list[bytes]:
    """Each row's cells, with the fewest digits that keep each number. NaN is an empty cell."""
    # orjson prints floats far faster than the csv module.
    printed = orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY)
    return printed[2:-2].replace(b"null", b"").split(b"],[")


def byte_order_mark(texts: Iterable[str]) -> bytes:
    """Excel needs the mark to show IPA. Some other readers trip on it, so plain ASCII goes without."""
    return b"" if all(map(str.isascii, texts)) else "\ufeff".encode()
