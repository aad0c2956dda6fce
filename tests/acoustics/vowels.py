"""Synthetic vowels whose three variations are known."""

import numpy as np
from scipy.signal import lfilter

RATE_HZ = 16_000
FORMANTS_HZ = [(270, 2290, 3010), (730, 1090, 2440), (300, 870, 2240), (530, 1840, 2480)]


def vowel(duration_s, f0_hz, formants_hz, frequency_st=0.0, amplitude_db=0.0, average_line=0.0):
    """A buzz that glides under fixed formants. Its level is made even before the amplitude ramp."""
    times = np.arange(-1600, (length := round(duration_s * RATE_HZ)) + 1600) / length
    ratio = 2 ** (frequency_st / 12)
    pitch_hz = f0_hz * (1 + (ratio - 1) / (ratio + 1) * (2 * times.clip(0, 1) - 1))
    cycles = np.cumsum(pitch_hz) / RATE_HZ
    sound = sum(np.sin(2 * np.pi * k * cycles) / k for k in range(1, int(4000 / pitch_hz.max())))
    for formant_hz in formants_hz:
        pole = np.exp((2j * formant_hz - 100) * np.pi / RATE_HZ)
        sound = lfilter([1], np.poly([pole, pole.conjugate()]).real, sound)
    energy = np.cumsum(sound**2 * pitch_hz / RATE_HZ)
    power = np.interp(cycles + 0.5, cycles, energy) - np.interp(cycles - 0.5, cycles, energy)
    sound = (sound / np.sqrt(2 * power))[1600:-1600] * np.linspace(1, 10 ** (amplitude_db / 20), length)
    return sound / np.sqrt(2 * np.mean(sound**2)) + average_line * np.linspace(0, 1, length)


def random_vowels(count, snr_db, seed=0):
    """Yield each with its changes of frequency, amplitude and average line, which all come at once."""
    random = np.random.default_rng(seed)
    for number in range(count):
        changes = random.uniform([-4, -12, -1], [4, 12, 1])
        sound = vowel(random.uniform(0.06, 0.25), random.uniform(85, 280), FORMANTS_HZ[number % 4], *changes)
        yield sound + random.normal(0, np.sqrt(0.5) * 10 ** (-snr_db / 20), len(sound)), changes
