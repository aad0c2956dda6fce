"""Fit the network of the voicing track, and write it to `resources/`.

Run `uv run python installers/fit_voicing_track.py ../shared/data`. It reads `librispeech/train` and `emodb`
there, and nothing else. The targets are model-labelled: the majority of three of Praat's pitch analyses of
the clean sound. The network hears that sound changed in speed and colour, and in noise. Synthetic sounds
add what read speech lacks: long vowels, pure tones, and noise with no speech at all.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import parselmouth
import scipy.fft
import soundfile
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from workbench.acoustics.windows import band_gain
from workbench.analyses.periodicity import voicing
from workbench.analyses.periodicity.bands import RATE_HZ, Excerpt
from workbench.core.resources import resource

CORPORA = ("librispeech/train", "emodb")
SNR_RANGES_DB = (None, (10, 40), (-2, 10), (-8, 3))
"""Each recording is heard once at each."""
SYNTHETIC_SOUNDS = 200
LONG_PAUSES = 150
HELD_OUT_EVERY = 8
"""Of the speakers. They show how well the fit carries over, and choose nothing."""
HIDDEN_UNITS = (96, 32)
LEARNING_RATES = (2e-3, 2e-3, 2e-3, 1e-3, 5e-4, 2e-4, 5e-5)
"""One for each pass."""
TARGET_STEP_S = 0.005

random = np.random.default_rng(0)


class Labelled(NamedTuple):
    samples: NDArray[np.float64]
    rate_hz: float
    voiced: NDArray[np.bool_]
    """For each sample."""


class Frames(NamedTuple):
    features: NDArray[np.float32]
    rows: NDArray[np.int64]
    """Those of `features` that are frames, and not only context."""
    voiced: NDArray[np.bool_]


def labelled_by_praat(path: Path) -> Labelled:
    samples, rate_hz = soundfile.read(path)
    excerpt = Excerpt(samples.astype(np.float32), rate_hz)
    [low] = excerpt.band(60, 1000).windows(np.array([excerpt.length // 2]), excerpt.length)
    whole, filtered = parselmouth.Sound(samples, rate_hz), parselmouth.Sound(low.astype(float), RATE_HZ)
    pitches = (
        whole.to_pitch_cc(TARGET_STEP_S),
        filtered.to_pitch_ac(TARGET_STEP_S, voicing_threshold=0.5),
        filtered.to_pitch_cc(TARGET_STEP_S, voicing_threshold=0.6),
    )
    times_s = np.arange(len(samples)) / rate_hz
    votes = sum(np.interp(times_s, each.xs(), each.selected_array["frequency"] > 0) for each in pitches)
    return Labelled(samples, rate_hz, votes > len(pitches) / 2)


def coloured(
    samples: NDArray[np.float64], rate_hz: float, slope: float, low_hz: float
) -> NDArray[np.float64]:
    """At the same power, high-passed, and with amplitudes that go as frequency to the power of `slope`."""
    size = scipy.fft.next_fast_len(len(samples), real=True)
    gain = (scipy.fft.rfftfreq(size, 1 / rate_hz) + 50) ** slope * band_gain(size, low_hz, 1e5, rate_hz)
    changed = scipy.fft.irfft(scipy.fft.rfft(samples, size) * gain, size)[: len(samples)]
    return changed * samples.std() / changed.std()


def noise(length: int, rate_hz: float) -> NDArray[np.float64]:
    """Of unit power: white, or as dull as traffic and ventilation."""
    white = random.standard_normal(length)
    return white if random.random() < 0.65 else coloured(white, rate_hz, random.uniform(-1.5, 0), 20)


def hum(length: int, rate_hz: float) -> NDArray[np.float64]:
    phases = np.arange(length) * 2 * np.pi * random.choice([50, 60]) / rate_hz
    return sum(random.random() ** 2 * np.sin(harmonic * phases) for harmonic in range(1, 5))


def disguised(sound: Labelled, snr_range_db: tuple[int, int] | None) -> Labelled:
    samples, rate_hz = sound.samples, sound.rate_hz * random.uniform(0.85, 1.15)
    if random.random() < 0.6:
        samples = coloured(samples, rate_hz, random.uniform(-0.5, 0.5), random.choice([20, 20, 20, 100, 300]))
    rms, pauses = samples.std(), random.integers(rate_hz * 0.4, size=2)
    samples = np.pad(samples, pauses)
    if snr_range_db:
        samples += noise(len(samples), rate_hz) * rms * 10 ** (-random.uniform(*snr_range_db) / 20)
        if random.random() < 0.1:
            samples += hum(len(samples), rate_hz) * rms * 10 ** (-random.uniform(15, 40) / 20)
    silences = random.integers(rate_hz * 0.3, size=2) * (random.random() < 0.1)
    return Labelled(np.pad(samples, silences), rate_hz, np.pad(sound.voiced, pauses + silences))


def synthetic(rate_hz: int = 16_000) -> Labelled:
    """A few held sounds in a row, each of them a tone, a buzz or a noise."""
    parts, voiced = [], []
    for _ in range(random.choice([1, 1, 3, 5])):
        length, is_voiced = round(rate_hz * random.uniform(0.2, 2.5)), random.random() < 0.55
        part = noise(length, rate_hz)
        if is_voiced:
            glide = np.linspace(0, random.normal(0, 0.2) * random.integers(2), length)
            pitch_hz = 60 * 14 ** random.random() * np.exp(glide)
            phases, slope = pitch_hz.cumsum() * 2 * np.pi / rate_hz, random.uniform(0, 2)
            harmonics = range(1, 2 if random.random() < 0.25 else int(3500 / pitch_hz.max()) + 1)
            unevenness, scatter = random.uniform(0, 1), random.integers(2) * 2 * np.pi
            part = sum(
                random.lognormal(0, unevenness) * n**-slope * np.sin(n * phases + scatter * random.random())
                for n in harmonics
            )
        parts.append(part / part.std() * random.uniform(0.2, 1))
        voiced.append(np.full(length, is_voiced))
    return Labelled(np.concatenate(parts), rate_hz, np.concatenate(voiced))


def long_pause(rate_hz: int = 8000) -> Labelled:
    """With no speech near, noise is the loudest sound, and must not be taken for faint voicing."""
    return Labelled(noise(8 * rate_hz, rate_hz), rate_hz, np.zeros(8 * rate_hz, np.bool_))


def frames_of(sounds: Iterator[Labelled]) -> Frames:
    features, rows, voiced, reached = [], [], [], 0
    for sound in sounds:
        excerpt = Excerpt(sound.samples.astype(np.float32), sound.rate_hz)
        frames = np.arange(excerpt.length // voicing.HOP)
        features.append(voicing.frame_features(excerpt, range(len(frames))))
        rows.append(reached + voicing.REACH + frames)
        voiced.append(sound.voiced[(frames * voicing.HOP * sound.rate_hz / RATE_HZ).astype(int)])
        reached += len(features[-1])
    return Frames(*map(np.concatenate, (features, rows, voiced)))


def training_sounds(paths: list[Path]) -> Iterator[Labelled]:
    for sound in map(labelled_by_praat, paths):
        yield from (disguised(sound, each) for each in SNR_RANGES_DB)
    for _ in range(SYNTHETIC_SOUNDS):
        yield (sound := synthetic())
        yield disguised(sound, (-3, 30))
    yield from (long_pause() for _ in range(LONG_PAUSES))


def fit(frames: Frames) -> voicing.Layers:
    mean, spread = frames.features.mean(axis=0), frames.features.std(axis=0)
    standard = (frames.features - mean) / spread
    network = MLPClassifier(HIDDEN_UNITS, alpha=0.01, batch_size=512, shuffle=False, random_state=0)
    for rate in LEARNING_RATES:
        for part in np.array_split(random.permutation(len(frames.rows)), 50):
            inputs = voicing.in_context(standard, frames.rows[part])
            network.partial_fit(inputs, frames.voiced[part], classes=[False, True])
            network._optimizer.learning_rate_init = rate  # Adam has no public schedule.
    weights, biases = network.coefs_, network.intercepts_
    weights[0] /= np.tile(spread, len(voicing.CONTEXT))[:, None]
    biases[0] -= np.tile(mean, len(voicing.CONTEXT)) @ weights[0]
    return [np.vstack(layer) for layer in zip(weights, biases, strict=True)]


def main(data: Path) -> None:
    speakers = [
        folder for corpus in CORPORA for folder in sorted((data / corpus).iterdir()) if folder.is_dir()
    ]
    held_out = speakers[::HELD_OUT_EVERY]
    paths = [path for speaker in speakers for path in sorted(speaker.glob("*.flac"))]
    layers = fit(frames_of(training_sounds([path for path in paths if path.parent not in held_out])))
    np.savez(resource(voicing.NETWORK), *layers)

    sounds = [labelled_by_praat(path) for path in paths if path.parent in held_out]
    for snr_range_db in SNR_RANGES_DB:
        frames = frames_of(disguised(sound, snr_range_db) for sound in sounds)
        voiced = voicing.log_odds(frames.features, layers)[frames.rows - voicing.REACH] > 0
        print(
            f"Held-out speakers, SNR {snr_range_db}: {np.mean(voiced != frames.voiced):.2%} of frames differ"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
