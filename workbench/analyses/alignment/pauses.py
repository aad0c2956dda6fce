"""Where a recording has speech, in any language, judged without a transcript."""

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.activity import active_runs
from workbench.acoustics.windows import band_gain, centred_windows
from workbench.analyses.alignment.results import Pauses
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

_STEP_MS = 10
_STEP = RATE_HZ * _STEP_MS // 1000
_WINDOW = 400
_FRAMES_AT_ONCE = 3000
_BAND_HZ = 150, 7000
"""Hum and rumble lie below it."""


def speech_spans(sound: Sound, pauses: Pauses) -> list[Span]:
    frames = -(-Speech(sound).length // _STEP)
    # Each part has a reader of its own, which forgets the samples afterwards.
    parts = [
        _levels_db(Speech(sound), first, min(first + _FRAMES_AT_ONCE, frames))
        for first in range(0, frames, _FRAMES_AT_ONCE)
    ]
    shortest = pauses.shortest_pause_ms // _STEP_MS, pauses.shortest_speech_ms // _STEP_MS
    runs = active_runs(np.concatenate(parts), *shortest)
    return [(first * _STEP_MS / 1000, min(last * _STEP_MS / 1000, sound.duration_s)) for first, last in runs]


def _levels_db(speech: Speech, first: int, last: int) -> NDArray[np.float64]:
    samples = speech.samples(first * _STEP - _WINDOW, last * _STEP + _WINDOW)
    centres = _WINDOW + _STEP // 2 + _STEP * np.arange(last - first)
    spectra = np.fft.rfft(centred_windows(samples, centres, _WINDOW) * np.hanning(_WINDOW))
    return 10 * np.log10(np.abs(spectra) ** 2 @ band_gain(_WINDOW, *_BAND_HZ, RATE_HZ) + 1e-20)
