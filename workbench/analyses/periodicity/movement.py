"""The preset for movement, in a video or any other series of several channels."""

import numpy as np
import scipy.ndimage
from numpy.typing import NDArray

from workbench.analyses.periodicity.curve import Curve
from workbench.analyses.periodicity.loops import Scan, Series, large_enough, roundness
from workbench.analyses.periodicity.settings import TrackSettings
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.formats.series.samples import Samples

LEAST_SAMPLES = 24
"""Of a series, and of a window."""

_MOST_WINDOW_SAMPLES = 800
_STEPS_PER_WINDOW = 80
_STEPS_AT_ONCE = 200
_LEAST_BESIDE_DRIFT = 0.1
_LEAST_BESIDE_LARGEST = 0.15
_LARGEST_WITHIN_STEPS = 10 * _STEPS_PER_WINDOW + 1


def track_movement(samples: Samples, settings: TrackSettings, progress: Progress) -> Curve:
    if len(samples.values) < LEAST_SAMPLES:
        raise FileError(samples.path, f"it is too short: {LEAST_SAMPLES} frames or rows are needed")
    length = min(max(round(settings.window_s / samples.step_s), LEAST_SAMPLES), 3 * len(samples.values))
    merged = min(-(-length // _MOST_WINDOW_SAMPLES), len(samples.values) // LEAST_SAMPLES)
    series, window = _merged(samples.values, merged), length // merged
    if settings.frames == "sum":
        series = series.sum(axis=1, keepdims=True)
    steady = series - scipy.ndimage.gaussian_filter1d(series, window / 12, axis=0, mode="nearest")
    scan = Scan(window, 3, max(window // 6, LEAST_SAMPLES), dimension=12, points=48)

    hop = max(window // _STEPS_PER_WINDOW, 1)
    centres = np.arange(0, len(series), hop)
    progress.begin("Looking for periodic movement", len(centres))
    parts = []
    for first in range(0, len(centres), _STEPS_AT_ONCE):
        some = centres[first : first + _STEPS_AT_ONCE]
        near = slice(max(some[0] - window, 0), some[-1] + window)
        parts.append(roundness(series[near], steady[near], some - near.start, scan, settings.score))
        progress.advance(len(some))
    scores, sizes, wanders = map(np.concatenate, zip(*parts, strict=True))

    # An object that only drifts steps from pixel to pixel, and a codec repeats itself: both are faint.
    largest = scipy.ndimage.maximum_filter1d(sizes, _LARGEST_WITHIN_STEPS)
    scores *= large_enough(sizes, np.maximum(_LEAST_BESIDE_DRIFT * wanders, _LEAST_BESIDE_LARGEST * largest))
    return Curve(samples.span, hop * merged * samples.step_s, scores.round(4).astype(np.float32))


def _merged(values: NDArray[np.float32], count: int) -> Series:
    """The mean of every so many samples, which spares a long window detail that it has no use for."""
    return values if count == 1 else scipy.ndimage.uniform_filter1d(values, count, axis=0)[::count].copy()
