"""The three fundamental variations of a periodic sound: of its frequency, amplitude and average line.

Time is bent until the cycles are equally long, and the bend that does so is the change of frequency. The
mean and the spread of each cycle then show the other two.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError

MAX_DURATION_S = 2
FLOOR_HZ, CEILING_HZ = 60, 600

_MIN_CYCLES = 3
_MIN_PERIODICITY = 0.5
_BENDS = np.linspace(-0.8, 0.8, 41)
"""At a bend b, frequency runs evenly from 1 - b to 1 + b times its mean."""
_FINE_BENDS = np.linspace(-0.04, 0.04, 17)
_OCTAVE_COST = 0.03
"""What repeats after one period also repeats after two, so longer lags must be better by this much."""
_FADED = 0.05
"""A trend that would fall below this share of its greatest amplitude ends there."""

_Floats = NDArray[np.float64]


class Variations(NamedTuple):
    """Each change is that of a straight trend, from the sound's start to its end."""

    frequency_change_st: float
    amplitude_change_db: float
    average_line_change: float
    """In amplitudes: the peak of a sine with the sound's mean power is 1."""
    f0_hz: float
    periodicity: float
    """The correlation between neighbouring cycles, once they are equally long."""


def estimate_variations(samples: ArrayLike, rate_hz: float) -> Variations:
    """Raises `PhonotopeError`, with a note for a table, if the sound has no cycles to compare."""
    signal = np.asarray(samples, np.float64)
    if len(signal) > MAX_DURATION_S * rate_hz:
        raise PhonotopeError(f"longer than {MAX_DURATION_S} s")
    lags = range(int(rate_hz / CEILING_HZ), min(int(rate_hz / FLOOR_HZ), len(signal) // _MIN_CYCLES) + 1)
    if len(lags) < 3:
        raise PhonotopeError(f"shorter than {_MIN_CYCLES} cycles")
    smooth = _low_passed(_detrended(signal), 2 * CEILING_HZ / rate_hz)
    bend, period = _straightest(smooth, _BENDS, lags)
    if period:
        near = range(max(int(0.9 * period), 1), int(1.1 * period) + 2)
        bend, period = _straightest(smooth, bend + _FINE_BENDS, near)
    # The filter would make noise look smooth, so the verdict is on the sound itself.
    straight = _straightened(_detrended(signal), np.array([bend]))
    periodicity = _correlations(straight, round(period) + 1)[0, -1] if period else 0
    if not periodicity >= _MIN_PERIODICITY:
        raise PhonotopeError("no regular cycles")
    amplitude_db, average_line = _level_changes(signal, bend, period)
    frequency_st = 12 * math.log2((1 + bend) / (1 - bend))
    return Variations(frequency_st, amplitude_db, average_line, rate_hz / period, float(periodicity))


def _phase(times: _Floats, bend: float | _Floats) -> _Floats:
    """The share of all cycles that have passed at each share of the duration."""
    return times + bend * times * (times - 1)


def _time(phases: _Floats, bend: float | _Floats) -> _Floats:
    return 2 * phases / (1 - bend + np.sqrt((1 - bend) ** 2 + 4 * bend * phases))


def _detrended(signal: _Floats) -> _Floats:
    times = np.linspace(0, 1, len(signal))
    return signal - np.interp(times, (0, 1), _trend(times, signal))


def _low_passed(signal: _Floats, cycles_per_sample: float) -> _Floats:
    """High formants ring at their own rate whatever the pitch, and would only mislead."""
    size = 1 << len(signal).bit_length()
    gain = 1 / (1 + (np.fft.rfftfreq(size) / cycles_per_sample) ** 4)
    return np.fft.irfft(np.fft.rfft(signal, size) * gain)[: len(signal)]


def _straightened(signal: _Floats, bends: _Floats) -> _Floats:
    even = np.linspace(0, 1, len(signal))
    return np.interp(_time(even, bends[:, None]), even, signal)


def _correlations(rows: _Floats, lags: int) -> _Floats:
    """Of each row's start with its end, at the lags below `lags`."""
    length = rows.shape[1]
    spectra = np.fft.rfft(rows, 1 << (length + lags).bit_length())
    products = np.fft.irfft(spectra.real**2 + spectra.imag**2)[:, :lags]
    squares = np.square(rows)
    early, late = (np.cumsum(each, axis=1)[:, : -lags - 1 : -1] for each in (squares, squares[:, ::-1]))
    return products / np.maximum(np.sqrt(early * late), 1e-9 * early[:, :1] + 1e-300)


def _straightest(signal: _Floats, bends: _Floats, lags: range) -> tuple[float, float]:
    """The bend at which the signal repeats best, and its period then in samples, or 0 if it has none."""
    correlations = _correlations(_straightened(signal, bends), lags.stop + 1)
    before, at, after = (correlations[:, lags.start + step : lags.stop + step] for step in (-1, 0, 1))
    is_peak = (at > before) & (at > after)
    # The top of the parabola through each peak and its neighbours.
    shift = (after - before) / np.where(is_peak, 2 * (2 * at - before - after), np.inf)
    scores = np.where(is_peak, at + shift * (after - before) / 4 - _OCTAVE_COST * np.log2(lags), -np.inf)
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    period = lags[column] + shift[row, column] if is_peak.any() else 0
    return float(bends[row]), float(period)


def _level_changes(signal: _Floats, bend: float, period: float) -> tuple[float, float]:
    """The changes of amplitude and average line, from windows of one cycle that start a quarter apart."""
    length = len(signal)
    cycle, even = period / length, np.linspace(0, 1, length + 1)
    firsts = np.linspace(0, 1 - cycle, round(4 * (1 / cycle - 1)) + 1)
    # Where cycles are short each sample counts for more, so that all parts of a cycle weigh alike.
    phases, times = _phase(even, bend), (even[:-1] + even[1:]) / 2

    def cycle_means(values: _Floats) -> _Floats:
        integral = np.concatenate([[0], np.cumsum(values * np.diff(phases))])
        return (np.interp(firsts + cycle, phases, integral) - np.interp(firsts, phases, integral)) / cycle

    centres, means = cycle_means(times), cycle_means(signal)
    line = _trend(centres, means)
    amplitudes = np.sqrt(2 * cycle_means((signal - np.interp(times, (0, 1), line)) ** 2).clip(0))
    ends = _trend(centres, amplitudes)
    start, end = np.maximum(ends, _FADED * ends.max())
    return 20 * math.log10(end / start), float((line[1] - line[0]) / np.sqrt(np.mean(amplitudes**2)))


def _trend(times: _Floats, values: _Floats) -> _Floats:
    """The least-squares line at times 0 and 1."""
    offsets = times - times.mean()
    return values.mean() + offsets @ values / (offsets @ offsets) * (np.array([0, 1]) - times.mean())
