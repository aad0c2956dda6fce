"""Audacity's labels: a start, an end and a text on each line, with tabs between."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np

from workbench.core.annotation import Annotation, Item
from workbench.core.wording import counted, listed
from workbench.formats.audio import SoundFacts
from workbench.formats.drafts import Draft, number
from workbench.formats.exports import Export, marked_items
from workbench.formats.text import numbered_lines

_TIER = "labels"
_BREAKS = re.compile(r"[\t\r\n]")


def read_audacity(path: Path, _sound: SoundFacts | None) -> Draft:
    draft, labels = Draft(path, overlaps_apart=True), []
    for place, line in numbered_lines(path):
        if line.startswith("\\"):
            draft.drop("the frequency ranges of spectral selections")
            continue
        with draft.line(place):
            start, end, label, *_ = *line.rstrip("\t").split("\t", 2), "", ""
            labels.append((place, Item(number(start), number(end), label)))

    # Audacity writes its tracks one after another, so only a step back in time shows where one ends.
    spans = sorted(item for _, item in labels if item.start < item.end)
    has_tracks = any(after.start < before.end for before, after in pairwise(spans))
    track, reached = 1, -np.inf
    for place, item in labels:
        with draft.line(place):
            track += has_tracks and item.start < reached
            draft.add(_TIER if track == 1 else f"{_TIER} {track}", *item)
            reached = item.start
    return draft


def audacity_export(annotation: Annotation) -> Export:
    items = [item for tier in annotation.tiers for item in marked_items(tier)]
    names, losses = [tier.name for tier in annotation.tiers], []
    if len(names) > 1:
        losses.append(f"the tiers {listed(names)}: their labels share one track, without the tiers' names")
    elif names != [_TIER] and names:
        losses.append(f"the name of the tier {listed(names)}")
    if annotation.start != min([0, *(item.start for item in items)]) or all(
        item.end < annotation.end for item in items
    ):
        losses.append(f"the total time, from {annotation.start:g} to {annotation.end:g} s")
    if broken := sum(bool(_BREAKS.search(item.label)) for item in items):
        losses.append(f"line breaks and tabs, in {counted(broken, 'label')}: they become spaces")
    lines = (f"{_time(start)}\t{_time(end)}\t{_BREAKS.sub(' ', label)}\n" for start, end, label in items)
    return Export("".join(lines).encode(), losses)


def _time(seconds: float) -> str:
    """Audacity's six decimals, and more where the time needs them."""
    return np.format_float_positional(float(seconds), min_digits=6)
