"""Praat's backslash trigraphs, such as \\sw for ə. The table is Praat's own."""

import json
import re
import unicodedata
from functools import cache

from workbench.core.resources import resource

TRIGRAPH_LENGTH = 3

_TRIGRAPH = re.compile(r"\\(?=(..))")


@cache
def symbols() -> dict[str, str]:
    """By the two characters after the backslash."""
    return json.loads(resource("trigraphs.json").read_bytes())


def with_symbols(label: str) -> str:
    """A label as Praat shows it. What is not a trigraph stays."""
    parts: list[str] = []
    done = 0
    for found in _TRIGRAPH.finditer(label):
        if found.start() >= done and found[1] in symbols():
            parts += label[done : found.start()], symbols()[found[1]]
            done = found.start() + TRIGRAPH_LENGTH
    return "".join(parts) + label[done:]


def as_seen(label: str) -> str:
    """Labels that look the same come out the same."""
    return unicodedata.normalize("NFC", with_symbols(label))


def trigraph_of(symbol: str) -> str | None:
    return next((f"\\{keys}" for keys, other in symbols().items() if other == symbol), None)
