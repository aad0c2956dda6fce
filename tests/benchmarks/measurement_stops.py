"""The stops of EmoDB, whose authors marked closure, burst and aspiration as separate segments."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.core.tokens import Span
from workbench.formats.textgrid import read_textgrid

TUNING_SPEAKERS = ("03", "08", "10", "13", "15")
_VOWELS = set("aeiouyAEIOUY@269")


class Stop(NamedTuple):
    sound: Path
    label: str
    span: Span
    """As an aligner would mark it: one interval, with each end off by a normal error."""
    burst_s: float
    vowel_s: float | None
    """Where the next segment starts, if that is a vowel."""


def emodb_stops(folder: Path, error_s: float = 0.015) -> Iterator[Stop]:
    for textgrid in sorted(folder.glob("*/*.TextGrid")):
        chance, items = random.Random(textgrid.name), read_textgrid(textgrid).tiers[0].items
        for closure, burst, third, fourth in zip(items, items[1:], items[2:], items[3:], strict=False):
            label = closure.label.lstrip("_")
            if label and burst.label == f"!{label}":
                following = fourth if third.label == f"{label}asp" else third
                start, end = (edge + chance.gauss(0, error_s) for edge in (closure.start, following.start))
                vowel_s = following.start if following.label[:1] in _VOWELS else None
                span = max(start, 0), max(end, max(start, 0) + 0.03)
                yield Stop(textgrid.with_suffix(".flac"), label, span, burst.start, vowel_s)
