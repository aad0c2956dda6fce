import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.acoustics.release import MARGIN_MS, find_release

STOP_MS = 160


def stop(burst_ms, voice_ms, level=1.0):
    """Silence, a burst that fades into aspiration, and a vowel; a quiet hum if voicing comes first."""
    times_ms = np.arange((STOP_MS + 2 * MARGIN_MS) * 16) / 16 - MARGIN_MS
    noise = np.random.default_rng(5).normal(size=len(times_ms))
    noise *= np.where(times_ms < burst_ms, 1e-4, 0.005 + 0.05 * np.exp(-np.abs(times_ms - burst_ms) / 5))
    swell = np.clip((times_ms - voice_ms) / 4, 0, 1)
    voice = np.sin(2 * np.pi * 0.2 * times_ms) * np.where(times_ms < burst_ms, 0.1, 0.4) * swell
    return (level * (noise + voice)).astype(np.float32), times_ms[::16] >= voice_ms - 10


@given(
    burst_ms=st.integers(60, 90), vot_ms=st.integers(10, 70) | st.integers(-55, -30), level=st.floats(0.01, 2)
)
def test_burst_and_voicing_are_found_at_any_level(burst_ms, vot_ms, level):
    burst, voice = find_release(*stop(burst_ms, burst_ms + vot_ms, level))
    assert burst == pytest.approx(burst_ms, abs=2)
    assert voice == pytest.approx(burst_ms + vot_ms, abs=5)


def test_a_stop_before_no_voicing_has_only_a_burst():
    burst, voice = find_release(*stop(80, 1000))
    assert burst == pytest.approx(80, abs=2)
    assert math.isnan(voice)


def test_silence_has_no_release():
    samples, is_voiced = stop(80, 120, level=0)
    assert np.isnan(find_release(samples, is_voiced)).all()
