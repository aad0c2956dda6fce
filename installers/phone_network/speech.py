"""Utterances, and batches of excerpts that sound as if other people had recorded them elsewhere."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import parselmouth
import scipy.fft
import scipy.signal
import soundfile
import soxr
from numpy.typing import NDArray

from workbench.acoustics.filterbank import COARSE_BANDS, FINE_BANDS, FRAME, HOP, filterbank
from workbench.acoustics.windows import speech_level
from workbench.analyses.features.phone_network import pooled_frames
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.recipes.network import NetworkRecipe
from workbench.formats.textgrid import read_textgrid

PAUSE = len(NetworkRecipe.phones)
EXCERPTS, FRAMES = 8, 200
LENGTH = FRAME + HOP * (FRAMES - 1)

_SPEEDS = (0.86, 0.93, 1, 1.07, 1.15)
_SILENCE = RATE_HZ // 4
_EDGE = RATE_HZ // 20
_MASKED = -0.5
_BAND_POSITIONS = np.r_[np.linspace(0, 1, FINE_BANDS), np.tile(np.linspace(0.1, 0.9, COARSE_BANDS), 2)]


class Utterance(NamedTuple):
    samples: NDArray[np.float32]
    bounds: NDArray[np.float64]
    """Of every interval, in samples."""
    labels: NDArray[np.int64]
    periodic: NDArray[np.float64]
    """Rows of sample numbers and of whether Praat finds a pitch there."""

    @classmethod
    def read(cls, sound: Path) -> Self:
        samples, rate = soundfile.read(sound, dtype="float32")
        assert rate == RATE_HZ
        tiers = {tier.name: tier.items for tier in read_textgrid(sound.with_suffix(".TextGrid")).tiers}
        number = {phone: place for place, phone in enumerate(NetworkRecipe.phones)}
        pitch = parselmouth.Sound(samples, rate).to_pitch(0.01, 65, 500)
        return cls(
            np.pad(samples / speech_level(samples, 2 * HOP), _SILENCE),
            np.array([item[:2] for item in tiers["phones"]]) * rate + _SILENCE,
            np.array([number.get(item.label, PAUSE) for item in tiers["phones"]]),
            np.array([pitch.xs() * rate + _SILENCE, pitch.selected_array["frequency"] > 0]),
        )

    def at_speed(self, speed: float) -> "Utterance":
        samples = soxr.resample(self.samples, RATE_HZ * speed, RATE_HZ)
        long_enough = np.pad(samples, (0, max(LENGTH - len(samples), 0)))
        return Utterance(long_enough, self.bounds / speed, self.labels, self.periodic / [[speed], [1]])


class Batch(NamedTuple):
    bands: NDArray[np.float32]
    pooled: NDArray[np.int64]
    durations_s: NDArray[np.float32]
    labels: NDArray[np.int64]
    """Each token's own, and those before and after it."""
    frame_labels: NDArray[np.int64]
    periodic: NDArray[np.float32]


def batches(utterances: list[Utterance], random: np.random.Generator) -> Iterator[Batch]:
    voices = [utterance.at_speed(speed) for utterance in utterances for speed in _SPEEDS]
    lengths = np.array([len(voice.samples) for voice in voices])
    noises = [_noise(slope, random) for slope in (0, 0, 0, 0.5, 1)]
    while True:
        chosen = random.choice(len(voices), EXCERPTS, p=lengths / lengths.sum())
        parts = [_excerpt(voices[each], place, noises, random) for place, each in enumerate(chosen)]
        yield Batch(*map(np.concatenate, zip(*parts, strict=True)))


def _excerpt(
    voice: Utterance, place: int, noises: list[NDArray[np.float32]], random: np.random.Generator
) -> Batch:
    first = random.integers(len(voice.samples) - LENGTH + 1)
    samples = _recorded(voice.samples[first : first + LENGTH], noises, random)
    bounds = voice.bounds - first
    inside = np.flatnonzero((bounds[:, 0] > _EDGE) & (bounds[:, 1] < LENGTH - _EDGE) & (voice.labels < PAUSE))
    jittered = bounds[inside] + random.normal(0, 0.003 * RATE_HZ, (len(inside), 2))
    labels = np.pad(voice.labels, 1, constant_values=PAUSE)
    centres = np.arange(FRAMES) * HOP + FRAME / 2
    return Batch(
        _coloured(filterbank(samples, random.uniform(0.93, 1.07)), random)[None],
        pooled_frames(jittered).clip(0, FRAMES - 1) + place * FRAMES,
        (np.diff(jittered)[:, 0] / RATE_HZ).clip(0.01).astype(np.float32),
        labels[inside[:, None] + [1, 0, 2]],
        labels[np.searchsorted(np.r_[bounds[:, 0], bounds[-1, 1]], centres)],
        np.interp(centres + first, *voice.periodic, left=0, right=0).astype(np.float32),
    )


def _recorded(
    samples: NDArray[np.float32], noises: list[NDArray[np.float32]], random: np.random.Generator
) -> NDArray[np.float32]:
    """In some room, through some line, at some level."""
    if random.random() < 0.15:
        times = np.arange(RATE_HZ // 4) / RATE_HZ
        echo = random.standard_normal(len(times)) * np.exp(-7 * times / random.uniform(0.1, 0.5))
        echo *= random.uniform(0.1, 0.6) / np.linalg.norm(echo)
        samples = samples + scipy.signal.fftconvolve(samples, echo.astype(np.float32))[:LENGTH]
    if random.random() < 0.5:
        noise, level = noises[random.integers(len(noises))], 0.55 * 10 ** (-random.uniform(-3, 30) / 20)
        samples = samples + level * noise[random.integers(len(noise) - LENGTH) :][:LENGTH]
    if random.random() < 0.1:
        rate = random.choice([8000, 8000, 10_000, 11_025])
        narrow = soxr.resample(soxr.resample(samples, RATE_HZ, rate), rate, RATE_HZ)
        samples = np.pad(narrow, (0, HOP))[:LENGTH]
    return samples * 10 ** (random.normal(0, 3) / 20)


def _coloured(bands: NDArray[np.float32], random: np.random.Generator) -> NDArray[np.float32]:
    """By some microphone, and with a band and a moment hidden, so that no single cue is relied on."""
    bands += random.normal(0, 0.12, 4) @ np.cos(np.pi * np.arange(1, 5)[:, None] * _BAND_POSITIONS)
    bands[:, abs(_BAND_POSITIONS - random.random()) < random.uniform(0, 0.1)] = _MASKED
    for first in random.integers(FRAMES, size=2):
        bands[first : first + random.integers(8)] = _MASKED
    return bands


def _noise(slope: float, random: np.random.Generator) -> NDArray[np.float32]:
    """White for a slope of 0, pink for 0.5 and brown for 1."""
    spectrum = scipy.fft.rfft(random.standard_normal(1 << 19))
    noise = scipy.fft.irfft(spectrum * (np.arange(len(spectrum)) + 2000.0) ** -slope)
    return (noise / noise.std()).astype(np.float32)
