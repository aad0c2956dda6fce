import numpy as np

from workbench.acoustics.filterbank import band_centres_hz, band_powers


def test_a_tone_at_a_bands_centre_is_strongest_in_that_band():
    tones = np.sin(2 * np.pi * band_centres_hz(24)[:, None] * np.arange(400) / 16_000).astype(np.float32)
    assert band_powers(tones, 512, 24, warp=1).argmax(axis=1).tolist() == list(range(24))
