"""The waveform of any stretch of a recording, in little memory however long it is."""

import math
from collections.abc import Iterator

import numpy as np

from workbench.acoustics.envelope import Envelope, extremes
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

_VALUES_PER_READ = 1 << 19


def growing_envelope(sound: Sound, span: Span, steps: int) -> Iterator[Envelope]:
    """The envelope in at most `steps` steps, yielded again each time more of it is filled in."""
    first = min(max(math.floor(span[0] * sound.sample_rate), 0), sound.frames - 1)
    last = max(min(math.ceil(span[1] * sound.sample_rate) + 1, sound.frames), first + 1)
    step = math.ceil((last - first) / steps)
    lows, highs = np.zeros((2, sound.channels, math.ceil((last - first) / step)), np.float32)
    envelope = Envelope(first / sound.sample_rate, step / sound.sample_rate, lows, highs)
    steps_per_read = max(_VALUES_PER_READ // sound.channels // step, 1)
    for done in range(0, lows.shape[1], steps_per_read):
        start, part = first + done * step, np.s_[:, done : done + steps_per_read]
        lows[part], highs[part] = extremes(
            sound.read_channels(start, min(start + steps_per_read * step, last)), step
        )
        yield envelope
