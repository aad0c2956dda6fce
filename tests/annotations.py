"""Annotations and small corpora for tests."""

import numpy as np
import parselmouth
import soundfile
from hypothesis import strategies as st
from parselmouth.praat import call

from workbench.core.annotation import Annotation, Item, Tier, interval_tier
from workbench.formats.textgrid import textgrid_bytes

LABELS = st.text('ab ʃə̃"\n!<&\\[]=é𝄞של', max_size=5)
TIMES = st.integers(1, 44099).map(lambda sample: sample / 44100)

SAMPLE = Annotation(
    0,
    1,
    (
        interval_tier("words", 0, 1, [Item(0.2, 0.8, "sun")]),
        interval_tier("phones", 0, 1, [Item(0.2, 0.4, "s"), Item(0.4, 0.6, "ʌ"), Item(0.6, 0.8, "n")]),
        Tier("tones", "point", 0, 1, (Item(0.5, 0.5, "H*"),)),
    ),
)


@st.composite
def tiers(draw):
    times = sorted(draw(st.sets(TIMES, max_size=5)))
    if draw(st.booleans()):
        return Tier(draw(LABELS), "point", 0, 1, tuple(Item(time, time, draw(LABELS)) for time in times))
    spans = zip([0, *times], [*times, 1], strict=True)
    return Tier(draw(LABELS), "interval", 0, 1, tuple(Item(*span, draw(LABELS)) for span in spans))


ANNOTATIONS = st.lists(tiers(), min_size=1, max_size=3).map(lambda found: Annotation(0, 1, tuple(found)))


def write_recording(sound, annotation=SAMPLE, *, style=None, frequencies_hz=(200,), rate_hz=16000):
    """One second with a tone on each channel. Returns the TextGrid's path."""
    sound.parent.mkdir(parents=True, exist_ok=True)
    phases = 2 * np.pi * np.outer(np.arange(rate_hz) / rate_hz, frequencies_hz)
    soundfile.write(sound, 0.5 * np.sin(phases), rate_hz)
    if annotation:
        sound.with_suffix(".TextGrid").write_bytes(textgrid_bytes(annotation, style))
    return sound.with_suffix(".TextGrid")


def read_with_praat(path):
    grid, found = parselmouth.read(str(path)), []
    for tier in range(1, call(grid, "Get number of tiers") + 1):
        if call(grid, "Is interval tier", tier):
            kind, count = "interval", call(grid, "Get number of intervals", tier)
            questions = "Get start time of interval", "Get end time of interval", "Get label of interval"
        else:
            kind, count = "point", call(grid, "Get number of points", tier)
            questions = "Get time of point", "Get time of point", "Get label of point"
        items = tuple(Item(*(call(grid, each, tier, n + 1) for each in questions)) for n in range(count))
        found.append(Tier(call(grid, "Get tier name", tier), kind, grid.xmin, grid.xmax, items))
    return Annotation(grid.xmin, grid.xmax, tuple(found))


def labels(tier):
    return [item.label for item in tier.items]


def edges(tier):
    return [item.start for item in tier.items][tier.kind == "interval" :]
