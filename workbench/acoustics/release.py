"""Finding the burst of a stop and the onset of its voicing.

The constants were chosen on five speakers of EmoDB, and those of voicing lead also on VoxAngeles.
`tests/benchmarks/measurement.py` scores EmoDB's other five.
"""

import math
from functools import cache

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.acoustics.windows import band_gain, fade

MARGIN_MS = 100
MAX_STOP_MS = 600

_BURST_BAND_HZ = (1500, 7500)
_VOICE_BAND_HZ = (60, 600)
_BURST_OVERRUN_MS = 20
_BURST_MS = 2
_CLOSURE_MS = 16
_MIN_RISE_DB = 2
_LATENESS_DB_PER_MS = 0.1
_VOICE_WINDOW_MS = 9
_VOWEL_REACH_MS = 40
_ONSET_BELOW_VOWEL_DB = 10
_LEAD_BELOW_VOWEL_DB = 28
_MIN_LEAD_MS = 25
_LEAD_GAP_MS = 30
_MIN_LAG_MS = 4
_SILENCE = 1e-14
_FFT_STEP = 1024


def find_release(samples: NDArray[np.float32], is_voiced: NDArray[np.bool_]) -> tuple[float, float]:
    """The times of the burst and of the onset of voicing, in ms from the start of the stop; NaN if not found.

    Args:
        samples: The stop, from closure to vowel, with `MARGIN_MS` of its surroundings on each side.
        is_voiced: For each millisecond of those, whether a pitch tracker finds it voiced.
    """
    noise, hum = _band_powers(samples, len(is_voiced))
    end = len(is_voiced) - MARGIN_MS
    if (burst := _burst(noise, end)) is None:
        return math.nan, math.nan
    return burst - MARGIN_MS, _voice_onset(hum, is_voiced, burst, end) - MARGIN_MS


def _band_powers(samples: NDArray[np.float32], total_ms: int) -> NDArray[np.float64]:
    """The power of each millisecond, in the band of the burst and in that of the voice."""
    per_ms = len(samples) // total_ms
    length = math.ceil(len(samples) / _FFT_STEP) * _FFT_STEP
    spectrum = scipy.fft.rfft(samples * fade(len(samples), 10 * per_ms), length)
    bands = scipy.fft.irfft(spectrum * _gains(length, per_ms * 1000), length)[:, : len(samples)]
    return np.square(bands, dtype=np.float64).reshape(2, total_ms, per_ms).mean(axis=2) + _SILENCE


@cache
def _gains(length: int, rate_hz: int) -> NDArray[np.float32]:
    return np.array([band_gain(length, *band, rate_hz) for band in (_BURST_BAND_HZ, _VOICE_BAND_HZ)])


def _burst(power: NDArray[np.float64], end: int) -> int | None:
    """Where the noise rises most above all that came just before, which the pulses of a vowel do not."""
    times = np.arange(MARGIN_MS, end + _BURST_OVERRUN_MS)
    after = sliding_window_view(power, _BURST_MS)[times].mean(axis=1)
    before = sliding_window_view(power, _CLOSURE_MS)[times - _CLOSURE_MS].max(axis=1)
    rises_db = 10 * np.log10(after / before)
    # The start of the vowel is a rise too, so of two alike the earlier wins.
    best = np.argmax(np.where(rises_db < _MIN_RISE_DB, -np.inf, rises_db - _LATENESS_DB_PER_MS * times))
    return int(times[best]) if rises_db[best] >= _MIN_RISE_DB else None


def _voice_onset(power: NDArray[np.float64], is_voiced: NDArray[np.bool_], burst: int, end: int) -> float:
    level_db = 10 * np.log10(np.convolve(power, np.full(_VOICE_WINDOW_MS, 1 / _VOICE_WINDOW_MS), "same"))
    following = slice(burst + _MIN_LAG_MS, max(burst, end) + _VOWEL_REACH_MS)
    if not is_voiced[following].any():
        return math.nan
    vowel_db = level_db[following][is_voiced[following]].max()

    closure = slice(MARGIN_MS, burst)
    hums = is_voiced[closure] & (level_db[closure] > vowel_db - _LEAD_BELOW_VOWEL_DB)
    # Voicing often dies down just before the release, as the pressure in the mouth builds up.
    gap_ms = int(np.cumprod(~hums[::-1]).sum())
    hum_ms = int(np.cumprod(hums[::-1][gap_ms:]).sum())
    if gap_ms <= _LEAD_GAP_MS and hum_ms >= max(_MIN_LEAD_MS, 2 * gap_ms):
        return burst - gap_ms - hum_ms
    sounds = is_voiced[following] & (level_db[following] > vowel_db - _ONSET_BELOW_VOWEL_DB)
    return following.start + int(sounds.argmax())
