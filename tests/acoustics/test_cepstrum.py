import librosa.filters
import numpy as np
import pytest
import scipy.fft
import scipy.signal

from workbench.acoustics.cepstrum import mel_filters, mfcc


@pytest.mark.parametrize(("length", "fft_size"), [(160, 256), (400, 512), (512, 512)])
def test_coefficients_follow_the_textbook_steps(length, fft_size):
    frames = np.random.default_rng(0).standard_normal((3, length), np.float32)
    power = np.abs(np.fft.rfft(frames * scipy.signal.get_window("hann", length), fft_size)) ** 2
    bands = power @ librosa.filters.mel(sr=16_000, n_fft=fft_size, n_mels=40).T
    expected = scipy.fft.dct(10 * np.log10(bands), norm="ortho")[:, :13]
    np.testing.assert_allclose(mfcc(frames, 13, mel_filters(length, 16_000)), expected, atol=1e-3)
