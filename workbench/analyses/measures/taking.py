"""Taking one group of measures from the tokens of a recording."""

import math

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.release import MARGIN_MS, MAX_STOP_MS, find_release
from workbench.analyses.features.band_shapes import band_shape_features
from workbench.analyses.features.topcap import topcap_features
from workbench.analyses.measures import groups, queries
from workbench.analyses.measures.excerpts import Excerpts
from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech, sample_bounds
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.topology import Engine

_QUERIES = {
    groups.PitchGroup: queries.pitch,
    groups.FormantGroup: queries.formants,
    groups.IntensityGroup: queries.intensity,
    groups.MomentGroup: queries.moments,
    groups.QualityGroup: queries.quality,
}


class Measurer:
    """The groups share its analyses: pitch, for one, serves three of them."""

    def __init__(self, sound: Sound, speech: Speech, engine: Engine) -> None:
        self._excerpts, self._speech, self._engine = Excerpts(sound), speech, engine

    def take(self, group: groups.Group, spans: list[Span]) -> tuple[NDArray[np.float64], list[str]]:
        """One row and one note for each span."""
        if isinstance(group, groups.TopologyGroup):
            return self._topology(group, sample_bounds(spans))
        if isinstance(group, groups.VotGroup):
            rows = [self._release(group, span) for span in spans]
        else:
            rows = [_QUERIES[type(group)](self._excerpts, span, group) for span in spans]
        values = np.array(rows, np.float64)
        return np.where(np.isfinite(values), values, np.nan), [""] * len(spans)

    def _topology(
        self, group: groups.TopologyGroup, bounds: NDArray[np.int64]
    ) -> tuple[NDArray[np.float64], list[str]]:
        tokens = [self._speech.token(first, last) for first, last in bounds.tolist()]
        loops, notes = topcap_features(tokens, self._engine)
        bands = BandShapeRecipe()
        shapes = band_shape_features(self._speech, bounds, self._engine, bands)
        kept = shapes[:, [bands.columns.index(name) for name in group.band_columns]]
        return np.hstack([loops, kept]), list(map(_loop_note, notes))

    def _release(self, group: groups.Group, span: Span) -> list[float]:
        length_ms = round((span[1] - span[0]) * 1000)
        if length_ms > MAX_STOP_MS:
            return [math.nan, math.nan]
        start_s, total_ms = span[0] - MARGIN_MS / 1000, length_ms + 2 * MARGIN_MS
        first = round(start_s * RATE_HZ)
        samples = self._speech.samples(first, first + total_ms * RATE_HZ // 1000)
        times_s = start_s + np.arange(total_ms) / 1000
        frames_s, voiced = self._excerpts.over(span, group.voice).voicing((times_s[0], times_s[-1]))
        if not len(frames_s):
            return [math.nan, math.nan]
        burst_ms, voice_ms = find_release(samples, np.interp(times_s, frames_s, voiced) >= 0.5)
        return [burst_ms, voice_ms - burst_ms]


def _loop_note(note: str) -> str:
    """TopCap's own speaks of points, which in a table of measures are moments of the token."""
    if note.startswith(("shorter than", "fewer than")):
        return "too short for birth and lifetime"
    return note and f"birth and lifetime: {note}"
