"""How round the sliding-window cloud of a series is, with the delay fitted to the period in each window."""

from typing import NamedTuple

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.topology.prime_field import loops_over_field

SW1PERS_DIMENSION = 15
SW1PERS_PRIME = 11

_CYCLES = 3
"""The cloud's points are drawn from at least so many periods, if the window holds them."""
_NEARLY_HIGHEST = 0.85
"""Multiples of the period give peaks as high as its own, and by chance a little higher."""
_LIKENESS_FADE = (0.35, 0.7)
"""The correlations of like phases in different cycles, between which a score fades in."""
_GOLDEN = (5**0.5 - 1) / 2
_VALUES_AT_ONCE = 200_000
_TINY = np.float32(1e-30)

Series = NDArray[np.float32]
"""(samples, channels)."""


class Scan(NamedTuple):
    """Lengths are in samples."""

    window: int
    """In which the period is looked for. The longest is a quarter of it."""
    shortest_period: int
    least_extent: int
    """Of the series that makes one cloud."""
    dimension: int
    points: int
    must_retrace: bool = True
    """Whether a loop counts only if successive cycles are alike."""


class Roundness(NamedTuple):
    scores: NDArray[np.float64]
    """1 for a circle, and near 0 for a ball or a line."""
    sizes: NDArray[np.float32]
    """The RMS of what is left of the series once each period's mean is taken out."""
    wanders: NDArray[np.float32]
    """The RMS of how those means vary."""


def roundness(
    series: Series, steady: Series, centres: NDArray[np.int64], scan: Scan, score: str
) -> Roundness:
    """Score the window around each centre. `steady` is the series without its slow changes."""
    if score == "sw1pers":
        scan = scan._replace(dimension=SW1PERS_DIMENSION)
    half = scan.window // 2
    windows = sliding_window_view(np.pad(steady, ((half, half + 1), (0, 0))), scan.window, axis=0)
    at_once = max(_VALUES_AT_ONCE // (series.shape[1] * max(scan.points * scan.dimension, scan.window)), 1)
    parts = []
    for first in range(0, len(centres), at_once):
        some = centres[first : first + at_once]
        periods = find_periods(windows[some], scan.shortest_period)
        parts.append(_measure(_clouds(series, some, periods, scan), score, scan.must_retrace))
    return Roundness(*map(np.concatenate, zip(*parts, strict=True)))


def find_periods(windows: NDArray[np.float32], shortest: int) -> NDArray[np.float64]:
    """For each of (windows, channels, samples), the first lag where autocorrelation all but recovers."""
    length = windows.shape[2]
    longest, taper = max(length // (_CYCLES + 1), shortest), np.hanning(length).astype(np.float32)
    size = scipy.fft.next_fast_len(length + longest + 2, real=True)

    def autocorrelation(signals: NDArray[np.float32]) -> NDArray[np.float32]:
        spectra = scipy.fft.rfft(signals, size)
        return scipy.fft.irfft((spectra.real**2 + spectra.imag**2).sum(axis=1), size)[:, : longest + 2]

    tapered = autocorrelation(windows * taper)
    recovery = tapered - np.minimum.accumulate(tapered, axis=1)
    heights, next_heights = recovery[:, shortest:-1], recovery[:, shortest + 1 :]
    is_high = heights >= _NEARLY_HIGHEST * heights.max(axis=1, keepdims=True)
    lags = shortest + (is_high & (heights >= next_heights)).argmax(axis=1)
    # The taper would pull the peak forward.
    untapered = tapered / autocorrelation(taper[None, None])
    before, peak, after = np.take_along_axis(untapered, lags[:, None] + [-1, 0, 1], axis=1).T
    bend = before - 2 * peak + after
    return lags + np.divide(before - after, 2 * bend, out=np.zeros(len(lags)), where=bend < 0).clip(-1, 1)


def _clouds(
    series: Series, centres: NDArray[np.int64], periods: NDArray[np.float64], scan: Scan
) -> NDArray[np.float32]:
    """(clouds, points, dimension, channels). A point spans one period, or in the plane a quarter of one."""
    room = min(scan.window, len(series) - 1)
    periods = periods.clip(max=room / 2)[:, None]
    cycles = np.minimum(np.maximum(scan.least_extent // periods - 1, _CYCLES), room // periods - 1)
    extents = (cycles + 1) * periods
    # Evenly spaced starts could all fall on one phase. These take the phases in turn, from scattered cycles.
    turns = np.arange(scan.points)
    phases = np.floor((turns * _GOLDEN) % 1 * cycles) + turns / scan.points
    firsts = (centres[:, None] - extents / 2).clip(0, len(series) - 1 - extents)
    wholes = firsts.astype(np.int64)
    starts = (firsts - wholes + phases * periods).astype(np.float32)
    delays = (np.arange(scan.dimension) / max(scan.dimension, 4) * periods).astype(np.float32)
    places = starts[:, :, None] + delays[:, None, :]
    below = np.floor(places)
    rows = below.astype(np.int64) + wholes[:, :, None]
    earlier, later = series.take(rows, axis=0, mode="clip"), series[1:].take(rows, axis=0, mode="clip")
    return earlier + (later - earlier) * (places - below)[..., None]


def _measure(clouds: NDArray[np.float32], score: str, must_retrace: bool) -> Roundness:
    count, points, dimension, _ = clouds.shape
    clouds -= clouds.mean(axis=1, keepdims=True)
    means = np.einsum("npdc->npc", clouds) / dimension
    if dimension > 2:  # In the plane, this would leave a line.
        clouds -= means[:, :, None]
    flat = clouds.reshape(count, points, -1)
    energies = np.einsum("npk,npk->np", flat, flat)
    sizes = np.sqrt(energies.mean(axis=1) / dimension)
    flat /= np.sqrt((energies if score == "sw1pers" else energies.mean(axis=1, keepdims=True)) + _TINY)[
        ..., None
    ]

    products = flat @ flat.transpose(0, 2, 1).copy()
    norms = products.diagonal(axis1=1, axis2=2)
    squares = norms[:, :, None] + norms[:, None, :] - 2 * products
    bars, owners = loops_over_field(squares, SW1PERS_PRIME if score == "sw1pers" else 2)
    births, deaths = bars.T
    scores = np.zeros(count)
    # The loop of a unit circle lives from 0 to √3.
    np.maximum.at(
        scores, owners, (deaths**2 - births**2) / 3 if score == "sw1pers" else (deaths - births) / 3**0.5
    )
    if must_retrace:  # Noise crosses its own path now and then, but does not go round again.
        scores *= np.interp(products.diagonal(1, 1, 2).mean(axis=1), _LIKENESS_FADE, (0, 1))
    wanders = np.sqrt(np.einsum("npc,npc->n", means, means) / points)
    return Roundness(scores.clip(max=1), sizes, wanders)


def large_enough(sizes: NDArray[np.float32], least: NDArray[np.floating]) -> NDArray[np.float64]:
    """A factor that fades out what is smaller than `least`. Scores themselves know nothing of size."""
    return np.minimum(sizes / (least + _TINY), 1) ** 2
