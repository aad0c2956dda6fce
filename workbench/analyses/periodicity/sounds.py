"""The presets for sound: voicing and wheezes."""

import math
from typing import NamedTuple

import numpy as np
import scipy.special
from numpy.typing import NDArray

from workbench.analyses.periodicity import voicing
from workbench.analyses.periodicity.bands import LEVEL_REACH_S, RATE_HZ, Excerpt
from workbench.analyses.periodicity.curve import BLOCK_S, SOUND_STEPS_S, frame_count
from workbench.analyses.periodicity.loops import Scan, large_enough, roundness
from workbench.analyses.periodicity.settings import TrackSettings
from workbench.formats.audio import Sound


class _Listening(NamedTuple):
    low_hz: int
    high_hz: int
    tilt: float
    hop: int
    scan: Scan
    faintest: float
    """Of the loudest sound nearby."""


_BY_PRESET = {
    "voicing": _Listening(60, 800, 0, voicing.HOP, Scan(544, 10, 240, dimension=15, points=32), 0.05),
    # Breath is loudest at the band's lower edge, where it would pass for a tone if it were not tilted.
    # A wheeze glides too fast for its cycles to stay in step.
    "wheezes": _Listening(
        120, 1200, 1, 160, Scan(800, 6, 640, dimension=2, points=64, must_retrace=False), 0.02
    ),
}


def track_block(sound: Sound, number: int, settings: TrackSettings) -> NDArray[np.float32]:
    """The curve's values in one block."""
    listening, step_s, start_s = _BY_PRESET[settings.preset], SOUND_STEPS_S[settings.preset], number * BLOCK_S
    lead_s, rate_hz = min(start_s, LEVEL_REACH_S), sound.sample_rate
    last = min((start_s + BLOCK_S + LEVEL_REACH_S) * rate_hz, sound.frames)
    excerpt = Excerpt(sound.read((start_s - lead_s) * rate_hz, last), rate_hz)

    times_s = lead_s + np.arange(frame_count(min(sound.duration_s - start_s, BLOCK_S), step_s)) * step_s
    hops = times_s * RATE_HZ / listening.hop
    frames = range(round(hops[0]), math.ceil(hops[-1]) + 1)
    if settings.score == "learned":
        features = voicing.frame_features(excerpt, frames)
        log_odds = voicing.log_odds(features, voicing.shipped_layers()) - voicing.doubt(features)
        values = scipy.special.expit(np.interp(hops, frames, log_odds))
    else:
        values = np.interp(hops, frames, _loop_scores(excerpt, frames, listening, settings.score))
    # Rounded as the table is, so that its two columns agree.
    return values.round(4).astype(np.float32)


def _loop_scores(excerpt: Excerpt, frames: range, listening: _Listening, score: str) -> NDArray[np.float64]:
    band, centres = (
        excerpt.band(listening.low_hz, listening.high_hz, listening.tilt),
        np.array(frames) * listening.hop,
    )
    series = band.padded[:, None]
    found = roundness(series, series, centres + band.lead, listening.scan, score)
    return found.scores * large_enough(found.sizes, listening.faintest * band.loudest_near(centres))
