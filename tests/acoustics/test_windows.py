import numpy as np
import pytest
import scipy.signal

from workbench.acoustics.windows import band_gain, centred_windows, fade, speech_level


def test_windows_lie_around_their_centres():
    assert centred_windows(np.arange(10), np.array([[2, 7]]), 3).tolist() == [[[1, 2, 3], [6, 7, 8]]]


def test_the_band_gain_is_a_butterworth_filter_run_twice():
    analogue = scipy.signal.butter(4, [500, 2500], "bandpass", analog=True, output="zpk")
    response = scipy.signal.freqs_zpk(*analogue, np.fft.rfftfreq(1000, 1 / 16_000))[1]
    np.testing.assert_allclose(band_gain(1000, 500, 2500, 16_000), np.abs(response) ** 2, atol=1e-6)


def test_a_fade_is_symmetric_and_flat_inside():
    np.testing.assert_allclose(fade(8, 3), [0, 0.5, 1, 1, 1, 1, 0.5, 0], atol=1e-6)


def test_pauses_do_not_lower_the_speech_level():
    speech = np.full(1000, 0.3, np.float32)
    assert speech_level(speech, 100) == pytest.approx(0.3)
    assert speech_level(np.pad(speech, 5000), 100) == pytest.approx(0.3)
    assert speech_level(speech * 0, 100) == 1
